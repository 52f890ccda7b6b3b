//! What laying a tile does, worked out once for every tile and every way in which it can meet its neighbours.

use super::spot::{End, Spot};
use super::tile::{Direction, Edges, Shape};
use crate::base::rng::mix;
use crate::rules::Side;

/// One of a tile's two tracks.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The ends that it takes up, and then those that it makes.
    pub ends: [End; 2],
    /// How many it takes up.
    pub taken: u8,
}

/// A tile on a cell, with that cell at spot 0.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Placement {
    /// [`Edges::NONE`] if no such tile fits.
    pub tile: Edges,
    /// The one that takes up more ends comes first.
    pub pieces: [Piece; 2],
    /// The ends that it makes, filled up with an edge of the tile itself, which changes nothing.
    pub made: [End; 4],
    /// The tile's part in the hash.
    pub key: u64,
}

/// By the edges of a cell, and then by shape. The fourth is the forced tile.
static PLACEMENTS: [[Placement; 4]; 256] = {
    let mut placements = [[Placement::new(Edges::NONE, Edges::NONE); 4]; 256];
    let mut index = 0;
    while index < 256 * 4 {
        let before = Edges::from_index(index / 4);
        let tile = if index % 4 == 3 { before.forced() } else { before.fitting(Shape::ALL[index % 4]) };
        placements[index / 4][index % 4] = Placement::new(before, tile);
        index += 1;
    }
    placements
};

impl Placement {
    #[inline(always)]
    pub fn chosen(before: Edges, shape_index: usize) -> &'static Self {
        &PLACEMENTS[before.index()][shape_index]
    }

    #[inline(always)]
    pub fn forced(before: Edges) -> &'static Self {
        &PLACEMENTS[before.index()][3]
    }

    pub const fn new(before: Edges, tile: Edges) -> Self {
        let top = if tile.sides(Side::White) & 1 == 1 { Side::White } else { Side::Black };
        let own_edge = End::new(Spot::ZERO, Direction::Up, top);
        let mut pieces = [Piece { ends: [own_edge; 2], taken: 0 }; 2];
        let mut made = [own_edge; 4];
        let mut made_of_colour = [0; 2];
        let mut edge = 0;
        while edge < 8 {
            let side = Direction::from_index(edge);
            let colour = Side::BOTH[edge / 4];
            let piece = &mut pieces[colour.index()];
            if (tile.index() & before.index()) >> edge & 1 == 1 {
                piece.ends[piece.taken as usize] = End::new(Spot::ZERO, side, colour);
                piece.taken += 1;
            } else if tile.index() >> edge & 1 == 1 {
                let end = End::new(Spot::ZERO.step(side), side.opposite(), colour);
                piece.ends[1 - made_of_colour[colour.index()]] = end;
                made[made_of_colour[0] + made_of_colour[1]] = end;
                made_of_colour[colour.index()] += 1;
            }
            edge += 1;
        }
        if pieces[0].taken < pieces[1].taken {
            pieces = [pieces[1], pieces[0]];
        }
        Self { tile, pieces, made, key: mix(tile.index() as u64) }
    }
}
