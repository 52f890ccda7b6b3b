//! The generalised sequential probability ratio test, over pairs of games.

use super::{NELO_SCALE, Pentanomial, expected_score, likelihood};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A kind of pair that was never seen counts as this many, or one hypothesis could be impossible.
const UNSEEN_PAIRS: f64 = 0.001;

/// The unit of a test's bounds.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Normalised Elo, with which a test's length does not depend on the draw rate.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// A test of H0, that the first engine is `elo0` ahead, against H1, that it is `elo1` ahead.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: Model,
}

/// Which hypothesis a test accepted.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
pub enum SprtVerdict {
    H0,
    H1,
    #[serde(rename = "inconclusive")]
    Inconclusive,
}

impl Sprt {
    /// A normalised test with both error rates at 5 %.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05, model: Model::Normalized }
    }

    /// The finest test for a gain that needs about this many games where it needs the most: midway between its bounds.
    pub fn settled_in(games: u64) -> Self {
        Self::new(0.0, Self::new(0.0, 1.0).bounds().1 * NELO_SCALE / (games as f64).sqrt())
    }

    /// Refuses parameters with which the test means nothing.
    pub fn validate(&self) -> Result<(), String> {
        let Self { elo0, elo1, alpha, beta, .. } = *self;
        if !(elo0.is_finite() && elo1.is_finite() && elo0 < elo1) {
            return Err(format!("the SPRT needs finite bounds with elo0 below elo1, not elo0={elo0} elo1={elo1}"));
        }
        if !(alpha.is_normal() && beta.is_normal() && alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            return Err(format!(
                "the SPRT needs alpha and beta above 0 with a sum below 1, such as 0.05, not alpha={alpha} beta={beta}"
            ));
        }
        Ok(())
    }

    /// Wald's bounds: H0 is accepted at the first, and H1 at the second.
    pub fn bounds(&self) -> (f64, f64) {
        (libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha))
    }

    /// The log likelihood ratio of H1 to H0. It is always finite.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        if pairs.pairs() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(UNSEEN_PAIRS));
        let total: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / total);
        let likelihood = |elo: f64| match self.model {
            Model::Logistic => likelihood::given_mean(&observed, expected_score(elo)),
            Model::Normalized => likelihood::given_t_value(&observed, elo / NELO_SCALE * std::f64::consts::SQRT_2),
        };
        total * (likelihood(self.elo1) - likelihood(self.elo0))
    }

    pub fn verdict(&self, llr: f64) -> SprtVerdict {
        match self.bounds() {
            (lower, _) if llr <= lower => SprtVerdict::H0,
            (_, upper) if llr >= upper => SprtVerdict::H1,
            _ => SprtVerdict::Inconclusive,
        }
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "normalized" | "normalised" => Ok(Model::Normalized),
            "logistic" => Ok(Model::Logistic),
            _ => Err(format!("the SPRT's model must be normalized or logistic, not '{}'", text.escape_debug())),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Model::Normalized => "normalized",
            Model::Logistic => "logistic",
        })
    }
}
