//! Lines of counters, found for the whole board at once.
//!
//! A *window* is `LINE` consecutive cells along an axis, and is named by its first cell.

use super::Geometry;

/// The first cells of the winning lines along an axis: exactly `LINE` counters.
#[inline(always)]
pub fn winning_windows<B: Geometry>(own: u64, axis: usize) -> u64 {
    let board = B::BOARD;
    let mut full = own & board.rotated(own, axis, 1) & board.rotated(own, axis, 2) & board.rotated(own, axis, 3);
    if B::LINE == 5 {
        full &= board.rotated(own, axis, 4);
    }
    full & board.reach(axis, B::LINE as i32 - 1) & !overlong::<B>(own, axis)
}

#[inline(always)]
pub fn has_winning_line<B: Geometry>(own: u64) -> bool {
    0 != B::BOARD.union(
        #[inline(always)]
        |axis| winning_windows::<B>(own, axis),
    )
}

/// The windows that an own counter just before or after would make too long.
#[inline(always)]
fn overlong<B: Geometry>(own: u64, axis: usize) -> u64 {
    B::BOARD.seeing(own, axis, -1) | B::BOARD.seeing(own, axis, B::LINE as i32)
}

/// All cells of some windows.
#[inline(always)]
pub fn cells_of<B: Geometry>(windows: u64, axis: usize) -> u64 {
    let board = B::BOARD;
    let mut cells = windows
        | board.rotated(windows, axis, -1)
        | board.rotated(windows, axis, -2)
        | board.rotated(windows, axis, -3);
    if B::LINE == 5 {
        cells |= board.rotated(windows, axis, -4);
    }
    cells & board.all
}

/// One side's windows along one axis that hold no enemy, by how many counters they lack.
#[derive(Clone, Copy, Default)]
pub struct Windows {
    /// Overlong ones are left out of these three.
    pub lack_one: u64,
    pub lack_two: u64,
    pub lack_three: u64,
    /// Those that lack one counter or none, overlong or not: a step can win in no other.
    pub nearly_full: u64,
    /// In an unfinished game these are all overlong.
    pub full: u64,
}

impl Windows {
    #[inline(always)]
    pub fn find<B: Geometry>(own: u64, enemy: u64) -> [Self; 3] {
        B::BOARD.per_axis(
            #[inline(always)]
            |axis| Self::along::<B>(own, enemy, axis),
        )
    }

    #[inline(always)]
    fn along<B: Geometry>(own: u64, enemy: u64, axis: usize) -> Self {
        let board = B::BOARD;
        let mut blocked =
            enemy | board.rotated(enemy, axis, 1) | board.rotated(enemy, axis, 2) | board.rotated(enemy, axis, 3);
        if B::LINE == 5 {
            blocked |= board.rotated(enemy, axis, 4);
        }
        let free = !blocked & board.reach(axis, B::LINE as i32 - 1);

        // Count in binary, all windows at once. A window of four is counted as one of five with a counter given.
        let fifth = if B::LINE == 5 { board.rotated(own, axis, 4) } else { u64::MAX };
        let (partial, first_carry) = add_bits(own, board.rotated(own, axis, 1), board.rotated(own, axis, 2));
        let (ones, second_carry) = add_bits(partial, board.rotated(own, axis, 3), fifth);
        let (twos, fours) = (first_carry ^ second_carry, first_carry & second_carry);

        let usable = free & !overlong::<B>(own, axis);
        Self {
            lack_one: usable & fours & !ones,
            lack_two: usable & twos & ones,
            lack_three: usable & twos & !ones,
            nearly_full: free & fours,
            full: free & fours & ones,
        }
    }
}

#[inline(always)]
fn add_bits(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}
