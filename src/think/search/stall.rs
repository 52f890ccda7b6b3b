//! What the search makes of a long game, in which a lead may be of no use.
//!
//! No evaluation sees a fortress, and the leader would avoid repetitions for ever. So the longer the game, the more of
//! the lead that it has kept without winning is written off. A draw is then worth that much to the leader, and both
//! sides lean towards moves that repeat. A lead that still grows, and a forced win, count as before.

use super::evaluation::StaticEvaluator;
use super::value::raised;
use super::{Evaluation, Judge};
use crate::rules::History;

/// The lead is the mean evaluation of so many plies.
const LEAD_PLIES: usize = 40;
/// What an offer to repeat is worth, once all of the lead is written off.
const OFFER_BONUS: i32 = 80;

#[derive(Clone, Copy, Default)]
pub struct Stall {
    /// The lead that is written off, for the side to move.
    lead: i32,
    bonus: i32,
}

impl Stall {
    /// It sets in after the game's [patience](super::Tactics::PATIENCE), and is complete after as many plies again.
    pub fn of<G: Judge>(history: &History<G>, evaluation: &Evaluation) -> Self {
        let plies = history.moves().len();
        let Some(patience) = G::PATIENCE.filter(|&patience| plies > patience) else { return Self::default() };
        let mut evaluator = StaticEvaluator::new::<G>(evaluation);
        let latest = history.positions().iter().rev().take(LEAD_PLIES).zip([1, -1].into_iter().cycle());
        let sum: i32 = latest.map(|(position, sign)| sign * evaluator.evaluate(position, position.key())).sum();
        let part = |whole: i32| whole * (plies - patience).min(patience) as i32 / patience as i32;
        Self { lead: part(sum / LEAD_PLIES as i32), bonus: part(OFFER_BONUS) }
    }

    /// The score of a repetition, for the side that is to move at `ply`.
    #[inline(always)]
    pub fn repetition_score(self, ply: usize) -> i32 {
        if ply.is_multiple_of(2) { self.lead.max(0) } else { -self.lead.max(0) }
    }

    /// What a move gains by letting the opponent repeat a position, or twice that by repeating one itself.
    pub fn bonuses<G: Judge>(self, history: &History<G>) -> impl Fn(G::Move) -> i32 {
        let earlier = history.positions().iter().rev().take(if self.bonus > 0 { LEAD_PLIES } else { 0 });
        let keys: Vec<u64> = earlier.map(G::repetition_key).collect();
        move |mv| {
            if keys.is_empty() {
                return 0;
            }
            let repeats = |position: &G| keys.contains(&position.repetition_key());
            let child = history.current().play(mv);
            let is_offer = || child.legal_moves().into_iter().any(|reply| repeats(&child.play(reply)));
            self.bonus * if repeats(&child) { 2 } else { i32::from(child.outcome().is_none() && is_offer()) }
        }
    }

    /// A score as it is reported: nearer to 0 by the lead that is written off.
    pub fn shown(self, score: i32) -> i32 {
        raised(score, -score.clamp(self.lead.min(0), self.lead.max(0)))
    }
}
