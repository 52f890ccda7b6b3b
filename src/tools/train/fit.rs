//! Fitting a network's evaluation: passes over the positions, until the games that were held out stop gaining.

use super::data::Epoch;
use super::examples::split_position;
use super::model::{Batch, Model};
use super::store::Store;
use crate::base::program::progress_bar;
use crate::base::rng::Rng;
use crate::think::nnue::{Design, Network};
use anyhow::Result;

const BATCH: usize = 4096;
const FIRST_RATE: f32 = 0.006;
/// A model that begins as a trained network needs smaller steps, or it first forgets what that knew.
const FIRST_RATE_OF_HEIR: f32 = 0.0012;
/// Steps in which the rate rises, while Adam's means settle.
const WARM_UP: f32 = 100.0;
/// How many times an input's own row would shrink by a factor of e in one epoch at the first rate. That pulls rare
/// inputs towards their kin, and the less so the more positions there are.
const DECAY_PER_EPOCH: f32 = 2.0;
/// After this many epochs in a row without a gain on the held-out games, one last epoch brings the rate down to zero.
const PATIENCE: usize = 2;

pub struct Fit<'a> {
    pub design: &'a Design,
    pub training: &'a mut Store,
    pub held_out: &'a mut Store,
    pub most_epochs: u32,
}

impl Fit<'_> {
    /// The network of the epoch with the least held-out loss, and the losses of all epochs.
    pub fn run(&mut self, model: &mut Model, rng: &mut Rng) -> Result<(Network, Vec<Epoch>)> {
        let images = row_images(self.design);
        let steps_per_epoch = self.training.count().div_ceil(BATCH as u64);
        let mut rate = if model.has_inherited() { FIRST_RATE_OF_HEIR } else { FIRST_RATE };
        let decay = (DECAY_PER_EPOCH / (FIRST_RATE * steps_per_epoch as f32)).min(1.0);
        let mut steps_left = steps_per_epoch * u64::from(self.most_epochs);
        let bar = progress_bar(Some(steps_left), "batches");
        let mut steps_taken = 0.0;
        let mut best = (f32::INFINITY, model.quantised(self.design));
        let mut epochs_without_gain = 0;
        let mut epochs = Vec::new();
        while steps_left > 0 {
            let loss = mean_loss(self.training, &images, rng, &mut |batch| {
                let predictions = model.predict(batch);
                steps_taken += 1.0;
                model.learn(batch, &predictions, rate * (steps_taken / WARM_UP).min(1.0), decay);
                rate -= rate / steps_left as f32;
                steps_left -= 1;
                bar.inc(1);
                predictions
            })?;
            let held_out_loss = mean_loss(self.held_out, &images[..1], rng, &mut |batch| model.predict(batch))?;
            epochs.push(Epoch { loss: loss.unwrap_or(0.0), held_out_loss });
            if held_out_loss.unwrap_or(0.0) <= best.0 {
                best = (held_out_loss.unwrap_or(0.0), model.quantised(self.design));
                epochs_without_gain = 0;
            } else if loss < held_out_loss {
                // While the held-out games fit no worse than the others, a pause is noise rather than overfitting.
                epochs_without_gain += 1;
            }
            if epochs_without_gain == PATIENCE {
                steps_left = steps_left.min(steps_per_epoch);
            }
        }
        Ok((best.1, epochs))
    }
}

/// One pass over the positions, each in a random one of its images. The loss is the cross-entropy less that of the
/// targets themselves, so that a perfect fit has 0. `None` if there are no positions.
fn mean_loss(
    store: &mut Store,
    images: &[Vec<u16>],
    rng: &mut Rng,
    predict: &mut dyn FnMut(&Batch) -> Vec<f32>,
) -> Result<Option<f32>> {
    let count = store.count();
    let mut left = count;
    let mut batch = Batch::default();
    let mut sum = 0.0;
    store.for_each_shuffled(rng, &mut |example, rng| {
        let (target, rows) = split_position(example);
        let image = &images[rng.below(images.len())];
        batch.push(target, rows.iter().map(|&row| image[usize::from(row)]));
        left -= 1;
        if batch.targets.len() == BATCH || left == 0 {
            sum += predict(&batch)
                .iter()
                .zip(&batch.targets)
                .map(|(&guess, &target)| divergence(target, guess))
                .sum::<f64>();
            batch.clear();
        }
    })?;
    Ok((count > 0).then(|| (sum / count as f64) as f32))
}

fn divergence(target: f32, guess: f32) -> f64 {
    let guess = guess.clamp(1e-6, 1.0 - 1e-6);
    let part = |target: f32, guess: f32| f64::from(target * libm::logf(target / guess));
    part(target, guess) + part(1.0 - target, 1.0 - guess)
}

/// By symmetry, the row that each row becomes.
fn row_images(design: &Design) -> Vec<Vec<u16>> {
    let image = |symmetry, row: usize| match row.checked_sub(design.patterns.size()) {
        Some(bit) => row - bit % 64 + (design.image)(1 << (bit % 64), symmetry).trailing_zeros() as usize % 64,
        None => row,
    };
    (0..design.symmetries).map(|symmetry| (0..design.rows()).map(|row| image(symmetry, row) as u16).collect()).collect()
}
