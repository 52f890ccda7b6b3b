//! What each side could make on each empty cell, and who can win at once.
//!
//! The words are those of five in a line: a *four* lacks one counter and a *three* two, also in Quad.

use super::axes::{Axes, around};
use super::lines::{Windows, cells_of, open_cells_of};
use super::{Geometry, Position};
use crate::rules::Game;

/// The empty cells on which one side's counter would make something.
#[derive(Clone, Copy)]
pub struct Threats {
    /// A four, or more.
    pub four: u64,
    /// A four with both ends open, or two fours.
    pub double_four: u64,
    pub three: u64,
    /// A three that can become an open four.
    pub open_three: u64,
    /// Two lines at once, each a four or an open three.
    pub fork: u64,
    /// Threes of any kind in two lines.
    pub two_threes: u64,
    /// A two with room to become an open four, and such twos in two lines.
    pub open_two: u64,
    pub two_twos: u64,
    /// The counters that stand in a three or a four.
    pub in_use: u64,
}

impl Threats {
    #[inline(always)]
    pub fn find<B: Geometry>(own: u64, enemy: u64) -> Self {
        let windows = Windows::<B>::find(own, enemy);
        let strong = windows.lack_two | windows.lack_one;
        let (four, three, open_three) =
            (cells_of(strong), cells_of(windows.lack_three), open_cells_of(windows.lack_three));
        let open_two = open_cells_of(windows.lack_four);
        let empty = B::BOARD.all & !own;
        Self {
            four: four.in_any() & empty,
            double_four: (open_cells_of(strong).in_any() | four.in_two()) & empty,
            three: three.in_any() & empty,
            open_three: open_three.in_any() & empty,
            fork: (four | open_three).in_two() & empty,
            two_threes: (four | three).in_two() & empty,
            open_two: open_two.in_any() & empty,
            two_twos: open_two.in_two() & empty,
            in_use: four.in_any() & own,
        }
    }
}

impl<B: Geometry> Position<B> {
    /// The arrival cells of the moves that win by a line at once.
    #[inline(always)]
    pub(super) fn winning_targets(&self) -> u64 {
        let windows = Windows::<B>::find(self.own, self.enemy);
        if windows.nearly_full.in_any() == 0 {
            return 0;
        }
        let by_drop = cells_of(windows.lack_one).in_any() & self.drop_cells();
        let gaps = if windows.full.in_any() != 0 { u64::MAX } else { cells_of(windows.nearly_full).in_any() };
        let step_targets = gaps & self.empty() & !by_drop;
        by_drop | if step_targets == 0 { 0 } else { self.winning_steps_to(step_targets) }
    }

    /// A step may leave the line that it completes, or shorten a six, so steps are tried out.
    #[inline(never)]
    fn winning_steps_to(&self, cells: u64) -> u64 {
        let mut targets = 0;
        self.for_moves_to(0, cells, |step| {
            targets |= u64::from(self.play(step).line_winner == Some(self.side)) << step.to
        });
        targets
    }

    /// The empty cells on which a step captures.
    #[inline(always)]
    pub(super) fn capture_targets(&self) -> u64 {
        let (own, enemy) = (Axes::<B>::splat(self.own), Axes::splat(self.enemy));
        let traps = (enemy.turned(1) & own.seen(2)) | (enemy.turned(-1) & own.seen(-2));
        traps.in_any() & self.step_targets()
    }

    /// The enemy counters that a step can catch.
    #[inline(always)]
    pub(super) fn catchable(&self) -> u64 {
        self.custodian_captures(self.step_targets())
    }

    #[inline(always)]
    pub(super) fn step_targets(&self) -> u64 {
        around::<B>(self.steppers()) & self.empty()
    }
}
