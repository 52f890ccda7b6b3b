//! The engines of a match: as the user gave them, and as running processes.

mod entrant;
mod limits;
mod roster;
mod session;
mod survey;
mod wire_log;

pub use entrant::{EngineKeys, Entrant, distinct_names};
pub use limits::{Limits, TimeControl};
pub use roster::{Patience, Roster};
pub use session::Session;
pub use survey::{survey_time_forms, survey_witnesses};
pub use wire_log::WireLog;
