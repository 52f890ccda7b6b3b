//! Gathers PGN's tokens into games, a line at a time. A damaged game is reported, and the next one is still read.

use super::draft::{Draft, FIRST_TAGS, MAX_GAME_BYTES};
use super::grammar::{Token, token};
use crate::base::text::{excerpt, unquoted};
use crate::record::{GameResult, ReadError, Source, StoredGame};
use std::collections::VecDeque;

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
    /// The result of the last game, which may be given again.
    last_result: Option<GameResult>,
    /// Why the line that is being read spoils every game that it is part of.
    damage: Option<String>,
}

impl Parser {
    /// Whether the next line must be more of this PGN.
    pub fn is_busy(&self) -> bool {
        self.draft.is_some() || self.unfinished.is_some()
    }

    pub fn feed(&mut self, number: u64, line: &str, damage: Option<String>) {
        self.damage = damage;
        // A comment that is never closed must not take the next game with it.
        let begins_game =
            || matches!(token(line.trim()), Ok((_, Token::Tag { name, .. })) if FIRST_TAGS.contains(&&*name));
        if self.unfinished.is_some() && begins_game() {
            self.finish(None);
        }
        match self.unfinished.take() {
            Some((first, mut text)) => {
                self.note_damage(number);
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
        if self.unfinished.is_some() {
            self.note_damage(number);
        }
        self.follows_blank_line = line.trim().is_empty();
    }

    fn note_damage(&mut self, line: u64) {
        if let Some(cause) = self.damage.clone() {
            self.fail(line, cause);
        }
    }

    pub fn is_in_comment(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Ends any game that is being read, and begins one whose heading is not PGN.
    pub fn begin(&mut self, line: u64, source: Source, game: Option<&str>) {
        self.finish(None);
        self.last_result = None;
        self.draft(line).game.source = source;
        game.into_iter().for_each(|name| self.push(line, Token::Tag { name: "Variant".into(), value: name.into() }));
    }

    /// Adds to the game that is being read, whatever the token is.
    pub fn push(&mut self, line: u64, token: Token) {
        let bytes = if let Token::Comment(text) | Token::Tag { value: text, .. } = &token { text.len() } else { 0 };
        if let Err(cause) = self.draft(line).push(token, bytes) {
            self.fail(line, cause);
        }
    }

    /// The moves of the game that is being read, with any numbers that have no dot.
    pub fn words(&self) -> &[String] {
        self.draft.as_ref().map_or(&[], |draft| &draft.game.moves)
    }

    pub fn forget_game(&mut self) {
        self.draft = None;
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
        let Some(draft) = self.draft.take() else { return };
        match (self.last_result.filter(|_| draft.is_empty()), result) {
            (Some(last), Some(result)) if ![last, GameResult::None].contains(&result) => {
                let cause = format!("the game above ends with {}, and then with {}", last.pgn(), result.pgn());
                self.finished.push_back(Err(draft.game.refusal(cause)));
            }
            // What trails a game's result is no game of its own.
            (Some(_), _) => {}
            (None, _) => {
                let game = draft.into_game(result);
                self.last_result = Some(game.as_ref().map_or(result.unwrap_or_default(), |game| game.result));
                self.finished.push_back(game);
            }
        }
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
                    self.note_damage(line);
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
            Token::Comment(_) if self.draft.is_none() && self.damage.is_none() => {
                // Only a game that ended on this line is still in the queue.
                return match self.finished.back_mut() {
                    Some(Ok(game)) if game.source == Source::Pgn && !begins_line => {
                        game.annotations.push((game.moves.len(), token));
                        game.read_comments();
                    }
                    _ => self.preamble = Some(token),
                };
            }
            Token::Mark(_) if self.draft.is_none() => return,
            Token::Result(result) if depth == 0 => {
                self.draft(line);
                self.note_damage(line);
                return self.finish(Some(*result));
            }
            Token::Tag { .. } if has_moves && !begins_line && !text.contains('"') => {
                self.note_damage(line);
                return self.fail(line, not_a_tag(text));
            }
            Token::Tag { .. } if has_moves => self.finish(None),
            Token::Tag { .. } if !has_tags => drop(self.draft.take_if(|draft| draft.is_empty())),
            Token::Tag { name, .. } => {
                if let Some(next) = self.draft.as_ref().and_then(|it| it.next_game(line, name, self.follows_blank_line))
                {
                    self.finish(None);
                    self.draft = Some(next);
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
        self.note_damage(line);
        if let Err(cause) = self.draft(line).push(token, text.len()) {
            self.fail(line, cause);
        }
    }
}

fn not_a_tag(text: &str) -> String {
    format!("'{}' is not a tag; write [Name \"value\"]", excerpt(text.lines().next().unwrap_or_default()))
}
