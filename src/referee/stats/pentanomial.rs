//! Counts of pairs of games.

use super::{NELO_SCALE, Scores, Z_95, elo_of_score};
use std::f64::consts::SQRT_2;

/// The score of each kind of pair, as a fraction of its two points.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, serde::Serialize)]
pub struct Pentanomial(pub [u64; 5]);

/// The normal approximations that fishtest and fastchess print. The JSON summary has them, to compare with theirs.
#[derive(Clone, Copy, PartialEq, Debug, Default, serde::Serialize)]
pub struct Fishtest {
    pub elo_error: Option<f64>,
    pub nelo: Option<f64>,
    pub nelo_error: Option<f64>,
    pub los: Option<f64>,
}

impl Pentanomial {
    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean score, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        let points: f64 = self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * score).sum();
        (self.pairs() > 0).then(|| points / self.pairs() as f64)
    }

    /// They are undefined until two pairs differ.
    pub fn fishtest(&self) -> Fishtest {
        let Some(score) = self.score() else { return Fishtest::default() };
        let pairs = self.pairs() as f64;
        let deviation = (Scores::from(*self).squares_about(score) / pairs).sqrt() / 2.0;
        if deviation == 0.0 {
            return Fishtest::default();
        }
        let (lead, margin) = ((score - 0.5) / deviation, Z_95 * deviation / pairs.sqrt());
        let ends = elo_of_score(score - margin).zip(elo_of_score(score + margin));
        Fishtest {
            elo_error: ends.map(|(low, high)| (high - low) / 2.0),
            nelo: Some(NELO_SCALE * lead / SQRT_2),
            nelo_error: Some(NELO_SCALE * Z_95 / (2.0 * pairs).sqrt()),
            los: Some(libm::erfc(-lead * pairs.sqrt() / SQRT_2) / 2.0),
        }
    }
}
