//! Which rule an illegal move breaks, in the players' words.

use super::{Geometry, Move, Position};

const HAND_FIRST: &str = "no counter may step until its side's hand is empty";

impl<B: Geometry> Position<B> {
    pub(super) fn rule_broken_by(&self, mv: Move) -> String {
        let (from, to) = Self::move_cells(mv);
        let first = from.unwrap_or(to);
        let has_room = B::BOARD.neighbours(mv.from.into()) & self.empty() != 0;
        match (self.counter_at(first), mv.is_drop()) {
            (Some(owner), _) if owner != self.side => {
                format!("{first} holds {owner}'s counter, and it is {}'s turn", self.side)
            }
            (Some(_), true) if self.steppers() == 0 => format!("{first} is taken, and {HAND_FIRST}"),
            (Some(_), true) if !has_room => {
                format!("{first} is taken, and its counter has no empty neighbour to step to")
            }
            (Some(_), true) => "a counter must be dropped on an empty cell".into(),
            (Some(_), false) if self.steppers() == 0 => HAND_FIRST.into(),
            (Some(_), false) if self.counter_at(to).is_some() => "a step must end on an empty cell".into(),
            (Some(_), false) if B::BOARD.is_hex => "a counter steps only to a neighbouring cell".into(),
            (Some(_), false) => "a counter steps only one cell, along a file or a rank".into(),
            (None, true) if self.own_hand == 0 => format!("{} has no counter left to drop, and must step", self.side),
            (None, true) => {
                format!("while {0} has just one counter on the board, {0} may drop only on the edge", self.side)
            }
            (None, false) => format!("there is no counter on {first}"),
        }
    }
}
