//! The tiles on the table, their neighbours, and the free cells beside them.
//!
//! Tiles never move. They are numbered in the order of their laying, and sets of them are bit masks.
//! The tile on a spot is the intersection of its file's and its rank's sets.

use crate::rules::Side;
use crate::rules::grid::{Cell, SQUARE_DIRECTIONS, bits};
use crate::rules::layout::Pieces;

pub const TILES: usize = 2 * super::MOST_TILES as usize;
/// The number of no tile. Its bit is in no set.
pub const NO_TILE: u8 = 63;
/// On an empty table, a tile of this number is imagined on `a2`, so that `b2` is free.
const PHANTOM: usize = TILES + 1;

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

    /// The spot that lies as far beyond `self` as `self` lies beyond `from`.
    #[inline(always)]
    pub fn onward_from(self, from: Self) -> Self {
        Self(self.0.wrapping_mul(2).wrapping_sub(from.0))
    }

    /// The direction to a neighbouring spot.
    #[inline(always)]
    pub fn direction_to(self, neighbour: Self) -> usize {
        const BY_OFFSET: [u8; 16] = [5, 6, 7, 0, 4, 0, 0, 0, 3, 2, 1, 0, 0, 0, 0, 0];
        let offset = Spot(neighbour.0.wrapping_sub(self.0)).offset((1, 1));
        BY_OFFSET[(offset.x() + 4 * offset.y()) % 16].into()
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

/// The tiles by one coordinate modulo 64, kept as a set for each value of its two octal digits, to be small to copy.
#[derive(Clone, Copy, Default)]
struct Coordinate([[Tiles; 8]; 2]);

impl Coordinate {
    #[inline(always)]
    fn at(&self, value: usize) -> Tiles {
        self.0[0][value % 8] & self.0[1][value / 8 % 8]
    }

    /// The sets from `N / 2` below the value to as far above.
    #[inline(always)]
    fn about<const N: usize>(&self, value: usize) -> [Tiles; N] {
        let mut sets = [0; N];
        for (index, set) in sets.iter_mut().enumerate() {
            *set = self.at(value + 64 + index - N / 2);
        }
        sets
    }

    #[inline(always)]
    fn insert(&mut self, value: usize, tile: usize) {
        self.0[0][value % 8] |= 1 << tile;
        self.0[1][value / 8 % 8] |= 1 << tile;
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    spots: [u16; PHANTOM + 1],
    around: [Tiles; TILES],
    files: Coordinate,
    ranks: Coordinate,
    /// By side of a tile: the tiles that answer for a free cell there. Each free cell has exactly one.
    free: [Tiles; 4],
    by_side: [Tiles; 2],
    count: u8,
    rightmost: u8,
    /// The spot named `a1`.
    pub origin: Spot,
}

impl Layout {
    pub fn empty() -> Self {
        let origin = Spot::NONE.offset((64, 64));
        let mut spots = [0; PHANTOM + 1];
        spots[PHANTOM] = origin.offset((0, 1)).0;
        let (files, ranks) = Default::default();
        Self {
            spots,
            around: [0; TILES],
            files,
            ranks,
            free: [1 << PHANTOM, 0, 0, 0],
            by_side: [0; 2],
            count: 0,
            rightmost: 64,
            origin,
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The number of files that hold a tile.
    #[inline(always)]
    pub fn width(&self) -> usize {
        usize::from(self.rightmost) - self.origin.x()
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

    /// The tiles on the eight cells round a tile.
    #[inline(always)]
    pub fn around(&self, tile: usize) -> Tiles {
        self.around[tile]
    }

    /// The tile on a spot, as a set of one or none.
    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Tiles {
        self.files.at(spot.x()) & self.ranks.at(spot.y())
    }

    /// The tiles on a spot and round it.
    #[inline(always)]
    pub fn near(&self, spot: Spot) -> Tiles {
        let ([left, file, right], [below, rank, above]) = (self.files.about(spot.x()), self.ranks.about(spot.y()));
        (left | file | right) & (below | rank | above)
    }

    /// The tiles that share a side with a spot.
    #[inline(always)]
    pub fn beside(&self, spot: Spot) -> Tiles {
        let ([left, file, right], [below, rank, above]) = (self.files.about(spot.x()), self.ranks.about(spot.y()));
        ((left | right) & rank) | (file & (below | above))
    }

    /// Calls `visit` with each cell on which a tile may be laid.
    #[inline(always)]
    pub fn for_free_spots(&self, mut visit: impl FnMut(Spot)) {
        for (side, &tiles) in self.free.iter().enumerate() {
            for tile in bits(tiles) {
                visit(self.spot(tile).step(2 * side));
            }
        }
    }

    #[inline(always)]
    pub fn free_count(&self) -> u32 {
        self.free.iter().map(|tiles| tiles.count_ones()).sum()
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
        Pieces(within).reached_from(Pieces(seeds), |tile| Pieces(self.around[tile])).0
    }

    pub fn regions(&self, side: Side) -> impl Iterator<Item = Tiles> {
        Pieces(self.tiles_of(side)).groups_by(|tile| Pieces(self.around[tile])).map(|region| region.0)
    }

    pub fn is_connected(&self) -> bool {
        Pieces(self.by_side[0] | self.by_side[1]).groups_by(|tile| Pieces(self.beside(self.spot(tile)))).count() <= 1
    }

    /// Lays a tile on an empty spot, and returns its number.
    #[inline(always)]
    pub fn add(&mut self, side: Side, spot: Spot) -> usize {
        let tile = self.count();
        let (files, ranks): ([Tiles; 5], [Tiles; 5]) = (self.files.about(spot.x()), self.ranks.about(spot.y()));
        for (side, free) in self.free.iter_mut().enumerate() {
            let (x, y) = SQUARE_DIRECTIONS[2 * side];
            let at = |forward: i32, across: i32| {
                files[(2 + forward * x + across * y) as usize] & ranks[(2 + forward * y + across * x) as usize]
            };
            let is_new = at(1, 0) | at(2, 0) | at(1, 1) | at(1, -1) == 0;
            *free = (*free & !at(-1, 0) & !(1 << PHANTOM)) | Tiles::from(is_new) << tile;
        }
        let around = (files[1] | files[2] | files[3]) & (ranks[1] | ranks[2] | ranks[3]);
        self.around[tile] = around;
        for other in bits(around) {
            self.around[other] |= 1 << tile;
        }
        self.files.insert(spot.x(), tile);
        self.ranks.insert(spot.y(), tile);
        self.spots[tile] = spot.0;
        self.count += 1;
        self.by_side[side.index()] |= 1 << tile;
        self.rightmost = self.rightmost.max(spot.x() as u8);
        self.origin = Spot((self.origin.x().min(spot.x() - 1) + 256 * self.origin.y().min(spot.y() - 1)) as u16);
        tile
    }
}
