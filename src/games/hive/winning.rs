//! Wins in one move, found without making any.

use super::Position;
use super::piece::{Piece, throwers_of};
use super::torus::{FULL_RING, Hex};
use crate::rules::Side;

impl Position {
    /// Whether `side` has a move that wins, or would have if it were its turn.
    #[inline(always)]
    pub(super) fn could_win(&self, side: Side) -> bool {
        let throwers = throwers_of(side);
        let queen = Piece::queen(!side);
        let may_be_thrown =
            queen.is_in(self.layout.tops & !self.layout.pinned) && self.layout.links(queen) & throwers != 0;
        self.last_liberty(!side).is_some_and(|cell| self.can_surround(side, cell))
            || (may_be_thrown && self.can_throw_queen_into_hole(side))
    }

    #[inline(never)]
    fn can_throw_queen_into_hole(&self, side: Side) -> bool {
        let layout = &self.layout;
        let queen = Piece::queen(!side);
        let from = layout.cell(queen);
        let is_beside_own_queen = from.bit_towards(layout.cell(Piece::queen(side))) != 0;
        self.can_move_to(side, queen.bit() & !self.resting_for(side), |cell| {
            let is_hole = layout.at(cell).ring() == FULL_RING && cell.bit_towards(from) == 0;
            is_hole && (is_beside_own_queen || self.last_liberty(side) != Some(cell))
        })
    }

    /// The set of the piece that `side` could not move if it were its turn.
    #[inline(always)]
    fn resting_for(&self, side: Side) -> u32 {
        if side == self.side { self.resting.bit() } else { 0 }
    }

    /// The one empty cell beside this side's queen, if there is just one.
    #[inline(always)]
    fn last_liberty(&self, side: Side) -> Option<Hex> {
        let queen = Piece::queen(side);
        let liberties = FULL_RING & !self.layout.ring(queen);
        (self.has_queen_down(side) && liberties.is_power_of_two())
            .then(|| self.layout.cell(queen).step(liberties.trailing_zeros() as usize))
    }

    /// Whether `side` could win by filling the enemy queen's last liberty.
    #[inline(never)]
    fn can_surround(&self, side: Side, liberty: Hex) -> bool {
        let layout = &self.layout;
        let site = layout.at(liberty);
        // A piece alone on the ground leaves an empty cell behind.
        let leaves_liberty_of = |owner: Side| {
            let top = layout.at(layout.cell(Piece::queen(owner))).top();
            (layout.links(top) | Piece::queen(owner).bit()) & !layout.raised
        };
        let is_shared = self.last_liberty(side) == Some(liberty);
        let mut movers = !leaves_liberty_of(!side) & if is_shared { leaves_liberty_of(side) } else { !0 };
        movers &= !self.resting_for(side);
        // A queen that is thrown into a hole is surrounded herself.
        if site.ring() == FULL_RING && liberty.bit_towards(layout.cell(Piece::queen(side))) == 0 {
            movers &= !Piece::queen(side).bit();
        }
        let can_place =
            !is_shared && self.has_queen_down(side) && self.in_hand(side) != 0 && site.neighbours_of(!side) == 0;
        can_place || self.can_move_to(side, movers, |cell| cell == liberty)
    }
}
