//! The greatest likelihood of observed pairs among all distributions that satisfy a hypothesis.
//!
//! Under a linear constraint `Σ pᵢcᵢ = 0` the best distribution is `pᵢ = qᵢ / (1 + x·cᵢ)`, where `q` is the
//! observed one and `x` is a Lagrange multiplier. A constraint on the t-value is not linear, so it is replaced by its
//! tangent until the result stands still. This is Michel Van den Bergh's method, which fishtest and fastchess use.

use super::pentanomial::PAIR_SCORES;
use std::array::from_fn;

/// The chance of each kind of pair. None may be zero.
pub(super) type Distribution = [f64; 5];

/// The log likelihood for each pair, if the true mean score is `mean`.
pub(super) fn given_mean(observed: &Distribution, mean: f64) -> f64 {
    let mean = mean.clamp(1e-9, 1.0 - 1e-9);
    log_likelihood(observed, &best_fit(observed, &PAIR_SCORES.map(|score| score - mean)))
}

/// The log likelihood for each pair, if the true mean score is `t` standard deviations above one half.
pub(super) fn given_t_value(observed: &Distribution, t: f64) -> f64 {
    if t < 0.0 {
        return given_t_value(&from_fn(|kind| observed[4 - kind]), -t);
    }
    if t < 0.5 {
        return refine(observed, t, [0.2; 5]);
    }
    // So great a lead needs most pairs alike, and there is a local maximum for each winning kind that they could be.
    // From a start whose t-value is above `t`, every tangent constraint can be met.
    let t = t.min(1000.0);
    let rare = 0.01 / (1.0 + t * t);
    let mostly = |usual| from_fn(|kind| if kind == usual { 1.0 - 4.0 * rare } else { rare });
    refine(observed, t, mostly(3)).max(refine(observed, t, mostly(4)))
}

fn refine(observed: &Distribution, t: f64, mut fit: Distribution) -> f64 {
    for _ in 0..100 {
        let mean: f64 = fit.iter().zip(PAIR_SCORES).map(|(chance, score)| chance * score).sum();
        let square = |score: f64| (score - mean) * (score - mean);
        let variance: f64 = fit.iter().zip(PAIR_SCORES).map(|(chance, score)| chance * square(score)).sum();
        let tangent = PAIR_SCORES.map(|score| score - 0.5 - t * (variance + square(score)) / (2.0 * variance.sqrt()));
        let before = std::mem::replace(&mut fit, best_fit(observed, &tangent));
        if before.iter().zip(fit).all(|(old, new)| (old - new).abs() < 1e-9) {
            break;
        }
    }
    log_likelihood(observed, &fit)
}

/// The likeliest distribution under which `constraint`, whose values must have both signs, has mean zero.
fn best_fit(observed: &Distribution, constraint: &[f64; 5]) -> Distribution {
    // Between these poles the mean falls from +∞ to −∞. Newton's method finds its root, with bisection as a guard.
    let mut low = -1.0 / constraint.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let mut high = -1.0 / constraint.iter().copied().fold(-f64::MIN_POSITIVE, f64::min);
    let mut x = 0.0;
    for _ in 0..200 {
        let (mut mean, mut slope) = (0.0, 0.0);
        for (chance, value) in observed.iter().zip(constraint) {
            let term = value / (1.0 + x * value);
            mean += chance * term;
            slope += chance * term * term;
        }
        *(if mean > 0.0 { &mut low } else { &mut high }) = x;
        let newton = x + mean / slope;
        if (newton - x).abs() <= 1e-15 * (1.0 + x.abs()) {
            break;
        }
        x = if low < newton && newton < high { newton } else { f64::midpoint(low, high) };
    }
    let weights: Distribution = from_fn(|kind| observed[kind] / (1.0 + x * constraint[kind]).max(f64::EPSILON));
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

fn log_likelihood(observed: &Distribution, fit: &Distribution) -> f64 {
    observed.iter().zip(fit).map(|(seen, chance)| seen * libm::log(chance / seen)).sum()
}
