//! What the search needs to know about Babylon.

use super::{Babylon, Move, solver};
use crate::rules::{Game, Verdict};
use crate::think::nnue::Learning;
use crate::think::search::{Budget, OwnSolver, Proof, Tactics, hashed_tag};

impl Learning for Babylon {}

impl Tactics for Babylon {
    /// Every move removes one stack, and the game ends with one for each colour that was never covered up. So this
    /// leans to the side that wins if every colour survives, and more so as the end nears.
    fn evaluate(&self) -> i32 {
        let stacks = self.stack_count() as i32;
        let colours = self.kinds().chunk_by(|one, next| one.stack.colour == next.stack.colour).count() as i32;
        let lead = 400 / stacks;
        if (stacks - colours) % 2 == 1 { lead } else { -lead }
    }

    fn move_tag(&self, mv: Move) -> u32 {
        hashed_tag(u32::from(mv.moved.code()) << 16 | u32::from(mv.below.code()))
    }
}

impl OwnSolver for Babylon {
    const HAS_SOLVER: bool = true;
    const IMPARTIAL: bool = true;

    fn solve(&self, budget: &mut Budget) -> Option<Proof> {
        let wins = solver::mover_wins(self, budget)?;
        let winner = if wins { self.side_to_move() } else { !self.side_to_move() };
        // At least one stack stays, and the winner makes the last move.
        let most = self.stack_count() as u32 - 1;
        Some(Proof { verdict: Verdict::Win(winner), within_plies: most - u32::from((most % 2 == 1) != wins) })
    }

    fn grundy_value(&self, budget: &mut Budget) -> Option<u32> {
        solver::grundy_value(self, budget)
    }
}
