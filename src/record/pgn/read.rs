//! Gathers PGN's tokens into games, a line at a time. A damaged game is reported, and the next one is still read.

use super::grammar::{Token, token};
use crate::record::stored::custom_fen;
use crate::record::{GameResult, ReadError, Source, StoredGame};
use crate::text::{excerpt, unquoted};
use std::collections::VecDeque;

const MAX_GAME_BYTES: usize = 16 << 20;
const MAX_TOKENS: usize = 1 << 20;
const MAX_TAGS: usize = 256;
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
}

#[derive(Default)]
struct Draft {
    game: StoredGame,
    bytes: usize,
    /// How many variations are open.
    depth: usize,
    /// The game before had one move and no end, so this may be the rest of it.
    follows_lone_move: bool,
    fault: Option<ReadError>,
}

impl Parser {
    /// Whether the next line must be more of this PGN.
    pub fn is_busy(&self) -> bool {
        self.draft.is_some() || self.unfinished.is_some()
    }

    pub fn feed(&mut self, number: u64, line: &str) {
        let begins_game = |name: &str| self.follows_blank_line || FIRST_TAGS.contains(&name);
        if self.unfinished.is_some()
            && matches!(token(line.trim()), Ok((_, Token::Tag { name, .. })) if begins_game(&name))
        {
            self.finish(GameResult::None);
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
            None if unquoted(line).starts_with(['%', '#']) => {}
            None => self.take_tokens(number, number, &format!("{}\n", unquoted(line))),
        }
        self.follows_blank_line = line.trim().is_empty();
    }

    /// Spoils the game that is being read.
    pub fn fail(&mut self, line: u64, cause: String) {
        self.draft(line).fault.get_or_insert(ReadError::BadGame { line, cause });
    }

    /// Ends the game that is being read, if there is one.
    pub fn finish(&mut self, result: GameResult) {
        if let Some((line, text)) = self.unfinished.take() {
            let kind = if text.starts_with('{') { "comment opens with '{'" } else { "tag opens with '['" };
            self.fail(line, format!("a {kind} and is never closed"));
        }
        self.finished.extend(self.draft.take().map(|draft| draft.into_game(result)));
    }

    fn draft(&mut self, line: u64) -> &mut Draft {
        let game = || StoredGame { line, source: Source::Pgn, ..StoredGame::default() };
        self.draft.get_or_insert_with(|| Draft { game: game(), ..Draft::default() })
    }

