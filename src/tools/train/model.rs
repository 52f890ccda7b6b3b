//! A network in floats, with its gradient and AdamW. Every operation has a fixed order, so that a seed gives the
//! same file on every CPU and with any number of threads.
//!
//! The hidden layer is cut into slices that share no weight, and so can be fitted side by side. An input's weights
//! are the sum of its own row, of two rows that it shares with its kin, and of a fixed row that it may have inherited
//! from an earlier network. So weight decay pulls an input towards what that network knew.

use super::examples::sigmoid;
use crate::base::cpu;
use crate::base::rng::Rng;
use crate::think::nnue::{Design, HIDDEN_ONE, Network, OUTPUT_ONE};
use rayon_core::ThreadPool;
use wide::f32x8;

/// The hidden units of one slice.
const WIDTH: usize = 32;
/// A hidden value times an output weight must fit in 16 bits.
const LARGEST_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;

type Units = [f32; WIDTH];

/// Positions that are judged together.
#[derive(Default)]
pub struct Batch {
    rows: Vec<u16>,
    ends: Vec<usize>,
    pub targets: Vec<f32>,
}

impl Batch {
    pub fn push(&mut self, target: f32, rows: impl Iterator<Item = u16>) {
        self.rows.extend(rows);
        self.ends.push(self.rows.len());
        self.targets.push(target);
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.ends.clear();
        self.targets.clear();
    }

    #[inline(always)]
    fn rows_of(&self, position: usize) -> &[u16] {
        &self.rows[position.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[position]]
    }
}

/// Values with their gradient and Adam's two running means.
pub struct Parameters {
    pub values: Vec<f32>,
    pub gradient: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

impl Parameters {
    pub fn new(count: usize, first_value: impl FnMut() -> f32) -> Self {
        let zeros = vec![0.0; count];
        Self {
            values: std::iter::repeat_with(first_value).take(count).collect(),
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            variance: zeros,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32, largest: f32) {
        let means = self.momentum.iter_mut().zip(&mut self.variance);
        for ((value, gradient), (momentum, variance)) in self.values.iter_mut().zip(&mut self.gradient).zip(means) {
            // The tiny terms keep unused rows from decaying into denormal numbers, which are slow.
            *momentum = 0.9 * *momentum + 0.1 * *gradient + 1e-20;
            *variance = 0.995 * *variance + 0.005 * *gradient * *gradient + 1e-20;
            let change = *momentum / (variance.sqrt() + 0.05) + decay * *value;
            *value = (*value - rate * change).clamp(-largest, largest);
            *gradient = 0.0;
        }
    }
}

struct Slice {
    own: Parameters,
    shared: Parameters,
    inherited: Vec<Units>,
    /// Own, shared and inherited rows added up.
    weights: Vec<Units>,
    biases: Parameters,
    output_weights: Parameters,
    /// For each position of the batch: the clipped hidden units, and what they add to the output.
    clipped: Vec<Units>,
    outputs: Vec<f32>,
}

/// In vectors, since the compiler would keep a running sum as separate numbers. `N` is a multiple of 8.
#[inline(always)]
pub fn add_to<const N: usize>(sum: &mut [f32; N], terms: &[f32; N]) {
    for (sum, &terms) in sum.as_chunks_mut::<8>().0.iter_mut().zip(terms.as_chunks::<8>().0) {
        *sum = (f32x8::from(*sum) + f32x8::from(terms)).to_array();
    }
}

#[inline(always)]
fn rows(values: &[f32]) -> &[Units] {
    values.as_chunks().0
}

#[inline(always)]
fn rows_mut(values: &mut [f32]) -> &mut [Units] {
    values.as_chunks_mut().0
}

impl Slice {
    #[inline(always)]
    fn add_up_weights(&mut self, kin: &[[usize; 2]]) {
        self.shared.values[..WIDTH].fill(0.0);
        let shared = rows(&self.shared.values);
        let parts = rows(&self.own.values).iter().zip(&self.inherited).zip(kin);
        for (sum, ((own, inherited), kin)) in self.weights.iter_mut().zip(parts) {
            *sum = *own;
            add_to(sum, inherited);
            add_to(sum, &shared[kin[0]]);
            add_to(sum, &shared[kin[1]]);
        }
    }

