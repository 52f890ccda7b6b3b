//! `quintile train`.

use super::Common;
use crate::games::Variant;
use crate::program::{Status, without_progress};
use crate::record::Shard;
use crate::train::{Recipe, Run, train};
use clap::value_parser;
use std::io::{self, Write};
use std::path::PathBuf;

/// Train a network from self-play, for the EvalFile option
///
/// Each round plays games with the last round's network (the first with the hand evaluation) and fits a new one.
/// The same command again resumes; it may raise --rounds and change --jobs and --shard.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile train --game hexnut --out nut --rounds 2 --games 2000
  quintile --game hexnut --option EvalFile=nut/round-2.nnue")]
pub struct Args {
    /// The folder for the games and the networks
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Further variants for the network to serve, played in turn with --game
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    also: Vec<Variant>,
    /// How many times to play and fit
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Games in each round
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Passes over the positions in each fit
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// How much a position's target is the game's result rather than its score
    #[arg(long, value_name = "PERCENT", default_value_t = 30, value_parser = value_parser!(u8).range(..=100))]
    result_weight: u8,
    /// Seeds the openings, the first weights and the shuffling
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Only play this share of the next round's games; a run without --shard then fits them all
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args { out, also, rounds, games, nodes, epochs, result_weight, seed, jobs, shard } = args;
    let variants = std::iter::once(common.game()).chain(&also).map(Variant::to_string).collect();
    let recipe = Recipe { variants, seed, games, nodes, epochs, result_weight };
    let mut tell = |line: String| without_progress(|| writeln!(io::stdout(), "{line}"));
    if let Some(network) = train(&recipe, &Run { out: &out, rounds, jobs: jobs.into(), shard }, &mut tell)? {
        tell(network.display().to_string())?;
    }
    Ok(Status::Done)
}
