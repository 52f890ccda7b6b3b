//! Time controls, and the clocks that keep them in a game.

use super::keys;
use crate::game::Side;
use crate::text::excerpt;
use anyhow::{Result, anyhow};
use std::fmt::{self, Write};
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

    fn parse_clock(text: &str) -> Option<Self> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let (base, increment) = (keys::seconds(minutes)? * 60 + keys::seconds(seconds)?, keys::seconds(increment)?);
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
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// How late a move may be.
    pub margin: Duration,
}

/// Both sides' time in one game.
pub struct Clocks {
    limits: [Limits; 2],
    left: [Duration; 2],
    moves_made: [u32; 2],
}

impl Clocks {
    pub fn new(limits: [Limits; 2]) -> Self {
        let at_start = |limits: Limits| match limits.time {
            TimeControl::Clock { base, increment, .. } if base.is_zero() => increment,
            TimeControl::Clock { base, .. } | TimeControl::PerMove(base) => base,
            TimeControl::Unlimited => Duration::ZERO,
        };
        Self { limits, left: limits.map(at_start), moves_made: [0; 2] }
    }

    /// How long the side's next move may take, its margin included; `None` if it has no clock.
    pub fn allowance(&self, side: Side) -> Option<Duration> {
        let limits = &self.limits[side.index()];
        (limits.time != TimeControl::Unlimited).then(|| self.left[side.index()] + limits.margin)
    }

    pub fn charge(&mut self, side: Side, elapsed: Duration) {
        let seat = side.index();
        if let TimeControl::Clock { moves, base, increment } = self.limits[seat].time {
            self.moves_made[seat] += 1;
            self.left[seat] = self.left[seat].saturating_sub(elapsed) + increment;
            if moves.is_some_and(|moves| self.moves_made[seat].is_multiple_of(moves)) {
                self.left[seat] += base;
            }
        }
    }

    /// Replaces `words` by what follows `go` for the side's next move.
    pub fn write_go(&self, side: Side, words: &mut String) {
        let Limits { time, depth, nodes, .. } = self.limits[side.index()];
        words.clear();
        let mut add = |name: &str, value: u64| {
            let gap = if words.is_empty() { "" } else { " " };
            write!(words, "{gap}{name} {value}").expect("a string takes any text");
        };
        match time {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) => add("movetime", time.as_millis() as u64),
            TimeControl::Clock { moves, .. } => {
                // UGI wants both clocks, and both above zero. An opponent with none is shown the mover's.
                let own = self.reading(side).unwrap_or_default();
                let [white, black] = Side::BOTH.map(|side| self.reading(side).unwrap_or(own));
                add("p1time", white.0.max(1));
                add("p2time", black.0.max(1));
                add("p1inc", white.1);
                add("p2inc", black.1);
                if let Some(moves) = moves {
                    add("movestogo", (moves - self.moves_made[side.index()] % moves).into());
                }
            }
        }
        depth.into_iter().for_each(|depth| add("depth", depth.into()));
        nodes.into_iter().for_each(|nodes| add("nodes", nodes));
    }

    /// The time left and the increment, in milliseconds.
    fn reading(&self, side: Side) -> Option<(u64, u64)> {
        let TimeControl::Clock { increment, .. } = self.limits[side.index()].time else { return None };
        Some((self.left[side.index()].as_millis() as u64, increment.as_millis() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(tc: &str) -> Limits {
        Limits { time: TimeControl::parse(tc).unwrap(), depth: None, nodes: None, margin: Duration::from_millis(50) }
    }

    fn go(clocks: &Clocks, side: Side) -> String {
        let mut words = String::from("stale");
        clocks.write_go(side, &mut words);
        words
    }

    #[test]
    fn reads_every_form_of_time_control() {
        for (text, read) in [("0.5+0.005", "0.5+0.005"), ("40/1:30", "40/90+0"), ("0+1", "0+1"), ("inf", "inf")] {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), read);
        }
        for text in ["", "0", "0+0", "-1", "1+", "0/5", "1+-1", "nan", "1e99", "1,5", "1+1+1"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_move_within_the_margin_leaves_a_time_above_zero() {
        let mut clocks = Clocks::new([limits("0.1"), limits("2+0.5")]);
        assert_eq!(clocks.allowance(Side::White), Some(Duration::from_millis(150)));
        clocks.charge(Side::White, Duration::from_millis(140));
        clocks.charge(Side::Black, Duration::from_millis(100));
        assert_eq!(go(&clocks, Side::White), "p1time 1 p2time 2400 p1inc 0 p2inc 500");
    }

    #[test]
    fn a_session_is_renewed_after_its_moves() {
        let mut clocks = Clocks::new([Limits { nodes: Some(9), ..limits("inf") }, limits("2/1")]);
        clocks.charge(Side::Black, Duration::from_millis(300));
        assert_eq!(go(&clocks, Side::Black), "p1time 700 p2time 700 p1inc 0 p2inc 0 movestogo 1");
        clocks.charge(Side::Black, Duration::from_millis(300));
        assert_eq!(go(&clocks, Side::Black), "p1time 1400 p2time 1400 p1inc 0 p2inc 0 movestogo 2");
        assert_eq!((go(&clocks, Side::White).as_str(), clocks.allowance(Side::White)), ("nodes 9", None));
    }
}
