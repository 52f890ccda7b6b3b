//! What a match's games add up to, as text, JSON and a web page.

mod command;
mod distinct;
mod figures;
mod folder;
mod html;
mod merge;
mod summary;
mod tally;
mod text;
mod totals;

pub use command::{ReportArgs, run};
pub use distinct::{MOVES_HASH_TAG, fingerprint};
pub use folder::read_settings;
pub use merge::summarise;
pub use summary::{EngineSummary, PairingSummary, SUMMARY_FORMAT, SprtSummary, Summary};
pub use tally::Tally;
