//! A game of self-play as it is stored. It holds moves, not a network's inputs, so that it outlives any design.

use crate::record::GameResult;
use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct TrainingGame {
    pub format: u32,
    pub id: u64,
    pub game: String,
    /// From the start position, parted by spaces.
    pub moves: String,
    /// For each move, the score before it for the side to move; `null` for a move made at random.
    pub scores: Vec<Option<i32>>,
    pub result: GameResult,
}

impl TrainingGame {
    pub fn from_line(line: &[u8]) -> anyhow::Result<Self> {
        let game: Self = serde_json::from_slice(line)?;
        anyhow::ensure!(game.format == FORMAT, "it has format {}, and this version reads format {FORMAT}", game.format);
        Ok(game)
    }
}
