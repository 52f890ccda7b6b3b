//! Fitting a network to samples: AdamW on cross-entropy, in floats whose every operation has a fixed order,
//! so that a seed gives the same file on every CPU.
//!
//! An input's weights are trained as the sum of its own row and two rows that it shares with its kin.

use super::samples::{Sample, Samples, sigmoid};
use crate::cpu;
use crate::nnue::{BLOCK, Design, HIDDEN_ONE, Network, OUTPUT_ONE};
use crate::program::progress_bar;
use crate::rng::Rng;

const BATCH: usize = 2048;
const FIRST_RATE: f32 = 0.006;
/// Pulls rare inputs towards their kin.
const DECAY: f32 = 1.0;
/// A hidden value times an output weight must fit in 16 bits.
const LARGEST_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;

type Units = [f32; BLOCK];

pub struct Fitted {
    pub network: Network,
    pub loss: f32,
    pub held_out_loss: f32,
}

/// Values with their gradient and Adam's two running means.
struct Parameters {
    values: Vec<f32>,
    gradient: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

impl Parameters {
    fn new(count: usize, first_value: impl FnMut() -> f32) -> Self {
        let zeros = vec![0.0; count];
        Self {
            values: std::iter::repeat_with(first_value).take(count).collect(),
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            variance: zeros,
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32, decay: f32) {
        let means = self.momentum.iter_mut().zip(&mut self.variance);
        for ((value, gradient), (momentum, variance)) in self.values.iter_mut().zip(&mut self.gradient).zip(means) {
            // The tiny terms keep unused rows from decaying into denormal numbers, which are slow.
            *momentum = 0.9 * *momentum + 0.1 * *gradient + 1e-20;
            *variance = 0.995 * *variance + 0.005 * *gradient * *gradient + 1e-20;
            let change = *momentum / (variance.sqrt() + 0.05) + decay * *value;
            *value = (*value - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            *gradient = 0.0;
        }
    }
}

struct Model {
    hidden: usize,
    own: Parameters,
    shared: Parameters,
    /// By input: its two shared rows. Row 0 is for inputs with no kin, and stays zero.
    kin: Vec<[usize; 2]>,
    /// Own and shared rows added up.
    weights: Vec<f32>,
    biases: Parameters,
    output_weights: Parameters,
    output_bias: Parameters,
}

#[inline(always)]
fn add_to(sum: &mut [f32], terms: &[f32]) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

impl Model {
    fn new(design: &Design, rng: &mut Rng) -> Self {
        let mut kin: Vec<[usize; 2]> = (0..design.patterns).map(design.kinships).collect();
        let first_plane = kin.iter().flatten().max().map_or(1, |last| last + 1);
        kin.extend((0..64 * design.planes).map(|bit| [first_plane + bit / 64, 0]));
        let hidden = design.hidden;
        let mut noise = |count, size: f32| Parameters::new(count, || size * (2.0 * rng.unit() as f32 - 1.0));
        let mut model = Self {
            hidden,
            own: noise(kin.len() * hidden, 0.02),
            shared: noise((first_plane + design.planes) * hidden, 0.04),
            weights: vec![0.0; kin.len() * hidden],
            kin,
            biases: Parameters::new(hidden, || 0.3),
            output_weights: noise(hidden, 0.4),
            output_bias: noise(1, 0.0),
        };
        model.add_up_weights();
        model
    }

    #[inline(always)]
    fn add_up_weights(&mut self) {
        self.shared.values[..self.hidden].fill(0.0);
        self.weights.copy_from_slice(&self.own.values);
        for (row, kin) in self.weights.chunks_mut(self.hidden).zip(&self.kin) {
            kin.iter().for_each(|&shared| add_to(row, &self.shared.values[shared * self.hidden..]));
        }
    }

    /// The expected result. Leaves the clipped hidden layer in `hidden`.
    #[inline(always)]
    fn predict(&self, rows: &[u16], hidden: &mut [Units]) -> f32 {
        let (weights, blocks) = (self.weights.as_chunks::<BLOCK>().0, hidden.len());
        let mut terms = [0.0; BLOCK];
        for (block, clipped) in hidden.iter_mut().enumerate() {
            let mut sum: Units = self.biases.values.as_chunks().0[block];
            rows.iter().for_each(|&row| add_to(&mut sum, &weights[usize::from(row) * blocks + block]));
            let output_weights: &Units = &self.output_weights.values.as_chunks().0[block];
            for unit in 0..BLOCK {
                clipped[unit] = sum[unit].clamp(0.0, 1.0);
                terms[unit] += clipped[unit] * clipped[unit] * output_weights[unit];
            }
        }
        let mut lanes = [0.0; 8];
        terms.as_chunks::<8>().0.iter().for_each(|terms| add_to(&mut lanes, terms));
        sigmoid(lanes.iter().sum::<f32>() + self.output_bias.values[0])
    }

    #[inline(always)]
    fn add_gradient(&mut self, rows: &[u16], hidden: &[Units], error: f32) {
        self.output_bias.gradient[0] += error;
        for (block, clipped) in hidden.iter().enumerate() {
            let output_weights: &Units = &self.output_weights.values.as_chunks().0[block];
            let output_gradient: &mut Units = &mut self.output_weights.gradient.as_chunks_mut().0[block];
            let mut gradient = [0.0; BLOCK];
            for unit in 0..BLOCK {
                output_gradient[unit] += error * clipped[unit] * clipped[unit];
                gradient[unit] =
                    if clipped[unit] < 1.0 { 2.0 * error * output_weights[unit] * clipped[unit] } else { 0.0 };
            }
            add_to(&mut self.biases.gradient[block * BLOCK..], &gradient);
            let own_gradient = self.own.gradient.as_chunks_mut::<BLOCK>().0;
            rows.iter().for_each(|&row| add_to(&mut own_gradient[usize::from(row) * hidden.len() + block], &gradient));
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        for (gradient, kin) in self.own.gradient.chunks(self.hidden).zip(&self.kin) {
            kin.iter().for_each(|&shared| add_to(&mut self.shared.gradient[shared * self.hidden..], gradient));
        }
        self.own.step(rate, DECAY);
        self.shared.step(rate / 2.0, DECAY / 30.0);
        self.biases.step(rate, 0.0);
        self.output_weights.step(rate * 2.0, 0.0);
        self.output_bias.step(rate, 0.0);
        self.add_up_weights();
    }

    /// The mean cross-entropy, less that of the targets themselves, so that a perfect fit has 0.
    fn loss(&self, samples: &Samples, set: &[Sample]) -> f32 {
        let mut hidden = vec![[0.0; BLOCK]; self.hidden / BLOCK];
        let divergence = |sample: &Sample| {
            let predicted = self.predict(samples.rows(sample), &mut hidden).clamp(1e-6, 1.0 - 1e-6);
            let part = |target: f32, predicted: f32| f64::from(target * libm::logf(target / predicted));
            part(sample.target, predicted) + part(1.0 - sample.target, 1.0 - predicted)
        };
        (set.iter().map(divergence).sum::<f64>() / set.len().max(1) as f64) as f32
    }

    fn quantised(&self, design: &Design) -> Network {
        let scaled = |values: &[f32], one: i16| {
            values.iter().map(|value| (value * f32::from(one)).round() as i16).collect::<Vec<_>>()
        };
        let output_bias = (self.output_bias.values[0] * f32::from(HIDDEN_ONE * OUTPUT_ONE)).round() as i32;
        let (weights, biases) = (scaled(&self.weights, HIDDEN_ONE), scaled(&self.biases.values, HIDDEN_ONE));
        Network::new(design, &weights, &biases, &scaled(&self.output_weights.values, OUTPUT_ONE), output_bias)
    }
}

/// By symmetry, the row that each row becomes.
fn row_images(design: &Design) -> Vec<Vec<u16>> {
    let image = |symmetry, row: usize| match row.checked_sub(design.patterns) {
        Some(bit) => row - bit % 64 + (design.image)(1 << (bit % 64), symmetry).trailing_zeros() as usize % 64,
        None => row,
    };
    (0..design.symmetries).map(|symmetry| (0..design.rows()).map(|row| image(symmetry, row) as u16).collect()).collect()
}

pub fn fit(design: &Design, samples: &Samples, epochs: u32, rng: &mut Rng) -> Fitted {
    let (mut model, images, mut order) = (Model::new(design, rng), row_images(design), samples.training.clone());
    let steps = order.len().div_ceil(BATCH) * epochs as usize;
    let bar = progress_bar(Some(steps as u64), "batches");
    let (mut hidden, mut rows, mut step) = (vec![[0.0; BLOCK]; design.hidden / BLOCK], Vec::new(), 0);
    for _ in 0..epochs {
        rng.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            // A short warm-up, while Adam's means settle, then a straight fall to zero.
            step += 1;
            let rate = FIRST_RATE * (step as f32 / 100.0).min(1.0) * (steps + 1 - step) as f32 / steps as f32;
            cpu::accelerated(
                #[inline(always)]
                || {
                    for (index, sample) in batch.iter().enumerate() {
                        if let Some(first) = batch.get(index + 4).and_then(|later| samples.rows(later).first()) {
                            cpu::prefetch(first);
                        }
                        let image = &images[rng.below(images.len())];
                        rows.clear();
                        rows.extend(samples.rows(sample).iter().map(|&row| image[usize::from(row)]));
                        let error = model.predict(&rows, &mut hidden) - sample.target;
                        model.add_gradient(&rows, &hidden, error);
                    }
                    model.step(rate);
                },
            );
            bar.inc(1);
        }
    }
    let loss = model.loss(samples, &order[..order.len().min(50_000)]);
    Fitted { network: model.quantised(design), loss, held_out_loss: model.loss(samples, &samples.held_out) }
}
