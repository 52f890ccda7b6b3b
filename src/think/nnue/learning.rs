//! What a game tells a network.

use super::{Design, Inputs, MoveFeatures};
use crate::rules::Game;

/// A game that has no network implements this with no members. All methods see unfinished positions.
pub trait Learning: Game {
    /// The design of the game's networks, whose inputs [`Learning::fill_inputs`] gives.
    const NETWORK: Option<&'static Design> = None;

    /// Self-play gives up a game of this many plies, and stores it without a result.
    const LONG_GAME: usize = 400;

    fn fill_inputs(&self, _inputs: &mut Inputs) {}

    /// What a network sees of a move, in a design that has `move_features`.
    fn move_features(&self, _mv: Self::Move) -> MoveFeatures {
        MoveFeatures::default()
    }

    /// Whether the second player may yet take over the first move, whose worth self-play must then explore.
    fn has_swap_ahead(&self) -> bool {
        false
    }
}
