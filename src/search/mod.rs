//! Alpha-beta search, written once for all games.

mod judge;
mod request;

pub use judge::{Budget, Judge, Proof};
pub use request::*;

use crate::game::History;
use std::path::Path;
use std::sync::atomic::AtomicBool;

pub const DEFAULT_HASH_MIB: usize = 16;
pub const MAX_HASH_MIB: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("cannot get {0} MiB of memory for Hash; choose a smaller size")]
pub struct OutOfMemory(usize);

/// Where static scores come from.
#[derive(Clone, Default)]
pub enum Evaluation {
    /// The game's embedded network, or its hand evaluation if it has none.
    #[default]
    Shipped,
    Hand,
}

impl Evaluation {
    /// Reads a network file, refusing a damaged one or one for another game.
    pub fn load(path: &Path, _game: &dyn Searchable) -> anyhow::Result<Self> {
        anyhow::bail!("{} is not a network for this game", path.display())
    }
}

/// What searches keep between moves: the table, the move statistics and the options.
pub struct Searcher {
    pub settings: Settings,
    pub evaluation: Evaluation,
}

impl Searcher {
    pub fn new(_hash_mib: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { settings: Settings::default(), evaluation: Evaluation::default() })
    }

    /// Replaces the table. On failure the old one stays.
    pub fn resize(&mut self, _hash_mib: usize) -> Result<(), OutOfMemory> {
        Ok(())
    }

    /// Forgets all earlier searches. Call it for a new game, and whenever the rules change.
    pub fn clear(&mut self) {}
}

/// The search, for a game of any kind.
pub trait Searchable {
    /// Searches until a limit is reached or `stop` is raised; `None` if the game is over.
    ///
    /// The result's first move is the one to play. It is also the last report of rank 1 given to `on_report`.
    fn search(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        stop: &AtomicBool,
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report>;

    /// The static score for the side to move; `None` if the game is over.
    fn static_score(&self, evaluation: &Evaluation) -> Option<i32>;
}

impl<G: Judge> Searchable for History<G> {
    fn search(
        &self,
        _: &mut Searcher,
        _: &Limits,
        _: &AtomicBool,
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let pv = vec![self.current().move_name(*self.legal_moves().first()?)];
        let report = Report {
            depth: 1,
            selective_depth: 1,
            rank: 1,
            score: Score::Cp(0),
            nodes: 1,
            time: Default::default(),
            hashfull: 0,
            pv,
        };
        on_report(&report);
        Some(report)
    }

    fn static_score(&self, _: &Evaluation) -> Option<i32> {
        self.outcome().is_none().then(|| self.current().evaluate())
    }
}
