//! What a node teaches the rest of the search: about moves, and about the static evaluation.

use super::Judge;
use super::candidates::Candidate;
use super::correction::Correction;
use super::table::Bound;
use super::value::{MAX_STATIC_EVAL, NO_STATIC_EVAL, is_decided};
use super::window::Node;
use super::worker::Worker;
use crate::base::rng::mix;
use crate::rules::Side;

/// What a usual move of a search takes from the static evaluation of its side.
const USUAL_LOSS: i32 = 60;
const LARGEST_EVALUATION_BONUS: i32 = 200;

impl<G: Judge> Worker<'_, G> {
    #[inline(always)]
    fn correction(&self, position: &G, ply: usize) -> Correction<'_> {
        let [[place, kind], [place_before, _]] = [self.frames[ply].previous, self.frames[ply - 1].previous];
        let tables = &self.move_history.corrections[position.side_to_move().index()];
        let outlines = position.outlines();
        let [own, other] = outlines.unwrap_or_default().map(|outline| mix(outline) as u16);
        let tables = &tables[..if outlines.is_some() { 5 } else { 3 }];
        Correction { tables, keys: [place, kind, place_before, own, other] }
    }

    #[inline(always)]
    pub fn corrected(&self, raw_eval: i32, position: &G, ply: usize) -> i32 {
        let weight = self.tuning().correction_weight;
        let points = if weight > 0 { self.correction(position, ply).points(weight) } else { 0 };
        (raw_eval + self.tuning().tempo + points).clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }

    /// Rewards the move that led to the node at `ply`, unless that was the root's or a null move.
    #[inline(always)]
    fn reward_last_move(&self, side: Side, ply: usize, bonus: i32) {
        let frame = &self.frames[ply];
        if ply > 1 && !frame.after_pass {
            self.move_history.in_reply_to(!side, self.frames[ply - 1].previous).reward(frame.previous, bonus);
        }
    }

    #[inline(always)]
    pub fn learn_from_evaluation(&self, side: Side, ply: usize) {
        let (before, after) = (self.frames[ply - 1].static_eval, self.frames[ply].static_eval);
        let weight = self.tuning().evaluation_bonus;
        if weight > 0 && before != NO_STATIC_EVAL && after != NO_STATIC_EVAL {
            let bonus = (USUAL_LOSS - (before + after)) * weight / 100;
            self.reward_last_move(side, ply, bonus.clamp(-LARGEST_EVALUATION_BONUS, LARGEST_EVALUATION_BONUS));
        }
    }

    #[inline(always)]
    pub fn learn_from_search(&self, position: &G, node: &Node, score: i32, bound: Bound) {
        let (tuning, error) = (self.tuning(), score - node.static_eval);
        let shows_error = bound == Bound::Exact || (bound == Bound::Lower) == (error > 0);
        if tuning.correction_weight > 0 && shows_error && node.static_eval != NO_STATIC_EVAL && !is_decided(score) {
            self.correction(position, node.ply).learn(error, node.depth);
        }
        if tuning.unrefuted_bonus > 0 && bound == Bound::Upper {
            self.reward_last_move(position.side_to_move(), node.ply, tuning.unrefuted_bonus * node.depth.min(10));
        }
    }

    #[inline(always)]
    pub fn learn_from_cutoff(
        &mut self,
        side: Side,
        node: &Node,
        refutation: &Candidate<G::Move>,
        tag: u32,
        failures: &[[u16; 2]],
    ) {
        let history = self.move_history.in_reply_to(side, self.frames[node.ply].previous);
        let bonus = self.tuning().history_bonus * (2 * node.depth - 1).min(20) / 2;
        history.reward(refutation.traits, bonus);
        for &traits in failures {
            history.reward(traits, -bonus * self.tuning().history_malus / 16);
        }
        if !refutation.is_forcing {
            self.frames[node.ply].killer = tag;
        }
    }
}
