//! The Bradley–Terry model: the ratings under which the results are most likely, found by Newton's method.

use super::{ELO_SCALE, expected_score};

const MAX_NEWTON_STEPS: usize = 200;
const TOLERANCE: f64 = 1e-10;

/// The games between two engines.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub engines: [usize; 2],
    pub games: f64,
    /// Those of the first engine.
    pub points: f64,
}

pub struct Fit<'a> {
    meetings: &'a [Meeting],
    /// Their mean is 0.
    pub elo: Vec<f64>,
}

impl<'a> Fit<'a> {
    /// Rates engines `0..count`. However they are split in two, each part must have taken points from the other.
    pub fn new(count: usize, meetings: &'a [Meeting]) -> Self {
        let mut fit = Self { meetings, elo: vec![0.0; count] };
        for _ in 0..MAX_NEWTON_STEPS {
            let step = fit.newton_step();
            let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
            fit.elo.iter_mut().zip(step).for_each(|(elo, part)| *elo += ELO_SCALE * part / longest.max(1.0));
            if longest < TOLERANCE {
                break;
            }
        }
        fit
    }

    /// The first engine's expected score in one game.
    pub fn expected(&self, [first, second]: [usize; 2]) -> f64 {
        expected_score(self.elo[first] - self.elo[second])
    }

    /// How much a meeting tells of the difference between its engines: the variance of its points, if none were drawn.
    pub fn weight(&self, meeting: &Meeting) -> f64 {
        let chance = self.expected(meeting.engines);
        (meeting.games * chance * (1.0 - chance)).max(1e-9)
    }

    /// How each rating, in log odds, moves with each engine's points. Every cell is too large by the same 1/count².
    pub fn sensitivity(&self) -> Vec<Vec<f64>> {
        // Moving every rating alike changes nothing. The matrix of ones pins their mean, so that an inverse exists.
        let mut information = vec![vec![1.0; self.elo.len()]; self.elo.len()];
        for meeting in self.meetings {
            let [first, second] = meeting.engines;
            let weight = self.weight(meeting);
            information[first][first] += weight;
            information[second][second] += weight;
            information[first][second] -= weight;
            information[second][first] -= weight;
        }
        inverse(information)
    }

    /// Solves for the step by conjugate gradients, which cost a pass over the meetings where an inverse costs count³.
    fn newton_step(&self) -> Vec<f64> {
        let weights: Vec<f64> = self.meetings.iter().map(|meeting| self.weight(meeting)).collect();
        let information_times = |vector: &[f64]| {
            let flow = |(meeting, weight): (&Meeting, &f64)| {
                weight * (vector[meeting.engines[0]] - vector[meeting.engines[1]])
            };
            self.net_by_engine(vector.iter().sum(), self.meetings.iter().zip(&weights).map(flow))
        };
        let surplus = |meeting: &Meeting| meeting.points - meeting.games * self.expected(meeting.engines);
        let mut residual = self.net_by_engine(0.0, self.meetings.iter().map(surplus));
        let mut direction = residual.clone();
        let mut step = vec![0.0; self.elo.len()];
        let mut size = dot(&residual, &residual);
        let small_enough = size * TOLERANCE;
        for _ in 0..4 * self.elo.len() {
            if size <= small_enough {
                break;
            }
            let image = information_times(&direction);
            let length = size / dot(&direction, &image);
            step.iter_mut().zip(&direction).for_each(|(step, part)| *step += length * part);
            residual.iter_mut().zip(&image).for_each(|(residual, part)| *residual -= length * part);
            let last_size = std::mem::replace(&mut size, dot(&residual, &residual));
            direction
                .iter_mut()
                .zip(&residual)
                .for_each(|(part, residual)| *part = residual + size / last_size * *part);
        }
        step
    }

    /// Adds each meeting's amount to its first engine and takes it from its second, all starting at `base`.
    fn net_by_engine(&self, base: f64, amounts: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![base; self.elo.len()];
        for (meeting, amount) in self.meetings.iter().zip(amounts) {
            sums[meeting.engines[0]] += amount;
            sums[meeting.engines[1]] -= amount;
        }
        sums
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// Gauss–Jordan elimination in place. The matrix is positive definite, so no pivot is zero.
/// A crate of linear algebra would lengthen every install for these few lines.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}
