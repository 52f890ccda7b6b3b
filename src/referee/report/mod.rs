//! What a match's games add up to, as text, JSON and a web page.

mod command;
mod distinct;
pub mod figures;
mod folder;
mod html;
mod merge;
mod openings;
mod output;
mod pgn;
mod summary;
mod tally;
mod text;
mod totals;

pub use command::{ReportArgs, run};
pub use folder::read_settings;
pub use merge::summarise;
pub use openings::OpeningSummary;
pub use output::{Document, Outputs};
pub use pgn::{BOOK_PLIES_TAG, named_game};
pub use summary::{EngineSummary, PairingSummary, SUMMARY_FORMAT, SprtSummary, Summary};
pub use tally::Tally;
