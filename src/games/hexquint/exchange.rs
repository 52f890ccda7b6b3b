//! What the swap rule needs to know.

use super::{Geometry, Move, Position};
use crate::games::swap::Swappable;

impl<B: Geometry> Swappable for Position<B> {
    /// It starts on no board.
    const SWAP: Move = Move { from: 64, to: 0 };
    const EXAMPLE: Option<&str> = Some("startpos moves e5 swap");

    /// The counters and hands change owners and so does the turn, so the side to move sees what the other saw.
    #[inline(always)]
    fn exchanged(&self) -> Self {
        Self { side: !self.side, ..*self }
    }

    #[inline(always)]
    fn follows_first_move(&self) -> Option<bool> {
        Some(self.own == 0 && self.enemy.is_power_of_two() && self.own_hand == self.enemy_hand + 1)
    }
}
