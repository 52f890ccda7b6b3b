//! The edges of every cell, and the forced plays that follow a tile.

use super::spot::Spot;
use super::tile::{Direction, Edges};
use crate::game::Side;
use crate::grid::bits;

/// The edges of all cells. Their number is a power of two, and spots wrap round at it.
#[derive(Clone, Copy)]
pub struct Grid<'a>(pub &'a [Edges]);

impl Grid<'_> {
    #[inline(always)]
    pub fn at(self, spot: Spot) -> Edges {
        self.0[spot.number() & (self.0.len() - 1)]
    }
}

/// A grid on which tiles are being laid.
pub struct Cascade<'a> {
    cells: &'a mut [Edges],
    /// The forced cells that are still empty. Each has two open ends, so half their number is room enough. The length
    /// is a power of two.
    pending: &'a mut [Spot],
    pending_count: usize,
}

impl<'a> Cascade<'a> {
    #[inline(always)]
    pub fn new(cells: &'a mut [Edges], pending: &'a mut [Spot]) -> Self {
        Self { cells, pending, pending_count: 0 }
    }

    /// Lays a tile that fits and all that it forces, and tells `laid` of each: its cell, the edges that the cell had,
    /// and the tile. The error is a cell that one colour enters on three sides, and leaves the grid spoilt.
    #[inline(always)]
    pub fn lay(mut self, mut spot: Spot, mut tile: Edges, mut laid: impl FnMut(Spot, Edges, Edges)) -> Result<(), Overfilled> {
        loop {
            laid(spot, self.put(spot, tile), tile);
            if self.pending_count == 0 {
                return Ok(());
            }
            self.pending_count -= 1;
            spot = self.pending[self.pending_count & (self.pending.len() - 1)];
            let edges = Grid(self.cells).at(spot);
            tile = edges.forced();
            if tile == Edges::NONE {
                return Err(Overfilled { spot, edges });
            }
        }
    }

    /// Lays one tile. Returns the edges that its cell had.
    #[inline(always)]
    pub fn put(&mut self, spot: Spot, tile: Edges) -> Edges {
        let mask = self.cells.len() - 1;
        let before = std::mem::replace(&mut self.cells[spot.number() & mask], tile);
        let mut forced = 0_u8;
        // A neighbouring tile has its edge already, so it needs no branch.
        for direction in Direction::ALL {
            let cell = &mut self.cells[spot.step(direction).number() & mask];
            let was_paired = cell.is_paired();
            *cell = cell.beside(tile, direction);
            forced |= u8::from(cell.is_paired() != was_paired) << direction as u8;
        }
        for direction in bits(forced) {
            self.pending[self.pending_count & (self.pending.len() - 1)] = spot.step(Direction::from_index(direction));
            self.pending_count += 1;
        }
        before
    }
}

/// A cell that one colour enters on three sides.
#[derive(Clone, Copy, Debug)]
pub struct Overfilled {
    pub spot: Spot,
    edges: Edges,
}

impl Overfilled {
    pub fn colour(self) -> Side {
        if self.edges.sides(Side::White).count_ones() > 2 { Side::White } else { Side::Black }
    }
}