    /// Reads a text whose first token is on line `line`, and whose others are on `last_line`.
    fn take_tokens(&mut self, mut line: u64, last_line: u64, text: &str) {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            match token(rest) {
                Ok((after, token)) => {
                    self.take(line, token, rest, rest.len() - after.len(), rest.len() == text.len());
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

    fn take(&mut self, line: u64, token: Token, text: &str, length: usize, begins_line: bool) {
        let (depth, has_moves, has_tags) = (self.draft.as_ref()).map_or((0, false, false), |draft| {
            (draft.depth, !draft.game.moves.is_empty(), !draft.game.tags.is_empty())
        });
        match &token {
            Token::Comment(_) | Token::Mark(_) if self.draft.is_none() => return,
            Token::Result(result) if depth == 0 => {
                self.draft(line);
                return self.finish(*result);
            }
            Token::Tag { .. } if has_moves && !begins_line && !text[..length].contains('"') => {
                return self.fail(line, not_a_tag(text));
            }
            Token::Tag { name, .. } => {
                let is_repeated = self.draft(line).game.tag(name).is_some();
                if has_moves || is_repeated && (self.follows_blank_line || FIRST_TAGS.contains(&name.as_str())) {
                    self.finish(GameResult::None);
                }
            }
            // Where there are no tags, a list may hold a game on each line.
            Token::Number { value: Some(1), dots: 1 } if begins_line && has_moves && !has_tags && depth == 0 => {
                let follows_lone_move = self.draft(line).game.moves.len() == 1;
                self.finish(GameResult::None);
                self.draft(line).follows_lone_move = follows_lone_move;
            }
            _ => {}
        }
        self.follows_blank_line = false;
        if let Err(cause) = self.draft(line).push(token, length) {
            self.fail(line, cause);
        }
    }
}

fn not_a_tag(text: &str) -> String {
    format!("'{}' is not a tag; write [Name \"value\"]", excerpt(text.lines().next().unwrap_or_default()))
}

impl Draft {
    fn push(&mut self, token: Token, bytes: usize) -> Result<(), String> {
        let game = &mut self.game;
        self.bytes += bytes;
        match token {
            Token::VariationStart => self.depth += 1,
            Token::VariationEnd => self.depth = self.depth.checked_sub(1).ok_or("')' closes nothing")?,
            _ => {}
        }
        match token {
            _ if self.bytes > MAX_GAME_BYTES || game.moves.len() + game.annotations.len() > MAX_TOKENS => {
                return Err(format!(
                    "the text of a game may have at most {} MiB and {MAX_TOKENS} words",
                    MAX_GAME_BYTES >> 20
                ));
            }
            Token::Tag { .. } if game.tags.len() >= MAX_TAGS => {
                return Err(format!("a game may have at most {MAX_TAGS} tags"));
            }
            Token::Tag { name, value } => {
                let decides_game = ["FEN", "Variant"].iter().any(|vital| vital.eq_ignore_ascii_case(&name));
                if decides_game && game.tag(&name).is_some_and(|earlier| earlier != value) {
                    return Err(format!("the game has two different {name} tags"));
                }
                game.set_tag(&name, value);
            }
            Token::Number { value: Some(2), .. } if self.follows_lone_move && game.moves.len() == 1 => {
                return Err(
                    "this may be a new game, or go on with the one above; end that with '*', or write '1...' here"
                        .into(),
                );
            }
            Token::Move(word) if self.depth == 0 => game.moves.push(word),
            token => game.annotations.push((game.moves.len(), token)),
        }
        Ok(())
    }

    fn into_game(self, result: GameResult) -> Result<StoredGame, ReadError> {
        let Draft { mut game, depth, fault, .. } = self;
        fault.map_or(Ok(()), Err)?;
        if depth > 0 {
            return Err(game.refusal("a variation opens with '(' and is never closed"));
        }
        let mut take = |name: &str| {
            let at = game.tags.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))?;
            Some(game.tags.remove(at).1).filter(|value| !matches!(value.trim(), "" | "?"))
        };
        let variant = take("Variant").or_else(|| take("GameType"));
        let [fen, white, black, stated, _, _] = ["FEN", "White", "Black", "Result", "SetUp", "PlyCount"].map(take);
        let stated = stated.and_then(|tag| GameResult::from_pgn(tag.trim())).unwrap_or_default();
        let result = match (stated, result) {
            (GameResult::None, known) | (known, GameResult::None) => known,
            _ if stated == result => result,
            _ => {
                return Err(game.refusal(format!(
                    "the Result tag says {}, but the moves end with {}",
                    stated.pgn(),
                    result.pgn()
                )));
            }
        };
        let mut game = StoredGame { game: variant, fen: fen.and_then(custom_fen), white, black, result, ..game };
        take_numbers_without_dots(&mut game);
        game.read_comments();
        Ok(game)
    }
}

/// A move number needs no dot. But some games' moves are numbers, so this holds only if words stand between them.
fn take_numbers_without_dots(game: &mut StoredGame) {
    let has_dots = || game.main_line().any(|(_, token)| matches!(token, Token::Number { .. }));
    if !matches!(&game.moves[..], [first, second, ..] if first.parse::<u32>().is_ok() && second.parse::<u32>().is_err())
        || has_dots()
    {
        return;
    }
    let mut moves_before = vec![0];
    let mut numbers = Vec::new();
    for word in std::mem::take(&mut game.moves) {
        match word.parse() {
            Ok(value) => numbers.push((game.moves.len(), Token::Number { value: Some(value), dots: 0 })),
            Err(_) => game.moves.push(word),
        }
        moves_before.push(game.moves.len());
    }
    game.renumber_annotations(&moves_before, numbers);
}
