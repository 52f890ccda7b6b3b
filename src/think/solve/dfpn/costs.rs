//! Guessing what a proof will cost.

use crate::think::nnue::Network;
use crate::think::search::{Evaluation, Judge};
use std::sync::Arc;

/// The cost of a position that is not won.
pub const HOPELESS: f32 = 1e30;

/// A solver's network scores 0 for a proof of 2³² nodes or more, and so much more for each halving. The score is
/// negative if the proof is the opponent's.
const MOST_BITS: f32 = 32.0;
const SCORE_OF_BIT: f32 = 25.0;
/// Its guesses are drawn together, since the cheapest of many is mostly too cheap.
const TRUST: f32 = 0.55;
/// What a playing network's score of 0 stands for, and the score that halves a cost.
const LEVEL_BITS: f32 = 10.0;
const PLAYING_SCORE_OF_BIT: f32 = 550.0;
/// A move that has only had a first look tends to be worse than it seems.
const DOUBT_BITS: f32 = 3.5;
const LEAST_BITS: f32 = 2.0;

/// The network that guesses the costs, and orders the moves.
pub struct Guide {
    pub(super) evaluation: Evaluation,
    /// Whether it was trained on the costs of proofs. One that was trained to play tells less of them.
    pub knows_costs: bool,
    trust: f32,
}

impl Guide {
    /// With no network given, the game's own for the solver, or else the one that it plays by.
    pub fn new<G: Judge>(network: Option<Arc<Network>>) -> Self {
        let network = network.or_else(|| G::NETWORK?.shipped_for_solver());
        let knows_costs = network.is_some();
        Self { evaluation: network.map(Evaluation::Network).unwrap_or_default(), knows_costs, trust: TRUST }
    }

    /// For costs that are to be learnt from, which would otherwise shrink with each round of training.
    pub fn at_face_value(self) -> Self {
        Self { trust: 1.0, ..self }
    }

    /// `score` is for the side to move.
    pub(super) fn cost(&self, score: i32, attacks: bool) -> f32 {
        let lead = if attacks { score } else { -score } as f32;
        let bits = match self.knows_costs {
            true => self.trust * (MOST_BITS - lead / SCORE_OF_BIT),
            false => LEVEL_BITS - lead / PLAYING_SCORE_OF_BIT,
        };
        power_of_two(bits.max(LEAST_BITS) + if attacks { 0.0 } else { DOUBT_BITS })
    }
}

/// What a solver's network should score for the attacker, if the proof takes so many nodes.
pub fn score_of_cost(nodes: f32) -> f32 {
    SCORE_OF_BIT * (MOST_BITS - libm::log2f(nodes)).max(0.0)
}

/// Within 7 %, and the same on every processor.
pub fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent.clamp(-40.0, 40.0) + 127.0) * (1 << 23) as f32) as u32)
}
