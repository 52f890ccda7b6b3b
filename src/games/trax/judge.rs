//! What the search is told.

use super::{Move, Position};
use crate::search::Judge;

impl Judge for Position {
    fn evaluate(&self) -> i32 {
        0
    }

    #[inline(always)]
    fn move_code(&self, mv: Move) -> u32 {
        mv.number() as u32
    }
}
