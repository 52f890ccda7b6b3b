//! What the search needs to know about Babylon.

use super::{Babylon, Move};
use crate::search::Judge;

impl Judge for Babylon {
    /// Every move removes one stack, so the winner depends only on how many are left at the end: most often two.
    fn evaluate(&self) -> i32 {
        let stacks = self.stack_count() as i32;
        let lead = 400 / stacks;
        if stacks % 2 == 1 { lead } else { -lead }
    }

    fn move_code(&self, mv: Move) -> u32 {
        u32::from(mv.moved.code()) << 16 | u32::from(mv.below.code())
    }
}
