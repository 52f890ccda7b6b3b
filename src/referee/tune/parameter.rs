//! An option that is tuned: `--parameter NAME=START:MIN:MAX[:STEP]`.

use crate::base::text::excerpt;
use crate::talk::ugi::{OptionKind, OptionSpec};
use anyhow::{Result, anyhow, bail, ensure};
use serde::Serialize;
use serde_json::Value;

/// The default step is the range divided by this.
const STEPS_IN_A_RANGE: f64 = 8.0;

/// With a smaller step, both engines would often get the same whole number.
const LEAST_WHOLE_STEP: f64 = 0.5;

/// A decimal value is given to this many digits of its range.
const SIGNIFICANT_DIGITS: f64 = 5.0;
const MAX_MAGNITUDE: f64 = 1e15;

#[derive(Clone, Debug, Serialize)]
pub struct Parameter {
    pub name: String,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far from the current value the two engines are set, by the end of the run.
    pub step: f64,
    /// Until the engine's declaration is known, this tells how the numbers were written.
    pub is_whole: bool,
}

impl Parameter {
    pub fn parse(word: &str) -> Result<Self> {
        let malformed = || anyhow!("expected NAME=START:MIN:MAX or NAME=START:MIN:MAX:STEP, not '{}'", excerpt(word));
        let (name, fields) = word.rsplit_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or_else(malformed)?;
        let number = |field: &str| field.trim().parse().ok().filter(|number: &f64| number.abs() < MAX_MAGNITUDE);
        let numbers: Vec<f64> = fields.split(':').map(number).collect::<Option<_>>().ok_or_else(malformed)?;
        let (start, min, max, step) = match numbers[..] {
            [start, min, max] => (start, min, max, (max - min) / STEPS_IN_A_RANGE),
            [start, min, max, step] => (start, min, max, step),
            _ => return Err(malformed()),
        };
        ensure!(min < max, "MIN must be below MAX; the order is START:MIN:MAX");
        ensure!((min..=max).contains(&start), "START must lie from MIN to MAX; the order is START:MIN:MAX");
        ensure!(step > 0.0 && step <= max - min, "STEP must be above 0, and no more than the range");
        let is_whole = fields.split(':').take(3).all(|field| field.trim().parse::<i64>().is_ok());
        Ok(Self { name: name.trim().into(), start, min, max, step, is_whole })
    }

    /// Refuses what the engine's option cannot take, and learns from it whether the values are whole.
    pub fn fit(&mut self, declared: &[OptionSpec]) -> Result<()> {
        let option = OptionSpec::find(declared, &self.name).map_err(anyhow::Error::msg)?;
        self.is_whole = match option.kind {
            OptionKind::Spin { .. } => true,
            OptionKind::Decimal { .. } => false,
            // UCI has no type for decimal numbers, so engines declare them as strings.
            OptionKind::String => self.is_whole && !option.default.contains('.'),
            _ => bail!("the option {} does not take a number, so it cannot be tuned", excerpt(&option.name)),
        };
        for value in [self.start, self.min, self.max] {
            option.check_value(&value.to_string()).map_err(anyhow::Error::msg)?;
        }
        if self.is_whole {
            self.step = self.step.max(LEAST_WHOLE_STEP);
        }
        Ok(())
    }

    /// The nearest value that the engine can be given.
    pub fn rounded(&self, value: f64) -> f64 {
        self.dithered(value, 0.5)
    }

    /// A value that the engine can be given. With `dither` uniform from 0 to 1, it is right on average.
    pub fn dithered(&self, value: f64, dither: f64) -> f64 {
        let digits = (SIGNIFICANT_DIGITS - (self.max - self.min).log10().ceil()).clamp(0.0, 300.0);
        let scale = if self.is_whole { 1.0 } else { 10f64.powi(digits as i32) };
        ((value * scale + dither).floor() / scale).clamp(self.min, self.max) + 0.0
    }

    pub fn to_json(&self, value: f64) -> Value {
        if self.is_whole { (self.rounded(value) as i64).into() } else { self.rounded(value).into() }
    }
}
