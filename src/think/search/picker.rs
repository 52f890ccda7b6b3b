//! The move picker: the order in which a node's moves are tried, and which of them are pruned.

use super::candidates::{Candidate, Stage};
use super::value::DECIDED;
use super::window::{Node, TtMoveRole};
use super::worker::Worker;
use super::{Judge, Tuning};

/// Puts the TT move before all others.
const TT_MOVE_BONUS: i32 = 1 << 20;
/// A node whose best score is this close to alpha may well find a move that is good enough.
const CLOSE: i32 = 60;

/// A node goes through these from top to bottom, and through `Generate` and `Ranked` once for each stage.
#[derive(Clone, Copy)]
enum Phase {
    /// One move, before any are generated.
    Guess,
    Generate(Stage),
    /// The best candidate that is left, until the quiet ones are pruned.
    Ranked(Stage),
    Forcing,
    Done,
}

/// How far a node has come through its moves.
pub struct Picker {
    phase: Phase,
    /// Where its candidates begin.
    first: usize,
    /// The tag of a move to leave out, since it is excluded or was the guess; or 0.
    left_out: u32,
    most_moves: i32,
    pub picked: i32,
}

impl<G: Judge> Worker<'_, G> {
    #[inline(always)]
    pub fn picker(&self, node: &Node) -> Picker {
        let Tuning { lmp_base, lmp_scale, lmp_ahead, .. } = *self.tuning();
        let is_excluded = node.tt_move_role == TtMoveRole::Excluded;
        Picker {
            phase: if node.stage == Stage::Promising && !is_excluded {
                Phase::Guess
            } else {
                Phase::Generate(node.stage)
            },
            first: self.candidates.list.len(),
            left_out: if is_excluded { node.tt_move } else { 0 },
            most_moves: lmp_base
                + lmp_ahead * i32::from(node.static_eval > node.window.alpha)
                + lmp_scale * node.depth * node.depth / if node.is_improving { 4 } else { 6 },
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
    ) -> Option<Candidate<G::Move>> {
        if !matches!(picker.phase, Phase::Done) && self.prunes_quiet_moves(picker, node, alpha, best) {
            picker.phase = Phase::Forcing;
        }
        loop {
            let found;
            (found, picker.phase) = match picker.phase {
                Phase::Guess => (self.guess(picker, position, node), Phase::Generate(Stage::Promising)),
                Phase::Generate(stage) => {
                    let has_tt_move = self.add_candidates(position, stage, node, picker.left_out);
                    let must_look_on = stage == Stage::Promising && node.tt_move != 0 && !has_tt_move;
                    (None, if must_look_on { Phase::Generate(Stage::Rest) } else { Phase::Ranked(stage) })
                }
                Phase::Ranked(stage) => match self.candidates.take_best(picker.first) {
                    Some(best) => (Some(best), Phase::Ranked(stage)),
                    None if stage == Stage::Promising => (None, Phase::Generate(Stage::Rest)),
                    None => (None, Phase::Done),
                },
                Phase::Forcing => match self.candidates.take_best_forcing(picker.first) {
                    Some(best) => (Some(best), Phase::Forcing),
                    None => (None, Phase::Done),
                },
                Phase::Done => return None,
            };
            if found.is_some() {
                picker.picked += 1;
                return found;
            }
        }
    }

    /// How many candidates a node has generated.
    #[inline(always)]
    pub fn generated(&self, picker: &Picker) -> usize {
        self.candidates.list.len() - picker.first
    }

    /// Late move pruning and futility pruning.
    #[inline(always)]
    fn prunes_quiet_moves(&self, picker: &Picker, node: &Node, alpha: i32, best: i32) -> bool {
        let is_futile = node.depth <= 4 && node.static_eval + self.tuning().futility_margin * (node.depth + 1) <= alpha;
        let most_moves = picker.most_moves + self.tuning().lmp_close * i32::from(alpha - best < CLOSE);
        node.stage == Stage::Promising
            && best > -DECIDED
            && (picker.picked >= most_moves || is_futile)
            && !node.is_exhaustive(alpha)
    }

    /// The TT move or, near the leaves, the killer, in a game that can find a move by its tag.
    #[inline(always)]
    fn guess(&self, picker: &mut Picker, position: &G, node: &Node) -> Option<Candidate<G::Move>> {
        let tag = match node.tt_move {
            0 if node.depth <= self.tuning().killer_first_depth => self.frames[node.ply].killer,
            tag => tag,
        };
        let candidate = position.candidate_with_tag(Some(tag).filter(|&tag| tag != 0)?)?;
        picker.left_out = tag;
        Some(candidate)
    }

    /// Adds one stage's moves to the candidates. Returns whether the TT move is among them.
    #[inline(always)]
    fn add_candidates(&mut self, position: &G, stage: Stage, node: &Node, left_out: u32) -> bool {
        let is_quiet = matches!(stage, Stage::Promising | Stage::Rest);
        self.candidates.context = if is_quiet { self.evaluator.context(position) } else { None };
        position.candidates(stage, &mut self.candidates);
        let frame = self.frames[node.ply];
        let history = self.move_history.in_reply_to(position.side_to_move(), frame.previous);
        let is_singled_out = position.has_tag(if left_out == 0 { node.tt_move } else { left_out });
        let is_killer = position.has_tag(frame.killer);
        let mut has_tt_move = false;
        let Tuning { prior_weight, killer_bonus, .. } = *self.tuning();
        self.candidates.rank_new(
            #[inline(always)]
            |candidate| {
                let score = i32::from(candidate.prior) * prior_weight / 16
                    + history.score(candidate.traits)
                    + killer_bonus * i32::from(is_killer(candidate.mv));
                // Two moves may share a tag, and only one of them is left out.
                if is_singled_out(candidate.mv) && !std::mem::replace(&mut has_tt_move, true) {
                    return (left_out == 0).then_some(score + TT_MOVE_BONUS);
                }
                Some(score)
            },
        );
        has_tt_move
    }
}
