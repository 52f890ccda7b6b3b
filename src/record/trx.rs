//! Trax records: the game's name on a line, then numbered moves with `;` comments, and perhaps a last `Resign`.
//!
//! The moves and their comments are PGN already, so only the other lines are read here.

use super::pgn::{self, Token, token};
use super::shape::is_like_move;
use super::{GameResult, MoveTree, Source, StoredGame};
use crate::base::text::meaning_of;
use crate::games::{Play, Variant};
use crate::rules::{Side, Verdict};
use std::fmt::Write;

/// What a record that names no game is of.
pub const GAME: &str = "trax";
const HEADINGS: [(&str, &str); 4] = [
    ("Trax", "trax"),
    ("Loop Trax", "trax-loop"),
    ("8x8 Trax", "trax-8x8"),
    ("8x8 Trax, last move loses", "trax-8x8-lastloses"),
];

/// The game that a line names, if it is a heading.
fn heading(line: &str) -> Option<&'static str> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|sign| !" \t-,:".contains(*sign)).map(|sign| sign.to_ascii_lowercase())
    }
    let is_named = |(title, name): &&(&str, &str)| [title, name].iter().any(|known| letters(known).eq(letters(line)));
    HEADINGS.iter().find(is_named).map(|&(_, name)| name)
}

pub fn heading_of(variant: &Variant) -> Result<&'static str, String> {
    let known = HEADINGS.iter().find(|(_, name)| *name == variant.name());
    known.map(|&(heading, _)| heading).ok_or_else(|| format!("a Trax record cannot hold a game of {variant}"))
}

/// A heading, or a first move after a number with no dot.
pub fn begins_record(line: &str) -> bool {
    heading(line).is_some()
        || matches!(
            line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).take(2).collect::<Vec<_>>()[..],
            ["1", "@0+" | "@0/"]
        )
}

/// The verdict of a word that stands in place of `mover`'s move, and the tag `Termination` for it.
fn ending(word: &str, mover: Side) -> Option<(Verdict, &'static str)> {
    match word.trim_end_matches(['.', '!']).to_lowercase().as_str() {
        "resign" | "resigns" | "resigned" => Some((Verdict::Win(!mover), "resignation")),
        "time" => Some((Verdict::Win(!mover), "time forfeit")),
        "win" | "wins" => Some((Verdict::Win(mover), "")),
        "draw" | "drawn" => Some((Verdict::Draw, "")),
        _ => None,
    }
}

fn is_number(word: &str) -> bool {
    word.trim_end_matches('.').parse::<u32>().is_ok()
}

fn players(line: &str) -> Option<[&str; 2]> {
    [" vs ", " vs. ", " v "].iter().find_map(|between| line.split_once(between)).map(Into::into)
}

#[derive(Default)]
pub struct Parser {
    /// A heading holds until the next one.
    game: Option<&'static str>,
    /// How many moves the game has. `None` before the first, while the heading may still be a mere title.
    plies: Option<usize>,
    has_ended: bool,
}

impl Parser {
    pub fn feed(&mut self, number: u64, line: &str, damage: Option<String>, pgn: &mut pgn::Parser) {
        let text = line.trim();
        if pgn.is_in_comment() || meaning_of(text).is_empty() {
            return pgn.feed(number, line, damage);
        }
        let (code, comment) = text.split_once([';', ':']).unwrap_or((text, ""));
        let mut words: Vec<&str> = code.split_whitespace().collect();
        if let Some(game) = heading(meaning_of(text.split(';').next().unwrap_or_default())) {
            self.game = Some(game);
            return self.begin(number, pgn);
        }
        if !self.are_moves(&words) {
            if pgn.is_busy() || self.plies.is_none() {
                self.take_remark(number, text, pgn);
                damage.into_iter().for_each(|cause| pgn.fail(number, cause));
            }
            return;
        }
        if !pgn.is_busy() || self.plies.is_some() && matches!(words[0], "1" | "1.") {
            self.begin(number, pgn);
        }
        if self.has_ended {
            pgn.fail(number, "the game goes on after its end".into());
        }
        let last = words.pop_if(|word| ending(word, Side::White).is_some());
        words.pop_if(|word| last.is_some() && is_number(word));
        // Only a line with PGN's own comments has to keep its signs.
        let moves = if code.contains('{') { text.into() } else { words.join(" ") };
        let known = pgn.words().len();
        pgn.feed(number, &moves, damage.clone());
        let added = pgn.words().iter().skip(known).filter(|word| !is_number(word)).count();
        let plies = *self.plies.insert(self.plies.unwrap_or(0) + added);
        if let Some(cause) = damage.filter(|_| pgn.is_busy()) {
            pgn.fail(number, cause);
        }
        if !comment.trim().is_empty() && !code.contains('{') && pgn.is_busy() {
            pgn.push(number, Token::Comment(comment.trim().into()));
        }
        if let Some((verdict, termination)) = last.and_then(|word| ending(word, Side::BOTH[plies % 2])) {
            self.has_ended = true;
            for (name, value) in [("Result", GameResult::from(verdict).pgn()), ("Termination", termination)] {
                if !value.is_empty() {
                    pgn.push(number, Token::Tag { name: name.into(), value: value.into() });
                }
            }
        }
    }

