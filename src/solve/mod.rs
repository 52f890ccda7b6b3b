//! Exact values, for every game.
//!
//! A result rests on the rules alone: evaluations and the engine's search only choose what to try first.
//!
//! Repetition needs no path. Whoever can force a win can do so without repeating a position, by always taking the
//! shortest way. So a game's past matters only through the positions that have stood twice, which are draws to enter,
//! and a position from which neither side can force a win is drawn. No stored result depends on how it was reached.

mod closure;
mod guide;
mod meter;
mod past;
mod prover;
mod rounds;
mod table;
#[cfg(test)]
mod tests;

pub use meter::Limit;

use crate::game::{History, Verdict};
use crate::memory::Words;
use crate::search::{Budget, Judge, Proof};
use meter::Meter;
use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// Memory has run out when a table has been filled this many times over: by then it forgets as fast as it learns.
const MOST_REFILLS: u64 = 4;
const CACHE_LINE_WORDS: usize = 8;
/// Several times what a solver can fill in that time, and far less than the system can supply.
const WORDS_PER_MILLISECOND: usize = 16 << 10;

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
    lent: Words,
    /// How much of `lent` is used. It must not change once anything is stored there.
    lent_words: usize,
}

impl<'a> Solver<'a> {
    /// Serves one game. `on_progress` is given the count of nodes every so often. `None` if the memory cannot be had.
    pub fn new(memory_mib: usize, stop: &'a AtomicBool, on_progress: &'a dyn Fn(u64)) -> Option<Self> {
        let lent = Words::zeroed(memory_mib)?;
        Some(Self { meter: Meter::new(stop, on_progress), memory_mib, lent_words: lent.len(), lent })
    }

    /// Uses only the memory that searches of this length can fill. Call it before the first of them.
    ///
    /// A hash table touches all its pages at once, and the system needs up to a second to supply each gibibyte.
    pub fn expect_searches_of(&mut self, time: Duration) {
        let words =
            usize::try_from(time.as_millis().max(1)).unwrap_or(usize::MAX).saturating_mul(WORDS_PER_MILLISECOND);
        self.lent_words = self.lent.len().min(words);
    }

    /// Allows this much time from now on.
    pub fn allow(&mut self, time: Option<Duration>) {
        self.meter.allow(time);
    }

    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn lend<T>(&mut self, own_solver: impl FnOnce(&mut Budget) -> Option<T>) -> Result<T, Limit> {
        let most_nodes = self.meter.nodes + MOST_REFILLS * self.lent.len() as u64;
        let reached = Cell::new(None);
        let exhausted = |nodes| {
            reached.set(self.meter.limit_reached(nodes).or((nodes > most_nodes).then_some(Limit::Memory)));
            reached.get().is_some()
        };
        let first = self.lent.as_ptr().addr().wrapping_neg() / size_of::<u64>() % CACHE_LINE_WORDS;
        let memory = &self.lent[first..][..self.lent_words - CACHE_LINE_WORDS];
        let mut budget = Budget { memory, nodes: self.meter.nodes, exhausted: &exhausted };
        let answer = own_solver(&mut budget);
        self.meter.nodes = budget.nodes;
        answer.ok_or(reached.get().unwrap_or(Limit::Memory))
    }
}

/// The solver, for a game of any kind.
pub trait Solvable {
    fn solve(&self, solver: &mut Solver) -> Result<Solution, Limit>;

    /// Whether both sides have the same moves and the last move wins. Only then do the next two methods serve.
    fn is_impartial(&self) -> bool;

    fn grundy_value(&self, solver: &mut Solver) -> Result<u32, Limit>;

    /// The numbers in the name of each distinct variant that has this many tiles, in this many colours.
    fn variant_numbers(&self, tiles: u32, colours: u32) -> Box<dyn Iterator<Item = Vec<u32>>>;
}

impl<G: Judge> Solvable for History<G> {
    fn solve(&self, solver: &mut Solver) -> Result<Solution, Limit> {
        if let Some(outcome) = self.outcome() {
            return Ok(solution(outcome.verdict, None, 0));
        }
        let position = self.current();
        if G::HAS_SOLVER {
            let (mv, proof) = solver.lend(|budget| best_by_own_solver(position, budget))?;
            if self.plies_left().is_none_or(|left| (proof.within_plies as usize) < left) {
                return Ok(solution(proof.verdict, Some(position.move_name(mv)), proof.within_plies + 1));
            }
            // A game's own solver knows no cap on the length. Its pages go back, to make room for the general one.
            solver.lent = Words::zeroed(solver.memory_mib).ok_or(Limit::Memory)?;
        }
        let (verdict, mv, plies) = rounds::solve(self, solver.memory_mib, &mut solver.meter)?;
        Ok(solution(verdict, Some(position.move_name(mv)), plies.into()))
    }

    fn is_impartial(&self) -> bool {
        G::IMPARTIAL
    }

    fn grundy_value(&self, solver: &mut Solver) -> Result<u32, Limit> {
        solver.lend(|budget| self.current().grundy_value(budget))
    }

    fn variant_numbers(&self, tiles: u32, colours: u32) -> Box<dyn Iterator<Item = Vec<u32>>> {
        G::variant_numbers(tiles, colours)
    }
}

fn solution(verdict: Verdict, best_move: Option<String>, plies: u32) -> Solution {
    Solution { verdict, best_move, within_plies: (verdict != Verdict::Draw).then_some(plies) }
}

/// The best move, and the proof of the position after it.
fn best_by_own_solver<G: Judge>(position: &G, budget: &mut Budget) -> Option<(G::Move, Proof)> {
    let resistance = |proof: &Proof| (proof.verdict == Verdict::Draw, proof.within_plies);
    let mut best = None;
    for mv in position.legal_moves() {
        let child = position.play(mv);
        let ended = child.outcome().map(|outcome| Proof { verdict: outcome.verdict, within_plies: 0 });
        let proof = ended.or_else(|| child.solve(budget))?;
        if proof.verdict == Verdict::Win(position.side_to_move()) {
            return Some((mv, proof));
        }
        if best.as_ref().is_none_or(|(_, best)| resistance(&proof) > resistance(best)) {
            best = Some((mv, proof));
        }
    }
    best
}
