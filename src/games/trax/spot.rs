//! Cells of the table, whose numbers stay the same as the layout grows, and the open ends of tracks.

use super::tile::Direction;
use crate::game::Side;

/// What a step down adds to a spot's number. It is an odd multiple of 32, so that the low ten bits of the number tell
/// apart the cells of any 32 by 32 square.
pub const STRIDE: u16 = 96;
/// Spots are numbered modulo this, which leaves room for the largest layout and its margins.
pub const SPOTS: usize = 1 << 13;
const MASK: u16 = SPOTS as u16 - 1;

/// A cell of the table.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Spot(u16);

impl Spot {
    #[inline(always)]
    pub fn number(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub const fn from_number(number: u16) -> Self {
        Self(number & MASK)
    }

    #[inline(always)]
    pub fn offset(self, (columns, rows): (i32, i32)) -> Self {
        Self::from_number(self.0.wrapping_add((rows * i32::from(STRIDE) + columns) as u16))
    }

    #[inline(always)]
    pub const fn step(self, direction: Direction) -> Self {
        const STEPS: [u16; 4] = [STRIDE.wrapping_neg(), 1, STRIDE, u16::MAX];
        Self::from_number(self.0.wrapping_add(STEPS[direction as usize]))
    }

    /// The number that this spot would have if `origin` were spot 0.
    #[inline(always)]
    pub fn number_from(self, origin: Spot) -> usize {
        (self.0.wrapping_sub(origin.0) & MASK).into()
    }

    /// How many columns to the right of `origin` this is, and how many rows below it.
    #[inline(always)]
    pub fn beyond(self, origin: Spot) -> (i32, i32) {
        let distance = self.number_from(origin) as u16;
        ((distance % STRIDE).into(), (distance / STRIDE).into())
    }
}

/// Where a track leaves the layout: the empty cell that it enters, the way that it is heading, and its colour.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct End(u16);

impl End {
    #[inline(always)]
    pub const fn new(spot: Spot, heading: Direction, colour: Side) -> Self {
        Self(spot.0 | (heading as u16) << 13 | (colour as u16) << 15)
    }

    /// An end that was placed from spot 0, placed from `origin` instead.
    #[inline(always)]
    pub fn moved_to(self, origin: Spot) -> Self {
        Self(self.0 & !MASK | self.0.wrapping_add(origin.0) & MASK)
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot::from_number(self.0)
    }

    #[inline(always)]
    pub fn heading(self) -> Direction {
        Direction::from_index(usize::from(self.0 >> 13))
    }

    #[inline(always)]
    pub fn colour(self) -> Side {
        if self.0 >> 15 == 0 { Side::White } else { Side::Black }
    }
}
