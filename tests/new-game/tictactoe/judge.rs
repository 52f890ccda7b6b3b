//! What the search is told: the centre is worth having.

use super::Position;
use crate::rules::Game;
use crate::think::search::Judge;

impl Judge for Position {
    fn evaluate(&self) -> i32 {
        self.marks[4].map_or(0, |owner| if owner == self.side_to_move() { 30 } else { -30 })
    }

    fn move_code(&self, index: usize) -> u32 {
        index as u32
    }
}
