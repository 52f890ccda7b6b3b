//! What the search is told about a position.

use super::{Move, Position};
use crate::search::Judge;

impl Judge for Position {
    fn evaluate(&self) -> i32 {
        let worth = |side| (self.pieces_of(side).count_ones() + u32::from(self.hand(side).pieces)) as i32;
        100 * (worth(self.side) - worth(!self.side))
    }

    fn move_code(&self, mv: Move) -> u32 {
        (u32::from(mv.tile.0) << 12 | u32::from(mv.from) << 6 | u32::from(mv.to)) ^ mv.path.0.rotate_left(20)
    }
}
