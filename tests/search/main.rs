//! The search's limits, claims and threads. `src/games/audit.rs` checks what each game tells it.

mod limits;
mod mates;
mod stall;
mod threads;

use quintile::internal::think::search::{Limits, Report, Searchable, Searcher};
use std::sync::atomic::AtomicBool;

pub fn search(game: &dyn Searchable, searcher: &mut Searcher, limits: &Limits) -> Option<Report> {
    game.search(searcher, limits, &AtomicBool::new(false), &mut |_| {})
}

pub fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}
