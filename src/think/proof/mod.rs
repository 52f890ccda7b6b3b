//! Proofs that a position is won: the file, and its verifier. Neither uses the solver or the search.

mod verifier;

pub use verifier::{Escape, Verifiable, Verified};

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;

/// The first line of a proof.
#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub format: u32,
    pub game: String,
    pub fen: String,
    /// `p1win` or `p2win`.
    pub result: String,
}

/// Every other line: the winner's move in one position.
#[derive(Serialize, Deserialize)]
pub struct Instruction {
    pub fen: String,
    #[serde(rename = "move")]
    pub name: String,
}
