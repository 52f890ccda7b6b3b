//! What a game tells the search beyond its rules.

use super::{Busy, Candidate, Candidates, Stage, Tuning};
use crate::rules::{Game, Verdict};
use crate::think::nnue::{Design, Inputs, MoveFeatures};
use std::sync::atomic::AtomicU64;

/// A game needs only `evaluate` and `move_code`; the rest makes it stronger. All methods see unfinished positions.
pub trait Judge: Game {
    const TUNING: Tuning = Tuning::STANDARD;

    /// A guess at the value of an unfinished position for the side to move, on the scale of `Score::Cp`.
    fn evaluate(&self) -> i32;

    /// A number that tends to be equal for like moves in different positions, and different for those of one position.
    fn move_code(&self, mv: Self::Move) -> u32;

    /// The move as the transposition table keeps it: never 0, and below 2²⁰.
    #[inline(always)]
    fn move_tag(&self, mv: Self::Move) -> u32 {
        super::table::move_tag(self.move_code(mv))
    }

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
            let traits = |mv| {
                let hash = crate::base::rng::mix(self.move_code(mv).into()) as usize;
                [hash, hash >> 16]
            };
            candidates.push_generated(|moves| self.generate(moves), |mv| Candidate::quiet(mv, 0, traits(mv)));
        }
    }

    /// The position if the side to move did nothing, for null-move pruning.
    fn after_pass(&self) -> Option<Self> {
        None
    }

    /// The design of the game's networks, whose inputs [`Judge::fill_inputs`] gives.
    const NETWORK: Option<&'static Design> = None;

    fn fill_inputs(&self, _inputs: &mut Inputs) {}

    /// What a network sees of a move, in a design that has `move_features`.
    fn move_features(&self, _mv: Self::Move) -> MoveFeatures {
        MoveFeatures::default()
    }

    /// Self-play gives up a game of this many plies, and stores it without a result.
    const LONG_GAME: usize = 400;

    /// Whether [`Judge::solve`] exists. The engine then lends it most of its table.
    const HAS_SOLVER: bool = false;

    /// The exact value of an unfinished position by the game's own solver, or `None` if the budget ran out.
    fn solve(&self, _budget: &mut Budget) -> Option<Proof> {
        None
    }

    /// Whether both sides have the same moves and the last move wins, in which case the next two methods exist.
    const IMPARTIAL: bool = false;

    /// The Grundy value by the game's own solver, or `None` if the budget ran out.
    fn grundy_value(&self, _budget: &mut Budget) -> Option<u32> {
        None
    }

    /// The numbers in the name of each distinct variant that has this many tiles, in this many colours.
    fn variant_numbers(_tiles: u32, _colours: u32) -> Box<dyn Iterator<Item = Vec<u32>>> {
        Box::new(std::iter::empty())
    }
}

/// What a game's own solver may use.
pub struct Budget<'a> {
    /// All zero at first. What a solver leaves here it finds again at its next call, on any position of the game.
    pub memory: &'a [AtomicU64],
    /// The positions that other threads, which run the same solver on the same memory, are working on.
    pub busy: &'a Busy,
    /// The solver adds the moves that it makes.
    pub nodes: u64,
    /// To be asked, with `nodes`, every thousand nodes or so.
    pub exhausted: &'a dyn Fn(u64) -> bool,
}

/// A proven result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Proof {
    pub verdict: Verdict,
    /// The winner needs at most this many plies.
    pub within_plies: u32,
}
