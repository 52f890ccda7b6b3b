//! The tiles on the table and which of them touch.
//!
//! Tiles are numbered, White's from 0 and Black's from 10, and sets of them are bit masks. They lie on a 32×32
//! torus, on which 20 connected tiles never meet themselves, so a layout may drift for ever. The tile on a
//! spot is the intersection of its file's and its rank's sets.

use crate::rules::Side;
use crate::rules::grid::{Cell, HEX_DIRECTIONS, bits, flood, groups};

pub const TILES_EACH: usize = 10;
pub const TILES: usize = 2 * TILES_EACH;
const TORUS: usize = 32;

/// A set of tiles.
pub type Tiles = u32;

/// The numbers that one side's tiles may have.
#[inline(always)]
pub const fn numbers_of(side: Side) -> Tiles {
    ((1 << TILES_EACH) - 1) << (TILES_EACH * side.index())
}

#[inline(always)]
pub const fn owner(tile: usize) -> Side {
    if tile < TILES_EACH { Side::White } else { Side::Black }
}

/// A place on the torus. Both coordinates are below 32.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Spot {
    pub x: u8,
    pub y: u8,
}

impl Spot {
    #[inline(always)]
    pub fn offset(self, (files, ranks): (i32, i32)) -> Self {
        Self { x: self.x.wrapping_add(files as u8) % TORUS as u8, y: self.y.wrapping_add(ranks as u8) % TORUS as u8 }
    }

    #[inline(always)]
    pub fn step(self, direction: usize) -> Self {
        self.offset(HEX_DIRECTIONS[direction])
    }

    /// How far this lies to the right of and above `other`, round the torus.
    #[inline(always)]
    pub fn beyond(self, other: Self) -> (usize, usize) {
        (usize::from(self.x.wrapping_sub(other.x)) % TORUS, usize::from(self.y.wrapping_sub(other.y)) % TORUS)
    }
}

/// The direction from a spot to its neighbour.
#[inline(always)]
pub fn direction_between(from: Spot, to: Spot) -> usize {
    const BY_OFFSET: [u8; 16] = [4, 5, 0, 0, 3, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0];
    let (files, ranks) = to.beyond(from.offset((-1, -1)));
    BY_OFFSET[(files + 4 * ranks) % 16].into()
}

#[inline(always)]
pub const fn opposite(direction: usize) -> usize {
    if direction < 3 { direction + 3 } else { direction - 3 }
}

/// Turns a ring, which has a bit for each direction, by some sixths.
#[inline(always)]
pub const fn turned(ring: u8, sixths: u32) -> u8 {
    ((ring << sixths) | (ring >> (6 - sixths))) & 63
}

#[derive(Clone, Default)]
pub struct Layout {
    in_file: [Tiles; TORUS],
    in_rank: [Tiles; TORUS],
    spots: [Spot; TILES],
    touching: [Tiles; TILES],
    /// By side, then tile: the directions in which the tile touches one of that side's. Padded to whole words.
    rings: [[u8; 24]; 2],
    pub tiles: Tiles,
    /// The spot named `a1`.
    pub origin: Spot,
}

impl Layout {
    #[inline(always)]
    pub fn tiles_of(&self, side: Side) -> Tiles {
        self.tiles & numbers_of(side)
    }

    #[inline(always)]
    pub fn spot(&self, tile: usize) -> Spot {
        self.spots[tile]
    }

    #[inline(always)]
    pub fn touching(&self, tile: usize) -> Tiles {
        self.touching[tile]
    }

    #[inline(always)]
    pub fn ring_of(&self, tile: usize, side: Side) -> u8 {
        self.rings[side.index()][tile]
    }

    #[inline(always)]
    pub fn ring(&self, tile: usize) -> u8 {
        self.rings[0][tile] | self.rings[1][tile]
    }

    #[inline(always)]
    fn file(&self, x: u8) -> Tiles {
        self.in_file[usize::from(x) % TORUS]
    }

    #[inline(always)]
    fn rank(&self, y: u8) -> Tiles {
        self.in_rank[usize::from(y) % TORUS]
    }

    /// The tile on a spot, as a set of one or none.
    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Tiles {
        self.file(spot.x) & self.rank(spot.y)
    }

