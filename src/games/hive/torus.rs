//! The cells of the table, and what can be read from the ring of six round one.
//!
//! The table wraps round after 32 cells, so that a hive can drift for ever. It is at most 28 cells long, and so
//! never meets itself. A *ring* has a bit for each of the directions of [`HEX_DIRECTIONS`].

use crate::rules::grid::HEX_DIRECTIONS;

pub const CELLS: usize = 1024;
const ROW: i32 = 32;
pub const FULL_RING: u8 = 63;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Hex(pub u16);

impl Hex {
    pub const ORIGIN: Hex = Hex(16 * ROW as u16 + 16);

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    #[inline(always)]
    pub const fn offset(self, (files, ranks): (i32, i32)) -> Self {
        Self((self.0 as i32 + files + ROW * ranks) as u16 % CELLS as u16)
    }

    #[inline(always)]
    pub const fn step(self, direction: usize) -> Self {
        const STEPS: [u16; 8] = [1, 33, 32, 1023, 991, 992, 0, 0];
        Self((self.0 + STEPS[direction % 8]) % CELLS as u16)
    }

    /// The files and ranks from `corner` to this cell, which must lie above it and to its right.
    pub const fn beyond(self, corner: Hex) -> (i32, i32) {
        let difference = self.minus(corner) as i32;
        (difference % ROW, difference / ROW)
    }

    #[inline(always)]
    pub const fn minus(self, other: Hex) -> usize {
        self.0.wrapping_sub(other.0) as usize % CELLS
    }

    /// The bit of this cell's ring that stands for `other`, or 0 if they are not neighbours.
    #[inline(always)]
    pub fn bit_towards(self, other: Hex) -> u8 {
        static BITS: [u8; CELLS] = {
            let mut bits = [0; CELLS];
            let mut direction = 0;
            while direction < 6 {
                bits[Hex(0).offset(HEX_DIRECTIONS[direction]).index()] = 1 << direction;
                direction += 1;
            }
            bits
        };
        BITS[other.minus(self)]
    }

    /// The cells of this cell's ring that are neighbours of `other`.
    #[inline(always)]
    pub fn ring_beside(self, other: Hex) -> u8 {
        static RINGS: [u8; CELLS] = {
            let mut rings = [0; CELLS];
            let mut steps = 0;
            while steps < 6 * 6 {
                rings[Hex(0).step(steps / 6).step(steps % 6).index()] |= 1 << (steps / 6);
                steps += 1;
            }
            rings
        };
        RINGS[other.minus(self)]
    }

    /// The number of steps between two cells. It is too low for those more than 16 apart.
    #[inline(always)]
    pub fn distance(self, other: Hex) -> u8 {
        static DISTANCES: [u8; CELLS] = distance_table(u8::MAX, 1);
        DISTANCES[self.minus(other)]
    }

    /// The same with no table, for loops that are to use vector instructions.
    #[inline(always)]
    pub const fn computed_distance(self, other: Hex) -> u16 {
        let centred = self.0.wrapping_sub(other.0).wrapping_add(Self::ORIGIN.0) % CELLS as u16;
        let files = (centred % ROW as u16) as i16 - 16;
        let ranks = (centred / ROW as u16) as i16 - 16;
        (files.abs() + ranks.abs() + (files - ranks).abs()) as u16 / 2
    }
}

/// By the offset between two cells: `unit` times their distance, which counts up to `most`.
pub const fn distance_table(most: u8, unit: u8) -> [u8; CELLS] {
    let mut table = [0; CELLS];
    let mut index = 0;
    while index < CELLS {
        let distance = Hex(index as u16).computed_distance(Hex(0)) as u8;
        table[index] = unit * if distance < most { distance } else { most };
        index += 1;
    }
    table
}

#[inline(always)]
pub const fn opposite(direction: usize) -> usize {
    (direction + 3) % 6
}

/// The directions whose right flank is in the ring.
#[inline(always)]
const fn right_flanked(ring: u8) -> u8 {
    (ring << 1 | ring >> 5) & FULL_RING
}

#[inline(always)]
const fn left_flanked(ring: u8) -> u8 {
    (ring >> 1 | ring << 5) & FULL_RING
}

/// The directions in which a piece can slide: to an empty cell, with exactly one of the two flanks occupied.
#[inline(always)]
pub const fn slides(ring: u8) -> u8 {
    !ring & (right_flanked(ring) ^ left_flanked(ring))
}

/// The slides that keep the hive on the right.
#[inline(always)]
pub const fn slides_along_wall(ring: u8) -> u8 {
    !ring & right_flanked(ring) & !left_flanked(ring)
}

/// How many separate runs of empty cells a ring has between its occupied ones.
#[inline(always)]
pub const fn gaps(ring: u8) -> u8 {
    (!ring & right_flanked(ring)).count_ones() as u8
}

/// Whether a piece's neighbours fall into groups that do not touch each other. Only such a piece can be pinned.
#[inline(always)]
pub const fn is_split(ring: u8) -> bool {
    const SPLIT: u64 = {
        let mut rings = 0;
        let mut ring = 0;
        while ring <= FULL_RING {
            rings |= ((gaps(ring) > 1) as u64) << ring;
            ring += 1;
        }
        rings
    };
    SPLIT >> (ring & FULL_RING) & 1 != 0
}

/// How many rings differ by more than a turn or a reflection.
pub const RING_SHAPES: usize = 13;

#[inline(always)]
pub const fn ring_shape(ring: u8) -> usize {
    static SHAPES: [u8; 64] = {
        let mut shapes = [u8::MAX; 64];
        let mut found = 0;
        let mut ring = 0;
        while ring <= FULL_RING {
            if shapes[ring as usize] == u8::MAX {
                let mut image = ring;
                let mut turns = 0;
                while turns < 6 {
                    shapes[image as usize] = found;
                    shapes[image.reverse_bits() as usize >> 2] = found;
                    image = right_flanked(image);
                    turns += 1;
                }
                found += 1;
            }
            ring += 1;
        }
        assert!(found as usize == RING_SHAPES);
        shapes
    };
    SHAPES[(ring & FULL_RING) as usize] as usize
}

/// One step of a walk along the hive. It holds its own offset, so that each step waits for one table and not two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slide {
    offset: u16,
    direction: u16,
}

impl Slide {
    #[inline(always)]
    pub const fn new(direction: usize) -> Self {
        Self { offset: Hex(0).step(direction).0, direction: direction as u16 }
    }

    #[inline(always)]
    pub const fn end_from(self, cell: Hex) -> Hex {
        Hex((cell.0 + self.offset) % CELLS as u16)
    }

    /// The next slide of a piece that keeps the hive on its right, after this one into a cell with this ring.
    #[inline(always)]
    pub fn next_along_wall(self, ring: u8) -> Self {
        static NEXT: [[Slide; 64]; 8] = {
            let mut next = [[Slide::new(0); 64]; 8];
            let mut index = 0;
            while index < 6 * 64 {
                let onward = slides_along_wall(index as u8 % 64) as u32;
                let sharpest_right = (index / 64 + 5) % 6;
                let turn = ((onward | onward << 6) >> sharpest_right).trailing_zeros() as usize;
                next[index / 64][index % 64] = Slide::new((sharpest_right + turn) % 6);
                index += 1;
            }
            next
        };
        NEXT[usize::from(self.direction % 8)][usize::from(ring & FULL_RING)]
    }
}
