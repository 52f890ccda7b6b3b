//! The tiles on the table, their neighbours, and the free cells beside them.
//!
//! Tiles never move. They are numbered in the order of their laying, and sets of them are bit masks.

use crate::game::Side;
use crate::grid::{Cell, SQUARE_DIRECTIONS, flood, groups};

pub const TILES: usize = 2 * super::MOST_TILES as usize;
/// The number of no tile. Its bit is in no set.
pub const NO_TILE: u8 = 63;
/// A straight row of 40 tiles has the most free cells, 82. Padded to whole vectors.
const FREE_CELLS: usize = 96;

/// A set of tiles.
pub type Tiles = u64;

/// A place on the table, `x + 256 * y`. Layouts begin far enough from (0, 0) never to reach it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Spot(pub u16);

impl Spot {
    pub const NONE: Spot = Spot(0);

    #[inline(always)]
    pub const fn offset(self, (files, ranks): (i32, i32)) -> Self {
        Self(self.0.wrapping_add((files + 256 * ranks) as u16))
    }

    #[inline(always)]
    pub fn step(self, direction: usize) -> Self {
        self.offset(SQUARE_DIRECTIONS[direction % 8])
    }

    #[inline(always)]
    pub fn x(self) -> usize {
        usize::from(self.0) % 256
    }

    #[inline(always)]
    pub fn y(self) -> usize {
        usize::from(self.0) / 256
    }
}

#[derive(Clone)]
pub struct Layout {
    spots: [u16; TILES.next_multiple_of(16)],
    next: [[u8; 8]; TILES],
    around: [Tiles; TILES],
    free: [u16; FREE_CELLS],
    free_count: u8,
    count: u8,
    by_side: [Tiles; 2],
    /// The spot named `a1`.
    pub origin: Spot,
}

/// Where `spot` stands in a list that holds it at most once. Written without an early exit, so that it vectorises.
#[inline(always)]
fn find<const N: usize>(spots: &[u16; N], spot: Spot) -> Option<usize> {
    let mut place = 0u16;
    for (index, &candidate) in spots.iter().enumerate() {
        place |= if candidate == spot.0 { index as u16 + 1 } else { 0 };
    }
    usize::from(place).checked_sub(1)
}

impl Layout {
    /// No tiles, and `b2` free.
    pub fn empty() -> Self {
        let origin = Spot::NONE.offset((64, 64));
        let mut free = [0; FREE_CELLS];
        free[0] = origin.offset((1, 1)).0;
        Self {
            spots: [0; _],
            next: [[NO_TILE; 8]; TILES],
            around: [0; TILES],
            free,
            free_count: 1,
            count: 0,
            by_side: [0; 2],
            origin,
        }
    }

    /// Makes another cell than `b2` the first of an empty layout whose names are already settled.
    pub fn begin_at(&mut self, spot: Spot) {
        self.free[0] = spot.0;
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The number of files that hold a tile.
    #[inline(always)]
    pub fn width(&self) -> usize {
        let rightmost = self.spots.iter().fold(0, |most, &spot| most.max(spot % 256));
        usize::from(rightmost).saturating_sub(self.origin.x())
    }

    #[inline(always)]
    pub fn tiles_of(&self, side: Side) -> Tiles {
        self.by_side[side.index()]
    }

    #[inline(always)]
    pub fn owner(&self, tile: usize) -> Side {
        if self.by_side[0] >> tile & 1 != 0 { Side::White } else { Side::Black }
    }

    #[inline(always)]
    pub fn spot(&self, tile: usize) -> Spot {
        Spot(self.spots[tile])
    }

    /// A tile's spot, and none for a number that no tile has yet.
    #[inline(always)]
    pub fn spot_or_none(&self, tile: u8) -> Spot {
        Spot(self.spots[usize::from(tile).min(TILES)])
    }

    /// The neighbouring tile in a direction, or [`NO_TILE`].
    #[inline(always)]
    pub fn next(&self, tile: usize, direction: usize) -> usize {
        self.next[tile][direction % 8].into()
    }

    /// The tiles on the eight cells round a tile.
    #[inline(always)]
    pub fn around(&self, tile: usize) -> Tiles {
        self.around[tile]
    }

    /// The direction from a tile to its neighbour.
    #[inline(always)]
    pub fn direction(&self, from: usize, to: usize) -> usize {
        const BY_OFFSET: [u8; 16] = [5, 6, 7, 0, 4, 0, 0, 0, 3, 2, 1, 0, 0, 0, 0, 0];
        let offset = Spot(self.spots[to].wrapping_sub(self.spots[from])).offset((1, 1));
        BY_OFFSET[(offset.x() + 4 * offset.y()) % 16].into()
    }

    #[inline(always)]
    pub fn tile_at(&self, spot: Spot) -> Option<usize> {
        find(&self.spots, spot)
    }

    /// The cells on which a tile may be laid.
    #[inline(always)]
    pub fn free_spots(&self) -> impl ExactSizeIterator<Item = Spot> {
        self.free[..self.free_count.into()].iter().map(|&spot| Spot(spot))
    }

    #[inline(always)]
    pub fn free_spot(&self, index: usize) -> Spot {
        Spot(self.free[index])
    }

    /// A spot's place among the free ones.
    #[inline(always)]
    pub fn free_index(&self, spot: Spot) -> Option<usize> {
        find(&self.free, spot)
    }

    #[inline(always)]
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(spot.x() as i32 - self.origin.x() as i32 + 1, spot.y() as i32 - self.origin.y() as i32 + 1)
    }

    /// The spot of a cell, unless the cell lies beyond every layout.
    pub fn spot_of(&self, cell: Cell) -> Option<Spot> {
        (cell.file.max(cell.rank) <= TILES as i32 + 2).then(|| self.origin.offset((cell.file - 1, cell.rank - 1)))
    }

    /// The members of `within` that are connected to `seeds` through the eight neighbours.
    #[inline(always)]
    pub fn reach(&self, seeds: Tiles, within: Tiles) -> Tiles {
        flood(seeds, within, |tile| self.around[tile])
    }

    pub fn regions(&self, side: Side) -> impl Iterator<Item = Tiles> {
        groups(self.tiles_of(side), |tile| self.around[tile])
    }

    /// Lays a tile on a free spot, and returns its number.
    #[inline(always)]
    pub fn add(&mut self, side: Side, spot: Spot) -> usize {
        let tile = self.count();
        if let Some(index) = self.free_index(spot) {
            self.free_count -= 1;
            self.free[index] = self.free[usize::from(self.free_count)];
            self.free[usize::from(self.free_count)] = 0;
        }
        // All look-ups come before the first write to their lists, which would stall the vector loads.
        let mut fresh = [Spot::NONE; 4];
        for direction in 0..8 {
            let beside = spot.step(direction);
            match self.tile_at(beside) {
                Some(other) => {
                    self.next[tile][direction] = other as u8;
                    self.next[other][direction ^ 4] = tile as u8;
                    self.around[tile] |= 1 << other;
                    self.around[other] |= 1 << tile;
                }
                None if direction % 2 == 0 && self.free_index(beside).is_none() => fresh[direction / 2] = beside,
                None => {}
            }
        }
        for beside in fresh {
            self.free[usize::from(self.free_count)] = beside.0;
            self.free_count += u8::from(beside != Spot::NONE);
        }
        self.spots[tile] = spot.0;
        self.count += 1;
        self.by_side[side.index()] |= 1 << tile;
        self.origin = Spot((self.origin.x().min(spot.x() - 1) + 256 * self.origin.y().min(spot.y() - 1)) as u16);
        tile
    }
}
