//! Exact values, for every game.
//!
//! Networks and the engine's search only choose what to try first. A result rests on the rules, and on two shortcuts
//! that the tests compare with them: a game's wins in one, and the stages in which it lists its moves.
//!
//! Repetition needs no path. Whoever can force a win can do so without repeating a position, by always taking the
//! shortest way. So a game's past matters only through the positions that have stood twice, which are draws to enter,
//! and a position from which neither side can force a win is drawn. No stored result depends on how it was reached.

mod answer;
mod campaign;
mod case;
mod closure;
mod dfpn;
mod lessons;
mod meter;
mod notes;
mod own;
mod past;
mod plan;
mod prover;
mod puzzle;
mod rounds;
mod strategy;
mod table;
#[cfg(test)]
mod tests;

pub use campaign::{Campaign, Lemma, Progress, Share};
pub use case::Case;
pub use lessons::ProofLesson;
pub use meter::Limit;

use crate::base::rng::Rng;
use crate::rules::{History, Side, Verdict};
use crate::think::nnue::Network;
use crate::think::search::{Budget, Judge};
use meter::{Halt, Meter};
use notes::Notes;
use own::Loan;
use past::Past;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// Memory has run out when a table has been filled this many times over: by then it forgets as fast as it learns.
const MOST_REFILLS: u64 = 4;
const PUZZLE_TABLE_BYTES: usize = 64 << 20;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Solution {
    pub verdict: Verdict,
    /// A move that achieves the verdict; `None` if the game is over.
    pub best_move: Option<String>,
    /// The winner needs at most this many plies.
    pub within_plies: Option<u32>,
}

/// The limits on solving, and what a game's own solver keeps from one position to the next.
pub struct Solver<'a> {
    meter: Meter<'a>,
    memory_mib: usize,
    threads: usize,
    loan: Loan,
}

impl<'a> Solver<'a> {
    /// `on_progress` is given the count of nodes every so often. `None` if the memory cannot be had.
    pub fn new(memory_mib: usize, stop: &'a AtomicBool, on_progress: &'a dyn Fn(u64)) -> Option<Self> {
        Some(Self { meter: Meter::new(stop, on_progress), memory_mib, threads: 1, loan: Loan::new(memory_mib)? })
    }

    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Uses only the memory that searches of this length can fill. Call it before the first of them.
    ///
    /// A hash table touches all its pages at once, and the system needs up to a second to supply each gibibyte.
    pub fn expect_searches_of(&mut self, time: Duration) {
        self.loan.expect_searches_of(time);
    }

    /// Allows this much time from now on.
    pub fn allow(&mut self, time: Option<Duration>) {
        self.meter.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn lend<G: Judge, T: Send>(&mut self, own_solver: &(dyn Fn(&mut Budget) -> Option<T> + Sync)) -> Result<T, Limit> {
        self.loan.lend::<G, T>(self.threads, &mut self.meter, own_solver)
    }
}

/// The solver, for a game of any kind.
pub trait Solvable {
    /// Solves the current position, and keeps the work for further questions.
    fn open_case<'a>(&'a self, solver: &'a mut Solver) -> Result<Box<dyn Case + 'a>, Limit>;

    /// For work that is kept, and may be shared out. It makes no use of a game's own solver.
    fn open_campaign<'a>(&'a self, solver: &'a mut Solver) -> Box<dyn Campaign + 'a>;

    fn has_own_solver(&self) -> bool;

    /// See [`History::plies_left`].
    fn plies_left(&self) -> Option<usize>;

    /// Tries for so many nodes to prove that `winner` wins an unfinished game, and returns some of what that cost.
    /// `network` is a solver's, and stands in for the game's own.
    fn proof_lessons(&self, winner: Side, nodes: u64, network: Option<Arc<Network>>, rng: &mut Rng)
    -> Vec<ProofLesson>;

    fn solve(&self, solver: &mut Solver) -> Result<Solution, Limit> {
        self.open_case(solver).map(|case| case.solution())
    }

    /// Whether the side to move in an unfinished game wins in exactly `plies`, by exactly one first move. `None` if
    /// that takes more than `nodes` to tell.
    fn is_puzzle(&self, plies: u16, nodes: u64) -> Option<bool>;

    /// The best line of an unfinished game if `winner` can win within `plies`, or else `Some(None)`. `None` if that
    /// takes more than `nodes` to tell.
    fn winning_line(&self, winner: Side, plies: u16, nodes: u64) -> Option<Option<Vec<String>>>;

    /// Whether both sides have the same moves.
    fn is_impartial(&self) -> bool;

    /// Whether the last move loses. An impartial game has Grundy values only if it does not.
    fn is_misere(&self) -> bool;

    fn grundy_value(&self, solver: &mut Solver) -> Result<u32, Limit>;
}

impl<G: Judge> Solvable for History<G> {
    fn open_case<'a>(&'a self, solver: &'a mut Solver) -> Result<Box<dyn Case + 'a>, Limit> {
        Ok(Box::new(case::Solved::new(self, solver)?))
    }

    fn open_campaign<'a>(&'a self, solver: &'a mut Solver) -> Box<dyn Campaign + 'a> {
        Box::new(campaign::Kept::new(case::Solved::unopened(self, solver)))
    }

    fn plies_left(&self) -> Option<usize> {
        History::plies_left(self)
    }

    fn has_own_solver(&self) -> bool {
        G::HAS_SOLVER
    }

    fn proof_lessons(
        &self,
        winner: Side,
        nodes: u64,
        network: Option<Arc<Network>>,
        rng: &mut Rng,
    ) -> Vec<ProofLesson> {
        lessons::of_attempt(self, winner, nodes, network, rng)
    }

    fn is_puzzle(&self, plies: u16, nodes: u64) -> Option<bool> {
        within_nodes(Past::of(self), nodes, &|notes, meter| puzzle::is_puzzle(self.current(), plies, notes, meter))
    }

    fn winning_line(&self, winner: Side, plies: u16, nodes: u64) -> Option<Option<Vec<String>>> {
        let search =
            |notes: &Notes, meter: &mut Meter| puzzle::winning_line(self.current(), winner, plies, notes, meter);
        within_nodes(Past::of(self), nodes, &search)
    }

    fn is_impartial(&self) -> bool {
        G::IMPARTIAL
    }

    fn is_misere(&self) -> bool {
        self.current().is_misere()
    }

    fn grundy_value(&self, solver: &mut Solver) -> Result<u32, Limit> {
        solver.lend::<G, _>(&|budget| self.current().grundy_value(budget))
    }
}

fn within_nodes<T>(past: Past, nodes: u64, search: &dyn Fn(&Notes, &mut Meter) -> Result<T, Halt>) -> Option<T> {
    let notes = Notes::new(past, PUZZLE_TABLE_BYTES, 1);
    Meter::new(&AtomicBool::new(false), &|_| {}).turn(nodes, |meter| search(&notes, meter)).ok()?
}
