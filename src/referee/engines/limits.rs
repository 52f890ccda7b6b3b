//! Time controls, and the other limits on an engine's searches.

use crate::base::text::excerpt;
use crate::referee::keys;
use crate::talk::drivers::{Protocol, TimeForm};
use anyhow::{Result, anyhow, ensure};
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TimeControl {
    Unlimited,
    PerMove(Duration),
    /// `base` for the game, or anew for every `moves` moves, and `increment` after each move.
    Clock {
        moves: Option<u32>,
        base: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    pub const DEFAULT: Self =
        Self::Clock { moves: None, base: Duration::from_secs(1), increment: Duration::from_millis(10) };

    /// Reads `[moves/][minutes:]seconds[+increment]`, or `inf`.
    pub fn parse(text: &str) -> Result<Self> {
        if matches!(text, "inf" | "infinite") {
            return Ok(Self::Unlimited);
        }
        Self::parse_clock(text).ok_or_else(|| {
            anyhow!(
                "tc must be [moves/][minutes:]seconds[+increment] with some time in it, such as 10+0.1, not '{}'",
                excerpt(text)
            )
        })
    }

    /// Whether the time for a move may be no whole number of seconds.
    pub fn needs_fractions(self) -> bool {
        match self {
            Self::Unlimited => false,
            Self::PerMove(time) => time.subsec_millis() > 0,
            Self::Clock { .. } => true,
        }
    }

    /// Whether a whole second can be spent on every move, however long the game.
    pub fn can_do_without_fractions(self) -> bool {
        matches!(self, Self::Clock { increment, .. } if increment.as_secs() > 0) || !self.needs_fractions()
    }

    fn parse_clock(text: &str) -> Option<Self> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let base = keys::seconds(minutes)? * 60 + keys::seconds(seconds)?;
        let increment = keys::seconds(increment)?;
        (base.max(increment).as_millis() > 0).then_some(Self::Clock { moves, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        match *self {
            Self::Unlimited => write!(f, "inf"),
            Self::PerMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Clock { moves, base, increment } => {
                moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}+{}", seconds(base), seconds(increment))
            }
        }
    }
}

/// All that bounds one engine's searches.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Limits {
    pub time: TimeControl,
    pub time_form: TimeForm,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// How late a move may be.
    pub margin: Duration,
    /// Whether it also thinks on its opponent's time.
    pub ponders: bool,
}

impl Limits {
    /// How many of time, depth and nodes are limited.
    pub fn kinds(&self) -> usize {
        let kinds = [self.time != TimeControl::Unlimited, self.depth.is_some(), self.nodes.is_some()];
        kinds.into_iter().filter(|&is_limited| is_limited).count()
    }

    /// Refuses what a protocol cannot express.
    pub fn check(&self, protocol: Protocol) -> Result<()> {
        ensure!(self.kinds() > 0, "tc=inf needs depth or nodes, or no search would end");
        if protocol == Protocol::Uhp {
            ensure!(self.nodes.is_none(), "UHP has no limit on nodes; give depth, st or tc");
            ensure!(self.kinds() == 1, "UHP takes a depth or a time for a move, not both");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_of_time_control() {
        for (text, read) in [("0.5+0.005", "0.5+0.005"), ("40/1:30", "40/90+0"), ("0+1", "0+1"), ("inf", "inf")] {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), read);
        }
        for text in ["", "0", "0+0", "-1", "1+", "0/5", "1+-1", "nan", "1e99", "1,5", "1+1+1"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
    }
}
