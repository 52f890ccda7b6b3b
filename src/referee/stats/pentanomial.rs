//! Elo from pairs of games. The two games of a pair share an opening, so the pair is the independent sample.

use super::{NELO_SCALE, Z_95, elo_of_score};
use std::f64::consts::SQRT_2;

/// The score of each kind of pair, as a fraction of its two points.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, serde::Serialize)]
pub struct Pentanomial(pub [u64; 5]);

/// What pairs say of a difference in strength. A figure that they leave undefined is `None`.
#[derive(Clone, Copy, PartialEq, Debug, Default, serde::Serialize)]
pub struct Estimate {
    pub elo: Option<f64>,
    /// Half the 95 % interval.
    pub elo_error: Option<f64>,
    /// Normalised Elo: the lead in standard deviations, which says how many games it takes to show.
    pub nelo: Option<f64>,
    pub nelo_error: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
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

    /// The sum over the pairs of the squared distance of their score from `centre`.
    pub(super) fn squares_about(&self, centre: f64) -> f64 {
        let square = |score: f64| (score - centre) * (score - centre);
        self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * square(score)).sum()
    }

    /// The 95 % interval of the score, which is undefined until two pairs differ.
    pub fn score_interval(&self) -> Option<(f64, f64)> {
        let (score, margin) = (self.score()?, Z_95 * self.deviation()? / (self.pairs() as f64).sqrt());
        Some((score - margin, score + margin))
    }

    fn deviation(&self) -> Option<f64> {
        let variance = self.squares_about(self.score()?) / self.pairs() as f64;
        (variance > 0.0).then(|| variance.sqrt())
    }

    pub fn estimate(&self) -> Estimate {
        let Some(score) = self.score() else { return Estimate::default() };
        let elo = elo_of_score(score);
        let Some(deviation) = self.deviation() else { return Estimate { elo, ..Estimate::default() } };
        let lead = (score - 0.5) / deviation;
        let root_pairs = (self.pairs() as f64).sqrt();
        let half_width = |(low, high)| Some((elo_of_score(high)? - elo_of_score(low)?) / 2.0);
        Estimate {
            elo,
            elo_error: self.score_interval().and_then(half_width),
            nelo: Some(NELO_SCALE * lead / SQRT_2),
            nelo_error: Some(NELO_SCALE * Z_95 / (SQRT_2 * root_pairs)),
            los: Some(libm::erfc(-lead * root_pairs / SQRT_2) / 2.0),
        }
    }
}
