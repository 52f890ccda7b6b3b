//! Proofs that a position is won: the file, and its verifier. Neither uses the solver or the search.

mod verifier;

pub use verifier::{Escape, Verifiable, Verified};

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In format 1 every step has a FEN and a move, and nothing else.
pub const FORMAT: u32 = 2;
/// The id of the step for the claim's position.
pub const FIRST_STEP: u32 = 0;

/// The first line of a proof.
#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub format: u32,
    pub game: String,
    pub fen: String,
    /// `p1win` or `p2win`.
    pub result: String,
}

/// Every other line: a move of the winner, and the step that follows each defence to it.
#[derive(Clone, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// A step has either an id, or the FEN of the one position that it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The first step has none if the loser begins.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub replies: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<u32>,
}
