//! Score comments, in the form that chess arbiters write: `+0.35/7 0.012s`, or `-M4/9 0.001s` for a forced end.

use super::Token;
use crate::record::{Score, SearchNote, StoredGame};

/// The comment on a move that came from the opening.
pub const BOOK: &str = "book";

impl StoredGame {
    /// Takes the book moves, the scores and the last remark from the comments.
    pub(in crate::record) fn read_comments(&mut self) {
        let mut opening_plies = 0;
        let mut notes = Vec::new();
        let mut last_comment = None;
        for (plies, token) in self.main_line() {
            let Token::Comment(text) = token else { continue };
            if text == BOOK && opening_plies + 1 == plies {
                opening_plies = plies;
            } else if let Some(note) = read(text).filter(|_| notes.len() < plies) {
                notes.resize(plies - 1, None);
                notes.push(Some(note));
            } else if plies == self.moves.len() {
                last_comment = Some(text.replace('\n', " "));
            }
        }
        self.opening_plies = opening_plies;
        self.notes = notes;
        self.last_comment = last_comment;
    }
}

pub fn write(note: &SearchNote) -> String {
    let sign = |value: i32| if value < 0 { '-' } else { '+' };
    let score = match note.score {
        Some(Score::Cp(cp)) => format!("{}{}.{:02}", sign(cp), cp.unsigned_abs() / 100, cp.unsigned_abs() % 100),
        Some(Score::Mate(plies)) => format!("{}M{}", sign(plies), plies.unsigned_abs()),
        None => String::new(),
    };
    let depth = note.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    let space = if score.is_empty() && depth.is_empty() { "" } else { " " };
    format!("{score}{depth}{space}{}.{:03}s", note.time_ms / 1000, note.time_ms % 1000)
}

/// The figures of a comment, or `None` if it is prose.
fn read(comment: &str) -> Option<SearchNote> {
    let mut words = comment.split_ascii_whitespace().map(|word| word.strip_suffix(',').unwrap_or(word));
    let first = words.next()?;
    if let Some(time_ms) = milliseconds(first) {
        return Some(SearchNote { time_ms, ..SearchNote::default() });
    }
    let (value, depth) = match first.split_once(['/']) {
        Some((value, depth)) => (value, Some(depth.parse().ok()?)),
        None if first.starts_with(['+', '-']) => (first, None),
        None => return None,
    };
    let score = if value.is_empty() { None } else { Some(score(value)?) };
    Some(SearchNote { time_ms: words.next().and_then(milliseconds).unwrap_or(0), depth, score })
}

fn score(text: &str) -> Option<Score> {
    if text.contains(['M']) {
        return text.replacen('M', "", 1).parse().ok().map(Score::Mate);
    }
    Some(Score::Cp((number(text)? * 100.0).round() as i32))
}

fn milliseconds(word: &str) -> Option<u64> {
    Some((number(word.strip_suffix('s')?)? * 1000.0).round() as u64)
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}
