//! What Hive's network sees. No input changes when the hive is turned, mirrored or shifted, so nothing is learnt twice.
//!
//! Each piece has three inputs: its distances from the queens, its neighbours, and its hold on another piece.
//! Each queen has one for every empty cell beside her. The rest are counts. "Own" is the side to move.

use super::piece::{Bug, Piece, pieces_of};
use super::torus::{RING_SHAPES, slides};
use super::{Move, Position};
use crate::rules::Side;
use crate::think::nnue::{Design, Inputs, Learning, MoveFeatures, Shipped, tables};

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

tables!(INPUTS {
    /// A piece by its side, its bug with what it can do, and its two distances.
    pub PLACE = [2, 8 * STATES, TO_TARGET * TO_HOME];
    /// A piece by its side, its bug, whether it is free, and the shape of its ring with the friends in it.
    pub NEIGHBOURS = [2, 8 * 2, RING_SHAPES * FRIENDS];
    /// By the kind of hold with the holder's side, the holder's bug, and the kind that is held.
    pub HOLD = [3 * 2, 8, KINDS];
    pub IN_HAND = [32];
    /// A mosquito by its side, whether it is free, and the bugs that it touches.
    POWERS = [2, 2, 32];
    /// An empty cell beside a queen by its shape, and who could place on it, share it or throw to it.
    pub LIBERTY = [2, RING_SHAPES, 3 * 2 * 2];
    /// A queen by her filled neighbours, and what she can do with how many of her guards are free.
    SIEGE = [2, 7, STATES * 4];
    /// The pieces in hand, and the cells to place them on.
    RESERVE = [2, 8, 6];
    /// A queen by her filled neighbours, and the free attackers with the ants among them.
    ATTACKERS = [2, 7, 6 * 3];
    pub RESCUE = [2 * 2 * 4 * 6];
    THREAT = [1];
    RESTING = [KINDS];
});

/// Where each side's inputs that belong to no piece begin, and how many there are.
const SIDE_SLOTS: usize = 96;
const SLOTS_OF_SIDE: usize = 12;

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "hive-1",
    slots: SIDE_SLOTS + 2 * SLOTS_OF_SIDE,
    patterns: INPUTS,
    move_features: super::ordering::FEATURES,
    hidden: 128,
    shipped: Some(&SHIPPED),
    ..Design::PLAIN
};

impl Learning for Position {
    const NETWORK: Option<&'static Design> = Some(&DESIGN);
    const LONG_GAME: usize = 160;

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        let mut free = 0;
        for side in Side::BOTH {
            free |= self.write_pieces(side, &mut inputs.slots);
        }
        for side in Side::BOTH {
            let first = SIDE_SLOTS + SLOTS_OF_SIDE * side.index();
            self.write_side(side, free, &mut inputs.slots[first..first + SLOTS_OF_SIDE]);
        }
        // No piece has the numbers 0 and 16, so their slots are spare.
        inputs.slots[0] = if self.could_win(!self.side) { THREAT.at([0]) } else { 0 };
        inputs.slots[16] = self.resting_pattern();
    }

    fn move_features(&self, mv: Move) -> MoveFeatures {
        self.describe_move(mv).1
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn kind(&self, piece: Piece) -> usize {
        KIND_OF[self.side.index()][piece.index()].into()
    }

    /// Only the rest of an own piece counts: that of the other side's is not in every FEN.
    #[inline(always)]
    fn resting_pattern(&self) -> u16 {
        let layout = &self.layout;
        let piece = self.resting;
        let could_slide = piece.is_in(pieces_of(self.side) & !layout.pinned)
            && matches!(piece.bug(), Bug::Queen | Bug::Ant | Bug::Beetle | Bug::Pillbug)
            && self.has_queen_down(self.side)
            && slides(layout.ring(piece)) != 0;
        if could_slide { RESTING.at([self.kind(piece)]) } else { 0 }
    }

    #[inline(always)]
    fn write_side(&self, side: Side, free: u32, slots: &mut [u16]) {
        let layout = &self.layout;
        let whose = usize::from(side != self.side);
        let count = |set: u32, most: usize| (set.count_ones() as usize).min(most);
        let own = pieces_of(side);
        let open = [0, 1, 2, 3, 3, 4, 4, 4, 5][usize::from(layout.open_count(side)).min(8)];
        slots[6] = RESERVE.at([whose, count(self.in_hand(side), 7), open]);

        let mosquito = Piece((Bug::Mosquito.pieces() & own).trailing_zeros() as u8);
        let mut throwers = Bug::Pillbug.pieces() & own;
        if mosquito.is_in(layout.tops & !layout.raised) {
            let touches = |bug: Bug| usize::from(layout.links(mosquito) & bug.pieces() != 0);
            let powers = touches(Bug::Ant)
                + 2 * touches(Bug::Beetle)
                + 4 * touches(Bug::Grasshopper)
                + 8 * touches(Bug::Ladybug)
                + 16 * touches(Bug::Pillbug);
            slots[7] = POWERS.at([whose, usize::from(mosquito.is_in(free)), powers]);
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
        slots[8] = SIEGE.at([whose, filled, state * 4 + free_guards]);
        let attackers = free & pieces_of(!side) & (!guards | layout.raised) & !Bug::Queen.pieces();
        let ants = count(attackers & Bug::Ant.pieces(), 2);
        slots[9] = ATTACKERS.at([whose, filled, count(attackers, 5) * 3 + ants]);

        self.write_rescues(side, throwers, guards, &mut slots[10..]);
        self.write_liberties(side, throwers, &mut slots[..6]);
    }
}
