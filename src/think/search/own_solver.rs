//! A game's own exact solver, which the search and `solve` use in place of theirs.

use super::Busy;
use crate::rules::{Game, Verdict};
use std::sync::atomic::AtomicU64;

/// A game that has no solver of its own implements this with no members. All methods see unfinished positions.
pub trait OwnSolver: Game {
    /// Whether [`OwnSolver::solve`] exists. The engine then lends it most of its table.
    const HAS_SOLVER: bool = false;

    /// Whether both sides have the same moves and the last move wins, in which case there are Grundy values.
    const IMPARTIAL: bool = false;

    /// The exact value, or `None` if the budget ran out.
    fn solve(&self, _budget: &mut Budget) -> Option<Proof> {
        None
    }

    /// The Grundy value, or `None` if the budget ran out.
    fn grundy_value(&self, _budget: &mut Budget) -> Option<u32> {
        None
    }
}

/// What a game's own solver may use.
pub struct Budget<'a> {
    /// All zero at first. What a solver leaves here it finds again at its next call, on any position of the game.
    pub memory: &'a [AtomicU64],
    /// The positions that other threads, which run the same solver on the same memory, are working on.
    pub busy: &'a Busy,
    /// The solver adds the moves that it makes.
    pub nodes: u64,
    /// To be asked, with `nodes`, every thousand nodes or so.
    pub exhausted: &'a dyn Fn(u64) -> bool,
}

/// A proven result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Proof {
    pub verdict: Verdict,
    /// The winner needs at most this many plies.
    pub within_plies: u32,
}
