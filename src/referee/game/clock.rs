//! The clocks of one game.

use crate::referee::engines::{Limits, TimeControl};
use crate::rules::Side;
use crate::talk::drivers::{ClockReading, SearchLimits, Time};
use std::time::Duration;

/// Both sides' time in one game.
pub struct Clocks {
    limits: [Limits; 2],
    left: [Duration; 2],
    moves_made: [u32; 2],
}

impl Clocks {
    pub fn new(limits: [Limits; 2]) -> Self {
        let at_start = |limits: Limits| match limits.time {
            // As in fastchess and cutechess, the first move has its increment too.
            TimeControl::Clock { base, increment, .. } => base + increment,
            TimeControl::PerMove(time) => time,
            TimeControl::Unlimited => Duration::ZERO,
        };
        Self { limits, left: limits.map(at_start), moves_made: [0; 2] }
    }

    /// How long the next move of a side with a clock may take, its margin included.
    pub fn allowance(&self, side: Side) -> Duration {
        self.left[side.index()] + self.limits[side.index()].margin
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

    pub fn search_limits(&self, mover: Side) -> SearchLimits {
        let Limits { time, time_form, depth, nodes, .. } = self.limits[mover.index()];
        let time = match time {
            TimeControl::Unlimited => Time::Unlimited,
            TimeControl::PerMove(time) => Time::PerMove(time),
            TimeControl::Clock { moves, .. } => {
                // Engines want both clocks. An opponent that has none is shown with the mover's.
                let own = self.reading(mover).unwrap_or_default();
                let clocks = Side::BOTH.map(|side| self.reading(side).unwrap_or(own));
                let moves_to_go = moves.map(|moves| moves - self.moves_made[mover.index()] % moves);
                Time::Clocks { mover, clocks, moves_to_go }
            }
        };
        SearchLimits { time, time_form, depth, nodes }
    }

    fn reading(&self, side: Side) -> Option<ClockReading> {
        let TimeControl::Clock { increment, .. } = self.limits[side.index()].time else { return None };
        Some(ClockReading { left: self.left[side.index()], increment })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::talk::drivers::{TimeForm, go_words};
    use crate::talk::ugi::Dialect;

    fn limits(tc: &str) -> Limits {
        let time = TimeControl::parse(tc).unwrap();
        Limits {
            time,
            time_form: TimeForm::Fractions,
            depth: None,
            nodes: None,
            margin: Duration::from_millis(50),
            ponders: false,
        }
    }

    fn go(clocks: &Clocks, side: Side) -> String {
        go_words(&Dialect::UGI, &clocks.search_limits(side))
    }

    #[test]
    fn a_move_within_the_margin_leaves_a_time_above_zero() {
        let mut clocks = Clocks::new([limits("0.1"), limits("2+0.5")]);
        assert_eq!(clocks.allowance(Side::White), Duration::from_millis(150));
        clocks.charge(Side::White, Duration::from_millis(140));
        clocks.charge(Side::Black, Duration::from_millis(100));
        assert_eq!(go(&clocks, Side::White), "p1time 1 p2time 2900 p1inc 0 p2inc 500");
    }

    #[test]
    fn a_session_is_renewed_after_its_moves() {
        let mut clocks = Clocks::new([Limits { nodes: Some(9), ..limits("inf") }, limits("2/1")]);
        clocks.charge(Side::Black, Duration::from_millis(300));
        assert_eq!(go(&clocks, Side::Black), "p1time 700 p2time 700 p1inc 0 p2inc 0 movestogo 1");
        clocks.charge(Side::Black, Duration::from_millis(300));
        assert_eq!(go(&clocks, Side::Black), "p1time 1400 p2time 1400 p1inc 0 p2inc 0 movestogo 2");
        assert_eq!(go(&clocks, Side::White), "nodes 9");
    }
}
