//! `quintile train`.

use super::{DEFAULT_MATCH_GAMES, Recipe, Run, train};
use crate::base::program::{OutputFolder, Status, without_progress};
use crate::games::Variant;
use crate::referee::Shard;
use crate::think::nnue::{BLOCK, MAX_HIDDEN};
use crate::tools::Common;
use clap::value_parser;
use std::io::{self, Write};

/// Train a network from self-play, for the EvalFile option
///
/// Each round plays games with the best network so far and fits a new one, which takes over if it wins a match.
/// The same command again resumes; it may raise --rounds and change --jobs and --shard.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile train --game hexnut --out nut --rounds 2 --games 2000
  quintile --game hexnut --option EvalFile=nut/round-2.nnue")]
pub struct Args {
    /// The folder for the games and the networks
    #[arg(long, value_name = "DIR")]
    out: OutputFolder,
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
    /// The share of moves made at random, so that the network learns to punish them
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u8).range(..=50))]
    random_moves: u8,
    /// The most passes over the positions in each fit
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// How much a position's target is the game's result rather than its score
    #[arg(long, value_name = "PERCENT", default_value_t = 30, value_parser = value_parser!(u8).range(..=100))]
    result_weight: u8,
    /// The network to improve: shipped, or a file [default: none; the first round plays by the hand evaluation]
    #[arg(long, value_name = "NETWORK")]
    start: Option<String>,
    /// The size of the hidden layer: 64, 128, 192 or 256 [default: that of the game's design]
    #[arg(long, value_name = "N", value_parser = hidden_size)]
    hidden: Option<usize>,
    /// The most games of the match that tests a new network; with 0, every network takes over
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MATCH_GAMES, value_parser = value_parser!(u64).range(..=1_000_000))]
    match_games: u64,
    /// Before each fit, score the positions of all earlier rounds again with the best network, at this many nodes
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1..))]
    relabel: Option<u64>,
    /// Train a network that guesses what proofs will cost, to build into the solver
    #[arg(long, conflicts_with_all = ["start", "relabel", "match_games", "result_weight"])]
    for_solver: bool,
    /// Seeds the openings, the first weights and the shuffling
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads that play and fit
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Only play this share of the next round's games; a run without --shard then fits them all
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

fn hidden_size(text: &str) -> Result<usize, String> {
    let size =
        text.parse().ok().filter(|size: &usize| (BLOCK..=MAX_HIDDEN).contains(size) && size.is_multiple_of(BLOCK));
    size.ok_or_else(|| format!("it must be a multiple of {BLOCK}, up to {MAX_HIDDEN}"))
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args {
        out,
        also,
        rounds,
        games,
        nodes,
        random_moves,
        epochs,
        result_weight,
        start,
        hidden,
        match_games,
        relabel,
        for_solver,
        seed,
        jobs,
        shard,
    } = args;
    let variants = std::iter::once(common.game()).chain(&also).map(Variant::to_string).collect();
    let match_games = if for_solver { 0 } else { match_games };
    let recipe = Recipe {
        variants,
        seed,
        games,
        nodes,
        random_moves,
        epochs,
        result_weight,
        start,
        hidden,
        match_games,
        relabel,
        for_solver,
    };
    let mut tell = |line: String| without_progress(|| writeln!(io::stdout(), "{line}"));
    if let Some(network) = train(&recipe, &Run { out: &out, rounds, jobs: jobs.into(), shard }, &mut tell)? {
        tell(network.display().to_string())?;
    }
    Ok(Status::Done)
}
