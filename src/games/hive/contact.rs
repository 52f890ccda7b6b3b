//! What a piece holds or touches on a cell, as a number for the move ordering.

use super::Position;
use super::layout::Site;
use super::piece::Piece;
use super::torus::Hex;
use crate::rules::Side;

pub const CONTACTS: usize = 96;

/// What a cell's ring tells of its contact.
#[derive(Clone, Copy)]
struct Touch {
    /// The offset of the only neighbour, if that is the piece held.
    offset: Hex,
    first_contact: u8,
    /// How many neighbours of the other side are told apart.
    most_enemies: u8,
}

/// By ring: on the ground, and then on top of a piece.
static TOUCHES: [Touch; 128] = {
    let mut touches = [Touch { offset: Hex(0), first_contact: 32, most_enemies: 0 }; 128];
    let mut ring = 0_usize;
    while ring < 64 {
        touches[ring] = match ring.count_ones() as u8 {
            1 => Touch { offset: Hex(0).step(ring.trailing_zeros() as usize), first_contact: 0, most_enemies: 0 },
            count => Touch { offset: Hex(0), first_contact: 64 + 5 * count.saturating_sub(2), most_enemies: 4 },
        };
        ring += 1;
    }
    touches
};

impl Position {
    /// For a piece on a cell: the piece that it covers, or its only neighbour, each with its kind and whether it was
    /// pinned already; or else how many neighbours it has of each side.
    #[inline(always)]
    pub(super) fn contact(&self, cell: Hex, ring: u8, covered: Piece) -> u8 {
        let layout = &self.layout;
        let touch = &TOUCHES[usize::from(ring % 64) + 64 * usize::from(covered != Piece::NONE)];
        let neighbour = layout.at(Hex(cell.0 + touch.offset.0)).top();
        let held = std::hint::select_unpredictable(touch.offset == Hex(0), covered, neighbour);
        let enemies = ENEMIES[self.side.index()][layout.at(cell).neighbourhood()].min(touch.most_enemies);
        touch.first_contact + enemies + 16 * u8::from(held.is_in(layout.pinned)) + self.kind(held) as u8
    }
}

/// By the side to move and a cell's neighbourhood: how many neighbours are of the other side.
static ENEMIES: [[u8; Site::NEIGHBOURHOODS]; 2] = {
    let mut tables = [[0; Site::NEIGHBOURHOODS]; 2];
    let mut index = 0;
    while index < Site::NEIGHBOURHOODS {
        let site = Site::with_neighbourhood(index);
        tables[0][index] = site.neighbours_of(Side::Black) as u8;
        tables[1][index] = site.neighbours_of(Side::White) as u8;
        index += 1;
    }
    tables
};
