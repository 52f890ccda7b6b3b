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
        let (mut last_plies, mut node, mut comments) = (0, Node::default(), Comments::at_start());
        for (plies, token) in self.main_line() {
            let Token::Comment(text) = token else { continue };
            if plies > last_plies {
                (last_plies, node, comments) = (plies, Node::default(), Comments::after_move());
            }
            comments.read(&mut node, text);
            if node.book && opening_plies + 1 == plies {
                opening_plies = plies;
            }
            if node.search.is_some() {
                notes.resize(plies, None);
                notes[plies - 1] = node.search;
            }
        }
        self.opening_plies = opening_plies;
        self.notes = notes;
        self.last_comment = Some(node.comment).filter(|prose| !prose.is_empty() && last_plies == self.moves.len());
    }
}

/// The reading of the comments in one place. After an empty comment, all the others there are prose.
#[derive(Clone, Copy)]
pub struct Comments {
    follow_move: bool,
    are_prose: bool,
}

impl Comments {
    pub fn at_start() -> Self {
        Self { follow_move: false, are_prose: false }
    }

    pub fn after_move() -> Self {
        Self { follow_move: true, are_prose: false }
    }

    /// Whatever is not understood is kept as prose.
    pub fn read(&mut self, node: &mut Node, comment: &str) {
        self.are_prose |= comment.is_empty();
        if self.are_prose {
            add_prose(&mut node.comment, comment);
        } else if self.follow_move && comment == BOOK {
            node.book = true;
        } else if let Some((note, rest)) = figures(comment).filter(|_| self.follow_move && node.search.is_none()) {
            node.search = Some(note);
            read_commands(node, rest);
        } else {
            read_commands(node, comment);
        }
    }
}

/// The comments that give back this prose, whatever it looks like.
pub fn of_prose(prose: &str) -> Vec<String> {
    let mut node = Node::default();
    Comments::after_move().read(&mut node, prose.trim());
    match node {
        _ if prose.trim().is_empty() => Vec::new(),
        Node { book: false, search: None, eval: None, best: None, clock: None, .. } => vec![prose.into()],
        _ => vec![String::new(), prose.into()],
    }
}

/// The comments that follow a move.
pub fn of_node(node: &Node) -> Vec<String> {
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
    let mut prose = of_prose(&node.comment);
    let plain_prose = (prose.len() == 1).then(|| prose.remove(0));
    let commands = [eval, best, clock, plain_prose].into_iter().flatten().collect::<Vec<_>>().join(" ");
    [figures, commands].into_iter().filter(|text| !text.is_empty()).chain(prose).collect()
}

fn read_commands(node: &mut Node, mut rest: &str) {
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

/// The figures with which a comment begins, and the prose after them.
///
/// People write `+1`, `+0.5`, `2/3` and `5s` too, so it takes two figures, or a time in thousandths that stands alone.
fn figures(comment: &str) -> Option<(SearchNote, &str)> {
    let (first, rest) = first_word(comment);
    if let Some(time_ms) = milliseconds(first) {
        let is_exact = first.split_once('.').is_some_and(|(_, fraction)| fraction.len() == "000s".len());
        let is_alone = rest.is_empty() || comment[first.len()..].starts_with(',');
        return (is_exact && is_alone).then_some((SearchNote { time_ms, ..SearchNote::default() }, rest));
    }
    let (value, depth) = match first.split_once('/') {
        Some((value, depth)) => (value, Some(depth.parse().ok()?)),
        None if first.starts_with(['+', '-']) => (first, None),
        None => return None,
    };
    let score = if value.is_empty() { None } else { Some(score(value)?) };
    let (second, after_second) = first_word(rest);
    match milliseconds(second) {
        Some(time_ms) => Some((SearchNote { time_ms, depth, score }, after_second)),
        None if depth.is_some() && value.contains(['.', 'M']) => Some((SearchNote { time_ms: 0, depth, score }, rest)),
        None => None,
    }
}

/// The first word without a comma after it, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.trim_end_matches(','), rest.trim_start())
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
