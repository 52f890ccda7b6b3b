//! What a line shows of its file's format, when it is not inside a game.

use super::pgn::{Token, token};
use super::stored::begins_with_fen;
use super::table::Columns;
use super::{GameResult, line, sgf};
use crate::base::text::unquoted;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Shape {
    Tag,
    /// Moves that begin with `1.`.
    FirstMoves,
    /// Moves that begin with another number, or end with a result.
    Moves,
    /// One of PGN's comments, or a lone bracket. JSON that is spread over lines begins in the same way.
    Comment,
    Record,
    Position,
    Sgf,
    /// The heading or the first move of a Trax record.
    Trx,
    Header(Columns),
    /// A title, moves with no number, or the FEN of a foreign game: only the lines after it can tell.
    Unclear,
}

impl Shape {
    /// `text` is the meaning of the line `whole`.
    pub fn of(text: &str, whole: &str) -> Self {
        if is_record(text) {
            return Self::Record;
        }
        if sgf::begins_game(text) {
            return Self::Sgf;
        }
        match token(&format!("{text}\n")) {
            Ok((_, Token::Tag { .. })) => Self::Tag,
            _ if text.starts_with(['{', ';', '%']) || text == "[" => Self::Comment,
            Err(nom::Err::Incomplete(_)) => Self::Tag,
            // A FEN may begin with dots and digits, as a move number does.
            _ if begins_with_fen(text) => Self::Position,
            Ok((_, Token::Number { value: Some(1), dots: 1 })) => Self::FirstMoves,
            Ok((_, Token::Number { .. })) => Self::Moves,
            _ if is_position(text) => Self::Position,
            _ if begins_with_bare_number(text) => Self::FirstMoves,
            _ if ends_with_result(text) => Self::Moves,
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

fn is_position(text: &str) -> bool {
    let mut words = text.split('{').next().unwrap_or_default().split_whitespace();
    words.any(|word| word.eq_ignore_ascii_case("startpos") || matches!(word, "w" | "b") || begins_with_fen(word))
        || line::game_of_game_string(text).is_some()
}

fn ends_with_result(text: &str) -> bool {
    text.ends_with('*') || text.split_whitespace().next_back().and_then(GameResult::from_pgn).is_some()
}

/// Whether an unclear line may be skipped, as it has no more moves than other words.
pub fn is_title(text: &str) -> bool {
    let is_word = |word: &&str| word.contains(char::is_alphabetic) && !is_like_move(word);
    let words = || text.split_whitespace();
    words().filter(is_word).count() >= words().filter(|word| is_like_move(word)).count()
}

/// `e5`, `@0/`, `wQ-` or `1:2`, but not `Round`, `3` or `12/25/2026`.
pub fn is_like_move(word: &str) -> bool {
    let is_named_cell = word.contains(|sign: char| sign.is_ascii_digit())
        && word.contains(|sign: char| sign.is_ascii_alphabetic() || sign == '@');
    let is_piece = matches!(word.trim_start_matches(['-', '/', '\\']).as_bytes(), [b'w' | b'b', b'A'..=b'Z', ..]);
    let is_spot = |text: &str| text.starts_with(|sign: char| ('1'..='9').contains(&sign));
    let is_line = word.split_once(':').is_some_and(|(from, to)| is_spot(from) && is_spot(to));
    is_named_cell || is_piece || is_line || matches!(word, "pass" | "swap")
}

/// Moves whose first number has no dot, as in `1 e5 e6`.
fn begins_with_bare_number(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("1")
        && words.next().is_some_and(is_like_move)
        && !is_title(text.split(['{', ';']).next().unwrap_or(text))
}
