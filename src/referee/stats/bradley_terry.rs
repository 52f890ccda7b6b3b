//! The Bradley–Terry model: the ratings under which the results are most likely, and their intervals.

use super::network::Network;
use super::{ELO_SCALE, Scores, Z_95, expected_score, spread};

const MAX_NEWTON_STEPS: usize = 500;
/// The square of a step, in standard errors, that is too short to matter.
const TOLERANCE: f64 = 1e-12;
/// Keeps an upset between engines that are far apart from weighing nothing at all.
const LEAST_WEIGHT: f64 = 1e-9;

/// The games between two engines, from the side of the first.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub engines: [usize; 2],
    pub scores: Scores,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("the ratings did not settle in {MAX_NEWTON_STEPS} steps, so none is given; rate fewer engines at a time")]
pub struct Unsettled;

/// The Elo of engines `0..count` above `anchor` or their mean, each with half its 95 % interval.
///
/// However they are split in two, each part must have taken points from the other.
pub fn fit(count: usize, meetings: &[Meeting], anchor: Option<usize>) -> Result<Vec<[f64; 2]>, Unsettled> {
    let odds = likeliest(count, meetings)?;
    let expected = expected_scores(meetings, &odds);
    let mut network = information(count, meetings, &expected);
    let dispersions = spread::dispersions(count, meetings, &expected);
    network.links.iter_mut().zip(dispersions).for_each(|((_, weight), dispersion)| *weight /= dispersion);

    let share = |engine| anchor.map_or(1.0 / count as f64, |anchor| f64::from(engine == anchor));
    let reference: Vec<f64> = (0..count).map(share).collect();
    let zero: f64 = odds.iter().zip(&reference).map(|(odds, share)| odds * share).sum();
    let errors = network.variances(&reference).into_iter().zip(network.degrees()).map(half_interval);
    Ok(odds.iter().zip(errors).map(|(odds, error)| [ELO_SCALE * (odds - zero), ELO_SCALE * error]).collect())
}

/// In log odds. The doubt that an engine's own games leave gets Wilson's interval, which stays true for a lopsided score.
fn half_interval((variance, own_information): (f64, f64)) -> f64 {
    let own = variance.min(1.0 / own_information);
    let reach = Z_95 / own_information.sqrt() / 2.0;
    let wilson = libm::asinh(reach) / reach;
    Z_95 * (wilson * wilson * own + (variance - own)).sqrt()
}

/// The ratings in log odds, by Newton's method.
fn likeliest(count: usize, meetings: &[Meeting]) -> Result<Vec<f64>, Unsettled> {
    let surpluses = |expected: &[f64]| {
        let mut sums = vec![0.0; count];
        for (Meeting { engines: [first, second], scores }, score) in meetings.iter().zip(expected) {
            let surplus = scores.points() - scores.games() * score;
            sums[*first] += surplus;
            sums[*second] -= surplus;
        }
        sums
    };
    let mut odds = vec![0.0; count];
    for _ in 0..MAX_NEWTON_STEPS {
        let expected = expected_scores(meetings, &odds);
        let step = information(count, meetings, &expected).solve(surpluses(&expected));
        let slope = |expected: &[f64]| surpluses(expected).iter().zip(&step).map(|(a, b)| a * b).sum::<f64>();
        let moved = |part: f64| odds.iter().zip(&step).map(|(odds, step)| odds + part * step).collect::<Vec<_>>();
        let change = |meeting: &Meeting| (step[meeting.engines[0]] - step[meeting.engines[1]]).abs();
        let longest = meetings.iter().map(change).fold(0.0, f64::max);
        // A step surely gains if it changes no gap by more than 1, or if it ends while the likelihood still rises.
        let mut part = 1.0;
        while part * longest > 1.0 && slope(&expected_scores(meetings, &moved(part))) < 0.0 {
            part /= 2.0;
        }
        odds = moved(part);
        if slope(&expected).abs() < TOLERANCE {
            return Ok(odds);
        }
    }
    Err(Unsettled)
}

fn expected_scores(meetings: &[Meeting], odds: &[f64]) -> Vec<f64> {
    meetings.iter().map(|it| expected_score(ELO_SCALE * (odds[it.engines[0]] - odds[it.engines[1]]))).collect()
}

/// How much each meeting tells of the gap between its engines: the variance of its points, if none were drawn.
fn information(count: usize, meetings: &[Meeting], expected: &[f64]) -> Network {
    let link =
        |(it, score): (&Meeting, &f64)| (it.engines, (it.scores.games() * score * (1.0 - score)).max(LEAST_WEIGHT));
    Network { count, links: meetings.iter().zip(expected).map(link).collect() }
}
