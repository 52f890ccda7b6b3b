//! The tiles on the table: their grid, their tracks, their bounding box and their hash, kept in step.

use super::grid::{Grid, SMALL_EXTENT};
use super::spot::{End, Spot};
use super::tile::{Edges, Tile};
use super::tracks::Tracks;
use crate::game::Side;
use crate::grid::Cell;
use crate::rng::mix;

/// How many columns or rows a line must span.
pub const LINE_LENGTH: i32 = 8;

/// The hash is a polynomial in two numbers, one for columns and one for rows, so that renaming the cells is one
/// multiplication. These are the powers of the two.
static POWERS: [[u64; 128]; 2] = [powers(0x9e37_79b9_7f4a_7c15), powers(0xd134_2543_de82_ef9b)];

const fn powers(base: u64) -> [u64; 128] {
    let mut powers = [1_u64; 128];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1].wrapping_mul(base);
        exponent += 1;
    }
    powers
}

/// By a tile's white sides.
static TILE_KEYS: [u64; 16] = {
    let mut keys = [0; 16];
    let mut sides = 0;
    while sides < keys.len() {
        keys[sides] = mix(sides as u64 + 1);
        sides += 1;
    }
    keys
};

/// The bounding box of the tiles.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The cell `@0`, which is above and to the left of the box.
    pub origin: Spot,
    pub width: i32,
    pub height: i32,
}

impl Frame {
    #[inline(always)]
    pub fn extent(self) -> i32 {
        self.width.max(self.height)
    }

    /// The box once it also holds the cell with this column and row.
    #[inline(always)]
    pub fn holding(self, (column, row): (i32, i32)) -> Self {
        Self {
            origin: self.origin.offset((-i32::from(column == 0), -i32::from(row == 0))),
            width: self.width + i32::from((column == 0) | (column > self.width)),
            height: self.height + i32::from((row == 0) | (row > self.height)),
        }
    }

    /// Whether a track with these ends is a line.
    #[inline(always)]
    pub fn is_spanned_by(self, [first, second]: [End; 2]) -> bool {
        let (first_column, first_row) = first.spot().beyond(self.origin);
        let (second_column, second_row) = second.spot().beyond(self.origin);
        let spans = |distance: i32, length: i32| (distance.abs() > length) & (length >= LINE_LENGTH);
        spans(first_column - second_column, self.width) | spans(first_row - second_row, self.height)
    }

    /// The cells of the box and of its margin, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height + 2).flat_map(move |row| (0..self.width + 2).map(move |column| Cell::new(column, row)))
    }

    pub fn spot(self, cell: Cell) -> Spot {
        self.origin.offset((cell.file, cell.rank))
    }

    pub fn cell(self, spot: Spot) -> Cell {
        let (column, row) = spot.beyond(self.origin);
        Cell::new(column, row)
    }
}

/// The loops and lines that were made: a bit for each colour.
#[derive(Clone, Copy, Default)]
pub struct Completed {
    pub loops: u8,
    pub lines: u8,
}

#[derive(Clone)]
pub struct Layout {
    pub grid: Grid,
    pub tracks: Tracks,
    pub frame: Frame,
    /// Depends on the names of the tiles' cells, not on their spots.
    pub hash: u64,
}

impl Layout {
    /// Tiles that match each other, named as in a position: from column 1 and row 1.
    pub fn from_tiles(tiles: &[(Cell, Tile)]) -> (Self, Completed) {
        let width = tiles.iter().map(|(cell, _)| cell.file).max().unwrap_or(0);
        let height = tiles.iter().map(|(cell, _)| cell.rank).max().unwrap_or(0);
        let frame = Frame { origin: Spot::default(), width, height };
        let mut layout = Self { grid: Grid::new(frame.extent()), tracks: Tracks::new(), frame, hash: 0 };
        let mut completed = Completed::default();
        for &(cell, tile) in tiles {
            let spot = frame.spot(cell);
            let before = layout.grid.put(spot, tile.edges());
            layout.tracks.reserve();
            connect(&mut layout.tracks, frame, &mut completed, spot, before, tile.edges());
            layout.hash = layout.hash.wrapping_add(tile_hash(spot.beyond(frame.origin), tile.edges()));
        }
        (layout, completed)
    }

    /// Lays a tile that fits and all that it forces. The error is as for [`Grid::lay`].
    #[inline(always)]
    pub fn lay(&mut self, spot: Spot, tile: Edges) -> Result<Completed, Spot> {
        if self.frame.extent() >= SMALL_EXTENT && self.grid.is_small() {
            let frame = self.frame;
            self.grid = self.grid.enlarged(frame.cells().map(|cell| frame.spot(cell)));
        }
        self.tracks.reserve();
        let (column, row) = spot.beyond(self.frame.origin);
        let renaming = POWERS[0][usize::from(column == 0)].wrapping_mul(POWERS[1][usize::from(row == 0)]);
        let mut hash = self.hash.wrapping_mul(renaming);
        // Forced tiles never enlarge the box.
        let frame = self.frame.holding((column, row));
        let mut completed = Completed::default();
        self.grid.lay(
            spot,
            tile,
            #[inline(always)]
            |spot, before, tile| {
                connect(&mut self.tracks, frame, &mut completed, spot, before, tile);
                hash = hash.wrapping_add(tile_hash(spot.beyond(frame.origin), tile));
            },
        )?;
        self.frame = frame;
        self.hash = hash;
        Ok(completed)
    }

    /// Whether some row or column has an empty cell between two tiles. Without one, the outline of the layout is as
    /// long as that of its box.
    #[inline(always)]
    pub fn has_cave(&self) -> bool {
        self.tracks.ends().len() as i32 != 2 * (self.frame.width + self.frame.height)
    }
}

#[inline(always)]
fn connect(tracks: &mut Tracks, frame: Frame, completed: &mut Completed, spot: Spot, before: Edges, tile: Edges) {
    for colour in Side::BOTH {
        match tracks.add(spot, before, tile, colour) {
            None => completed.loops |= 1 << colour.index(),
            Some(ends) if frame.extent() >= LINE_LENGTH => {
                completed.lines |= u8::from(frame.is_spanned_by(ends)) << colour.index();
            }
            Some(_) => {}
        }
    }
}

#[inline(always)]
fn tile_hash((column, row): (i32, i32), tile: Edges) -> u64 {
    let place = POWERS[0][column as usize % 128].wrapping_mul(POWERS[1][row as usize % 128]);
    TILE_KEYS[usize::from(tile.sides(Side::White))].wrapping_mul(place)
}
