//! What every game has: sides, outcomes, the rules trait, history with repetition, and perft.

mod error;
mod history;
mod line;
mod outcome;
mod perft;

pub use error::GameError;
pub use history::{History, MAX_GAME_PLIES};
pub use line::{PositionLine, move_tokens};
pub use outcome::{Outcome, Side, Verdict};
pub use perft::perft;

/// The rules of a game, on one position. Positions are copied to make a move; repetition is [`History`]'s job.
pub trait Game: Clone + Send + Sync + 'static {
    type Move: Copy + Eq + Send + Sync + std::fmt::Debug;

    /// Whether a position can recur, in which case its third occurrence is a draw.
    const REPEATS: bool = false;

    fn side_to_move(&self) -> Side;

    fn outcome(&self) -> Option<Outcome>;

    /// Appends the moves of an unfinished position. There is at least one.
    fn generate(&self, moves: &mut Vec<Self::Move>);

    /// The position after a legal move, with the other side to move.
    fn play(&self, mv: Self::Move) -> Self;

    /// A hash of everything in the FEN, and of nothing else.
    fn key(&self) -> u64;

    fn fen(&self) -> String;

    /// Reads a position under the same rules as `self`. The error is the cause, for people.
    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String>;

    fn move_name(&self, mv: Self::Move) -> String;

    /// The legal move of an unfinished position that has this name, given in lower case without hyphens.
    fn parse_move(&self, name: &str) -> Option<Self::Move> {
        let named = |&mv: &Self::Move| self.move_name(mv).eq_ignore_ascii_case(name);
        self.legal_moves().into_iter().find(named)
    }

    /// How many moves [`Game::generate`] would give. `scratch` is left as it was found.
    fn count_moves(&self, scratch: &mut Vec<Self::Move>) -> u64 {
        let start = scratch.len();
        self.generate(scratch);
        scratch.drain(start..).len() as u64
    }

    /// A hash that is equal for positions which differ only by a symmetry of the game.
    fn symmetry_key(&self) -> u64 {
        self.key()
    }

    /// The legal moves: none when the game is over.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        if self.outcome().is_none() {
            self.generate(&mut moves);
        }
        moves
    }
}
