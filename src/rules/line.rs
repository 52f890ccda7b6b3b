//! Position lines and move lists, as people type them.

use super::GameError;
use crate::base::text::{QUOTES, unquoted};
use std::borrow::Cow;

/// `[position] (startpos | [fen] FEN) [moves …]`, split but not yet checked against any rules.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct PositionLine<'a> {
    /// The fields of the FEN, or `None` for `startpos`.
    pub fen: Option<Vec<&'a str>>,
    pub moves: Vec<&'a str>,
}

impl<'a> PositionLine<'a> {
    pub fn parse(line: &'a str) -> Result<Self, GameError> {
        let mut words = unquoted(line).split_whitespace().peekable();
        words.next_if(|word| word.eq_ignore_ascii_case("position"));
        words.next_if(|word| word.eq_ignore_ascii_case("fen"));
        let setup: Vec<&str> = (words.by_ref())
            .take_while(|word| !word.eq_ignore_ascii_case("moves"))
            .map(|word| word.trim_matches(QUOTES))
            .collect();
        let fen = match setup[..] {
            [] => return Err(GameError::BadPosition("expected startpos or a FEN".into())),
            [word] if word.eq_ignore_ascii_case("startpos") => None,
            [word, ..] if word.eq_ignore_ascii_case("startpos") => {
                return Err(GameError::BadPosition("only the word 'moves' may follow startpos".into()));
            }
            _ => Some(setup),
        };
        Ok(Self { fen, moves: words.filter_map(without_move_number).collect() })
    }
}

/// The moves of a move list, without move numbers such as `1.` and `1...`.
pub fn move_tokens(list: &str) -> impl Iterator<Item = &str> {
    list.split_whitespace().filter_map(without_move_number)
}

/// A move's name in lower case and without hyphens, for the games in whose notation neither means anything.
pub fn folded_name(text: &str) -> Cow<'_, str> {
    match text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        true => Cow::Borrowed(text),
        false => Cow::Owned(text.to_ascii_lowercase().replace(['-', '–'], "")),
    }
}

fn without_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    let numbered = after_digits.len() < word.len() && after_dots.len() < after_digits.len();
    Some(if numbered { after_dots } else { word }).filter(|name| !name.is_empty())
}
