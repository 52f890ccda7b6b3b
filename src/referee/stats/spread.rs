//! How widely results vary. Draws and paired openings make them vary less than games that are all won or lost by lot.

use super::bradley_terry::Meeting;

/// A short run of level pairs proves little. So each fitted gap is granted the variance of eight tosses of a coin.
const LEAST_VARIANCE: f64 = 2.0;
/// A meeting's own results count for half once they have the variance of forty tosses.
const POOLED_VARIANCE: f64 = 10.0;
/// Student's t widens a variance that was measured on n samples by about this over n.
const STUDENT: f64 = 2.42;
/// That of pairs whose games always end alike.
const GREATEST_DISPERSION: f64 = 2.0;

/// For each meeting, the variance of its points over that of as many independent games without a draw.
///
/// `expected` has each meeting's score under the fitted ratings of `count` engines.
pub fn dispersions(count: usize, meetings: &[Meeting], expected: &[f64]) -> Vec<f64> {
    let variances = |(meeting, &score): (&Meeting, &f64)| {
        [meeting.scores.squares_about(score), meeting.scores.games() * score * (1.0 - score)]
    };
    let each = || meetings.iter().zip(expected).map(variances);
    let [seen, modelled] = each().fold([0.0; 2], |sums, own| [sums[0] + own[0], sums[1] + own[1]]);
    if modelled == 0.0 {
        return vec![1.0; meetings.len()];
    }
    let gaps = (count - 1) as f64;
    let samples: f64 = meetings.iter().map(|meeting| meeting.scores.samples()).sum();
    let freedom = (samples - gaps).max(1.0);
    let measured = seen / modelled * samples / freedom * (1.0 + STUDENT / freedom);
    let pooled = measured.clamp((gaps * LEAST_VARIANCE / modelled).min(1.0), GREATEST_DISPERSION);
    let ratio = (seen / modelled).min(pooled);
    let own = |[seen, modelled]: [f64; 2]| pooled + (seen - ratio * modelled) / (modelled + POOLED_VARIANCE);
    each().map(|variances| own(variances).min(GREATEST_DISPERSION)).collect()
}
