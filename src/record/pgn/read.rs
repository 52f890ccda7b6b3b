//! Reading PGN a line at a time, in bounded memory. A damaged game is reported, and the next one is still read.
//!
//! Variations, glyphs and prose are skipped. Tags, move numbers and the result may all be missing.

use super::comment;
use crate::game::{GameError, MAX_GAME_PLIES, move_tokens};
use crate::record::stored::custom_fen;
use crate::record::{GameResult, ReadError, Source, StoredGame};
use crate::text::excerpt;
use std::collections::VecDeque;

const MAX_TAG_BYTES: usize = 1 << 20;
const MAX_TAGS: usize = 256;
const MAX_MOVE_BYTES: usize = 1024;
/// Only this much of a comment is kept.
const MAX_COMMENT_CHARS: usize = 200;
const QUOTES: [char; 3] = ['"', '“', '”'];

/// Whether a line begins with a tag or with move 1.
pub fn begins_pgn(line: &str) -> bool {
    tag_start(line).is_some() || line.starts_with("1.")
}

#[derive(Default)]
pub struct Parser {
    /// The games that have ended and were not yet taken.
    pub finished: VecDeque<Result<StoredGame, ReadError>>,
    draft: Option<Draft>,
    /// The comment that is open, and the line on which it began.
    comment: Option<(u64, String)>,
    line: u64,
}

#[derive(Default)]
struct Draft {
    game: StoredGame,
    tag_bytes: usize,
    /// How many variations are open.
    depth: usize,
    fault: Option<ReadError>,
}

impl Parser {
    /// Whether the next line must be more of this PGN.
    pub fn is_busy(&self) -> bool {
        self.draft.is_some() || self.comment.is_some()
    }

    pub fn feed(&mut self, number: u64, line: &str) {
        self.line = number;
        let mut rest = line.trim();
        if self.comment.is_some() {
            if tag_start(rest).is_some_and(|(name, _)| name == "Event") {
                self.finish();
            }
        } else if rest.starts_with(['%', '#']) {
            return;
        } else if self.begins_game_without_tags(rest) {
            self.finish();
        }
        while !rest.is_empty() {
            rest = self.take_token(rest).trim_start();
        }
    }

    /// Spoils the game that is being read.
    pub fn fail(&mut self, line: u64, cause: String) {
        self.draft().fault.get_or_insert(ReadError::BadGame { line, cause });
    }

    /// Ends the game that is being read, if there is one.
    pub fn finish(&mut self) {
        self.finish_with(GameResult::None);
    }

    fn draft(&mut self) -> &mut Draft {
        let game = || StoredGame { line: self.line, source: Source::Pgn, ..StoredGame::default() };
        self.draft.get_or_insert_with(|| Draft { game: game(), ..Draft::default() })
    }

    fn begins_game_without_tags(&self, line: &str) -> bool {
        let is_bare = |draft: &Draft| draft.depth == 0 && draft.game.tags.is_empty();
        line.starts_with("1.") && !line.starts_with("1..") && self.draft.as_ref().is_some_and(is_bare)
    }

