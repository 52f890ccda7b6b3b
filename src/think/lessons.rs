//! What a played game has to teach a network.

use super::nnue::{Inputs, MoveFeatures};
use super::search::{Candidates, Stage, Tactics};
use crate::base::rng::Rng;
use crate::rules::History;

/// How many of the moves that were not played stand for them all.
const REJECTED_MOVES: usize = 23;

/// A game of any kind, as the trainer sees it.
pub trait Lessons {
    /// For each move made, a network's inputs before it; `None` where the position was not quiet.
    fn quiet_inputs(&self) -> Vec<Option<Inputs>>;

    /// The inputs at `ply`, of which a forced position has none. With them comes the [`choice_of`] the move made there.
    fn choice(&self, ply: usize, rng: &mut Rng) -> (Inputs, Vec<MoveFeatures>);

    /// See [`Learning::LONG_GAME`](super::nnue::Learning::LONG_GAME).
    fn long_game(&self) -> usize;

    /// See [`Learning::has_swap_ahead`](super::nnue::Learning::has_swap_ahead).
    fn has_swap_ahead(&self) -> bool;
}

impl<G: Tactics> Lessons for History<G> {
    fn quiet_inputs(&self) -> Vec<Option<Inputs>> {
        let mut forcing = Candidates::default();
        let inputs_if_quiet = |(position, &played): (&G, &G::Move)| {
            if position.is_forced() || position.wins_at_once() {
                return None;
            }
            forcing.truncate(0);
            position.candidates(Stage::Forcing, &mut forcing);
            let mut inputs = Inputs::NONE;
            position.fill_inputs(&mut inputs);
            forcing.moves().all(|mv| mv != played).then_some(inputs)
        };
        self.positions().iter().zip(self.moves()).map(inputs_if_quiet).collect()
    }

    fn choice(&self, ply: usize, rng: &mut Rng) -> (Inputs, Vec<MoveFeatures>) {
        let position = &self.positions()[ply];
        let mut inputs = Inputs::NONE;
        if !position.is_forced() {
            position.fill_inputs(&mut inputs);
        }
        (inputs, choice_of(position, self.moves()[ply], rng))
    }

    fn long_game(&self) -> usize {
        G::LONG_GAME
    }

    fn has_swap_ahead(&self) -> bool {
        self.current().has_swap_ahead()
    }
}

/// The features of a move, and then those of a random sample of the other legal moves.
pub fn choice_of<G: Tactics>(position: &G, chosen: G::Move, rng: &mut Rng) -> Vec<MoveFeatures> {
    let mut others = position.legal_moves();
    others.retain(|&mv| mv != chosen);
    rng.shuffle(&mut others);
    others.truncate(REJECTED_MOVES);
    std::iter::once(chosen).chain(others).map(|mv| position.move_features(mv)).collect()
}
