//! What bounds one search.

use crate::rules::Side;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct SearchLimits {
    pub time: Time,
    pub time_form: TimeForm,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Time {
    #[default]
    Unlimited,
    PerMove(Duration),
    Clocks {
        mover: Side,
        /// White's and Black's.
        clocks: [ClockReading; 2],
        /// The mover's moves until its clock is filled again.
        moves_to_go: Option<u32>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct ClockReading {
    pub left: Duration,
    pub increment: Duration,
}

/// How an engine can be told a time. Only UHP engines differ in this.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum TimeForm {
    /// The protocol's own form takes fractions of a second.
    #[default]
    Fractions,
    /// Fractions need the extension `bestmove seconds`.
    DecimalSeconds,
    WholeSeconds,
}
