//! Writing PGN. No name, move or comment can end its own field early, whatever it holds.

use super::comment;
use super::grammar::{Token, token};
use crate::record::StoredGame;
use std::fmt::Write;

const LINE_WIDTH: usize = 80;
/// The tags that come from the game's own fields or have a fixed place.
const PLACED_TAGS: [&str; 11] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "SetUp", "FEN", "PlyCount"];

impl StoredGame {
    /// The game as PGN, with the blank line that parts it from the next.
    pub fn to_pgn(&self) -> String {
        let mut pgn = String::with_capacity(400 + 32 * self.moves.len());
        self.write_tags(&mut pgn);
        pgn.push('\n');
        self.write_moves(&mut Wrapped { text: &mut pgn, column: 0 });
        pgn + "\n\n"
    }

    fn write_tags(&self, pgn: &mut String) {
        let mut tag = |name: &str, value: &str| write_tag(pgn, name, value);
        for (name, unknown) in [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")] {
            tag(name, self.tag(name).unwrap_or(unknown));
        }
        tag("White", self.white.as_deref().unwrap_or("?"));
        tag("Black", self.black.as_deref().unwrap_or("?"));
        tag("Result", self.result.pgn());
        if let Some(game) = &self.game {
            tag("Variant", game);
        }
        if let Some(fen) = &self.fen {
            tag("SetUp", "1");
            tag("FEN", fen);
        }
        tag("PlyCount", &self.moves.len().to_string());
        for (name, value) in &self.tags {
            if !PLACED_TAGS.iter().any(|placed| placed.eq_ignore_ascii_case(name)) {
                tag(name, value);
            }
        }
    }

    fn write_moves(&self, out: &mut Wrapped<'_>) {
        let plies_before = self.fen.as_deref().map_or(0, plies_before);
        for (ply, name) in self.moves.iter().enumerate() {
            let count = plies_before + ply as u64;
            let number = match count % 2 {
                0 => format!("{}. ", count / 2 + 1),
                _ if ply == 0 || out.text.ends_with('}') => format!("{}... ", count / 2 + 1),
                _ => String::new(),
            };
            out.push(&(number + &move_token(name)));
            if ply < self.opening_plies {
                out.push_comment(comment::BOOK);
            } else if let Some(Some(note)) = self.notes.get(ply) {
                out.push_comment(&comment::write(note));
            }
        }
        if let Some(remark) = &self.last_comment {
            out.push_comment(remark);
        }
        out.push(self.result.pgn());
    }
}

/// How many plies a FEN says have gone before it. Only a FEN of the standard's form counts them: it has a board, the
/// side, two fields that are not numbers, and two that are. Ataxx leaves out the two in the middle, and `o` is its Black.
fn plies_before(fen: &str) -> u64 {
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let move_number = match fields[..] {
        [_, _, castling, _, _, number] if castling.parse::<u32>().is_err() => number.parse::<u32>().ok(),
        [_, "x" | "o", _, number] => number.parse().ok(),
        _ => None,
    };
    2 * u64::from(move_number.unwrap_or(1).saturating_sub(1)) + u64::from(matches!(fields.get(1), Some(&("b" | "o"))))
}

fn write_tag(pgn: &mut String, name: &str, value: &str) {
    pgn.push('[');
    pgn.extend(name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }));
    pgn.push_str(" \"");
    for letter in value.chars() {
        if matches!(letter, '"' | '\\') {
            pgn.push('\\');
        }
        pgn.push(on_one_line(letter));
    }
    pgn.push_str("\"]\n");
}

fn on_one_line(letter: char) -> char {
    if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') { ' ' } else { letter }
}

/// A foreign game's move may hold PGN's own punctuation, or look like a result. Such bytes are written as `_XX`.
fn move_token(name: &str) -> String {
    let escaped = |first_too: bool| {
        let mut word = String::with_capacity(name.len());
        for (at, byte) in name.bytes().enumerate() {
            let is_syntax = b"{}()[];\"!?$".contains(&byte) || byte == b'*' && at + 1 == name.len();
            if is_syntax || !byte.is_ascii_graphic() || at == 0 && first_too {
                let _ = write!(word, "_{byte:02X}");
            } else {
                word.push(char::from(byte));
            }
        }
        word
    };
    let word = escaped(name.starts_with('%'));
    if matches!(token(&word), Ok(("", Token::Move(_)))) { word } else { escaped(true) }
}

struct Wrapped<'a> {
    text: &'a mut String,
    column: usize,
}

impl Wrapped<'_> {
    fn push(&mut self, word: &str) {
        if self.column > 0 {
            let fits = self.column + 1 + word.len() < LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(word);
        self.column += word.len();
    }

    fn push_comment(&mut self, comment: &str) {
        let inner = comment.chars().map(|letter| match letter {
            '{' => '(',
            '}' => ')',
            _ => on_one_line(letter),
        });
        self.push(&['{'].into_iter().chain(inner).chain(['}']).collect::<String>());
    }
}