    #[inline(always)]
    fn forward(&mut self, batch: &Batch) {
        self.clipped.clear();
        self.outputs.clear();
        let output_weights = rows(&self.output_weights.values)[0];
        for position in 0..batch.targets.len() {
            let mut sum = rows(&self.biases.values)[0];
            for &row in batch.rows_of(position) {
                add_to(&mut sum, &self.weights[usize::from(row)]);
            }
            let mut lanes = [0.0; 8];
            for unit in 0..WIDTH {
                sum[unit] = sum[unit].clamp(0.0, 1.0);
                lanes[unit % 8] += sum[unit] * sum[unit] * output_weights[unit];
            }
            self.clipped.push(sum);
            self.outputs.push(lanes.iter().sum());
        }
    }

    #[inline(always)]
    fn backward(&mut self, batch: &Batch, errors: &[f32]) {
        let output_weights = rows(&self.output_weights.values)[0];
        let own_gradient = rows_mut(&mut self.own.gradient);
        for (position, (clipped, &error)) in self.clipped.iter().zip(errors).enumerate() {
            let output_gradient = &mut rows_mut(&mut self.output_weights.gradient)[0];
            let mut gradient = [0.0; WIDTH];
            for unit in 0..WIDTH {
                output_gradient[unit] += error * clipped[unit] * clipped[unit];
                let slope = if clipped[unit] < 1.0 { 2.0 * clipped[unit] } else { 0.0 };
                gradient[unit] = error * output_weights[unit] * slope;
            }
            add_to(&mut rows_mut(&mut self.biases.gradient)[0], &gradient);
            for &row in batch.rows_of(position) {
                add_to(&mut own_gradient[usize::from(row)], &gradient);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, kin: &[[usize; 2]], rate: f32, decay: f32) {
        let shared_gradient = rows_mut(&mut self.shared.gradient);
        for (gradient, kin) in rows(&self.own.gradient).iter().zip(kin) {
            add_to(&mut shared_gradient[kin[0]], gradient);
            add_to(&mut shared_gradient[kin[1]], gradient);
        }
        self.own.step(rate, decay, LARGEST_WEIGHT);
        self.shared.step(rate / 2.0, decay / 30.0, LARGEST_WEIGHT);
        self.biases.step(rate, 0.0, LARGEST_WEIGHT);
        self.output_weights.step(rate * 2.0, 0.0, LARGEST_WEIGHT);
        self.add_up_weights(kin);
    }
}

pub struct Model<'a> {
    pool: &'a ThreadPool,
    slices: Vec<Slice>,
    /// By input: its two shared rows. Row 0 is for inputs with no kin, and stays zero.
    kin: Vec<[usize; 2]>,
    output_bias: Parameters,
    has_inherited: bool,
}

fn on_each(pool: &ThreadPool, slices: &mut [Slice], work: impl Fn(&mut Slice) + Sync) {
    pool.scope(|scope| {
        for slice in slices {
            scope.spawn(|_| work(slice));
        }
    });
}

impl<'a> Model<'a> {
    pub fn new(design: &Design, hidden: usize, pool: &'a ThreadPool, rng: &mut Rng) -> Self {
        let mut kin = design.patterns.kinships();
        let first_plane = kin.iter().flatten().max().map_or(1, |last| last + 1);
        kin.extend((0..64 * design.planes).map(|bit| [first_plane + bit / 64, 0]));
        let mut noise = |rows, size: f32| Parameters::new(rows * WIDTH, || size * (2.0 * rng.unit() as f32 - 1.0));
        let new_slice = |_| {
            let mut slice = Slice {
                own: noise(kin.len(), 0.02),
                shared: noise(first_plane + design.planes, 0.04),
                inherited: vec![[0.0; WIDTH]; kin.len()],
                weights: vec![[0.0; WIDTH]; kin.len()],
                biases: Parameters::new(WIDTH, || 0.3),
                output_weights: noise(1, 0.4),
                clipped: Vec::new(),
                outputs: Vec::new(),
            };
            slice.add_up_weights(&kin);
            slice
        };
        let slices = (0..hidden / WIDTH).map(new_slice).collect();
        Self { pool, slices, kin, output_bias: Parameters::new(1, || 0.0), has_inherited: false }
    }

