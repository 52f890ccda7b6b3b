//! How deep each move is searched: extensions and late move reductions.

use super::Judge;
use super::candidates::{Candidate, Pick, Stage};
use super::picker::Picker;
use super::window::{Node, TtMoveRole};
use super::worker::Worker;
use crate::rules::Side;

/// `100 * ln(n)`, from whole numbers so that every CPU searches alike.
static LOGARITHMS: [i32; 64] = {
    let mut logarithms = [0; 64];
    let (mut n, mut millionths) = (2, 0);
    while n < 64 {
        millionths += 2_000_000 / (2 * n as i32 - 1);
        logarithms[n] = millionths / 10_000 + 3;
        n += 1;
    }
    logarithms
};

impl<G: Judge> Worker<'_, G> {
    /// For the candidate that was picked last.
    #[inline(always)]
    pub fn with_depth(
        &self,
        candidate: Candidate<G::Move>,
        picker: &Picker,
        node: &Node,
        side: Side,
        alpha: i32,
    ) -> Pick<G::Move> {
        let is_first = picker.picked == 1;
        let has_few_replies = self.generated(picker) <= self.tuning().few_replies as usize;
        let is_free = node.stage == Stage::Replies
            && (node.depth <= 0 || (has_few_replies && (node.ply as i32) < 2 * self.root_depth));
        let is_singular = is_first && node.tt_move_role == TtMoveRole::Singular;
        let depth = node.depth - i32::from(!is_free) + i32::from(is_singular);
        if is_first || node.depth < 3 || node.is_exhaustive(alpha) {
            return Pick { candidate, depth, reduction: 0, is_first };
        }
        let frame = &self.frames[node.ply];
        let hundredths = self.late_move_reduction(node.depth, picker.picked as usize)
            + self.tuning().lmr_base
            + self.tuning().lmr_cut_node * i32::from(frame.is_cut_node)
            + 50 * i32::from(!node.is_improving)
            - 100 * i32::from(node.window.is_pv())
            - 100 * i32::from(candidate.is_forcing)
            - self.move_history.in_reply_to(side, frame.previous).score(candidate.traits) / self.tuning().lmr_history;
        Pick { candidate, depth, reduction: (hundredths / 100).min(depth - 1).max(0), is_first }
    }

    /// In hundredths of a ply.
    #[inline(always)]
    pub fn late_move_reduction(&self, depth: i32, rank: usize) -> i32 {
        LOGARITHMS[(depth as usize).min(63)] * LOGARITHMS[rank.min(63)] * self.tuning().lmr_scale / 10_000
    }
}
