//! The edges of every cell, and the forced plays that follow a tile.

use super::spot::{SPOTS, Spot};
use super::store::Store;
use super::tile::{Direction, Edges};
use smallvec::SmallVec;

/// The small grid wraps round after 32 cells each way. It must hold the layout and two cells on each side of it.
pub const SMALL_EXTENT: i32 = 28;

#[derive(Clone)]
pub struct Grid(Store<Edges, 1024>);

impl Grid {
    /// An empty grid for a layout of at most this many cells each way.
    pub fn new(extent: i32) -> Self {
        Self(Store::filled(if extent <= SMALL_EXTENT { 0 } else { SPOTS }))
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.0.len() < SPOTS
    }

    /// A large grid with the same edges on `spots`.
    #[cold]
    pub fn enlarged(&self, spots: impl Iterator<Item = Spot>) -> Self {
        let mut large = Self::new(SMALL_EXTENT + 1);
        spots.for_each(|spot| large.0[spot.number()] = self.at(spot));
        large
    }

    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Edges {
        self.0[spot.number() & (self.0.len() - 1)]
    }

    /// Lays one tile and nothing that it forces. Returns the edges that its cell had.
    pub fn put(&mut self, spot: Spot, tile: Edges) -> Edges {
        put(&mut self.0, spot, tile, |_| {})
    }

    /// Lays a tile that fits and all that it forces, and tells `laid` of each: its cell, the edges that the cell had,
    /// and the tile. The error is a cell that one colour enters on three sides, and leaves the grid spoilt.
    #[inline(always)]
    pub fn lay(
        &mut self,
        mut spot: Spot,
        mut tile: Edges,
        mut laid: impl FnMut(Spot, Edges, Edges),
    ) -> Result<(), Spot> {
        let cells = &mut *self.0;
        let mut forced = SmallVec::<[Spot; 16]>::new();
        loop {
            let before = put(
                cells,
                spot,
                tile,
                #[inline(always)]
                |neighbour| forced.push(neighbour),
            );
            laid(spot, before, tile);
            let Some(next) = forced.pop() else { return Ok(()) };
            spot = next;
            tile = cells[spot.number() & (cells.len() - 1)].forced();
            if tile == Edges::NONE {
                return Err(spot);
            }
        }
    }
}

#[inline(always)]
fn put(cells: &mut [Edges], spot: Spot, tile: Edges, mut on_forced: impl FnMut(Spot)) -> Edges {
    let mask = cells.len() - 1;
    let before = std::mem::replace(&mut cells[spot.number() & mask], tile);
    let mut forced = 0_u8;
    for direction in Direction::ALL {
        // A neighbouring tile has this edge already, so it needs no branch of its own.
        let cell = &mut cells[spot.step(direction).number() & mask];
        let was_paired = cell.is_paired();
        *cell = cell.beside(tile, direction);
        forced |= u8::from(cell.is_paired() & !was_paired) << direction as u8;
    }
    for direction in crate::grid::bits(forced) {
        on_forced(spot.step(Direction::from_index(direction)));
    }
    before
}
