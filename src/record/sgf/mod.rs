//! SGF, as BoardSpace writes it for Hive. This file has the syntax.
//!
//! The crates for SGF follow its standard, which has no names such as `P0` or `P-1`.

mod boardspace;
mod table;

use super::pgn::MAX_GAME_BYTES;
use super::{ReadError, StoredGame};
use crate::base::text::{excerpt, meaning_of};
pub use boardspace::NAME_TAG;
use boardspace::Record;
use std::collections::VecDeque;

const NEVER_CLOSED: &str = "the game opens with '(' and is never closed, so it may be cut short";

type Finished = VecDeque<Result<StoredGame, ReadError>>;

pub fn begins_game(line: &str) -> bool {
    line.strip_prefix('(').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(';'))
}

/// Takes a line at a time. Of a game with variations it follows the first branch, which is the game as it was played.
#[derive(Default)]
pub struct Parser {
    tree: Option<Tree>,
    /// Whether text outside any game was reported since the last game.
    has_complained: bool,
}

#[derive(Default)]
struct Tree {
    record: Record,
    depth: usize,
    is_past_main_line: bool,
    bytes: usize,
    name: String,
    /// A name holds for all the values that follow it.
    is_name_used: bool,
    /// The value that is being read.
    value: Option<String>,
    is_escaped: bool,
}

impl Parser {
    pub fn is_busy(&self) -> bool {
        self.tree.is_some()
    }

    /// `damage` says why the line spoils every game that it is part of.
    pub fn feed(&mut self, line: u64, text: &str, damage: Option<String>, finished: &mut Finished) {
        for (at, sign) in text.char_indices().chain([(text.len(), '\n')]) {
            let tree = match &mut self.tree {
                Some(tree) => tree,
                None if sign == '(' => self.tree.insert(Tree { record: Record::new(line), ..Tree::default() }),
                None if sign.is_whitespace() || sign == '\u{FEFF}' => continue,
                None => {
                    let rest = meaning_of(&text[at..]);
                    if !rest.is_empty() && !std::mem::replace(&mut self.has_complained, true) {
                        let cause = damage.unwrap_or(format!("'{}' stands outside any game", excerpt(rest)));
                        finished.push_back(Err(ReadError::BadGame { line, cause }));
                    }
                    return;
                }
            };
            damage.iter().for_each(|cause| tree.record.fail(line, cause));
            if let Some(value) = tree.take(line, sign) {
                if tree.record.is_followed_by(&tree.name) {
                    let next = Tree {
                        record: Record::new(line),
                        depth: 1,
                        name: tree.name.clone(),
                        is_name_used: true,
                        ..Tree::default()
                    };
                    finished.push_back(std::mem::replace(tree, next).cut_short());
                }
                if !tree.is_past_main_line {
                    tree.record.read(line, &tree.name, value.trim());
                }
            }
            if let Some(tree) = self.tree.take_if(|tree| tree.depth == 0) {
                finished.extend((!tree.record.is_viewers_log()).then(|| tree.record.into_game()));
                self.has_complained = false;
            }
        }
    }

    /// Spoils the game that is being read.
    pub fn fail(&mut self, line: u64, cause: &str) {
        self.tree.iter_mut().for_each(|tree| tree.record.fail(line, cause));
    }

    pub fn finish(&mut self, finished: &mut Finished) {
        finished.extend(self.tree.take().map(Tree::cut_short));
    }
}

impl Tree {
    /// Gives the value that this sign ends.
    fn take(&mut self, line: u64, sign: char) -> Option<String> {
        self.bytes += sign.len_utf8();
        let has_room = self.bytes <= MAX_GAME_BYTES;
        if !has_room {
            self.record.fail(line, "a game may have at most 16 MiB of text");
        }
        let is_escaped = std::mem::take(&mut self.is_escaped);
        match (&mut self.value, sign) {
            (Some(_), '\\') if !is_escaped => self.is_escaped = true,
            (Some(_), ']') if !is_escaped => return self.value.take(),
            (Some(value), _) => value.extend(has_room.then_some(sign)),
            (None, '[') => (self.value, self.is_name_used) = (Some(String::new()), true),
            (None, '(') => self.depth += 1,
            (None, ')') => (self.depth, self.is_past_main_line) = (self.depth - 1, true),
            (None, _) if sign.is_whitespace() => {}
            (None, _) if sign == ';' && (self.is_name_used || self.name.is_empty()) => self.name.clear(),
            (None, _) if sign.is_ascii_alphanumeric() || sign == '-' => {
                if std::mem::take(&mut self.is_name_used) {
                    self.name.clear();
                }
                self.name.extend(has_room.then_some(sign.to_ascii_uppercase()));
            }
            (None, _) => self.record.fail(line, "the line is not SGF, which is made of properties such as P0[2 done]"),
        }
        None
    }

    fn cut_short(self) -> Result<StoredGame, ReadError> {
        Err(self.record.game.refusal(NEVER_CLOSED))
    }
}
