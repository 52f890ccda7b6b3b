//! What a game tells the search beyond its rules.

use super::{Candidate, Candidates, Chances, Stage, Tuning};
use crate::think::nnue::Learning;

/// A game needs only `evaluate` and `move_tag`; the rest makes it stronger. All methods see unfinished positions.
pub trait Tactics: Learning {
    const TUNING: Tuning = Tuning::STANDARD;

    /// In a game that no rule ends, the plies after which the search begins to doubt a lead and to accept repetitions.
    const PATIENCE: Option<usize> = None;

    /// A guess at the value of an unfinished position for the side to move, on the scale of `Score::Cp`.
    fn evaluate(&self) -> i32;

    /// For each side, the mover's first: a number for a part of its position that matters much and seldom changes. The
    /// search learns how far the evaluation errs in positions that share it.
    #[inline(always)]
    fn outlines(&self) -> Option<[u64; 2]> {
        None
    }

    /// What the scores mean in this variant.
    fn chances(&self) -> Chances {
        Chances::UNFITTED
    }

    /// A number that tends to be equal for like moves in different positions, and different for those of one position.
    /// It is never 0, and below 2²⁰: [`hashed_tag`](super::hashed_tag) makes one of any number.
    fn move_tag(&self, mv: Self::Move) -> u32;

    /// A test of whether a legal move has this tag, for a game that can tell more quickly than by finding each tag.
    #[inline(always)]
    fn has_tag(&self, tag: u32) -> impl Fn(Self::Move) -> bool {
        #[inline(always)]
        move |mv| self.move_tag(mv) == tag
    }

    /// The legal move that has this tag, in a game that can find it without generating the others. The search then
    /// tries the TT move first, and often needs no more. The tag may be that of a move in any other position.
    #[inline(always)]
    fn candidate_with_tag(&self, _tag: u32) -> Option<Candidate<Self::Move>> {
        None
    }

    /// The key that the position most likely has after a move, if that is much quicker to find than the position. Its
    /// entry in the transposition table is then fetched while the move is made.
    #[inline(always)]
    fn likely_key_after(&self, _mv: Self::Move) -> Option<u64> {
        None
    }

    /// True only if the side to move has a move that wins. It may miss some.
    fn wins_at_once(&self) -> bool {
        false
    }

    /// Whether the position must be played on before it is judged: a threat to win, or a compulsory capture.
    fn is_forced(&self) -> bool {
        false
    }

    /// Adds the moves of one stage.
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Self::Move>) {
        if matches!(stage, Stage::Promising | Stage::Replies) {
            let describe = |mv| {
                let hash = crate::base::rng::mix(self.move_tag(mv).into()) as usize;
                (Candidate::quiet(mv, 0, [hash, hash >> 16]), self.move_features(mv))
            };
            candidates.push_with_features(|moves| self.generate(moves), describe);
        }
    }

    /// The position if the side to move did nothing, for null-move pruning.
    fn after_pass(&self) -> Option<Self> {
        None
    }
}
