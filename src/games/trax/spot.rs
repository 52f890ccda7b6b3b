//! Cells of the table, whose numbers stay the same as the layout grows, and the open ends of tracks.

use super::tile::{Direction, Edges, Shape};
use crate::rules::Side;

/// What a step down adds to a spot's number. It is an odd multiple of 32, so that the low ten bits of the number tell
/// apart the cells of any 32 by 32 square.
pub const STRIDE: u16 = 96;
/// Spots are numbered modulo this, which leaves room for the largest layout and its margins.
pub const SPOTS: usize = 1 << 13;
/// A spot's number stands above this many bits, which an end or a move uses for itself.
const SPARE_BITS: u32 = 3;
const SPARE: u16 = (1 << SPARE_BITS) - 1;

/// A cell of the table.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Spot(u16);

impl Spot {
    pub const ZERO: Spot = Spot(0);

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0) >> SPARE_BITS
    }

    #[inline(always)]
    pub const fn offset(self, (columns, rows): (i32, i32)) -> Self {
        Self(self.0.wrapping_add(((rows * STRIDE as i32 + columns) << SPARE_BITS) as u16))
    }

    #[inline(always)]
    pub const fn step(self, direction: Direction) -> Self {
        const STEPS: [u16; 4] = [STRIDE.wrapping_neg(), 1, STRIDE, u16::MAX];
        Self(self.0.wrapping_add(STEPS[direction as usize] << SPARE_BITS))
    }

    /// The number that this spot would have if `origin` were spot 0.
    #[inline(always)]
    pub fn number_from(self, origin: Spot) -> usize {
        Self(self.0.wrapping_sub(origin.0)).number()
    }

    /// How many columns to the right of `origin` this is, and how many rows below it.
    #[inline(always)]
    pub fn beyond(self, origin: Spot) -> (i32, i32) {
        let distance = self.number_from(origin) as u16;
        ((distance % STRIDE).into(), (distance / STRIDE).into())
    }
}

/// Where a track leaves the layout: the empty cell that it enters, the side by which it does, and its colour.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct End(u16);

/// How many values [`End::lane`] has.
pub const LANES: usize = 128;

/// By the low bits of an end.
static LANE_OF: [u8; 1024 << SPARE_BITS] = {
    let mut lanes = [0; _];
    let mut end = 0;
    while end < lanes.len() {
        let number = end >> SPARE_BITS;
        let line = if Direction::from_index(end).is_across() { number / 32 } else { number % 32 };
        lanes[end] = (end % 4 * 32 + line) as u8;
        end += 1;
    }
    lanes
};

impl End {
    #[inline(always)]
    pub const fn new(spot: Spot, entry: Direction, colour: Side) -> Self {
        Self(spot.0 | (colour as u16) << 2 | entry as u16)
    }

    /// An end that was placed from spot 0, placed from `origin` instead.
    #[inline(always)]
    pub fn moved_to(self, origin: Spot) -> Self {
        Self(self.0.wrapping_add(origin.0))
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot(self.0 & !SPARE)
    }

    #[inline(always)]
    pub fn heading(self) -> Direction {
        Direction::from_index(self.0.into()).opposite()
    }

    #[inline(always)]
    pub fn colour(self) -> Side {
        if self.0 & 4 == 0 { Side::White } else { Side::Black }
    }

    /// The end of the same colour that is in its cell already, given that cell's edges. There may be none.
    #[inline(always)]
    pub fn joining(self, cell: Edges) -> Self {
        Self(self.0 & !3 | (cell.sides(self.colour()).trailing_zeros() & 3) as u16)
    }

    /// Which bit it is of its cell's edges.
    #[inline(always)]
    pub fn edge(self) -> u32 {
        (self.0 & SPARE).into()
    }

    /// A small number for its heading, and for the row or column that it runs along.
    #[inline(always)]
    pub fn lane(self) -> usize {
        usize::from(LANE_OF[usize::from(self.0) % LANE_OF.len()]) % LANES
    }
}

/// A quick test that few pairs of ends pass, but all that point away from each other over a given distance.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// The low byte of the difference between two such ends that point left and right. Rows drop out of it.
    across: u8,
    /// The least difference between two such ends that point up and down.
    down: u16,
}

impl Sieve {
    #[inline(always)]
    pub fn new(columns: i32, rows: i32) -> Self {
        // Differences wrap round, so a longer one cannot be told from a negative one.
        const MOST_ROWS: i32 = 16;
        let entries = Direction::Left as i32 - Direction::Right as i32;
        Self {
            across: ((columns << SPARE_BITS) + entries) as u8,
            down: Spot::ZERO.offset((-columns, rows.min(MOST_ROWS))).0,
        }
    }

    #[inline(always)]
    pub fn passes(self, [one, other]: [End; 2]) -> bool {
        let difference = one.0.wrapping_sub(other.0);
        let negated = difference.wrapping_neg();
        (difference as u8 == self.across) | (negated as u8 == self.across) | (difference.min(negated) >= self.down)
    }
}

/// The cell and shape of the tile that a player chooses.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move(u16);

impl Move {
    #[inline(always)]
    pub(super) fn new(spot: Spot, shape_index: usize) -> Self {
        Self(spot.0 | shape_index as u16)
    }

    #[inline(always)]
    pub(super) fn spot(self) -> Spot {
        Spot(self.0 & !SPARE)
    }

    #[inline(always)]
    pub(super) fn shape_index(self) -> usize {
        usize::from(self.0 % 4)
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub fn shape(self) -> Shape {
        Shape::ALL[self.shape_index()]
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.spot().number() << 2 | self.shape_index()
    }
}
