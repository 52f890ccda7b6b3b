//! What Hive's network sees. No input changes when the hive is turned, mirrored or shifted, so nothing is learnt twice.
//!
//! Each piece has three inputs: its distances from the queens, its neighbours, and its hold on another piece.
//! Each queen has one for every empty cell beside her. The rest are counts. "Own" is the side to move.

use super::Position;
use super::piece::{Bug, Piece, pieces_of};
use super::torus::{RING_SHAPES, slides};
use crate::rules::Side;
use crate::think::nnue::{Design, Inputs, Shipped};

/// A kind is a bug of the own side or of the other.
pub const KINDS: usize = 16;
/// By the side to move and a piece's number. Where there is no piece it is 0.
static KIND_OF: [[u8; 32]; 2] = {
    let mut kinds = [[0; 32]; 2];
    let mut number = 1;
    while number < 32 {
        let for_white = number / 16 * 8 + Piece(number).bug() as u8;
        (kinds[0][number as usize], kinds[1][number as usize]) = (for_white, for_white ^ 8);
        number += 1;
    }
    kinds
};

/// What a piece can do.
pub const FREE: usize = 0;
pub const PINNED: usize = 1;
pub const SHUT_IN: usize = 2;
pub const ON_TOP: usize = 3;
pub const COVERED: usize = 4;
pub const STATES: usize = 5;

/// The distances that are told apart: from the queen that a piece attacks, and from the one that it defends.
pub const TO_TARGET: usize = 7;
pub const TO_HOME: usize = 4;
pub const FRIENDS: usize = 4;

pub const PLACE: usize = 1;
pub const NEIGHBOURS: usize = PLACE + KINDS * STATES * TO_TARGET * TO_HOME;
pub const HOLD: usize = NEIGHBOURS + KINDS * 2 * RING_SHAPES * FRIENDS;
pub const IN_HAND: usize = HOLD + 3 * KINDS * KINDS;
const POWERS: usize = IN_HAND + 32;
pub const LIBERTY: usize = POWERS + 2 * 2 * 32;
const SIEGE: usize = LIBERTY + 2 * RING_SHAPES * 3 * 2 * 2;
const RESERVE: usize = SIEGE + 2 * 7 * STATES * 4;
const ATTACKERS: usize = RESERVE + 2 * 8 * 6;
pub const RESCUE: usize = ATTACKERS + 2 * 7 * 6 * 3;
const THREAT: usize = RESCUE + 2 * 2 * 4 * 6;
const RESTING: usize = THREAT + 1;
const PATTERNS: usize = RESTING + KINDS;

/// Where each side's inputs that belong to no piece begin, and how many there are.
const SIDE_SLOTS: usize = 96;
const SLOTS_OF_SIDE: usize = 12;

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "hive-1",
    planes: 0,
    slots: SIDE_SLOTS + 2 * SLOTS_OF_SIDE,
    patterns: PATTERNS,
    move_features: super::ordering::FEATURES,
    hidden: 128,
    kinships,
    symmetries: 1,
    image: |plane, _| plane,
    shipped: Some(&SHIPPED),
    extends: None,
};

/// Each pattern is an index into a table. It shares weights with those that agree in its leading or trailing parts.
fn kinships(pattern: usize) -> [usize; 2] {
    let tables = [
        (PLACE, TO_TARGET * TO_HOME, STATES * TO_TARGET * TO_HOME, KINDS),
        (NEIGHBOURS, RING_SHAPES * FRIENDS, 2 * RING_SHAPES * FRIENDS, KINDS),
        (HOLD, KINDS, KINDS, 3 * KINDS),
        (LIBERTY, 12, 12, 2 * RING_SHAPES),
        (SIEGE, STATES * 4, STATES * 4, 14),
        (RESERVE, 6, 6, 16),
        (ATTACKERS, 18, 18, 14),
    ];
    let mut first = 1;
    for (start, block, trailing, leading) in tables {
        let size = leading * trailing;
        if let Some(index) = pattern.checked_sub(start).filter(|&index| index < size) {
            // The trailing parts are shared only within a side.
            let half = if start == HOLD { index / (KINDS * KINDS / 2) } else { 2 * index / size };
            return [first + index / block, first + size / block + half * trailing + index % trailing];
        }
        first += size / block + if start == HOLD { 6 } else { 2 } * trailing;
    }
    [0, 0]
}

