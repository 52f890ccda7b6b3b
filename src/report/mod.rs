//! What a match's games add up to, as text, JSON and a web page.

mod distinct;
mod figures;
mod summary;
mod tally;
mod text;
mod totals;

pub use summary::{EngineSummary, PairingSummary, SUMMARY_FORMAT, SprtSummary, Summary};
pub use tally::Tally;
