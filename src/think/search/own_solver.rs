//! A game's own exact solver, which the search and `solve` use in place of theirs.

use super::Busy;
use crate::rules::{Game, Verdict};
use std::sync::atomic::AtomicU64;

/// A game that has no solver of its own implements this with no members. All methods see unfinished positions.
pub trait OwnSolver: Game {
    /// Whether [`OwnSolver::solve`] exists. The engine then lends it most of its table.
    const HAS_SOLVER: bool = false;

    /// Whether both sides have the same moves. There are then Grundy values, unless the play is misère.
    const IMPARTIAL: bool = false;

    /// What it may always take in a search, so that small games are played perfectly however little time is left.
    const LEAST_NODES: u64 = 20_000;

    /// About how many nodes it takes to fill a word of its memory.
    const NODES_PER_WORD: u64 = 1;

    /// Whether the last move loses.
    fn is_misere(&self) -> bool {
        false
    }

    /// Whether the game could come to have too many moves to list, so that only `quintile solve` takes it.
    fn is_too_large_to_play(&self) -> bool {
        false
    }

    /// Puts first the move that is likeliest to win. A solver that works on all the moves together does its work here.
    fn order(&self, _moves: &mut [Self::Move], _budget: &mut Budget) {}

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
