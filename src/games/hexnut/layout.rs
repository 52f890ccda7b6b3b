//! The tiles on the table.

use crate::rules::Side;
use crate::rules::grid::Cell;
use crate::rules::layout::{self, Directions, Hexagons, Site, Tiling};

pub const TILES_EACH: usize = 10;
pub const TILES: usize = 2 * TILES_EACH;

pub type Layout = layout::Layout<Hexagons, u32, Side>;
pub type Tiles = layout::Pieces<u32>;

/// Cells are named from a margin of one round the layout.
pub fn cell_of(site: Site) -> Cell {
    Cell::new(i32::from(site.x) + 2, i32::from(site.y) + 2)
}

/// `None` for a cell that lies beyond every layout.
pub fn site_of(cell: Cell) -> Option<Site> {
    (cell.file.max(cell.rank) <= TILES as i32 + 3).then(|| Site::new(cell.file as i8 - 2, cell.rank as i8 - 2))
}

#[inline(always)]
pub fn step(site: Site, direction: u8) -> Site {
    site + Hexagons::STEPS[usize::from(direction)]
}

/// Whether a tile's neighbours lie in one unbroken run.
#[inline(always)]
pub fn is_one_run(ring: Directions) -> bool {
    (ring & !Hexagons::turned(ring, 1)).is_power_of_two()
}

impl Layout {
    /// The tiles next to a site.
    #[inline(always)]
    pub(super) fn near(&self, site: Site) -> Tiles {
        self.around(site, Hexagons::SIDES)
    }

    /// Whether the tiles enclose an empty cell. If they do not, tiles - contacts + triangles is 1 (Euler).
    #[inline(always)]
    pub(super) fn has_hole(&self) -> bool {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let rings: [Directions; TILES.next_multiple_of(8)] = std::array::from_fn(|tile| self.ring(tile).filled());
        let (mut contacts, mut triangles) = (0, 0);
        for rings in bytemuck::cast::<_, [u64; 3]>(rings) {
            contacts += (rings & (0b111 * EACH_BYTE)).count_ones();
            triangles += (rings & (rings >> 1) & (0b11 * EACH_BYTE)).count_ones();
        }
        self.pieces().size() as u32 + triangles != contacts + 1
    }
}