    /// Makes this model equal to a network of the same design, from which it then goes on learning. Any units beyond
    /// the network's begin with no say in the output.
    pub fn inherit(&mut self, network: &Network) {
        let ([weights, biases, output_weights], output_bias) = network.parameters();
        let (heirs, added) = self.slices.split_at_mut(biases.len() / WIDTH);
        added.iter_mut().for_each(|slice| slice.output_weights.values.fill(0.0));
        for (index, slice) in heirs.iter_mut().enumerate() {
            let units = |row: &[i16], one: i16| -> Units {
                std::array::from_fn(|unit| f32::from(row[index * WIDTH + unit]) / f32::from(one))
            };
            slice.inherited = weights.chunks(biases.len()).map(|row| units(row, HIDDEN_ONE)).collect();
            slice.biases.values = units(&biases, HIDDEN_ONE).into();
            slice.output_weights.values = units(&output_weights, OUTPUT_ONE).into();
            slice.own.values.fill(0.0);
            slice.shared.values.fill(0.0);
            slice.add_up_weights(&self.kin);
        }
        self.output_bias.values[0] = output_bias as f32 / f32::from(HIDDEN_ONE * OUTPUT_ONE);
        self.has_inherited = true;
    }

    pub fn has_inherited(&self) -> bool {
        self.has_inherited
    }

    /// The expected result of each position.
    pub fn predict(&mut self, batch: &Batch) -> Vec<f32> {
        on_each(self.pool, &mut self.slices, |slice| {
            cpu::accelerated(
                #[inline(always)]
                || slice.forward(batch),
            );
        });
        let output = |position: usize| self.slices.iter().map(|slice| slice.outputs[position]).sum::<f32>();
        (0..batch.targets.len()).map(|position| sigmoid(output(position) + self.output_bias.values[0])).collect()
    }

    /// One step down the cross-entropy of the batch that was predicted last.
    pub fn learn(&mut self, batch: &Batch, predictions: &[f32], rate: f32, decay: f32) {
        let errors: Vec<f32> = predictions.iter().zip(&batch.targets).map(|(guess, target)| guess - target).collect();
        on_each(self.pool, &mut self.slices, |slice| {
            cpu::accelerated(
                #[inline(always)]
                || {
                    slice.backward(batch, &errors);
                    slice.step(&self.kin, rate, decay);
                },
            );
        });
        self.output_bias.gradient[0] = errors.iter().sum();
        self.output_bias.step(rate, 0.0, LARGEST_WEIGHT);
    }

    pub fn quantised(&self, design: &Design) -> Network {
        let scaled = |rows: usize, one: i16, row_of: &dyn Fn(&Slice, usize) -> Units| -> Vec<i16> {
            let values = (0..rows).flat_map(|row| self.slices.iter().flat_map(move |slice| row_of(slice, row)));
            values.map(|value| (value * f32::from(one)).round() as i16).collect()
        };
        Network::new(
            design,
            &scaled(self.kin.len(), HIDDEN_ONE, &|slice, row| slice.weights[row]),
            &scaled(1, HIDDEN_ONE, &|slice, _| rows(&slice.biases.values)[0]),
            &scaled(1, OUTPUT_ONE, &|slice, _| rows(&slice.output_weights.values)[0]),
            (self.output_bias.values[0] * f32::from(HIDDEN_ONE * OUTPUT_ONE)).round() as i32,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Variant;

    #[test]
    fn a_model_that_inherits_a_network_is_that_network() {
        let design = Variant::parse("hexquint").unwrap().start().searchable().design().unwrap();
        let parent = design.shipped().unwrap().unwrap();
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let mut model = Model::new(design, parent.hidden_units(), &pool, &mut Rng::stream(1, 1));
        assert!(model.quantised(design).parameters() != parent.parameters());
        model.inherit(&parent);
        assert!(model.quantised(design).parameters() == parent.parameters());

        let mut wider = Model::new(design, parent.hidden_units() + 64, &pool, &mut Rng::stream(1, 1));
        wider.inherit(&parent);
        let batch = Batch { rows: vec![3, 70, 900], ends: vec![1, 3], targets: vec![0.5; 2] };
        assert_eq!(wider.predict(&batch), model.predict(&batch));
    }
}