    pub fn has_moves(&self) -> bool {
        self.plies.is_some()
    }

    /// Ends the record, since another format follows.
    pub fn finish(&mut self, pgn: &mut pgn::Parser) {
        if std::mem::take(self).plies.is_none() {
            pgn.forget_game();
        }
        pgn.finish(None);
    }

    /// A damaged move must be refused, and never kept as a remark.
    fn are_moves(&self, words: &[&str]) -> bool {
        let is_move = |word: &str| {
            is_like_move(word) && word.ends_with(['+', '/', '\\', '!', '?']) || ending(word, Side::White).is_some()
        };
        let is_prose = words.iter().any(|word| {
            word.chars().filter(|sign| sign.is_alphabetic()).count() > 2 || players(&format!(" {word} ")).is_some()
        });
        match *words {
            [] => false,
            [only] if ending(only, Side::White).is_some() => true,
            [first, second, ..] if is_number(first) => {
                let next = 1 + self.plies.unwrap_or(0);
                is_move(second) || !is_prose || self.plies.is_some() && first.trim_end_matches('.') == next.to_string()
            }
            [first, ..] => {
                !is_prose && first.contains(char::is_alphanumeric)
                    || is_like_move(first) && is_move(first)
                    || first.starts_with(['*', '{', '('])
            }
        }
    }

    fn begin(&mut self, line: u64, pgn: &mut pgn::Parser) {
        pgn.begin(line, Source::Trx, self.game);
        (self.plies, self.has_ended) = (None, false);
    }

    fn take_remark(&mut self, line: u64, text: &str, pgn: &mut pgn::Parser) {
        if !pgn.is_busy() {
            self.begin(line, pgn);
        }
        let remark = text.strip_prefix(';');
        match (self.plies, remark.map(token), players(text)) {
            (None, Some(Ok(("", tag @ Token::Tag { .. }))), _) => pgn.push(line, tag),
            (None, None, Some(names)) => {
                for (side, name) in Side::BOTH.into_iter().zip(names) {
                    pgn.push(line, Token::Tag { name: side.to_string(), value: name.into() });
                }
            }
            _ => pgn.push(line, Token::Comment(remark.unwrap_or(text).trim().into())),
        }
    }
}

impl StoredGame {
    pub(super) fn to_trx(&self, variant: &Variant, play: &Play, tree: &MoveTree) -> Result<String, String> {
        let mut text = format!("{}\n", heading_of(variant)?);
        let is_plain = |name: &&str| name.chars().all(char::is_alphabetic) && !["v", "vs"].contains(name);
        let names = Side::BOTH.map(|side| self.player(side).filter(|name| name.split(' ').all(|word| is_plain(&word))));
        let mut tags: Vec<(&str, &str)> = self.tags.iter().map(|(name, value)| (&**name, &**value)).collect();
        match names {
            [Some(white), Some(black)] => text += &format!("{white} vs {black}\n"),
            _ => tags.extend(
                [("White", Side::White), ("Black", Side::Black)]
                    .into_iter()
                    .filter_map(|(tag, side)| Some((tag, self.player(side)?))),
            ),
        }
        let last_word = match self.result.verdict().filter(|_| play.outcome().is_none()) {
            Some(Verdict::Draw) => Some("Draw"),
            Some(Verdict::Win(side)) if side == play.side_to_move() => Some("Win"),
            Some(_) => match self.tag("Termination") {
                Some("time forfeit") => Some("Time"),
                None | Some("resignation") => Some("Resign"),
                Some(_) => None,
            },
            None => None,
        };
        // The last word says as much.
        tags.retain(|(name, _)| *name != "Termination" || !matches!(last_word, Some("Time" | "Resign")));
        if last_word.is_none() && self.result != GameResult::None {
            tags.push(("Result", self.result.pgn()));
        }
        for (name, value) in tags.into_iter().filter(|(_, value)| value.contains(char::is_alphanumeric)) {
            text.push(';');
            pgn::write_tag(&mut text, name, value);
        }
        for (ply, node) in [MoveTree::ROOT].into_iter().chain(tree.main_line()).enumerate() {
            let mut start = if ply == 0 { String::new() } else { format!("{ply:3} {}", tree[node].name) };
            for comment in pgn::comments_on_lines(&tree[node]) {
                if comment.is_empty() && !start.is_empty() {
                    let _ = writeln!(text, "{}", std::mem::take(&mut start));
                }
                let _ = writeln!(text, "{}", format!("{:10}; {comment}", std::mem::take(&mut start)).trim_end());
            }
            text.extend((!start.is_empty()).then(|| start + "\n"));
        }
        text.extend(last_word.map(|word| format!("{:3} {word}\n", play.plies() + 1)));
        Ok(text + "\n")
    }
}
