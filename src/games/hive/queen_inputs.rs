//! The network's inputs for the room round a queen: her empty neighbours, and the guards that could throw a piece away.

use super::Position;
use super::layout::Site;
use super::network::{LIBERTY, RESCUE};
use super::piece::{Piece, members};
use super::torus::{FULL_RING, RING_SHAPES, ring_shape};
use crate::rules::Side;
use crate::rules::grid::{bits, spread};
use std::hint::select_unpredictable as select;

impl Position {
    /// One slot for each thrower. That of a guard tells how crowded its best cell to throw to is.
    #[inline(always)]
    pub(super) fn write_rescues(&self, side: Side, throwers: u32, guards: u32, slots: &mut [u16]) {
        let (layout, queen) = (&self.layout, Piece::queen(side));
        for (thrower, slot) in members(throwers).zip(slots) {
            if !thrower.is_in(guards) {
                continue;
            }
            let cell = layout.cell(thrower);
            let beside_queen = cell.ring_beside(layout.cell(queen));
            let mut fewest_neighbours = 6;
            for direction in bits(FULL_RING & !layout.ring(thrower)) {
                let neighbours = layout.at(cell.step(direction)).ring().count_ones() as usize;
                fewest_neighbours = fewest_neighbours.min(neighbours - usize::from(beside_queen >> direction & 1));
            }
            let whose = usize::from(side != self.side);
            let can_throw_queen = usize::from(queen.is_in(layout.tops & !layout.pinned));
            let filled = layout.ring(queen).count_ones() as usize;
            *slot = (RESCUE.first + ((whose * 2 + can_throw_queen) * 4 + filled.max(2) - 2) * 6 + fewest_neighbours - 1)
                as u16;
        }
    }

    /// One slot for each direction from a queen that is down.
    #[inline(always)]
    pub(super) fn write_liberties(&self, side: Side, throwers: u32, slots: &mut [u16]) {
        let layout = &self.layout;
        let home = layout.cell(Piece::queen(side));
        let shared = if self.has_queen_down(!side) { home.ring_beside(layout.cell(Piece::queen(!side))) } else { 0 };
        let mut beside_thrower = 0;
        for thrower in members(throwers) {
            beside_thrower |= home.ring_beside(layout.cell(thrower));
        }
        let flags = (2 * spread(shared) + spread(beside_thrower)).to_le_bytes();
        let first = (LIBERTY.first + usize::from(side != self.side) * RING_SHAPES * 12) as u16;
        for (direction, slot) in slots.iter_mut().enumerate() {
            let site = layout.at(home.step(direction));
            let pattern = LIBERTIES[side.index()][site.neighbourhood()] + flags[direction];
            *slot = select(site.is_empty(), first + u16::from(pattern), 0);
        }
    }
}

/// By a queen's side and the neighbourhood of a cell beside her: its shape, and who could place a piece there.
static LIBERTIES: [[u8; Site::NEIGHBOURHOODS]; 2] = {
    let mut tables = [[0; Site::NEIGHBOURHOODS]; 2];
    let mut index = 0;
    while index < 2 * Site::NEIGHBOURHOODS {
        let site = Site::with_neighbourhood(index / 2);
        let has_no_friend = site.neighbours_of(Side::BOTH[index % 2]) == 0;
        let has_no_enemy = site.neighbours_of(Side::BOTH[1 - index % 2]) == 0;
        let placer = has_no_friend as usize + 2 * has_no_enemy as usize;
        tables[index % 2][index / 2] = (4 * (3 * ring_shape(site.ring()) + placer)) as u8;
        index += 1;
    }
    tables
};
