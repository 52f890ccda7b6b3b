//! What every game has: sides, outcomes, the rules trait, history with repetition, and perft.

mod error;
pub mod grid;
mod history;
pub mod layout;
mod line;
mod outcome;
mod perft;

pub use error::{GameError, Refusal};
pub use history::{History, MAX_GAME_PLIES};
pub use line::{PositionLine, folded_name, move_tokens};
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

    /// [`Game::play`], over any other position. A game with large positions can then copy them once, and not twice.
    #[inline(always)]
    fn play_into(&self, mv: Self::Move, next: &mut Self) {
        *next = self.play(mv);
    }

    /// A hash of all that the rest of the game depends on. A boardless game may take it from where its pieces lie on
    /// the table, which a FEN does not say, so compare only keys of positions that come from one first position.
    fn key(&self) -> u64;

    /// A key under which moves may be stored. It also has whatever gives a move its meaning and is left out of
    /// [`Game::key`], such as the numbers of like pieces.
    #[inline(always)]
    fn key_for_moves(&self) -> u64 {
        self.key()
    }

    /// A hash that is equal for positions of which one [repeats](Game::repeats) the other.
    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.key()
    }

    /// Whether this position counts as another occurrence of an earlier one of the same game.
    fn repeats(&self, earlier: &Self) -> bool {
        self.fen() == earlier.fen()
    }

    fn fen(&self) -> String;

    /// Reads a position under the same rules as `self`. The error is the cause, for people.
    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String>;

    /// Reads the game's own way to write a whole game on one line, if it has one and `line` is written in it.
    /// Gives the first position and the text of each move.
    fn parse_game_line<'a>(&self, _line: &'a str) -> Option<Result<(Self, Vec<&'a str>), String>> {
        None
    }

    /// The move as one token of printable ASCII, for UGI, JSON and TSV.
    fn move_name(&self, mv: Self::Move) -> String;

    /// The names of moves that are played one after another from here.
    fn line_names(&self, line: &[Self::Move]) -> Vec<String> {
        let name_and_play = |position: &mut Self, &mv| {
            let next = position.play(mv);
            Some(std::mem::replace(position, next).move_name(mv))
        };
        line.iter().scan(self.clone(), name_and_play).collect()
    }

    /// The move as people write it. It may hold a space.
    fn move_text(&self, mv: Self::Move) -> String {
        self.move_name(mv)
    }

    /// Whether this word is only the first half of a move that is written with a space.
    fn is_half_a_move(&self, _word: &str) -> bool {
        false
    }

    /// The legal move of an unfinished position that `text` names, in either form and just as it was typed.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Refusal> {
        let name = folded_name(text);
        let named = |&mv: &Self::Move| self.move_name(mv).eq_ignore_ascii_case(&name);
        self.legal_moves().into_iter().find(named).ok_or(Refusal::Unknown)
    }

    /// The moves that only a tournament rule forbids. They are not legal, but a recorded game may hold them.
    fn casual_moves(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// How many moves [`Game::generate`] would give. `scratch` is left as it was found.
    fn count_moves(&self, scratch: &mut Vec<Self::Move>) -> u64 {
        let start = scratch.len();
        self.generate(scratch);
        scratch.drain(start..).len() as u64
    }

    /// Whether [`Game::generate`] would give a move, which may be that of any position. `scratch` is left as it was found.
    #[inline(always)]
    fn is_legal(&self, mv: Self::Move, scratch: &mut Vec<Self::Move>) -> bool {
        let start = scratch.len();
        self.generate(scratch);
        scratch.drain(start..).as_slice().contains(&mv)
    }

    /// A hash that is equal for positions which differ only by a symmetry of the game, or by a shift of the layout.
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
