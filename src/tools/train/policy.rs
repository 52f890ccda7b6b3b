//! Fitting the policy: a softmax over the priors of moves, trained to pick the one that was played.

use super::examples::split_choice;
use super::model::{Parameters, add_to};
use super::store::Store;
use crate::base::cpu;
use crate::base::program::progress_bar;
use crate::base::rng::Rng;
use crate::think::nnue::{CONTEXT_ONE, Design, Kernel, MOVE_UNITS, MoveFeatures, Network, POLICY_ONE, Policy};
use anyhow::Result;

const BATCH: u64 = 1024;
const EPOCHS: u64 = 3;
const FEATURE_RATE: f32 = 0.02;
const CONTEXT_RATE: f32 = 0.005;
const DECAY: f32 = 0.03;
/// A unit's bias and a move's features must together fit in 16 bits.
const LARGEST_WEIGHT: f32 = 4.0;
/// One position in this many is not shown, so that the blank context also serves where the search uses it.
const UNSEEN: usize = 10;

type Units = [f32; MOVE_UNITS];
/// The units' biases, and then their weights.
type Context = [f32; 2 * MOVE_UNITS];

struct Learner {
    features: Parameters,
    /// The blank context, and then what each hidden unit adds.
    contexts: Parameters,
    /// Of the position at hand: the rows of `contexts` that count, each with its factor.
    active: Vec<(usize, f32)>,
    /// Of each of its moves: the units, and the odds.
    moves: Vec<(Units, f32)>,
}

impl Learner {
    fn new(features: usize, hidden: usize, rng: &mut Rng) -> Self {
        let mut noise = |count, size: f32| Parameters::new(count, || size * (2.0 * rng.unit() as f32 - 1.0));
        let (features, mut contexts) = (noise(features * MOVE_UNITS, 0.05), noise((1 + hidden) * 2 * MOVE_UNITS, 0.03));
        for unit in 0..MOVE_UNITS {
            (contexts.values[unit], contexts.values[MOVE_UNITS + unit]) = (0.2, [0.5, -0.5][unit % 2]);
        }
        Self { features, contexts, active: Vec::new(), moves: Vec::new() }
    }

    /// Where each of [`Policy::parameters`] is kept, for the first `hidden` units.
    fn in_stored_order(&mut self, hidden: usize, mut visit: impl FnMut(&mut f32)) {
        self.features.values.iter_mut().for_each(&mut visit);
        let contexts: &mut [Context] = self.contexts.values.as_chunks_mut().0;
        contexts[0].iter_mut().for_each(&mut visit);
        for number in 0..2 * MOVE_UNITS {
            contexts[1..=hidden].iter_mut().for_each(|row| visit(&mut row[number]));
        }
    }

    #[inline(always)]
    fn look_at(&mut self, network: &Network, kernel: Kernel, rows: &[u16]) {
        self.active.clear();
        self.active.push((0, 1.0));
        if !rows.is_empty() {
            let mut hidden = network.blank_hidden();
            network.forward(kernel, &mut hidden, rows, &[]);
            let values = hidden.iter().flat_map(|block| block.clipped()).zip(1..).filter(|&(value, _)| value > 0);
            self.active.extend(values.map(|(value, row)| (row, f32::from(value) / CONTEXT_ONE as f32)));
        }
    }

    /// Adds the gradient of one choice, whose first move was played.
    #[inline(always)]
    fn learn(&mut self, moves: &[MoveFeatures]) {
        let mut context: Context = [0.0; _];
        for &(row, factor) in &self.active {
            add_to(&mut context, &scaled(&self.contexts.values.as_chunks().0[row], factor));
        }
        let [biases, weights]: [Units; 2] = bytemuck::cast(context);
        self.moves.clear();
        for features in moves {
            let (mut units, mut lanes) = (biases, [0.0; 4]);
            for &feature in features {
                add_to(&mut units, &self.features.values.as_chunks().0[usize::from(feature)]);
            }
            for unit in 0..MOVE_UNITS {
                units[unit] = if units[unit] > 0.0 { units[unit] } else { 0.0 };
                lanes[unit % 4] += units[unit] * weights[unit];
            }
            self.moves.push((units, libm::expf(lanes.iter().sum::<f32>().clamp(-40.0, 40.0))));
        }
        let all: f32 = self.moves.iter().map(|(_, odds)| odds).sum();
        let [mut to_biases, mut to_weights]: [Units; 2] = Default::default();
        for (rank, (features, (units, odds))) in moves.iter().zip(&self.moves).enumerate() {
            let error = odds / all - f32::from(rank == 0);
            let mut to_units = scaled(&weights, error);
            for unit in 0..MOVE_UNITS {
                to_units[unit] = if units[unit] > 0.0 { to_units[unit] } else { 0.0 };
            }
            add_to(&mut to_biases, &to_units);
            add_to(&mut to_weights, &scaled(units, error));
            for &feature in features {
                add_to(&mut self.features.gradient.as_chunks_mut().0[usize::from(feature)], &to_units);
            }
        }
        let to_context: Context = bytemuck::cast([to_biases, to_weights]);
        for &(row, factor) in &self.active {
            add_to(&mut self.contexts.gradient.as_chunks_mut().0[row], &scaled(&to_context, factor));
        }
    }
}

