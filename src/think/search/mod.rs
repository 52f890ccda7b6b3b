//! Alpha-beta search, written once for all games. Threads share the table, and divide the moves of each deep node.

mod adviser;
mod busy;
mod candidates;
mod chances;
mod claims;
mod clock;
mod correction;
mod depth;
mod evaluation;
mod exact;
mod feedback;
mod helpers;
mod history;
mod moves;
mod node;
mod own_solver;
mod picker;
mod request;
mod root;
mod run;
mod skill;
mod stall;
mod table;
mod tactics;
mod tuning;
mod value;
mod window;
mod worker;

pub use adviser::Adviser;
pub use busy::{Busy, Stay};
pub use candidates::{Candidate, Candidates, Stage, TRAITS, Weighing};
pub use chances::Chances;
pub use evaluation::Evaluation;
pub use own_solver::{Budget, OwnSolver, Proof};
pub use request::*;
pub use table::{OutOfMemory, hashed_tag};
pub use tactics::Tactics;
pub use tuning::Tuning;

use crate::rules::History;
use crate::think::nnue::Design;
use evaluation::StaticEvaluator;
use helpers::Helpers;
use history::MoveHistory;
use std::sync::atomic::AtomicBool;
use table::TranspositionTable;

pub const DEFAULT_HASH_MIB: usize = 16;
pub const MAX_HASH_MIB: usize = 1 << 20;
/// For any thread that searches: room for the deepest line. Only the part in use takes memory.
/// Some tests are built without optimisation, where one ply can take nearly a mebibyte.
pub const STACK_BYTES: usize = if cfg!(debug_assertions) { 64 << 20 } else { 16 << 20 };

/// All that the search and the solver ask of a game.
pub trait Judge: Tactics + OwnSolver {}

impl<G: Tactics + OwnSolver> Judge for G {}

/// What searches keep between moves: the table, the move history, the threads and the options.
pub struct Searcher {
    pub settings: Settings,
    pub evaluation: Evaluation,
    table: TranspositionTable,
    /// For each pair of threads.
    move_history: Vec<MoveHistory>,
    helpers: Helpers,
}

impl Searcher {
    pub fn new(hash_mib: usize) -> Result<Self, OutOfMemory> {
        let table = TranspositionTable::new(hash_mib)?;
        Ok(Self {
            settings: Settings::default(),
            evaluation: Evaluation::default(),
            table,
            move_history: Vec::new(),
            helpers: Helpers::default(),
        })
    }

    /// Replaces the table. On failure the old one stays.
    pub fn resize(&mut self, hash_mib: usize) -> Result<(), OutOfMemory> {
        // The old table goes before the new one takes any memory.
        self.table = TranspositionTable::new(hash_mib)?;
        self.table.touch();
        Ok(())
    }

    /// Does now what would otherwise take from the next search's time.
    pub fn prepare(&mut self) {
        self.table.touch();
        self.helpers.keep(self.settings.helpers());
    }

    /// The [`Tactics::move_tag`] of a move that an earlier search found to win within `plies`.
    pub fn remembered_win<G: Judge>(&self, position: &G, plies: usize) -> Option<u32> {
        let entry = self.table.probe(position.key())?;
        let is_win = entry.score > value::DECIDED && entry.bound != table::Bound::Upper;
        (is_win && value::ending_ply(entry.score) <= plies).then_some(entry.move_tag)
    }

    /// Forgets all earlier searches. Call it for a new game, and whenever the rules or the evaluation change.
    pub fn clear(&mut self) {
        self.table.clear();
        self.move_history.iter_mut().for_each(MoveHistory::clear);
    }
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

    /// The chances of a win, a draw and a loss, in thousandths, for the side that has a score.
    fn chances(&self, score: Score) -> [u32; 3];

    /// The design of the game's networks, if it takes any.
    fn design(&self) -> Option<&'static Design>;

    fn tuning(&self, settings: &Settings) -> Tuning;
}

impl<G: Judge> Searchable for History<G> {
    fn search(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        stop: &AtomicBool,
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        run::search(self, searcher, limits, stop, on_report)
    }

    fn static_score(&self, evaluation: &Evaluation) -> Option<i32> {
        let position = self.current();
        self.outcome().is_none().then(|| StaticEvaluator::new::<G>(evaluation).evaluate(position, position.key()))
    }

    fn chances(&self, score: Score) -> [u32; 3] {
        self.current().chances().of(score)
    }

    fn design(&self) -> Option<&'static Design> {
        G::NETWORK
    }

    fn tuning(&self, settings: &Settings) -> Tuning {
        settings.tuning::<G>()
    }
}
