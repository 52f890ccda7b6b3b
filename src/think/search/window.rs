//! What is asked of a node: its window, and all else that its moves are tried under.

use super::candidates::Stage;
use super::value::{DECIDED, exhaustive_depth};

#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that asks only whether a score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A node whose moves are about to be tried.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: usize,
    pub window: Window,
    pub stage: Stage,
    pub static_eval: i32,
    /// Whether that is higher than at the side's last turn.
    pub is_improving: bool,
    /// The score that the side to move has without a move.
    pub floor: i32,
    pub tt_move: u32,
    pub tt_move_role: TtMoveRole,
}

impl Node {
    /// Whether only a quicker win would raise `alpha`, with depth enough to rule that out. Nothing is then pruned.
    #[inline(always)]
    pub fn is_exhaustive(&self, alpha: i32) -> bool {
        alpha > DECIDED && self.depth >= exhaustive_depth(alpha, self.ply)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TtMoveRole {
    Usual,
    /// It is much better than all the others, and so is searched one ply deeper.
    Singular,
    /// It is left out, to find whether it is singular.
    Excluded,
}
