//! The bounding box of the tiles, from which cells have their names and lines their length.

use super::spot::{End, Sieve, Spot};
use super::tile::Direction;
use crate::rules::grid::Cell;

/// How many columns or rows a line must span.
pub const LINE_LENGTH: i32 = 8;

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
        first.heading() == second.heading().opposite()
            && self.length(first.heading()) >= LINE_LENGTH
            && self.is_outside(first.spot())
            && self.is_outside(second.spot())
    }

    #[inline(always)]
    pub fn line_sieve(self) -> Sieve {
        Sieve::new(self.width.max(LINE_LENGTH) + 1, self.height.max(LINE_LENGTH) + 1)
    }

    /// Whether an open cell is in the margin.
    #[inline(always)]
    pub fn is_outside(self, spot: Spot) -> bool {
        let (column, row) = spot.beyond(self.origin);
        ((column - 1) as u32 >= self.width as u32) | ((row - 1) as u32 >= self.height as u32)
    }

    /// How many cells the box has in one direction.
    #[inline(always)]
    pub fn length(self, direction: Direction) -> i32 {
        if direction.is_across() { self.width } else { self.height }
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
