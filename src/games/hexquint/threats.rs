//! What each side could make on each empty cell, and who can win at once.
//!
//! The words are those of five in a line: a *four* lacks one counter and a *three* two, also in Quad.

use super::lines::{Windows, cells_of};
use super::{Geometry, Position};
use crate::game::Game;

/// The empty cells on which one side's counter would make something.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    pub win: u64,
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
    /// The counters that stand in a three or a four.
    pub in_use: u64,
}

impl Threats {
    #[inline(always)]
    pub fn find<B: Geometry>(own: u64, enemy: u64) -> Self {
        let windows = Windows::find::<B>(own, enemy);
        let [a, b, c] = B::BOARD.per_axis(
            #[inline(always)]
            |axis| Self::along::<B>(windows[axis], axis),
        );
        let in_two = |a: u64, b: u64, c: u64| (a & b) | (c & (a | b));
        let (win, four) = (a.win | b.win | c.win, a.four | b.four | c.four);
        Self {
            win: win & !own,
            four: four & !own,
            double_four: (a.double_four | b.double_four | c.double_four | in_two(a.four, b.four, c.four)) & !own,
            three: (a.three | b.three | c.three) & !own,
            open_three: (a.open_three | b.open_three | c.open_three) & !own,
            fork: in_two(a.four | a.open_three, b.four | b.open_three, c.four | c.open_three) & !own,
            two_threes: in_two(a.four | a.three, b.four | b.three, c.four | c.three) & !own,
            in_use: (win | four) & own,
        }
    }

    /// Not yet limited to empty cells.
    #[inline(always)]
    fn along<B: Geometry>(windows: Windows, axis: usize) -> Self {
        let board = B::BOARD;
        // Two windows in a row that lack the same number make an open line of the cells that they share.
        let shared_cells = |windows: u64| {
            let pairs = windows & board.rotated(windows, axis, 1);
            let inner =
                board.rotated(pairs, axis, -1) | board.rotated(pairs, axis, -2) | board.rotated(pairs, axis, -3);
            (if B::LINE == 5 { inner | board.rotated(pairs, axis, -4) } else { inner }) & board.all
        };
        Self {
            win: cells_of::<B>(windows.lack_one, axis),
            four: cells_of::<B>(windows.lack_two, axis),
            double_four: shared_cells(windows.lack_two),
            three: cells_of::<B>(windows.lack_three, axis),
            open_three: shared_cells(windows.lack_three),
            ..Self::default()
        }
    }
}

impl<B: Geometry> Position<B> {
    /// The arrival cells of the moves that win by a line at once.
    #[inline(always)]
    pub(super) fn winning_targets(&self) -> u64 {
        let windows = Windows::find::<B>(self.own, self.enemy);
        if windows.iter().all(|along| along.nearly_full == 0) { 0 } else { self.winning_targets_in(&windows) }
    }

    /// A step may leave the line that it completes, or shorten a six, so steps are tried out.
    fn winning_targets_in(&self, windows: &[Windows; 3]) -> u64 {
        let board = B::BOARD;
        let by_drop = board.union(|axis| cells_of::<B>(windows[axis].lack_one, axis)) & self.drop_cells();
        let gaps = board.union(|axis| cells_of::<B>(windows[axis].nearly_full, axis));
        let has_six = windows.iter().any(|along| along.full != 0);
        let mut targets = by_drop;
        self.for_moves_to(0, if has_six { u64::MAX } else { gaps & !by_drop }, |step| {
            targets |= u64::from(self.play(step).line_winner == Some(self.side)) << step.to;
        });
        targets
    }

    /// The empty cells on which a step captures, and the counters that such steps catch.
    #[inline(always)]
    pub(super) fn capture_chances(&self) -> (u64, u64) {
        let board = B::BOARD;
        let reachable = board.around(self.steppers()) & self.empty();
        let [a, b, c] = board.per_axis(
            #[inline(always)]
            |axis| {
                let caught_from_before =
                    self.enemy & board.seeing(reachable, axis, -1) & board.seeing(self.own, axis, 1);
                let caught_from_after =
                    self.enemy & board.seeing(reachable, axis, 1) & board.seeing(self.own, axis, -1);
                let arrivals = board.rotated(caught_from_before, axis, 1) | board.rotated(caught_from_after, axis, -1);
                (arrivals & board.all, caught_from_before | caught_from_after)
            },
        );
        (a.0 | b.0 | c.0, a.1 | b.1 | c.1)
    }
}