    /// Reads what `text` begins with, and returns the rest.
    fn take_token<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((_, comment)) = &mut self.comment {
            let end = text.find('}');
            let room = MAX_COMMENT_CHARS.saturating_sub(comment.len());
            comment.extend(text[..end.unwrap_or(text.len())].chars().chain([' ']).take(room));
            let Some(end) = end else { return "" };
            self.close_comment();
            return &text[end + 1..];
        }
        match text.as_bytes()[0] {
            b';' => return "",
            b'[' => return self.take_tag(text),
            b'{' => self.comment = Some((self.line, String::new())),
            b'(' => self.draft().depth += 1,
            b')' if self.draft().depth > 0 => self.draft().depth -= 1,
            stray @ (b')' | b'}') => self.fail(self.line, format!("'{}' closes nothing", char::from(stray))),
            _ => {
                let end = text.find(|letter: char| letter.is_whitespace() || "{}()[;".contains(letter));
                let (word, rest) = text.split_at(end.unwrap_or(text.len()));
                self.take_word(word);
                return rest;
            }
        }
        &text[1..]
    }

    fn take_tag<'a>(&mut self, text: &'a str) -> &'a str {
        if self.draft.as_ref().is_some_and(|draft| !draft.game.moves.is_empty()) && tag_start(text).is_some() {
            self.finish();
        }
        let Some((name, (value, rest))) = tag_start(text).and_then(|(name, rest)| Some((name, tag_value(rest)?)))
        else {
            self.fail(self.line, format!("'{}' is not a tag; write [Name \"value\"]", excerpt(text)));
            return "";
        };
        if name == "Event" && self.draft().game.tag(name).is_some() {
            self.finish();
        }
        let draft = self.draft();
        draft.tag_bytes += name.len() + value.len();
        let decides_game = ["FEN", "Variant"].iter().any(|vital| vital.eq_ignore_ascii_case(name));
        if draft.game.tags.len() >= MAX_TAGS || draft.tag_bytes > MAX_TAG_BYTES {
            self.fail(self.line, format!("a game may have at most {MAX_TAGS} tags, of 1 MiB in all"));
        } else if decides_game && draft.game.tag(name).is_some_and(|earlier| earlier != value) {
            self.fail(self.line, format!("the game has two different {name} tags"));
        } else {
            draft.game.set_tag(name, value);
        }
        rest
    }

    fn take_word(&mut self, word: &str) {
        if self.draft().depth > 0 || word.starts_with('$') {
            return;
        }
        if let Some(result) = GameResult::from_pgn(word) {
            return self.finish_with(result);
        }
        let name = move_tokens(word).next().unwrap_or_default();
        let name = name.trim_start_matches(['.', '…']).trim_end_matches(['!', '?', '+', '#']);
        if name.len() > MAX_MOVE_BYTES {
            self.fail(self.line, format!("'{}' is too long to be a move", excerpt(name)));
        } else if !name.is_empty() && self.draft().game.moves.len() == MAX_GAME_PLIES {
            self.fail(self.line, GameError::TooLong.to_string());
        } else if !name.is_empty() {
            let game = &mut self.draft().game;
            game.moves.push(name.to_owned());
            game.last_comment = None;
        }
    }

    fn close_comment(&mut self) {
        let (Some((_, text)), Some(Draft { game, depth: 0, .. })) = (self.comment.take(), &mut self.draft) else {
            return;
        };
        let (text, plies) = (text.trim(), game.moves.len());
        if text == comment::BOOK && game.opening_plies + 1 == plies {
            game.opening_plies = plies;
        } else if let Some(note) = comment::read(text).filter(|_| game.notes.len() < plies) {
            game.notes.resize(plies - 1, None);
            game.notes.push(Some(note));
        } else {
            game.last_comment = Some(text.to_owned());
        }
    }

    fn finish_with(&mut self, result: GameResult) {
        if let Some((line, _)) = self.comment.take() {
            self.fail(line, "a comment opens with '{' and is never closed".into());
        }
        if let Some(draft) = self.draft.take() {
            self.finished.push_back(draft.into_game(result));
        }
    }
}

impl Draft {
    fn into_game(self, result: GameResult) -> Result<StoredGame, ReadError> {
        let Draft { mut game, depth, fault, .. } = self;
        let line = game.line;
        let refuse = |cause: String| Err(ReadError::BadGame { line, cause });
        fault.map_or(Ok(()), Err)?;
        if depth > 0 {
            return refuse("a variation opens with '(' and is never closed".into());
        }
        let mut take = |name: &str| {
            let at = game.tags.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))?;
            Some(game.tags.remove(at).1).filter(|value| !matches!(value.trim(), "" | "?"))
        };
        let [variant, fen, white, black, stated, _, _] =
            ["Variant", "FEN", "White", "Black", "Result", "SetUp", "PlyCount"].map(&mut take);
        let stated = stated.and_then(|tag| GameResult::from_pgn(tag.trim())).unwrap_or_default();
        let result = match (stated, result) {
            (GameResult::None, known) | (known, GameResult::None) => known,
            _ if stated == result => result,
            _ => {
                return refuse(format!(
                    "the Result tag says {}, but the moves end with {}",
                    stated.pgn(),
                    result.pgn()
                ));
            }
        };
        Ok(StoredGame { game: variant, fen: fen.and_then(custom_fen), white, black, result, ..game })
    }
}

/// The name of the tag that `text` begins with, and what follows its opening quote.
fn tag_start(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inner.split_at(inner.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?);
    Some((name, rest.trim_start().strip_prefix(QUOTES)?)).filter(|_| !name.is_empty())
}

/// A tag's value, and what follows the tag. Only a quote before `]` ends it, since people forget to escape the others.
fn tag_value(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = text.chars();
    loop {
        let letter = letters.next()?;
        if letter == '\\' && letters.as_str().starts_with(['"', '\\']) {
            value.extend(letters.next());
            continue;
        }
        // A curly quote may well be part of a name, so it closes only the last tag of a line.
        let after = QUOTES.contains(&letter).then(|| letters.as_str().trim_start().strip_prefix(']')).flatten();
        match after {
            Some(rest) if letter == '"' || rest.is_empty() => return Some((value, rest)),
            _ => value.push(letter),
        }
    }
}