    /// The tiles on a spot and next to it.
    #[inline(always)]
    pub fn near(&self, Spot { x, y }: Spot) -> Tiles {
        let (file, rank) = (self.file(x), self.rank(y));
        ((file | self.file(x.wrapping_add(1))) & (rank | self.rank(y.wrapping_add(1))))
            | ((file | self.file(x.wrapping_sub(1))) & (rank | self.rank(y.wrapping_sub(1))))
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let (files, ranks) = spot.beyond(self.origin);
        Cell::new(files as i32 + 1, ranks as i32 + 1)
    }

    /// The spot of a cell, unless the cell is so far away that the torus would bring it back.
    pub fn spot_of(&self, cell: Cell) -> Option<Spot> {
        (cell.file.max(cell.rank) < TORUS as i32).then(|| self.origin.offset((cell.file - 1, cell.rank - 1)))
    }

    /// The members of `within` that are connected to `seeds`.
    #[inline(always)]
    pub fn clump(&self, seeds: Tiles, within: Tiles) -> Tiles {
        flood(seeds.into(), within.into(), |tile| self.touching[tile].into()) as Tiles
    }

    #[inline(always)]
    pub fn clumps(&self, tiles: Tiles) -> impl Iterator<Item = Tiles> {
        groups(tiles.into(), |tile| self.touching[tile].into()).map(|clump| clump as Tiles)
    }

    /// Whether the tiles enclose an empty cell. If they do not, tiles - contacts + triangles is 1 (Euler).
    #[inline(always)]
    pub fn has_hole(&self) -> bool {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let [white, black]: [[u64; 3]; 2] = bytemuck::cast(self.rings);
        let (mut contacts, mut triangles) = (0, 0);
        for word in 0..3 {
            let rings = white[word] | black[word];
            contacts += (rings & (0b111 * EACH_BYTE)).count_ones();
            triangles += (rings & (rings >> 1) & (0b11 * EACH_BYTE)).count_ones();
        }
        self.tiles.count_ones() + triangles != contacts + 1
    }

    /// Lays a side's next tile on an empty spot, and returns its number.
    #[inline(always)]
    pub fn add(&mut self, side: Side, spot: Spot) -> usize {
        let tile = (numbers_of(side) & !self.tiles).trailing_zeros() as usize;
        self.spots[tile] = spot;
        self.link(tile, self.near(spot));
        self.toggle(tile);
        self.tiles |= 1 << tile;
        tile
    }

    /// Shifts `tile` and what it carries, which touches the anchor through `tile` alone.
    /// Returns the moved tiles that now touch one of their own colour in the anchor.
    #[inline(always)]
    pub fn slide(&mut self, tile: usize, anchor: Tiles, direction: usize) -> Tiles {
        for other in bits(self.touching[tile] & anchor) {
            self.toggle_contact(tile, other);
        }
        let mut joined = 0;
        for moved in bits(self.tiles & !anchor) {
            self.toggle(moved);
            self.spots[moved] = self.spots[moved].step(direction);
            self.toggle(moved);
            let met = self.near(self.spots[moved]) & anchor;
            self.link(moved, met);
            joined |= Tiles::from(met & numbers_of(owner(moved)) != 0) << moved;
        }
        joined
    }

    /// Moves the origin after a move, which shifts each edge of the layout by at most one.
    #[inline(always)]
    pub fn follow_edges(&mut self) {
        let Spot { x, y } = self.origin;
        let shift = |margin: Tiles, edge: Tiles| if margin != 0 { -1 } else { i32::from(edge == 0) };
        self.origin =
            self.origin.offset((shift(self.file(x), self.file(x + 1)), shift(self.rank(y), self.rank(y + 1))));
    }

    #[inline(always)]
    fn toggle(&mut self, tile: usize) {
        let spot = self.spots[tile];
        self.in_file[usize::from(spot.x) % TORUS] ^= 1 << tile;
        self.in_rank[usize::from(spot.y) % TORUS] ^= 1 << tile;
    }

    #[inline(always)]
    fn link(&mut self, tile: usize, neighbours: Tiles) {
        for other in bits(neighbours) {
            self.toggle_contact(tile, other);
        }
    }

    #[inline(always)]
    fn toggle_contact(&mut self, tile: usize, other: usize) {
        let direction = direction_between(self.spots[tile], self.spots[other]);
        self.touching[tile] ^= 1 << other;
        self.touching[other] ^= 1 << tile;
        self.rings[owner(other).index()][tile] ^= 1 << direction;
        self.rings[owner(tile).index()][other] ^= 1 << opposite(direction);
    }
}
