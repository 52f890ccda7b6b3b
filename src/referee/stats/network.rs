//! Linear algebra on who met whom. The matrix is the Laplacian of that graph, with engine 0 tied to the ground so that
//! it has an inverse. Few engines of a long list have met, so all here works on the entries that are not zero.

use crate::base::cpu;

/// So many right-hand sides are solved side by side, in the lanes of vectors.
const LANES: usize = 16;
/// Smaller entries of a factor change nothing, and their products would be slow denormal numbers.
const NEGLIGIBLE: f64 = 1e-30;

type Lanes = [f64; LANES];

/// A connected graph of engines `0..count`, with a weight on each link.
pub struct Network {
    pub count: usize,
    pub links: Vec<([usize; 2], f64)>,
}

/// A row of a Cholesky factor.
struct Row {
    before: Vec<(usize, f64)>,
    diagonal: f64,
}

impl Network {
    /// The sum of the weights of each engine's links.
    pub fn degrees(&self) -> Vec<f64> {
        let mut degrees = vec![0.0; self.count];
        self.links.iter().for_each(|&(engines, weight)| engines.into_iter().for_each(|at| degrees[at] += weight));
        degrees
    }

    /// The vector that the matrix turns into `target`, by conjugate gradients scaled by the degrees.
    pub fn solve(&self, target: Vec<f64>) -> Vec<f64> {
        let degrees = self.degrees();
        let scaled = |vector: &[f64]| vector.iter().zip(&degrees).map(|(part, degree)| part / degree).collect();
        let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let (mut solution, mut residual) = (vec![0.0; self.count], target);
        let mut direction: Vec<f64> = scaled(&residual);
        let mut size = dot(&residual, &direction);
        let small_enough = size * 1e-14;
        for _ in 0..4 * self.count {
            if size <= small_enough {
                break;
            }
            let mut image = vec![0.0; self.count];
            image[0] = degrees[0] * direction[0];
            for &([first, second], weight) in &self.links {
                let flow = weight * (direction[first] - direction[second]);
                image[first] += flow;
                image[second] -= flow;
            }
            let length = size / dot(&direction, &image);
            solution.iter_mut().zip(&direction).for_each(|(sum, part)| *sum += length * part);
            residual.iter_mut().zip(&image).for_each(|(rest, part)| *rest -= length * part);
            let fresh: Vec<f64> = scaled(&residual);
            let last_size = std::mem::replace(&mut size, dot(&residual, &fresh));
            direction.iter_mut().zip(fresh).for_each(|(part, fresh)| *part = fresh + size / last_size * *part);
        }
        solution
    }

    /// The variance of each rating's gap to a mean of them all, in which each has its share of `reference`.
    pub fn variances(&self, reference: &[f64]) -> Vec<f64> {
        let order = self.elimination_order();
        let factor = self.factor(&order);
        let mut centre: Vec<Lanes> = order.iter().map(|&engine| [reference[engine]; LANES]).collect();
        (0..self.count).for_each(|at| factor[at].substitute(at, &mut centre));
        let mut variances = vec![0.0; self.count];
        for (first, engines) in (0..).step_by(LANES).zip(order.chunks(LANES)) {
            let mut block = vec![[0.0; LANES]; self.count];
            (0..engines.len()).for_each(|lane| block[first + lane][lane] = 1.0);
            (first..self.count).for_each(|at| factor[at].substitute(at, &mut block));
            for (lane, &engine) in engines.iter().enumerate() {
                variances[engine] =
                    block.iter().zip(&centre).map(|(own, centre)| (own[lane] - centre[0]).powi(2)).sum();
            }
        }
        variances
    }