impl Position {
    #[inline(always)]
    pub(super) fn kind(&self, piece: Piece) -> usize {
        KIND_OF[self.side.index()][piece.index()].into()
    }

    #[inline(always)]
    pub(super) fn write_inputs(&self, inputs: &mut Inputs) {
        let mut free = 0;
        for side in Side::BOTH {
            free |= self.write_pieces(side, &mut inputs.slots);
        }
        for side in Side::BOTH {
            let first = SIDE_SLOTS + SLOTS_OF_SIDE * side.index();
            self.write_side(side, free, &mut inputs.slots[first..first + SLOTS_OF_SIDE]);
        }
        // No piece has the numbers 0 and 16, so their slots are spare.
        inputs.slots[0] = if self.could_win(!self.side) { THREAT as u16 } else { 0 };
        inputs.slots[16] = self.resting_pattern() as u16;
    }

    /// Only the rest of an own piece counts: that of the other side's is not in every FEN.
    #[inline(always)]
    fn resting_pattern(&self) -> usize {
        let layout = &self.layout;
        let piece = self.resting;
        let could_slide = piece.is_in(pieces_of(self.side) & !layout.pinned)
            && matches!(piece.bug(), Bug::Queen | Bug::Ant | Bug::Beetle | Bug::Pillbug)
            && self.has_queen_down(self.side)
            && slides(layout.ring(piece)) != 0;
        if could_slide { RESTING + self.kind(piece) } else { 0 }
    }

    #[inline(always)]
    fn write_side(&self, side: Side, free: u32, slots: &mut [u16]) {
        let layout = &self.layout;
        let whose = usize::from(side != self.side);
        let count = |set: u32, most: usize| (set.count_ones() as usize).min(most);
        let own = pieces_of(side);
        let open = [0, 1, 2, 3, 3, 4, 4, 4, 5][usize::from(layout.open_count(side)).min(8)];
        slots[6] = (RESERVE + (whose * 8 + count(self.in_hand(side), 7)) * 6 + open) as u16;

        let mosquito = Piece((Bug::Mosquito.pieces() & own).trailing_zeros() as u8);
        let mut throwers = Bug::Pillbug.pieces() & own;
        if mosquito.is_in(layout.tops & !layout.raised) {
            let touches = |bug: Bug| usize::from(layout.links(mosquito) & bug.pieces() != 0);
            let powers = touches(Bug::Ant)
                + 2 * touches(Bug::Beetle)
                + 4 * touches(Bug::Grasshopper)
                + 8 * touches(Bug::Ladybug)
                + 16 * touches(Bug::Pillbug);
            slots[7] = (POWERS + (whose * 2 + usize::from(mosquito.is_in(free))) * 32 + powers) as u16;
            throwers |= if powers >= 16 { mosquito.bit() } else { 0 };
        }
        throwers &= layout.tops;
        if !self.has_queen_down(side) {
            return;
        }

        let queen = Piece::queen(side);
        let home = layout.cell(queen);
        let ring = layout.ring(queen);
        let guards = layout.links(layout.at(home).top());
        let filled = ring.count_ones() as usize;
        let state = if queen.is_in(free) { FREE } else { SHUT_IN };
        let state = if queen.is_in(layout.pinned) { PINNED } else { state };
        // A queen is never on top, so that state stands for one under a piece of her own side.
        let cover = if layout.at(home).top().side() == side { ON_TOP } else { COVERED };
        let state = if queen.is_in(layout.tops) { state } else { cover };
        let free_guards = count(guards & own & free & !layout.raised, 3);
        slots[8] = (SIEGE + ((whose * 7 + filled) * STATES + state) * 4 + free_guards) as u16;
        let attackers = free & pieces_of(!side) & (!guards | layout.raised) & !Bug::Queen.pieces();
        let ants = count(attackers & Bug::Ant.pieces(), 2);
        slots[9] = (ATTACKERS + ((whose * 7 + filled) * 6 + count(attackers, 5)) * 3 + ants) as u16;

        self.write_rescues(side, throwers, guards, &mut slots[10..]);
        self.write_liberties(side, throwers, &mut slots[..6]);
    }
}
