//! GTP's clocks, as limits for a UGI search.

use crate::rules::Side;
use crate::talk::ugi::Go;
use std::time::Duration;

/// In overtime a turn takes this share of the time for one stone. The rest pays for its other clicks.
const OVERTIME_SHARE: f64 = 0.8;
/// With overtime to come, main time is spread over about this many turns.
const MAIN_TIME_TURNS: u32 = 20;

/// Canadian overtime: after the main time, each `period` must hold `stones` stones.
#[derive(Clone, Copy)]
struct Settings {
    main: Duration,
    period: Duration,
    stones: u32,
}

#[derive(Clone, Copy)]
struct Left {
    time: Duration,
    /// 0 in main time.
    stones: u32,
}

/// gogui-twogtp never says how much time is left, so the clocks are also kept here.
#[derive(Default)]
pub struct Clocks {
    settings: Option<Settings>,
    left: [Option<Left>; 2],
}

impl Clocks {
    pub fn set(&mut self, main: Duration, period: Duration, stones: u32) {
        let is_unlimited = if period.is_zero() { main.is_zero() } else { stones == 0 };
        self.settings = (!is_unlimited).then_some(Settings { main, period, stones });
        self.reset();
    }

    pub fn reset(&mut self) {
        self.left = [self.settings.map(|settings| Left { time: settings.main, stones: 0 }); 2];
    }

    pub fn set_left(&mut self, side: Side, time: Duration, stones: u32) {
        self.left[side.index()] = Some(Left { time, stones });
    }

    fn overtime(&self) -> Option<Left> {
        let settings = self.settings.filter(|settings| !settings.period.is_zero())?;
        Some(Left { time: settings.period, stones: settings.stones })
    }

    /// Charges a side for one click.
    pub fn spend(&mut self, side: Side, spent: Duration) {
        let Some(Left { time, stones }) = self.left[side.index()] else { return };
        self.left[side.index()] = Some(match self.overtime() {
            Some(period) if stones == 1 => period,
            Some(period) if stones == 0 && spent >= time => {
                self.left[side.index()] = Some(period);
                return self.spend(side, spent - time);
            }
            _ => Left { time: time.saturating_sub(spent), stones: stones.saturating_sub(1) },
        });
    }

    /// The limits that the clock sets on a side's turn; `None` without a clock.
    pub fn limits(&self, side: Side) -> Option<Go> {
        let own = self.left[side.index()]?;
        let milliseconds = |time: Duration| Some((time.as_millis() as u64).max(1));
        let share = |left: Left| (left.time / left.stones).mul_f64(OVERTIME_SHARE);
        let movetime = match self.overtime() {
            _ if own.stones > 0 => share(own),
            Some(period) => own.time / MAIN_TIME_TURNS + share(period),
            None => {
                let [p1time, p2time] = self.left.map(|left| milliseconds(left.unwrap_or(own).time));
                return Some(Go { p1time, p2time, p1inc: Some(0), p2inc: Some(0), ..Go::default() });
            }
        };
        Some(Go { movetime: milliseconds(movetime), ..Go::default() })
    }
}
