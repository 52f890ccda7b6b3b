//! What a training folder stores. Games hold moves, not a network's inputs, so that they outlive any design.

use crate::record::{GameResult, check_format, json_cause, stated_format};
use crate::referee::stats::Pentanomial;
use serde::{Deserialize, Serialize};

/// Format 2 added games without a result, the records of rounds, and the settings that have a default here.
pub const FORMAT: u32 = 2;

pub const DEFAULT_MATCH_GAMES: u64 = 400;

/// Everything that decides the networks.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// Played in turn.
    pub variants: Vec<String>,
    pub seed: u64,
    /// In each round.
    pub games: u64,
    /// For each move.
    pub nodes: u64,
    /// How many moves in a hundred are made at random, after the opening.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub random_moves: u8,
    /// At most.
    pub epochs: u32,
    /// How much a position's target is the game's result rather than the search's score, in per cent.
    pub result_weight: u8,
    /// The first round's evaluation, as `EvalFile` would name it, or `shipped`; `None` for the hand evaluation.
    #[serde(default)]
    pub start: Option<String>,
    /// The size of the hidden layer; `None` for the design's own.
    #[serde(default)]
    pub hidden: Option<usize>,
    /// The most games of the match that tests a new network.
    #[serde(default = "default_match_games")]
    pub match_games: u64,
    /// The nodes with which the best network scores each position of the earlier rounds again, before a fit.
    #[serde(default)]
    pub relabel: Option<u64>,
    /// Whether the network is to guess the costs of proofs. The shipped playing network then plays all the games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_solver: bool,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

fn default_match_games() -> u64 {
    DEFAULT_MATCH_GAMES
}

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
    pub fn from_line(line: &[u8]) -> Result<Self, String> {
        let game: Result<Self, _> = serde_json::from_slice(line);
        check_format(game.as_ref().map_or_else(|_| stated_format(line), |game| Some(game.format)), FORMAT)?;
        game.map_err(|error| format!("not a game of a training round: {}", json_cause(&error)))
    }
}

/// The mean loss during one pass over the positions, and after it on the games that were held out.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Epoch {
    pub loss: f32,
    /// `None` if too few games were played to hold any out.
    pub held_out_loss: Option<f32>,
}

/// How a round's fit and match went.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Round {
    pub format: u32,
    pub round: u32,
    pub positions: u64,
    pub epochs: Vec<Epoch>,
    /// How many pairs of games against the best earlier evaluation gave 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
    pub promoted: bool,
    /// Ties the round's network to its games. The folder sets it.
    #[serde(default)]
    pub stamp: Option<String>,
}

impl Round {
    pub fn pairs(&self) -> Pentanomial {
        Pentanomial(self.pentanomial)
    }

    /// The epoch whose network was kept: the last of those with the least held-out loss.
    pub fn kept_epoch(&self) -> Option<&Epoch> {
        let rank = |epoch: &Epoch| epoch.held_out_loss.unwrap_or(0.0);
        self.epochs.iter().rev().min_by(|one, other| rank(one).total_cmp(&rank(other)))
    }
}
