//! What a search is asked, and what it answers.

use super::{Judge, Tuning};
use crate::base::clock::Instant;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub const MAX_THREADS: usize = 256;
pub const MAX_MULTI_PV: usize = 256;
pub const FULL_SKILL: u8 = 20;

/// The options that outlast a search.
#[derive(Clone, Debug)]
pub struct Settings {
    pub threads: usize,
    pub multi_pv: usize,
    /// Time lost on each move outside the search.
    pub move_overhead: Duration,
    pub skill: u8,
    /// Seeds the mistakes of the lower skill levels.
    pub seed: u64,
    /// The parameters of the search that were given other values than the game's own.
    #[cfg(feature = "tune")]
    pub tuned: std::collections::BTreeMap<String, i32>,
}

impl Settings {
    #[cfg(not(feature = "tune"))]
    pub(super) fn tuning<G: Judge>(&self) -> Tuning {
        G::TUNING
    }

    #[cfg(feature = "tune")]
    pub(super) fn tuning<G: Judge>(&self) -> Tuning {
        let mut tuning = G::TUNING;
        for (name, _, value) in tuning.parameters() {
            *value = *self.tuned.get(name).unwrap_or(value);
        }
        tuning
    }

    pub(super) fn is_weakened(&self) -> bool {
        self.skill < FULL_SKILL
    }

    /// How many threads search beside the first. A weakened search has none.
    pub(super) fn helpers(&self) -> usize {
        if self.is_weakened() { 0 } else { self.threads.saturating_sub(1) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            multi_pv: 1,
            move_overhead: Duration::from_millis(10),
            skill: FULL_SKILL,
            seed: 0,
            #[cfg(feature = "tune")]
            tuned: Default::default(),
        }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

/// When to stop: at the first limit reached. With none, a search ends when stopped or when it has nothing left to learn.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    /// When the clock began to run, if that was before the search is called.
    pub started: Option<Instant>,
    /// For a search on the opponent's time: no limit on time ends it before this is set, to the moment of the hit.
    pub ponder_hit: Option<Arc<OnceLock<Instant>>>,
    /// Whether any forced result ends the search, even if a quicker one may exist.
    pub until_mate: bool,
    /// The standard names of the only root moves to try; all of them if empty.
    pub only_moves: Vec<String>,
}

/// A value for the side to move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Score {
    /// An estimate: the expected result is about `1 / (1 + exp(-cp / 400))`.
    Cp(i32),
    /// A forced end within this many plies: positive for a win, negative for a loss.
    Mate(i32),
}

/// One line of play that a search found.
#[derive(Clone, Debug)]
pub struct Report {
    pub depth: u32,
    pub selective_depth: u32,
    /// The line's place among the `MultiPV` best, from 1.
    pub rank: usize,
    pub score: Score,
    /// Whether the search was stopped before it knew how much better than `score` the line is.
    pub is_lower_bound: bool,
    pub nodes: u64,
    pub time: Duration,
    /// How full the table is, in thousandths.
    pub hashfull: u32,
    /// Never empty.
    pub pv: Vec<String>,
}

impl Report {
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}
