//! Marks on moves. Each has one spelling: signs such as `?!` for the six that judge a move, and `$14` for the rest.

use super::grammar::{Token, token};

/// The standard spelling of each mark that people write in other ways too.
const SPELLINGS: [(&str, &[&str]); 16] = [
    ("!", &["$1"]),
    ("?", &["$2"]),
    ("!!", &["$3", "‼"]),
    ("??", &["$4", "⁇"]),
    ("!?", &["$5", "⁉"]),
    ("?!", &["$6", "⁈"]),
    ("$7", &["□"]),
    ("$10", &["="]),
    ("$13", &["∞"]),
    ("$14", &["+=", "+/=", "⩲"]),
    ("$15", &["=+", "=/+", "⩱"]),
    ("$16", &["±", "+/-"]),
    ("$17", &["∓", "-/+"]),
    ("$18", &["+-", "+–", "+--"]),
    ("$19", &["-+", "–+", "--+"]),
    ("$22", &["⨀"]),
];

/// `None` for what is no mark, and for the sign of mate, which could be read back as the start of a comment.
pub fn standard(text: &str) -> Option<String> {
    let is_mark = text != "#" && matches!(token(text), Ok(("", Token::Mark(_))));
    let known = SPELLINGS.iter().find(|(_, others)| others.contains(&text));
    is_mark.then(|| known.map_or(text, |(spelling, _)| spelling).into())
}

/// Whether a mark in its standard spelling judges the move, and not the position after it.
pub fn judges_move(mark: &str) -> bool {
    mark.starts_with(['!', '?'])
}
