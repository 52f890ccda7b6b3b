//! Writing PGN. No name, move or comment can end its own field early, whatever it holds.

use super::comment;
use crate::game::move_tokens;
use crate::record::{GameResult, StoredGame};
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
        let black_starts = self.fen.as_deref().and_then(|fen| fen.split_whitespace().nth(1)) == Some("b");
        for (ply, name) in self.moves.iter().enumerate() {
            let count = ply + usize::from(black_starts);
            let number = match (count % 2, ply) {
                (0, _) => format!("{}. ", count / 2 + 1),
                (_, 0) => "1... ".to_owned(),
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
    let misleads = GameResult::from_pgn(name).is_some() || move_tokens(name).next() != Some(name);
    let mut token = String::with_capacity(name.len());
    for (at, byte) in name.bytes().enumerate() {
        let is_syntax = b"{}()[];\"\\".contains(&byte) || at == 0 && (misleads || b"$%#.!?+".contains(&byte));
        if is_syntax || !byte.is_ascii_graphic() {
            let _ = write!(token, "_{byte:02X}");
        } else {
            token.push(char::from(byte));
        }
    }
    token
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
