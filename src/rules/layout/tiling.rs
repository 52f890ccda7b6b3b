//! The grids, their symmetries, and the ring of neighbours round a cell.

use super::Site;
use crate::rules::Side;
use crate::rules::grid::{HEX_DIRECTIONS, SQUARE_DIRECTIONS};
use std::sync::OnceLock;

/// A set of directions, with a bit for each of [`Tiling::STEPS`].
pub type Directions = u8;

pub trait Tiling: Copy + Send + Sync + 'static {
    const IS_HEX: bool;
    /// The directions in which two pieces count as joined.
    const LINKS: Directions;

    /// The steps to a cell's neighbours, anticlockwise from the right. A square has eight.
    const STEPS: &[Site] = if Self::IS_HEX { &steps(HEX_DIRECTIONS) } else { &steps(SQUARE_DIRECTIONS) };
    /// The directions in which cells share a side.
    const SIDES: Directions = if Self::IS_HEX { 0b11_1111 } else { 0b0101_0101 };
    const SYMMETRIES: usize = if Self::IS_HEX { 12 } else { 8 };
    /// How many values [`Tiling::ring_class`] has.
    const RING_CLASSES: usize = if Self::IS_HEX { 92 } else { 954 };

    /// A site's image under a turn or a reflection about (0, 0). Symmetry 0 changes nothing.
    fn image(site: Site, symmetry: usize) -> Site {
        let turns = Self::SYMMETRIES / 2;
        let mirrored = if symmetry < turns { site } else { Site::new(site.y, site.x) };
        let turn = |Site { x, y }| Site::new(if Self::IS_HEX { x.wrapping_sub(y) } else { y.wrapping_neg() }, x);
        (0..symmetry % turns).fold(mirrored, |site, _| turn(site))
    }

    /// The direction of a step to a neighbour.
    #[inline(always)]
    fn direction(step: Site) -> usize {
        let by_step = const {
            let (mut by_step, mut direction) = ([0; 16], 0);
            while direction < Self::STEPS.len() {
                by_step[(5 + Self::STEPS[direction].x + 4 * Self::STEPS[direction].y) as usize] = direction as u8;
                direction += 1;
            }
            u128::from_le_bytes(by_step)
        };
        by_step.to_le_bytes()[(5 + step.x + 4 * step.y) as usize % 16].into()
    }

    /// Some directions, each turned anticlockwise by so many neighbours.
    #[inline(always)]
    fn turned(directions: Directions, by: isize) -> Directions {
        let (count, wide) = (Self::STEPS.len(), usize::from(directions));
        let by = by.rem_euclid(count as isize) as usize;
        ((wide << by | wide >> (count - by)) % (1 << count)) as Directions
    }

    /// Where a piece with these neighbours can slide without losing touch: round the corner of exactly one of them
    /// or, among squares, along a wall of two.
    #[inline(always)]
    fn slides(filled: Directions) -> Directions {
        let beside = |by| Self::turned(filled, by);
        let round_corner = beside(1) ^ beside(-1);
        let along_wall = (beside(1) & beside(2)) | (beside(-1) & beside(-2));
        !filled & if Self::IS_HEX { round_corner } else { (round_corner & !Self::SIDES) | (along_wall & Self::SIDES) }
    }

    /// A number for two sets of neighbours, equal in all turns and reflections. A direction in both counts as in neither.
    #[inline(always)]
    fn ring_class(first: Directions, second: Directions) -> usize {
        static CLASSES: [OnceLock<Box<[u16]>>; 2] = [OnceLock::new(), OnceLock::new()];
        let classes = CLASSES[usize::from(Self::IS_HEX)].get_or_init(ring_classes::<Self>);
        classes[usize::from(first & !second) << Self::STEPS.len() | usize::from(second & !first)].into()
    }
}

/// Hexagons with a corner at the top. The neighbours are ±(1, 0), ±(0, 1) and ±(1, 1).
#[derive(Clone, Copy)]
pub struct Hexagons;

/// Squares, of which two are joined if they share a side.
#[derive(Clone, Copy)]
pub struct Squares;

/// Squares, of which two are joined if they share a side or a corner.
#[derive(Clone, Copy)]
pub struct SquaresWithCorners;

impl Tiling for Hexagons {
    const IS_HEX: bool = true;
    const LINKS: Directions = Self::SIDES;
}

impl Tiling for Squares {
    const IS_HEX: bool = false;
    const LINKS: Directions = Self::SIDES;
}

impl Tiling for SquaresWithCorners {
    const IS_HEX: bool = false;
    const LINKS: Directions = Directions::MAX;
}

const fn steps<const N: usize>(directions: [(i32, i32); N]) -> [Site; N] {
    let (mut steps, mut index) = ([Site::ZERO; N], 0);
    while index < N {
        steps[index] = Site::new(directions[index].0 as i8, directions[index].1 as i8);
        index += 1;
    }
    steps
}

/// Classes are numbered in the order of their first members. Stored networks rely on that.
#[cold]
fn ring_classes<T: Tiling>() -> Box<[u16]> {
    let count = T::STEPS.len();
    let image = |directions: usize, symmetry| {
        let members = (0..count).filter(|direction| directions >> direction & 1 != 0);
        members.map(|direction| 1 << T::direction(T::image(T::STEPS[direction], symmetry))).sum::<usize>()
    };
    let mut classes = vec![u16::MAX; 1 << (2 * count)];
    let mut found = 0;
    for index in 0..classes.len() {
        let (first, second) = (index >> count, index % (1 << count));
        if first & second == 0 && classes[index] == u16::MAX {
            for symmetry in 0..T::SYMMETRIES {
                classes[image(first, symmetry) << count | image(second, symmetry)] = found;
            }
            found += 1;
        }
    }
    assert_eq!(usize::from(found), T::RING_CLASSES);
    classes.into()
}

/// The neighbours of a cell, by owner. A piece that has none is in both sets.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Ring(pub(super) [Directions; 2]);

impl Ring {
    #[inline(always)]
    pub fn filled(self) -> Directions {
        self.0[0] | self.0[1]
    }

    #[inline(always)]
    pub fn of(self, side: Side) -> Directions {
        self.0[side.index()] & !self.0[(!side).index()]
    }

    #[inline(always)]
    pub fn neutral(self) -> Directions {
        self.0[0] & self.0[1]
    }

    /// The [`Tiling::ring_class`] of a side's neighbours and the other side's.
    #[inline(always)]
    pub fn class<T: Tiling>(self, side: Side) -> usize {
        T::ring_class(self.0[side.index()], self.0[(!side).index()])
    }
}
