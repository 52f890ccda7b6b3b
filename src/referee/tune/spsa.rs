//! Simultaneous perturbation stochastic approximation (Spall, 1992), with the exponents that he recommends.
//!
//! Each step moves every parameter up or down at random, plays a pair of games against the opposite choice, and moves
//! all the parameters a little towards the winner.

use super::parameter::Parameter;
use crate::base::rng::Rng;

/// How fast the learning rate and the perturbation shrink.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;

/// The learning rate shrinks as if this share of the run had gone before it, so that the first steps are not wild.
const STABILITY: f64 = 0.1;

/// The default rate is this over the root of the number of steps: a longer run can afford to be more careful.
const RATE_SCALE: f64 = 1.0;
const MAX_DEFAULT_RATE: f64 = 0.1;

/// Keeps the directions apart from the openings, which come from the same seed.
const SEED_SALT: u64 = 0x5350_5341;

pub struct Spsa {
    pub parameters: Vec<Parameter>,
    /// How many pairs the whole run has.
    pub steps: u64,
    /// How far a won game moves a parameter at the end of the run, as a share of its step.
    pub rate: Option<f64>,
    pub seed: u64,
}

impl Spsa {
    /// The values for the two engines of a step, which counts from 1.
    pub fn trial(&self, step: u64, values: &[f64]) -> [Vec<f64>; 2] {
        [1.0, -1.0].map(|sign| {
            let moved = |((parameter, value), (direction, dither)): ((&Parameter, &f64), (f64, f64))| {
                parameter.dithered(value + sign * direction * parameter.step * self.widening(step), dither)
            };
            self.parameters.iter().zip(values).zip(self.draws(step)).map(moved).collect()
        })
    }

    /// Moves the values by a step's result: the first engine's wins less its losses.
    pub fn update(&self, step: u64, lead: i32, values: &mut [f64]) {
        let steps = self.steps as f64;
        let rate = self.rate.unwrap_or((RATE_SCALE / steps.sqrt()).min(MAX_DEFAULT_RATE));
        let boost = libm::pow((STABILITY * steps + steps) / (STABILITY * steps + step as f64), ALPHA);
        let gain = rate * boost / self.widening(step) * f64::from(lead);
        for ((parameter, value), (direction, _)) in self.parameters.iter().zip(values).zip(self.draws(step)) {
            *value = (*value + gain * direction * parameter.step).clamp(parameter.min, parameter.max);
        }
    }

    /// How many times its final size the perturbation has at this step.
    fn widening(&self, step: u64) -> f64 {
        libm::pow(self.steps as f64 / step as f64, GAMMA)
    }

    /// A direction and a dither for each parameter. They follow from the step alone, so a resumed run repeats them.
    fn draws(&self, step: u64) -> impl Iterator<Item = (f64, f64)> {
        let mut rng = Rng::stream(self.seed ^ SEED_SALT, step);
        std::iter::repeat_with(move || ([1.0, -1.0][rng.below(2)], rng.unit()))
    }
}
