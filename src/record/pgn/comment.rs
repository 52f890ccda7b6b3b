//! What comments hold besides prose.
//!
//! A player's own score has the form that chess arbiters write: `+0.35/7 0.012s`, or `-M4/9 0.001s` for a forced end.
//! A review and a clock are commands, as Lichess writes them: `[%eval -0.35]`, `[%eval #3]` and `[%clk 0:04:58]`.
//! `[%best e5]` is our own.

use super::{Eval, Node, Token};
use crate::record::{Score, SearchNote, StoredGame};
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha1, char};
use nom::sequence::delimited;
use nom::{IResult, Parser};

/// The comment on a move that came from the opening.
const BOOK: &str = "book";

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

/// The comments that follow a move. Some may be empty.
pub fn of_node(node: &Node) -> [String; 2] {
    let figures = if node.book { BOOK.into() } else { node.search.as_ref().map(write).unwrap_or_default() };
    let eval = node.eval.map(|eval| match eval {
        Eval::Cp(cp) => format!("[%eval {:.2}]", f64::from(cp) / 100.0),
        Eval::Mate(moves) => format!("[%eval #{moves}]"),
    });
    let best = node.best.as_ref().map(|text| format!("[%best {}]", text.replace(']', "")));
    let clock = node.clock.map(|ms| {
        let fraction = format!(".{:03}", ms % 1000);
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        format!("[%clk {}:{:02}:{:02}{fraction}]", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60)
    });
    let prose = Some(node.comment.clone()).filter(|text| !text.is_empty());
    [figures, [eval, best, clock, prose].into_iter().flatten().collect::<Vec<_>>().join(" ")]
}

/// Takes in a comment that follows a move. Whatever is not understood is kept as prose.
pub fn annotate(node: &mut Node, comment: &str) {
    let is_move = !node.name.is_empty();
    let mut rest = comment;
    if is_move && comment == BOOK {
        return node.book = true;
    }
    if let Some((note, after)) = leading_figures(comment).filter(|_| is_move && node.search.is_none()) {
        node.search = Some(note);
        rest = after;
    }
    let mut prose = String::new();
    while let Some(at) = rest.find("[%") {
        let after = command(&rest[at..]).ok().and_then(|(after, (name, value))| {
            obey(node, name, value.trim())?;
            Some(after)
        });
        prose += &rest[..if after.is_some() { at } else { at + 2 }];
        rest = after.unwrap_or(&rest[at + 2..]);
    }
    add_prose(&mut node.comment, &(prose + rest));
}

/// PGN breaks its lines anywhere, so a comment is one paragraph.
pub fn add_prose(paragraph: &mut String, prose: &str) {
    for word in prose.split_ascii_whitespace() {
        paragraph.extend([if paragraph.is_empty() { "" } else { " " }, word]);
    }
}

fn command(input: &str) -> IResult<&str, (&str, &str)> {
    delimited(tag("[%"), (alpha1, take_till(|sign| matches!(sign, '[' | ']'))), char(']')).parse(input)
}

fn obey(node: &mut Node, name: &str, value: &str) -> Option<()> {
    match name {
        "eval" => {
            // Some programs add the depth, after a comma.
            let value = value.split(',').next()?;
            node.eval = Some(match value.strip_prefix('#') {
                Some(moves) => Eval::Mate(moves.parse().ok()?),
                None => Eval::Cp((number(value)? * 100.0).round() as i32),
            });
        }
        "best" => node.best = Some(value.into()),
        "clk" => {
            let seconds = value.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + number(part)?))?;
            node.clock = Some((seconds * 1000.0).round() as u64);
        }
        _ => return None,
    }
    Some(())
}

/// The figures with which a comment begins, and the prose after them. In `+1 for style` there are none.
fn leading_figures(comment: &str) -> Option<(SearchNote, &str)> {
    let note = read(comment)?;
    let first_word = |text| str::split_once(text, char::is_whitespace).unwrap_or((text, ""));
    let (first, rest) = first_word(comment);
    let (second, after_second) = first_word(rest.trim_start());
    let is_timed = !first.ends_with('s') && milliseconds(second.trim_end_matches(',')).is_some();
    let rest = if is_timed { after_second } else { rest };
    (rest.is_empty() || is_timed || note.depth.is_some() && first.contains(['.', 'M'])).then_some((note, rest))
}

fn write(note: &SearchNote) -> String {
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
