//! Reading `KEY=VALUE` words and the numbers in them, with errors that name the valid choices.

use crate::base::text::{excerpt, suggestion};
use crate::referee::stats::Sprt;
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::RangedU64ValueParser;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// The longest time that a setting may name: a year, which keeps every sum of times far from overflow.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

/// The most games for one pairing.
pub const MAX_GAMES: u64 = 1_000_000_000;

pub const MAX_CONCURRENCY: u64 = 4096;

/// Splits a word at its first `=`.
pub fn split(word: &str) -> Result<(&str, &str)> {
    word.split_once('=').ok_or_else(|| anyhow!("expected KEY=VALUE, not '{}'", excerpt(word)))
}

pub fn unknown(key: &str, valid: &[&str]) -> anyhow::Error {
    anyhow!("unknown key '{}': {}", excerpt(key), suggestion(key, valid.iter().copied()))
}

pub fn whole<T: FromStr + PartialOrd + Display>(key: &str, value: &str, range: RangeInclusive<T>) -> Result<T> {
    let number = value.trim().parse().ok().filter(|number| range.contains(number));
    let (least, most) = range.into_inner();
    number.ok_or_else(|| anyhow!("{key} must be a whole number from {least} to {most}, not '{}'", excerpt(value)))
}

/// Reads the value of a flag that counts something.
pub fn count(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

/// Reads the value of `--games`.
pub fn even_count(text: &str) -> Result<u64> {
    let games = whole("it", text, 0..=MAX_GAMES)?;
    ensure!(games.is_multiple_of(2), "it must be even, as each opening is played with both colours");
    Ok(games)
}

pub fn switch(key: &str, value: &str) -> Result<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" => Ok(true),
        "false" | "off" => Ok(false),
        _ => bail!("{key} must be on or off (or true or false), not '{}'", excerpt(value)),
    }
}

/// A number of seconds, zero or more, to the microsecond.
pub fn seconds(text: &str) -> Option<Duration> {
    let text = text.trim();
    let number: f64 = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
    (0.0..=MAX_SECONDS).contains(&number).then(|| Duration::from_micros((number * 1e6).round() as u64))
}

/// A number of seconds that is at least a millisecond.
pub fn positive_seconds(text: &str) -> Result<Duration> {
    (seconds(text).filter(|time| time.as_millis() > 0))
        .ok_or_else(|| anyhow!("expected seconds, from 0.001 to {MAX_SECONDS}, not '{}'", excerpt(text)))
}

/// Reads the words of `--sprt`.
pub fn sprt(words: &[String]) -> Result<Sprt> {
    let mut sprt = Sprt::new(f64::NAN, f64::NAN);
    for word in words {
        let (key, value) = split(word).context("--sprt")?;
        let number = || {
            let number = value.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| anyhow!("--sprt: {key} must be a number, not '{}'", excerpt(value)))
        };
        match key {
            "elo0" => sprt.elo0 = number()?,
            "elo1" => sprt.elo1 = number()?,
            "alpha" => sprt.alpha = number()?,
            "beta" => sprt.beta = number()?,
            "model" => sprt.model = value.parse().map_err(anyhow::Error::msg)?,
            _ => return Err(unknown(key, &["elo0", "elo1", "alpha", "beta", "model"]).context("--sprt")),
        }
    }
    ensure!(!sprt.elo0.is_nan() && !sprt.elo1.is_nan(), "--sprt needs both bounds, such as elo0=0 elo1=10");
    sprt.validate().map_err(anyhow::Error::msg)?;
    Ok(sprt)
}
