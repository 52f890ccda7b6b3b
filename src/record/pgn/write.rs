//! Writing PGN. No name, move or comment can end its own field early, whatever it holds.

use super::grammar::{Token, token};
use super::{MoveTree, Node, comment, mark};
use crate::record::StoredGame;
use std::fmt::Write;

const LINE_WIDTH: usize = 80;
/// The tags that come from the game's own fields or have a fixed place.
const PLACED_TAGS: [&str; 11] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "SetUp", "FEN", "PlyCount"];

impl StoredGame {
    /// The game as PGN, with the blank line that parts it from the next.
    pub fn to_pgn(&self) -> String {
        self.to_pgn_with(&MoveTree::of_record(self))
    }

    /// Like [`Self::to_pgn`], with a tree in place of the game's own moves and notes.
    pub fn to_pgn_with(&self, tree: &MoveTree) -> String {
        let mut pgn = String::with_capacity(400 + 32 * tree.nodes().len());
        self.write_tags(&mut pgn, tree.main_line().len());
        pgn.push('\n');
        let mut out = Wrapped { text: &mut pgn, column: 0, opened: 0, needs_number: true };
        write_moves(tree, self.fen.as_deref().map_or(0, plies_before), &mut out);
        out.push(self.result.pgn());
        pgn + "\n\n"
    }

    fn write_tags(&self, pgn: &mut String, plies: usize) {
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
        tag("PlyCount", &plies.to_string());
        self.other_tags().for_each(|(name, value)| tag(name, value));
    }

    /// The tags that have no fixed place.
    pub(in crate::record) fn other_tags(&self) -> impl Iterator<Item = &(String, String)> {
        self.tags.iter().filter(|(name, _)| !PLACED_TAGS.iter().any(|placed| placed.eq_ignore_ascii_case(name)))
    }
}

/// What is still to be written. A stack of these stands in for recursion, since a file decides the depth.
enum Step {
    /// A move and what follows it, with the count of plies before it. Its parent's first move brings the others.
    Line {
        node: usize,
        plies: u64,
    },
    /// The game's last move again, as PGN has no other way to show a side line that goes on from there.
    Again {
        node: usize,
        plies: u64,
    },
    Open,
    Close,
}

fn write_moves(tree: &MoveTree, plies_before: u64, out: &mut Wrapped<'_>) {
    let go_on = |node: usize, plies: u64, steps: &mut Vec<Step>| {
        let Some(&next) = tree.children(node).first() else { return };
        let line = Step::Line { node: next, plies };
        match node {
            _ if node != tree.end() => steps.push(line),
            MoveTree::ROOT => steps.extend([Step::Close, line, Step::Open]),
            _ => steps.extend([Step::Close, line, Step::Again { node, plies: plies - 1 }, Step::Open]),
        }
    };
    let mut steps = Vec::new();
    write_comments(&tree[MoveTree::ROOT], out);
    go_on(MoveTree::ROOT, plies_before, &mut steps);
    while let Some(step) = steps.pop() {
        match step {
            Step::Open => out.open(),
            Step::Close => out.close(),
            Step::Again { node, plies } => out.push_move(plies, &move_token(&tree[node].name)),
            Step::Line { node, plies } => {
                write_move(&tree[node], plies, out);
                go_on(node, plies + 1, &mut steps);
                if let [first, others @ ..] = tree.children(tree[node].parent)
                    && *first == node
                {
                    let variation = |&node: &usize| [Step::Close, Step::Line { node, plies }, Step::Open];
                    steps.extend(others.iter().rev().flat_map(variation));
                }
            }
        }
    }
}

fn write_move(node: &Node, plies: u64, out: &mut Wrapped<'_>) {
    comment::of_prose(&node.preface).iter().for_each(|text| out.push_comment(text));
    let mut marks = node.marks.iter().filter_map(|text| mark::standard(text)).peekable();
    let suffix = marks.next_if(|text| mark::judges_move(text)).unwrap_or_default();
    out.push_move(plies, &(move_token(&node.name) + &suffix));
    marks.for_each(|text| out.push(&text));
    write_comments(node, out);
}

fn write_comments(node: &Node, out: &mut Wrapped<'_>) {
    comment::of_node(node).iter().for_each(|text| out.push_comment(text));
}

/// The comments that follow a move, for a format that gives each a line.
pub fn comments_on_lines(node: &Node) -> impl Iterator<Item = String> {
    comment::of_node(node).into_iter().map(|text| text.chars().map(on_one_line).collect())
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

pub fn write_tag(pgn: &mut String, name: &str, value: &str) {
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
    /// How many `(` wait for the next word.
    opened: usize,
    /// Whether something stands between the last move and the next, so that Black's is numbered too.
    needs_number: bool,
}

impl Wrapped<'_> {
    fn push(&mut self, word: &str) {
        let opened = std::mem::take(&mut self.opened);
        if self.column > 0 {
            let fits = self.column + 1 + opened + word.len() < LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.extend(std::iter::repeat_n('(', opened));
        self.text.push_str(word);
        self.column += opened + word.len();
    }

    fn push_move(&mut self, plies: u64, word: &str) {
        match (plies % 2, std::mem::take(&mut self.needs_number)) {
            (0, _) => self.push(&format!("{}. {word}", plies / 2 + 1)),
            (_, true) => self.push(&format!("{}... {word}", plies / 2 + 1)),
            (_, false) => self.push(word),
        }
    }

    /// A comment that holds a `}` takes PGN's other form, which runs to the end of the line.
    fn push_comment(&mut self, comment: &str) {
        let comment: String = comment.chars().map(on_one_line).collect();
        if comment.contains('}') {
            self.push(&format!("; {comment}\n"));
            self.column = 0;
        } else {
            self.push(&format!("{{{comment}}}"));
        }
        self.needs_number = true;
    }

    fn open(&mut self) {
        self.opened += 1;
        self.needs_number = true;
    }

    fn close(&mut self) {
        if (1..2 * LINE_WIDTH).contains(&self.column) {
            self.text.push(')');
            self.column += 1;
        } else {
            self.push(")");
        }
        self.needs_number = true;
    }
}
