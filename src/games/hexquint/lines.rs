//! Lines of counters, found for the whole board at once.
//!
//! A *window* is `LINE` consecutive cells along an axis, and is named by its first cell.

use super::Geometry;
use super::axes::Axes;

/// The first cells of the winning lines: exactly `LINE` counters.
#[inline(always)]
pub fn winning_windows<B: Geometry>(own: u64) -> Axes<B> {
    let own = Axes::splat(own);
    let four = own & own.turned(1) & own.turned(2) & own.turned(3);
    (if B::LINE == 5 { four & own.turned(4) } else { four }) & Axes::reach(B::LINE as i32 - 1) & !overlong(own)
}

#[inline(always)]
pub fn has_winning_line<B: Geometry>(own: u64) -> bool {
    winning_windows::<B>(own).in_any() != 0
}

/// The windows that an own counter just before or after would make too long.
#[inline(always)]
fn overlong<B: Geometry>(own: Axes<B>) -> Axes<B> {
    own.seen(-1) | own.seen(B::LINE as i32)
}

/// The members of `set` with the `length - 1` cells after each, or before each if `way` is 1. `length` is 3 to 5.
#[inline(always)]
fn stretched<B: Geometry>(set: Axes<B>, length: usize, way: i32) -> Axes<B> {
    let two = set | set.turned(way);
    match length {
        3 => two | set.turned(2 * way),
        4 => two | two.turned(2 * way),
        _ => two | two.turned(2 * way) | set.turned(4 * way),
    }
}

/// All cells of some windows. The bits beyond the board are rubbish.
#[inline(always)]
pub fn cells_of<B: Geometry>(windows: Axes<B>) -> Axes<B> {
    stretched(windows, B::LINE, -1)
}

/// The cells that two of the windows share when they follow each other. They make a line that is open at both ends.
#[inline(always)]
pub fn open_cells_of<B: Geometry>(windows: Axes<B>) -> Axes<B> {
    stretched(windows & windows.turned(-1), B::LINE - 1, -1)
}

/// One side's windows that hold no enemy, by how many counters they lack.
#[derive(Clone, Copy)]
pub struct Windows<B> {
    /// Overlong ones are left out of these four.
    pub lack_one: Axes<B>,
    pub lack_two: Axes<B>,
    pub lack_three: Axes<B>,
    pub lack_four: Axes<B>,
    /// Those that lack one counter or none, overlong or not: a step can win in no other.
    pub nearly_full: Axes<B>,
    /// In an unfinished game these are all overlong.
    pub full: Axes<B>,
}

impl<B: Geometry> Windows<B> {
    #[inline(always)]
    pub fn find(own: u64, enemy: u64) -> Self {
        let own = Axes::splat(own);
        let free = !stretched(Axes::splat(enemy), B::LINE, 1) & Axes::reach(B::LINE as i32 - 1);

        let [ones, twos, fours] = count_in_windows(own);
        let usable = free & !overlong(own);
        Self {
            lack_one: usable & fours & !ones,
            lack_two: usable & twos & ones,
            lack_three: usable & twos & !ones,
            lack_four: usable & ones & !twos & !fours,
            nearly_full: free & fours,
            full: free & fours & ones,
        }
    }
}

/// The windows that lack at most two counters and hold at most one enemy, overlong or not.
#[inline(always)]
pub fn nearly_complete_windows<B: Geometry>(own: u64, enemy: u64) -> Axes<B> {
    let [ones, twos, fours] = count_in_windows(Axes::splat(own));
    let [enemy_ones, enemy_twos, _] = count_in_windows(Axes::splat(enemy));
    let has_two_enemies = if B::LINE == 5 { enemy_twos } else { enemy_twos & enemy_ones };
    (fours | (twos & ones)) & !has_two_enemies & Axes::reach(B::LINE as i32 - 1)
}

/// Counts in binary, all windows at once. A window of four is counted as one of five with a counter given.
#[inline(always)]
fn count_in_windows<B: Geometry>(set: Axes<B>) -> [Axes<B>; 3] {
    let fifth = if B::LINE == 5 { set.turned(4) } else { Axes::splat(u64::MAX) };
    let (partial, first_carry) = add_bits(set, set.turned(1), set.turned(2));
    let (ones, second_carry) = add_bits(partial, set.turned(3), fifth);
    [ones, first_carry ^ second_carry, first_carry & second_carry]
}

#[inline(always)]
fn add_bits<B: Geometry>(a: Axes<B>, b: Axes<B>, c: Axes<B>) -> (Axes<B>, Axes<B>) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}
