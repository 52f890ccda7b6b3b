//! What a line shows of its file's format, when it is not inside a game.

use super::pgn::{Token, token};
use super::table::Columns;
use super::{GameResult, line};
use crate::text::unquoted;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Shape {
    Tag,
    /// Moves that begin with a number.
    NumberedMoves,
    /// Moves that end with a result.
    FinishedMoves,
    /// One of PGN's comments, or a lone bracket. JSON that is spread over lines begins in the same way.
    Comment,
    Record,
    Position,
    Header(Columns),
    /// A title, moves with no number, or the FEN of a foreign game: only the lines after it can tell.
    Unclear,
}

impl Shape {
    /// `text` is the meaning of the line `whole`.
    pub fn of(text: &str, whole: &str) -> Self {
        let line = format!("{text}\n");
        match token(&line) {
            _ if is_record(text) => Self::Record,
            Ok((_, Token::Tag { .. })) => Self::Tag,
            Ok((_, Token::Number { .. })) if !has_board(text) && !begins_with_fen(text) => Self::NumberedMoves,
            _ if text.starts_with(['{', ';', '%']) || text == "[" => Self::Comment,
            Err(nom::Err::Incomplete(_)) => Self::Tag,
            _ if is_position(text) => Self::Position,
            _ if ends_with_result(text) => Self::FinishedMoves,
            _ => Columns::of(whole).map_or(Self::Unclear, Self::Header),
        }
    }
}

/// JSON, even if it is cut short or has lost its quotes, and not a comment that begins with a quotation.
fn is_record(text: &str) -> bool {
    let Some(inner) = text.strip_prefix('{').map(str::trim_start) else { return false };
    let has_key =
        inner.split_once(':').is_some_and(|(key, _)| matches!(unquoted(key), "format" | "game" | "fen" | "moves"));
    has_key || inner == "}" || inner.starts_with('"') && (inner.contains(':') || !inner.contains('}'))
}

fn has_board(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| first.matches('/').count() >= 3)
}

/// A FEN may begin with dots and digits, as a move number does.
fn begins_with_fen(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|board| board.contains(|sign: char| !sign.is_ascii_digit() && !".…".contains(sign)))
        && matches!(words.next(), Some("w" | "b" | "W" | "B"))
}

fn is_position(text: &str) -> bool {
    let mut words = text.split('{').next().unwrap_or_default().split_whitespace();
    let is_part = |word: &str| word.eq_ignore_ascii_case("startpos") || matches!(word, "w" | "b") || has_board(word);
    words.any(is_part)
        || begins_with_fen(text) && !text.starts_with(char::is_uppercase)
        || line::game_of_game_string(text).is_some()
}

fn ends_with_result(text: &str) -> bool {
    text.ends_with('*') || text.split_whitespace().next_back().and_then(GameResult::from_pgn).is_some()
}

/// Whether an unclear line may be skipped. One in which every word has letters and digits is more likely moves.
pub fn is_title(text: &str) -> bool {
    !text.split_whitespace().all(|word| word.contains(char::is_alphabetic) && word.contains(char::is_numeric))
}
