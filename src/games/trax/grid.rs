//! The edges of every cell, and the forced plays that follow a tile.

use super::placement::Placement;
use super::spot::{End, Move, Spot};
use super::tile::Edges;
use crate::rules::Side;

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
    /// An end at each forced cell that is still empty. Each has two open ends, so half their number is room enough. The length
    /// is a power of two.
    pending: &'a mut [End],
    pending_count: usize,
}

impl<'a> Cascade<'a> {
    #[inline(always)]
    pub fn new(cells: &'a mut [Edges], pending: &'a mut [End]) -> Self {
        Self { cells, pending, pending_count: 0 }
    }

    /// Makes a move whose tile fits, and tells `laid` of each tile. An error leaves the grid spoilt.
    #[inline(always)]
    pub fn lay(mut self, mv: Move, mut laid: impl FnMut(Spot, &Placement)) -> Result<(), Overfilled> {
        let chosen = Placement::chosen(Grid(self.cells).at(mv.spot()), mv.shape_index());
        self.put(mv.spot(), chosen.tile, &chosen.made);
        laid(mv.spot(), chosen);
        while self.pending_count > 0 {
            self.pending_count -= 1;
            let spot = self.pending[self.pending_count & (self.pending.len() - 1)].spot();
            let edges = Grid(self.cells).at(spot);
            let forced = Placement::forced(edges);
            if forced.tile == Edges::NONE {
                return Err(Overfilled { spot, edges });
            }
            self.put(spot, forced.tile, &forced.made[..2]);
            laid(spot, forced);
        }
        Ok(())
    }

    /// Lays one tile, which makes these ends.
    #[inline(always)]
    pub fn put(&mut self, spot: Spot, tile: Edges, made: &[End]) {
        let mask = self.cells.len() - 1;
        self.cells[spot.number() & mask] = tile;
        for end in made {
            let end = end.moved_to(spot);
            let cell = &mut self.cells[end.spot().number() & mask];
            // No branch: an end that forces nothing is overwritten by the next.
            self.pending[self.pending_count & (self.pending.len() - 1)] = end;
            self.pending_count += usize::from(cell.is_forced_by(end.edge()));
            *cell = cell.with(end.edge());
        }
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