#[inline(always)]
fn scaled<const N: usize>(values: &[f32; N], factor: f32) -> [f32; N] {
    let mut values = *values;
    for value in &mut values {
        *value *= factor;
    }
    values
}

/// The policy for `network`. It goes on from that of `parent`, from which `network` has its hidden units.
pub fn fit(
    design: &Design,
    network: &Network,
    parent: Option<&Network>,
    choices: &mut Store,
    rng: &mut Rng,
) -> Result<Policy> {
    let (hidden, kernel) = (network.hidden_units(), Kernel::fastest());
    let mut learner = Learner::new(design.move_features, hidden, rng);
    let mut pace = 1.0;
    if let Some(parent) = parent
        && let Some(policy) = parent.policy().filter(|policy| policy.sees_position())
    {
        let mut stored = policy.parameters(parent.hidden_units()).into_iter();
        learner.in_stored_order(parent.hidden_units(), |value| {
            *value = f32::from(stored.next().unwrap_or(0)) / f32::from(POLICY_ONE);
        });
        pace = 0.4;
    }
    let total = EPOCHS * choices.count();
    let (mut left, bar) = (total, progress_bar(Some(total), "choices of moves"));
    for _ in 0..EPOCHS {
        choices.for_each_shuffled(rng, &mut |example, rng| {
            let (rows, moves) = split_choice(example);
            left -= 1;
            cpu::accelerated(
                #[inline(always)]
                || {
                    learner.look_at(network, kernel, if rng.below(UNSEEN) == 0 { &[] } else { rows });
                    learner.learn(moves);
                    if left.is_multiple_of(BATCH) {
                        let pace = pace * (left + BATCH) as f32 / (total + BATCH) as f32;
                        learner.features.step(FEATURE_RATE * pace, DECAY, LARGEST_WEIGHT);
                        learner.contexts.step(CONTEXT_RATE * pace, DECAY, LARGEST_WEIGHT);
                        bar.set_position(total - left);
                    }
                },
            );
        })?;
    }
    let mut parameters = Vec::new();
    learner.in_stored_order(hidden, |value| parameters.push((*value * f32::from(POLICY_ONE)).round() as i16));
    Ok(Policy::new(&parameters, design.move_features))
}

#[cfg(test)]
mod tests {
    use super::super::store::Examples;
    use super::*;
    use crate::think::nnue::{BLOCK, Tables};

    #[test]
    fn the_same_two_moves_are_ranked_by_the_position() {
        let design = Design { patterns: Tables::NONE.with(Tables::NONE.next([2])), move_features: 3, ..Design::PLAIN };
        let weights: Vec<i16> = (0..3 * BLOCK).map(|index| 200 * i16::from(index / BLOCK == 1 + index % 2)).collect();
        let network = Network::new(&design, &weights, &[0; BLOCK], &[0; BLOCK], 0);
        let (mut choices, mut examples) = (Store::new(&std::env::temp_dir()).unwrap(), Examples::default());
        for row in [1, 2].repeat(4000) {
            examples.push([1, row, row, 0, 0, 0, 0, 3 - row, 0, 0, 0, 0].into_iter());
        }
        choices.add((1, 1), &examples).unwrap();
        let policy = fit(&design, &network, None, &mut choices, &mut Rng::new(1)).unwrap();
        for row in [1, 2] {
            let mut hidden = network.blank_hidden();
            network.forward(Kernel::PORTABLE, &mut hidden, &[row], &[]);
            let context = policy.context(&hidden);
            let [played, other] =
                [row, 3 - row].map(|first| context.prior(policy.add(context.biases, &[first, 0, 0, 0, 0])));
            assert!(played > other + POLICY_ONE / 4, "{played} against {other}");
        }

        let parent = network.with_policy(Some(policy.clone()));
        let mut none = Store::new(&std::env::temp_dir()).unwrap();
        assert_eq!(fit(&design, &parent, Some(&parent), &mut none, &mut Rng::new(2)).unwrap(), policy);
    }
}
