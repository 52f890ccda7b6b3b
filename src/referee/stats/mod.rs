//! The statistics of engine matches: Elo from game pairs, the SPRT, ratings, and intervals for shares.
//!
//! Functions such as `log` come from `libm`, so that a test stops at the same pair on every platform.

mod bradley_terry;
mod groups;
mod likelihood;
mod network;
mod partners;
mod pentanomial;
mod ratings;
mod scores;
mod share;
mod spread;
mod sprt;

pub use bradley_terry::{Meeting, Unsettled};
pub use partners::Partners;
pub use pentanomial::{Fishtest, Pentanomial};
pub use ratings::{Rating, ratings};
pub use scores::{Lead, Scores};
pub use share::Share;
pub use sprt::{Model, Sprt, SprtVerdict};

use std::f64::consts::LN_10;

/// Half the width of a 95 % interval, in standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;
/// Elo for each unit of log odds.
const ELO_SCALE: f64 = 400.0 / LN_10;
/// Normalised Elo for each standard deviation of one game's score.
const NELO_SCALE: f64 = 800.0 / LN_10;

/// The expected score of a player who is `elo` ahead.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_SCALE))
}

/// The Elo difference that gives this score, which is undefined for all wins or all losses.
pub fn elo_of_score(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_SCALE * libm::log(score / (1.0 - score)))
}
