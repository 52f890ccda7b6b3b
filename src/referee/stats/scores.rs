//! The games between two engines, and what they say of the first one's lead.

use super::{Meeting, NELO_SCALE, Pentanomial, Rating, expected_score, ratings, spread};
use std::f64::consts::SQRT_2;

/// From the side of the first engine. The two games of a pair share an opening, so they are one sample.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Scores {
    pub pairs: Pentanomial,
    /// The losses, draws and wins among the games that have no partner.
    pub singles: [u64; 3],
}

/// The first engine's lead over the second.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Lead {
    pub elo: Rating,
    /// The same in normalised Elo. There is none while all pairs are alike, unless the score is perfect.
    pub nelo: Option<Rating>,
    /// How likely it is that the first engine is the stronger. It passes 97.5 % as the interval leaves 0 behind.
    pub superiority: f64,
}

impl From<Pentanomial> for Scores {
    fn from(pairs: Pentanomial) -> Self {
        Self { pairs, singles: [0; 3] }
    }
}

impl Scores {
    /// Each kind of sample: how often it came, its games, and its points.
    fn kinds(&self) -> impl Iterator<Item = [f64; 3]> {
        let of = |games: f64| move |(halves, count): (usize, u64)| [count as f64, games, halves as f64 / 2.0];
        self.pairs.0.into_iter().enumerate().map(of(2.0)).chain(self.singles.into_iter().enumerate().map(of(1.0)))
    }

    pub(super) fn samples(&self) -> f64 {
        self.kinds().map(|[count, ..]| count).sum()
    }

    pub(super) fn games(&self) -> f64 {
        self.kinds().map(|[count, games, _]| count * games).sum()
    }

    pub(super) fn points(&self) -> f64 {
        self.kinds().map(|[count, _, points]| count * points).sum()
    }

    /// The sum of the squared distances of the samples' points from those that this score would give.
    pub(super) fn squares_about(&self, score: f64) -> f64 {
        self.kinds().map(|[count, games, points]| count * (points - games * score).powi(2)).sum()
    }

    /// The first engine's rating, with the second's fixed at 0. `None` before the first game.
    pub fn lead(&self) -> Option<Lead> {
        let meeting = [Meeting { engines: [0, 1], scores: *self }];
        let elo = ratings(2, &meeting, Some(1)).ok()?[0]?;
        let score = self.points() / self.games();
        let dispersion = spread::dispersions(2, &meeting, &[score])[0];
        let deviations = (2.0 * score - 1.0) * (self.games() / dispersion).sqrt();
        Some(Lead { elo, nelo: self.normalised(elo), superiority: libm::erfc(-deviations / SQRT_2) / 2.0 })
    }

    fn normalised(&self, rating: Rating) -> Option<Rating> {
        let seen = self.squares_about(self.points() / self.games()) / self.games();
        let convert = |elo: f64| {
            let score = expected_score(elo);
            let variance = if rating.is_bound() { score * (1.0 - score) } else { seen };
            NELO_SCALE * (score - 0.5) / variance.sqrt()
        };
        (seen > 1e-12 || rating.is_bound()).then(|| rating.map(convert))
    }
}
