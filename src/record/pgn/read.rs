//! Gathers PGN's tokens into games, a line at a time. A damaged game is reported, and the next one is still read.

use super::draft::{Draft, MAX_GAME_BYTES};
use super::grammar::{Token, token};
use crate::base::text::{excerpt, unquoted};
use crate::record::{GameResult, ReadError, StoredGame};
use std::collections::VecDeque;

/// The tags with which the standard and Hive's programs begin a game.
const FIRST_TAGS: [&str; 2] = ["Event", "GameType"];

#[derive(Default)]
pub struct Parser {
    /// The games that have ended and were not yet taken.
    pub finished: VecDeque<Result<StoredGame, ReadError>>,
    draft: Option<Draft>,
    /// A comment or a tag that goes on in the next line, and the line on which it began.
    unfinished: Option<(u64, String)>,
    follows_blank_line: bool,
    /// A comment outside any game. It belongs to the next one if that has no tags.
    preamble: Option<Token>,
}

impl Parser {
    /// Whether the next line must be more of this PGN.
    pub fn is_busy(&self) -> bool {
        self.draft.is_some() || self.unfinished.is_some()
    }

    pub fn feed(&mut self, number: u64, line: &str) {
        // A comment that is never closed must not take the next game with it.
        let begins_game =
            || matches!(token(line.trim()), Ok((_, Token::Tag { name, .. })) if FIRST_TAGS.contains(&&*name));
        if self.unfinished.is_some() && begins_game() {
            self.finish(None);
        }
        match self.unfinished.take() {
            Some((first, mut text)) => {
                if text.len() < MAX_GAME_BYTES || line.contains('}') {
                    text.extend([line.trim(), "\n"]);
                }
                // Parsing a long comment anew at each line would take quadratic time.
                match line.trim().is_empty() || text.starts_with('{') && !line.contains('}') {
                    true => self.unfinished = Some((first, text)),
                    false => self.take_tokens(first, number, &text),
                }
            }
            None if unquoted(line).starts_with(['%', '#', '`']) => {}
            None => self.take_tokens(number, number, &[unquoted(line), "\n"].concat()),
        }
        self.follows_blank_line = line.trim().is_empty();
    }

    /// Spoils the game that is being read.
    pub fn fail(&mut self, line: u64, cause: String) {
        self.draft(line).fault.get_or_insert(ReadError::BadGame { line, cause });
    }

    /// Ends the game that is being read, if there is one.
    pub fn finish(&mut self, result: Option<GameResult>) {
        if let Some((line, text)) = self.unfinished.take() {
            let kind = if text.starts_with('{') { "comment opens with '{'" } else { "tag opens with '['" };
            self.fail(line, format!("a {kind} and is never closed"));
        }
        self.finished.extend(self.draft.take().map(|draft| draft.into_game(result)));
    }

    fn draft(&mut self, line: u64) -> &mut Draft {
        self.draft.get_or_insert_with(|| Draft::new(line))
    }

    /// Reads a text whose first token is on line `line`, and whose others are on `last_line`.
    fn take_tokens(&mut self, mut line: u64, last_line: u64, text: &str) {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            match token(rest) {
                Ok((after, token)) => {
                    self.take(line, token, &rest[..rest.len() - after.len()], rest.len() == text.len());
                    rest = after.trim_start();
                }
                Err(nom::Err::Incomplete(_)) => return self.unfinished = Some((line, rest.into())),
                Err(_) if rest.starts_with('}') => {
                    self.fail(line, "'}' closes nothing".into());
                    rest = rest[1..].trim_start();
                }
                Err(_) => {
                    self.fail(line, not_a_tag(rest));
                    rest = rest.split_once('\n').map_or("", |(_, next_line)| next_line.trim_start());
                }
            }
            line = last_line;
        }
    }

    fn take(&mut self, line: u64, token: Token, text: &str, begins_line: bool) {
        let (depth, has_moves, has_tags) = (self.draft.as_ref()).map_or((0, false, false), |draft| {
            (draft.depth, !draft.game.moves.is_empty(), !draft.game.tags.is_empty())
        });
        if let (Some(comment), Token::Number { .. } | Token::Move(_)) = (self.preamble.take(), &token) {
            self.draft(line).game.annotations.push((0, comment));
        }
        match &token {
            Token::Comment(_) if self.draft.is_none() => return self.preamble = Some(token),
            Token::Mark(_) if self.draft.is_none() => return,
            Token::Result(result) if depth == 0 => {
                self.draft(line);
                return self.finish(Some(*result));
            }
            Token::Tag { .. } if has_moves && !begins_line && !text.contains('"') => {
                return self.fail(line, not_a_tag(text));
            }
            Token::Tag { name, .. } => {
                let is_repeated = self.draft(line).game.tag(name).is_some();
                if has_moves || is_repeated && (self.follows_blank_line || FIRST_TAGS.contains(&name.as_str())) {
                    self.finish(None);
                }
            }
            // Where there are no tags, a list may hold a game on each line.
            Token::Number { value: Some(1), dots: 1 } if begins_line && has_moves && !has_tags && depth == 0 => {
                let follows_lone_move = self.draft(line).game.moves.len() == 1;
                self.finish(None);
                self.draft(line).follows_lone_move = follows_lone_move;
            }
            _ => {}
        }
        self.follows_blank_line = false;
        if let Err(cause) = self.draft(line).push(token, text.len()) {
            self.fail(line, cause);
        }
    }
}

fn not_a_tag(text: &str) -> String {
    format!("'{}' is not a tag; write [Name \"value\"]", excerpt(text.lines().next().unwrap_or_default()))
}