    /// Eliminating an engine links all its neighbours. Taking the one with the fewest each time keeps the factor sparse.
    fn elimination_order(&self) -> Vec<usize> {
        let bit = |engine: usize| 1u64 << (engine % 64);
        let size = |set: &[u64]| set.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let mut neighbours = vec![vec![0u64; self.count.div_ceil(64)]; self.count];
        for &([first, second], _) in &self.links {
            neighbours[first][second / 64] |= bit(second);
            neighbours[second][first / 64] |= bit(first);
        }
        let mut left: Vec<(usize, usize)> = neighbours.iter().map(|set| size(set)).zip(0..).collect();
        let mut order = Vec::new();
        while let Some(least) = (0..left.len()).min_by_key(|&at| left[at]).filter(|&at| 2 * left[at].0 < left.len()) {
            let (_, gone) = left.swap_remove(least);
            let linked = std::mem::take(&mut neighbours[gone]);
            for (degree, engine) in left.iter_mut().filter(|(_, engine)| linked[engine / 64] & bit(*engine) != 0) {
                let set = &mut neighbours[*engine];
                set.iter_mut().zip(&linked).for_each(|(word, more)| *word |= more);
                [gone, *engine].into_iter().for_each(|at| set[at / 64] &= !bit(at));
                *degree = size(set);
            }
            order.push(gone);
        }
        // What is left is dense in any order.
        order.extend(left.iter().map(|&(_, engine)| engine));
        order
    }

    /// Each row of the factor solves the rows before it for its own column of the matrix.
    fn factor(&self, order: &[usize]) -> Vec<Row> {
        let mut place = vec![0; self.count];
        order.iter().enumerate().for_each(|(at, &engine)| place[engine] = at);
        let mut columns: Vec<Vec<(usize, f64)>> = vec![Vec::new(); self.count];
        for &([first, second], weight) in &self.links {
            columns[place[first].max(place[second])].push((place[first].min(place[second]), weight));
        }
        let mut degrees = self.degrees();
        degrees[0] *= 2.0;
        let mut rows: Vec<Row> = Vec::new();
        for (first, columns) in (0..).step_by(LANES).zip(columns.chunks(LANES)) {
            let mut block = vec![[0.0; LANES]; first + columns.len()];
            for (lane, column) in columns.iter().enumerate() {
                column.iter().for_each(|&(at, weight)| block[at][lane] -= weight);
            }
            for at in 0..block.len() {
                if let Some(lane) = at.checked_sub(first) {
                    let entries = block[..at].iter().map(|lanes| lanes[lane]).enumerate();
                    let mut before: Vec<_> = entries.filter(|(_, entry)| entry.abs() > NEGLIGIBLE).collect();
                    before.shrink_to_fit();
                    let degree = degrees[order[at]];
                    let rest = degree - before.iter().map(|(_, entry)| entry * entry).sum::<f64>();
                    rows.push(Row { before, diagonal: rest.max(degree * f64::EPSILON).sqrt() });
                }
                rows[at].substitute(at, &mut block);
            }
        }
        rows
    }
}

impl Row {
    /// One step of forward substitution.
    fn substitute(&self, at: usize, block: &mut [Lanes]) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let mut rest = block[at];
                for &(earlier, entry) in &self.before {
                    let known = &block[earlier];
                    for lane in 0..LANES {
                        rest[lane] -= entry * known[lane];
                    }
                }
                block[at] = rest.map(|rest| rest / self.diagonal);
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn the_factor_gives_the_variances_that_solving_for_each_engine_does() {
        let mut rng = Rng::new(1);
        for (count, more_links) in [(2, 0), (17, 0), (70, 30), (70, 900), (150, 200)] {
            let ends = (1..count).chain((0..more_links).map(|link| 1 + link % (count - 1)));
            let network =
                Network { count, links: ends.map(|end| ([end, rng.below(end)], 0.1 + 9.0 * rng.unit())).collect() };
            let reference = vec![1.0 / count as f64; count];
            for (engine, variance) in network.variances(&reference).into_iter().enumerate() {
                let gap: Vec<f64> = (0..count).map(|at| f64::from(at == engine) - reference[at]).collect();
                let plain: f64 = network.solve(gap.clone()).iter().zip(gap).map(|(a, b)| a * b).sum();
                assert!((variance / plain - 1.0).abs() < 1e-6, "{variance} for {plain}");
            }
        }
    }
}
