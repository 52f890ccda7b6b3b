//! What matters about one open track, in terms that no symmetry of the table changes.

use super::frame::{Frame, LINE_LENGTH};
use super::tile::Direction;
use super::tips::Tip;

/// How the two ends of a track lie to each other, counted between the cells that they enter.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bend {
    /// They head the same way, in lanes this far apart, and one is this far ahead.
    Parallel { apart: i32, ahead: i32 },
    /// They head at right angles. The numbers say how far each is ahead of the other, the greater first.
    Square(i32, i32),
    /// They head opposite ways, in lanes this far apart. `ahead` is negative if they are back to back.
    Opposite { apart: i32, ahead: i32 },
}

/// Ends that are more columns or rows apart than this are all alike.
const REACH: i32 = 4;
const SIDE: usize = 2 * REACH as usize + 3;

/// How many values [`bend_index`] has.
pub const BEND_INDICES: usize = 16 * SIDE * SIDE;

/// A number from which the bend of a track follows. Tables of bends are made with [`Bend::from_index`].
#[inline(always)]
pub fn bend_index(one: Tip, other: Tip) -> u16 {
    let clamped = |distance: i16| (distance.clamp(-REACH as i16 - 1, REACH as i16 + 1) + REACH as i16 + 1) as u16;
    let headings = 4 * ((one.end.edge() as u16 & 3) ^ 2) + ((other.end.edge() as u16 & 3) ^ 2);
    let towards = one.cell.to(other.cell);
    (headings * SIDE as u16 + clamped(towards.columns)) * SIDE as u16 + clamped(towards.rows)
}

impl Bend {
    /// `None` if the ends are far apart.
    pub const fn from_index(index: usize) -> Option<Self> {
        let rows = (index % SIDE) as i32 - REACH - 1;
        let columns = (index / SIDE % SIDE) as i32 - REACH - 1;
        let one = Direction::from_index(index / SIDE / SIDE / 4);
        let other = Direction::from_index(index / SIDE / SIDE);
        let ahead = columns * one.offset().0 + rows * one.offset().1;
        let behind = -columns * other.offset().0 - rows * other.offset().1;
        let apart = if one.is_across() { rows.abs() } else { columns.abs() };
        Some(match one as u8 ^ other as u8 {
            _ if columns.abs() > REACH || rows.abs() > REACH => return None,
            0 => Bend::Parallel { apart, ahead: ahead.abs() },
            2 => Bend::Opposite { apart, ahead },
            _ if ahead >= behind => Bend::Square(ahead, behind),
            _ => Bend::Square(behind, ahead),
        })
    }
}

/// How near a track is to being a line, in the direction in which it is nearer.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stretch {
    /// How many more columns or rows it must cross, up to [`Stretch::FAR`].
    pub missing: usize,
    /// How many of its ends head for the edges that they must reach.
    pub outward: usize,
}

impl Stretch {
    pub const FAR: usize = 7;

    pub const fn from_index(index: usize) -> Self {
        Self { missing: index / 3, outward: 2 - index % 3 }
    }
}

/// How many values [`stretch_index`] has.
pub const STRETCH_INDICES: usize = 3 * (Stretch::FAR + 1);

/// A number from which the stretch of a track follows. It is lower for a track that is nearer to a line.
#[inline(always)]
pub fn stretch_index(one: Tip, other: Tip, frame: Frame) -> u16 {
    let index = |distance: i16, length: i32, one_step: i16, other_step: i16| {
        let missing = (length.max(LINE_LENGTH) as i16 + 1 - distance.abs()).clamp(0, Stretch::FAR as i16);
        3 * missing + 2 - i16::from(one_step * distance < 0) - i16::from(other_step * distance > 0)
    };
    let towards = one.cell.to(other.cell);
    let across = index(towards.columns, frame.width, one.step.columns, other.step.columns);
    across.min(index(towards.rows, frame.height, one.step.rows, other.step.rows)) as u16
}
