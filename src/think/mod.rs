//! Thinking, written once for all games: networks, the search, the solver and its proofs.

pub mod lessons;
pub mod nnue;
pub mod proof;
pub mod search;
pub mod solve;
