//! The search and the solver. The Python side checks the ranges of the limits.

use crate::game::Game;
use crate::{background, value_error};
use pyo3::prelude::*;
use quintile::internal::talk::engine::Options;
use quintile::internal::think::search::{Limits, Score};
use quintile::internal::think::solve::Solver;
use std::time::Duration;

/// A mate in `n` plies scores this less `n`, which is more than any estimate.
const MATE: i32 = 100_000;

/// The score, the plies to a mate, the moves, the chances, the depth and the nodes.
type FoundLine = (i32, Option<i32>, Vec<String>, (u32, u32, u32), u32, u64);

/// One number for an estimate or a mate, so that scores can be compared.
pub fn plain_score(score: quintile::internal::talk::ugi::Score) -> i32 {
    match score {
        quintile::internal::talk::ugi::Score::Cp(estimate) => estimate,
        quintile::internal::talk::ugi::Score::Mate(plies) if plies > 0 => MATE - plies,
        quintile::internal::talk::ugi::Score::Mate(plies) => -MATE - plies,
    }
}

/// The best lines, best first; none if the game is over.
#[pyfunction]
pub fn search(
    game: &Bound<Game>,
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<u64>,
    settings: Vec<(String, String)>,
) -> PyResult<Vec<FoundLine>> {
    let Game { variant, play, .. } = game.try_borrow()?.clone();
    let mut options = Options { game: variant, ..Options::default() };
    for (name, value) in settings {
        if options.set(&name, &value).map_err(value_error)? == "Game" {
            return Err(value_error("the option Game has no effect, since the game is given"));
        }
    }
    let play = options.capped(play).map_err(value_error)?;
    let limits = Limits { depth, nodes, movetime: movetime.map(Duration::from_millis), ..Limits::default() };
    background::run(game.py(), |stop| {
        let mut searcher = options.searcher().map_err(value_error)?;
        let mut lines = Vec::new();
        play.searchable().search(&mut searcher, &limits, stop, &mut |report| {
            let mate = if let Score::Mate(plies) = report.score { Some(plies) } else { None };
            let wdl = play.searchable().chances(report.score).into();
            lines.truncate(report.rank - 1);
            lines.push((plain_score(report.score.into()), mate, report.pv.clone(), wdl, report.depth, report.nodes));
        });
        Ok(lines)
    })?
}

/// The result, a move that achieves it, the plies that the winner needs at most, and the nodes.
#[pyfunction]
pub fn solve(
    game: &Bound<Game>,
    movetime: Option<u64>,
    memory: usize,
) -> PyResult<(&'static str, Option<String>, Option<u32>, u64)> {
    let play = game.try_borrow()?.play.clone();
    let time = movetime.map(Duration::from_millis);
    background::run(game.py(), |stop| {
        let mut solver = Solver::new(memory, stop, &|_| {})
            .ok_or_else(|| value_error(format!("cannot get {memory} MiB of memory; choose a smaller memory")))?;
        time.into_iter().for_each(|time| solver.expect_searches_of(time));
        solver.allow(time);
        Ok(match play.solvable().solve(&mut solver) {
            Ok(found) => (found.verdict.word(), found.best_move, found.within_plies, solver.nodes()),
            Err(_) => ("unknown", None, None, solver.nodes()),
        })
    })?
}
