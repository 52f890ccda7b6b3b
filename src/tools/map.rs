//! `quintile map`.

use super::common::SearchLimit;
use super::picture::Destination;
use super::{Common, PositionArg, ordered};
use crate::base::program::{self, Status, usage};
use crate::games::Play;
use crate::talk::ugi::Score;
use crate::think::search::{Limits, Searcher};
use crate::view::{MoveValue, move_map, svg};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::num::NonZeroUsize;

/// Draw the value of every legal move on the board, as SVG or PNG
///
/// Each move gets a search of its own. Its cell shows the expected result for the side to move, in per cent. Where
/// several moves end on one cell, there is a diagram for each piece or tile.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile map --nodes 100000 --out first-moves.png
  quintile map --game trax 'startpos moves @0+ B1/' --movetime 100 > replies.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    limit: SearchLimit,
    /// How many moves to search at once, each with its own table of Hash MiB
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// The diagrams in each row
    #[arg(long, value_name = "N", default_value = "3")]
    columns: NonZeroUsize,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let (play, common) = args.position.play(common)?;
    if play.outcome().is_some() {
        return Err(usage("the game is over, so there are no moves to map"));
    }
    // Moves that mirror each other are searched once, so that a symmetric position has a symmetric map.
    let mut moves = Vec::new();
    let mut distinct = HashMap::new();
    for name in play.legal_moves() {
        let mut after = play.clone();
        after.play(&name)?;
        let key = if play.has_repeated() { after.key() } else { after.symmetry_key() };
        distinct.entry(key).or_insert_with(|| name.clone());
        moves.push((name, key));
    }
    let draw = |value: &dyn Fn(&u64) -> MoveValue| {
        let values: Vec<(String, MoveValue)> = moves.iter().map(|(name, key)| (name.clone(), value(key))).collect();
        svg(&move_map(&*play.drawable().stage(&[]), &values), args.columns.get())
    };
    // The values do not change the size.
    args.destination.check_size(|| draw(&|_| MoveValue::Expected(50)))?;

    let bar = program::progress_bar(Some(distinct.len() as u64), "moves");
    let mut workers = Vec::new();
    for _ in 0..args.jobs {
        let mut searcher = common.searcher()?;
        let play = play.clone();
        let limits = args.limit.limits();
        workers.push(move |(key, name)| (key, score_of(&play, name, &limits, &mut searcher)));
    }
    let mut results = ordered::map(distinct.into_iter(), workers)?;
    let mut scores = HashMap::new();
    while let Some((key, score)) = results.next()? {
        scores.insert(key, score.context("a search gave no score")?);
        bar.inc(1);
    }
    args.destination.write(&draw(&|key| value_of(scores[key])))?;
    Ok(Status::Done)
}

fn score_of(play: &Play, name: String, limits: &Limits, searcher: &mut Searcher) -> Option<Score> {
    searcher.clear();
    let limits = Limits { only_moves: vec![name], ..limits.clone() };
    play.search(searcher, &limits).map(|report| report.score.into())
}

fn value_of(score: Score) -> MoveValue {
    match score {
        Score::Cp(_) => MoveValue::Expected((100.0 * score.expected_result()).round().clamp(1.0, 99.0) as u8),
        Score::Mate(plies) if plies > 0 => MoveValue::Win(plies.unsigned_abs()),
        Score::Mate(plies) => MoveValue::Loss(plies.unsigned_abs()),
    }
}
