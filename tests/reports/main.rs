//! Statistics, stored games, reports and the conformance check.

mod check;
mod command;
mod fixtures;
mod intervals;
mod log;
mod ratings;
mod reading;
mod simulation;
mod stats;
mod tally;
