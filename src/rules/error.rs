//! Why a game name, a position or a move was refused.

/// A refused game name, position or move. The message names the cause and the way out.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// No game has this name, or its numbers are out of range.
    #[error("unknown game '{name}': {advice}")]
    #[non_exhaustive]
    UnknownGame {
        /// The name as given.
        name: String,
        /// The valid range, or the nearest name.
        advice: String,
    },
    /// The text is not a valid position of the game.
    #[error("bad position: {0}")]
    BadPosition(String),
    /// The move is not legal in the position.
    #[error(
        "illegal move '{name}' at ply {ply}{}; nearest legal moves: {}",
        cause.as_ref().map_or(String::new(), |cause| format!(": {cause}")),
        nearest.join(" ")
    )]
    #[non_exhaustive]
    IllegalMove {
        /// The move as given.
        name: String,
        /// Which move of the game it would have been, from 1.
        ply: usize,
        /// The rule that it breaks, in the games that can say.
        cause: Option<String>,
        /// The legal moves that are spelt most like it.
        nearest: Vec<String>,
    },
    /// A move was given after the end of the game.
    #[error("illegal move '{name}' at ply {ply}: the game is over ({ending})")]
    #[non_exhaustive]
    GameOver {
        /// The move as given.
        name: String,
        /// Which move of the game it would have been, from 1.
        ply: usize,
        /// How the game ended.
        ending: &'static str,
    },
    /// The game would pass the limit on its length.
    #[error("a game may have at most {} plies; go on from a later FEN", super::MAX_GAME_PLIES)]
    TooLong,
    /// One of the others, under rules that a program took for granted.
    #[doc(hidden)]
    #[error("{error}; {assumption}")]
    OfAssumedGame { error: Box<GameError>, assumption: std::sync::Arc<str> },
}

/// Why a game's rules took some text for no legal move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Refusal {
    /// No legal move has this name.
    Unknown,
    /// The rule that the move breaks, or what is wrong with its spelling, as a clause for people.
    Because(String),
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Refusal::Because(cause)
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Refusal::Because(cause.into())
    }
}

impl Refusal {
    pub fn cause(self) -> Option<String> {
        match self {
            Refusal::Unknown => None,
            Refusal::Because(cause) => Some(cause),
        }
    }
}
