//! A game as any kind of file holds it, not yet checked against any rules.

use super::{GameRecord, GameResult, ReadError, Reason, SearchNote, Token};
use crate::base::text::player_name;
use crate::games::Variant;

const START_NAMES: [&str; 9] = [
    "position",
    "setup",
    "start",
    "startfen",
    "startposition",
    "startingfen",
    "startingposition",
    "initialfen",
    "initialposition",
];
const GAME_NAMES: [&str; 4] = ["game", "gametype", "rules", "variant"];
/// The keys and columns that are kept, as tags.
const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "Winner", "Loser"];

/// The kind of text that a game was read from.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Source {
    #[default]
    PositionLine,
    Pgn,
    Json,
    Table,
    /// A row or an object with the players and the result, and no moves.
    Results,
    /// A position with what was found about it: an analysis, a puzzle or a step of a proof. It is no played game.
    Analysis,
    Sgf,
    Trx,
}

impl Source {
    /// Whether its games keep their comments as [`StoredGame::annotations`].
    pub fn has_annotations(self) -> bool {
        matches!(self, Self::Pgn | Self::Sgf | Self::Trx)
    }
}

/// A start, moves, and whatever else the file knows. [`Self::replay`] checks it.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct StoredGame {
    /// The line of the file on which it begins, from 1.
    pub line: u64,
    pub source: Source,
    /// The game that the file names, which overrides the default.
    pub game: Option<String>,
    /// `None` for the start position.
    pub fen: Option<String>,
    /// As they were written. Until the game is replayed, one may end in a mark, or be half of a move that has a space.
    pub moves: Vec<String>,
    pub white: Option<String>,
    pub black: Option<String>,
    pub result: GameResult,
    /// How many of the moves came from a book.
    pub opening_plies: usize,
    /// What the mover thought of each move, by its place in `moves`. It may be shorter than `moves`.
    pub notes: Vec<Option<SearchNote>>,
    /// A remark on how the game ended.
    pub last_comment: Option<String>,
    /// The other PGN tags, or the operations of an EPD line, in order.
    pub tags: Vec<(String, String)>,
    /// All that stands between the moves of a PGN: numbers, marks, comments and whole variations.
    /// Each token comes with the count of `moves` before it.
    pub annotations: Vec<(usize, Token)>,
}

impl StoredGame {
    /// `startpos` or the FEN, then `moves …` if there are any.
    pub fn position_line(&self) -> String {
        let start = self.fen.as_deref().unwrap_or("startpos");
        if self.moves.is_empty() { start.to_owned() } else { format!("{start} moves {}", self.moves.join(" ")) }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Sets a tag, in place of any of that name.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        self.tags.push((name.to_owned(), value.into()));
    }

    /// The annotations that are not part of a variation.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &Token)> {
        let mut depth = 0;
        self.annotations.iter().filter_map(move |(plies, token)| {
            depth += i32::from(*token == Token::VariationStart);
            let is_outside = depth == 0;
            depth -= i32::from(*token == Token::VariationEnd);
            is_outside.then_some((*plies, token))
        })
    }

    /// Keeps the annotations in place when words have become moves: the first `n` words gave `moves_before[n]` moves.
    pub(super) fn renumber_annotations(&mut self, moves_before: &[usize], mut added: Vec<(usize, Token)>) {
        let kept = self.annotations.drain(..).map_while(|(words, token)| Some((*moves_before.get(words)?, token)));
        added.extend(kept);
        added.sort_by_key(|&(plies, _)| plies);
        self.annotations = added;
    }

    /// Takes the game's name or its start from a tag, key or column that calls it something else.
    /// Without that, the moves would be played in the wrong game, or from the wrong position.
    pub(super) fn read_synonym(&mut self, name: &str, value: &str) {
        let is_named = |names: &[&str]| {
            let letters = || name.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
            names.iter().any(|known| letters().eq(known.bytes()))
        };
        if self.fen.is_none() && is_named(&START_NAMES) && begins_with_fen(value) {
            self.fen = Some(value.into());
        } else if self.game.is_none() && is_named(&GAME_NAMES) && Variant::parse(value).is_ok() {
            self.game = Some(value.into());
        }
    }

    /// Takes in a key or a column that has no field of its own.
    pub(super) fn read_other(&mut self, name: &str, value: &str) {
        self.read_synonym(name, value);
        if let Some(tag) = KEPT_TAGS.iter().find(|tag| tag.eq_ignore_ascii_case(name) && !value.is_empty()) {
            self.set_tag(tag, value);
        }
    }

    pub(super) fn refusal(&self, cause: impl ToString) -> ReadError {
        ReadError::BadGame { line: self.line, cause: cause.to_string() }
    }
}

/// A FEN, or `None` for text that means the start position.
pub(super) fn custom_fen(text: String) -> Option<String> {
    Some(text).filter(|fen| !fen.trim().is_empty() && !fen.trim().eq_ignore_ascii_case("startpos"))
}

/// A board of several rows, or any board and then the side to move.
pub(super) fn begins_with_fen(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let board = words.next().unwrap_or_default();
    let is_move_number = board.chars().all(|sign| sign.is_ascii_digit() || ".…".contains(sign));
    board.matches('/').count() >= 3 || !is_move_number && matches!(words.next(), Some("w" | "b"))
}

impl From<GameRecord> for StoredGame {
    fn from(record: GameRecord) -> Self {
        let mut tags = vec![
            ("Round".to_owned(), record.pair.to_string()),
            ("GameId".to_owned(), record.id.to_string()),
            ("Termination".to_owned(), termination(record.reason).to_owned()),
            ("Reason".to_owned(), record.reason.word().to_owned()),
        ];
        tags.extend(record.ending.clone().map(|ending| ("Ending".to_owned(), ending)));
        tags.extend(record.illegal_move.clone().map(|text| ("IllegalMove".to_owned(), text)));
        let opening_plies = record.opening_plies.min(record.moves.len());
        Self {
            line: 0,
            source: Source::Json,
            last_comment: Some(last_comment(&record)),
            game: Some(record.game),
            fen: custom_fen(record.fen),
            moves: record.moves,
            white: Some(player_name(&record.white)),
            black: Some(player_name(&record.black)),
            result: record.result,
            opening_plies,
            notes: std::iter::repeat_n(None, opening_plies).chain(record.searches.into_iter().map(Some)).collect(),
            tags,
            annotations: Vec::new(),
        }
    }
}

/// The PGN standard's word for a reason.
fn termination(reason: Reason) -> &'static str {
    match reason {
        Reason::Rules | Reason::Repetition | Reason::Resignation | Reason::Agreement | Reason::Unknown => "normal",
        Reason::MaxPlies | Reason::Adjudication => "adjudication",
        Reason::Time => "time forfeit",
        Reason::IllegalMove => "rules infraction",
        Reason::Crash | Reason::NoResponse | Reason::Abandoned => "abandoned",
        Reason::Disagreement | Reason::Unfinished => "unterminated",
    }
}

fn last_comment(record: &GameRecord) -> String {
    let outcome = match record.result {
        GameResult::P1Win => "White wins",
        GameResult::P2Win => "Black wins",
        GameResult::Draw => "Draw",
        GameResult::None => "No result",
    };
    let ending = record.ending.as_deref().filter(|_| record.reason == Reason::Rules);
    format!("{outcome}: {}", ending.unwrap_or(record.reason.word()))
}
