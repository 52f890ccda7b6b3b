//! The swap rule, which is ours: Black may take over White's first counter instead of answering it.

use super::{Geometry, Move, Position};
use crate::rules::{Refusal, Side};

pub const SWAP_NAME: &str = "swap";

impl Move {
    /// It starts on no board.
    pub const SWAP: Move = Move { from: 64, to: 0 };
}

impl<B: Geometry> Position<B> {
    pub fn with_swap_rule(self, has_swap_rule: bool) -> Self {
        Self { has_swap_rule, ..self }
    }

    #[inline(always)]
    pub(super) fn may_swap(&self) -> bool {
        self.has_swap_rule
            && self.own == 0
            && self.side == Side::Black
            && self.enemy.is_power_of_two()
            && self.own_hand == self.enemy_hand + 1
    }

    /// The counter and the hands change owners and so does the turn, so the side to move sees what Black saw.
    #[inline(always)]
    pub(super) fn swapped(&self) -> Self {
        Self { side: Side::White, ..*self }
    }

    pub(super) fn checked_swap(&self) -> Result<Move, Refusal> {
        match (self.may_swap(), self.has_swap_rule) {
            (true, _) => Ok(Move::SWAP),
            (false, true) => Err(Refusal::Because("only Black may swap, in answer to White's first counter".into())),
            (false, false) => Err(Refusal::Unknown),
        }
    }
}
