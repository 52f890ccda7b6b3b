//! How often something happens in games that come in pairs, with an interval.

use super::Z_95;

/// A fraction of the games, with the ends of its 95 % interval.
#[derive(Clone, Copy, PartialEq, Debug, serde::Serialize)]
pub struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    /// `hits` of `games`, where both games were hits in `double_hits` of the whole `pairs`.
    ///
    /// This is Wilson's interval over the number of games that are really independent: the games of a pair tend to
    /// end alike, and a game played again says nothing new.
    pub fn of_paired(hits: u64, games: u64, double_hits: u64, pairs: u64, distinct_games: u64) -> Option<Self> {
        if games == 0 {
            return None;
        }
        let share = hits as f64 / games as f64;
        let correlation = if pairs == 0 || hits == 0 || hits == games {
            1.0
        } else {
            ((double_hits as f64 / pairs as f64 - share * share) / (share * (1.0 - share))).clamp(0.0, 1.0)
        };
        let inflation = 1.0 + correlation * 2.0 * pairs as f64 / games as f64;
        Some(Self::wilson(share, (games as f64 / inflation).min(distinct_games.max(1) as f64)))
    }

    fn wilson(share: f64, samples: f64) -> Self {
        let weight = Z_95 * Z_95 / samples;
        let centre = (share + weight / 2.0) / (1.0 + weight);
        let margin = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
        Self { share, low: (centre - margin).clamp(0.0, share), high: (centre + margin).clamp(share, 1.0) }
    }
}
