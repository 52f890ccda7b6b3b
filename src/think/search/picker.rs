//! The move picker: move ordering, late move pruning, futility pruning, extensions and late move reductions.

use super::candidates::{Candidate, Stage};
use super::node::{Node, TtMoveRole};
use super::value::DECIDED;
use super::worker::Worker;
use super::{Judge, Tuning};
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

/// A move, and how it is to be searched.
#[derive(Clone, Copy)]
pub struct Pick<M> {
    pub candidate: Candidate<M>,
    /// The depth of the child, and by how much a first look at it falls short of that.
    pub depth: i32,
    pub reduction: i32,
    pub is_first: bool,
}

/// How far a node has come through its moves.
pub struct Picker {
    /// Where its candidates begin.
    first: usize,
    next_stage: Option<Stage>,
    adds_stage: bool,
    /// Whether the TT move is excluded, or was tried before any were generated.
    skips_tt_move: bool,
    is_improving: bool,
    most_moves: i32,
    pub picked: i32,
}

impl Picker {
    #[inline(always)]
    fn finish<M>(&mut self) -> Option<Pick<M>> {
        (self.next_stage, self.adds_stage) = (None, true);
        None
    }
}

impl<G: Judge> Worker<'_, G> {
    #[inline(always)]
    pub fn picker(&self, &Node { depth, ply, static_eval, stage, tt_move_role, .. }: &Node) -> Picker {
        let is_improving = ply < 2 || static_eval > self.frames[ply - 2].static_eval;
        let most_moves =
            self.tuning().lmp_base + self.tuning().lmp_scale * depth * depth / if is_improving { 4 } else { 6 };
        let first = self.candidates.list.len();
        Picker {
            first,
            next_stage: Some(stage),
            adds_stage: true,
            skips_tt_move: tt_move_role == TtMoveRole::Excluded,
            is_improving,
            most_moves,
            picked: 0,
        }
    }

    /// The next move worth trying, given alpha and the best score so far. After one `None` there is no other.
    #[inline(always)]
    pub fn pick(
        &mut self,
        picker: &mut Picker,
        position: &G,
        node: &Node,
        alpha: i32,
        best: i32,
    ) -> Option<Pick<G::Move>> {
        let Node { depth, ply, static_eval, .. } = *node;
        let extension = i32::from(picker.picked == 0 && node.tt_move_role == TtMoveRole::Singular);
        if picker.picked == 0
            && node.stage == Stage::Promising
            && node.tt_move != 0
            && node.tt_move_role != TtMoveRole::Excluded
            && let Some(candidate) = position.candidate_with_tag(node.tt_move)
        {
            picker.skips_tt_move = true;
            picker.picked = 1;
            return Some(Pick { candidate, depth: depth - 1 + extension, reduction: 0, is_first: true });
        }
        let skips_quiet = node.stage == Stage::Promising
            && best > -DECIDED
            && (picker.picked >= picker.most_moves
                || (depth <= 4 && static_eval + self.tuning().futility_margin * (depth + 1) <= alpha));
        let candidate = loop {
            if skips_quiet {
                let Some(candidate) = self.candidates.take_best_forcing(picker.first) else { return picker.finish() };
                break candidate;
            } else if picker.adds_stage {
                let Some(stage) = picker.next_stage else { return picker.finish() };
                let has_tt_move = self.add_candidates(position, stage, node);
                picker.next_stage = (stage == Stage::Promising).then_some(Stage::Rest);
                picker.adds_stage = picker.next_stage.is_some() && node.tt_move != 0 && !has_tt_move;
            } else if let Some(candidate) = self.candidates.take_best(picker.first) {
                // It was ranked first.
                if !std::mem::take(&mut picker.skips_tt_move) {
                    break candidate;
                }
            } else {
                picker.adds_stage = true;
            }
        };

        let has_few_replies = self.candidates.list.len() - picker.first <= self.tuning().few_replies as usize;
        let is_free =
            node.stage == Stage::Replies && (depth <= 0 || (has_few_replies && (ply as i32) < 2 * self.root_depth));
        let depth = depth - i32::from(!is_free) + extension;
        let reduction = self.reduction(node, &candidate, position.side_to_move(), picker).min(depth - 1).max(0);
        picker.picked += 1;
        Some(Pick { candidate, depth, reduction, is_first: picker.picked == 1 })
    }

    /// Adds one stage's moves to the candidates. Returns whether the table's move is among them.
    #[inline(always)]
    fn add_candidates(&mut self, position: &G, stage: Stage, node: &Node) -> bool {
        position.candidates(stage, &mut self.candidates);
        let frame = self.frames[node.ply];
        let history = self.move_history.in_reply_to(position.side_to_move(), frame.previous);
        let is_tt_move = position.has_tag(node.tt_move);
        let is_killer = position.has_tag(frame.killer);
        let mut has_tt_move = false;
        let Tuning { prior_weight, killer_bonus, .. } = *self.tuning();
        self.candidates.rank_new(
            #[inline(always)]
            |candidate| {
                let mut score = i32::from(candidate.prior) * prior_weight / 16 + history.score(candidate.traits);
                score += killer_bonus * i32::from(is_killer(candidate.mv));
                if is_tt_move(candidate.mv) {
                    has_tt_move = true;
                    score += 1 << 20;
                }
                score
            },
        );
        has_tt_move
    }

    #[inline(always)]
    fn reduction(&self, node: &Node, candidate: &Candidate<G::Move>, side: Side, picker: &Picker) -> i32 {
        if node.depth < 3 || picker.picked == 0 {
            return 0;
        }
        let hundredths = self.late_move_reduction(node.depth, picker.picked as usize + 1)
            + self.tuning().lmr_base
            + self.tuning().lmr_cut_node * i32::from(self.frames[node.ply].is_cut_node)
            + 50 * i32::from(!picker.is_improving)
            - 100 * i32::from(node.window.is_pv())
            - 100 * i32::from(candidate.is_forcing)
            - self.move_history.in_reply_to(side, self.frames[node.ply].previous).score(candidate.traits)
                / self.tuning().lmr_history;
        hundredths / 100
    }

    /// In hundredths of a ply.
    #[inline(always)]
    pub fn late_move_reduction(&self, depth: i32, rank: usize) -> i32 {
        LOGARITHMS[(depth as usize).min(63)] * LOGARITHMS[rank.min(63)] * self.tuning().lmr_scale / 10_000
    }
}
