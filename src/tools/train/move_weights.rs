//! Fitting the weights that order moves: a softmax over sums of features, trained to pick the move that was played.

use super::model::Parameters;
use super::store::Store;
use crate::base::rng::Rng;
use crate::think::nnue::{MOVE_WEIGHT_ONE, MoveFeatures};
use anyhow::Result;

const BATCH: u64 = 512;
const EPOCHS: u64 = 2;
const FIRST_RATE: f32 = 0.03;
const DECAY: f32 = 0.01;
const FEATURES_OF_MOVE: usize = size_of::<MoveFeatures>() / size_of::<u16>();
/// The sum of a move's weights must fit in 16 bits.
const LARGEST_WEIGHT: f32 = (i16::MAX / MOVE_WEIGHT_ONE) as f32 / FEATURES_OF_MOVE as f32;

pub fn fit(features: usize, choices: &mut Store, rng: &mut Rng) -> Result<Vec<i16>> {
    let mut weights = Parameters::new(features, || 0.0);
    let total = EPOCHS * choices.count();
    let mut left = total;
    let mut odds = Vec::new();
    for _ in 0..EPOCHS {
        choices.for_each_shuffled(rng, &mut |example, _| {
            let moves: &[MoveFeatures] = example.as_chunks().0;
            let sum = |features: &MoveFeatures| features.iter().map(|&index| weights.values[usize::from(index)]).sum();
            odds.clear();
            odds.extend(moves.iter().map(|features| libm::expf(sum(features))));
            let all: f32 = odds.iter().sum();
            for (rank, (features, odds)) in moves.iter().zip(&odds).enumerate() {
                let error = odds / all - f32::from(rank == 0);
                features.iter().for_each(|&index| weights.gradient[usize::from(index)] += error);
            }
            left -= 1;
            if left.is_multiple_of(BATCH) {
                weights.step(FIRST_RATE * (left + BATCH) as f32 / (total + BATCH) as f32, DECAY, LARGEST_WEIGHT);
            }
        })?;
    }
    Ok(weights.values.iter().map(|weight| (weight * f32::from(MOVE_WEIGHT_ONE)).round() as i16).collect())
}
