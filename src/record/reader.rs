//! One streaming reader for every file of games: position lines, PGN and JSON Lines, told apart by their content.

use super::pgn::{self, begins_pgn};
use super::stored::custom_fen;
use super::{GameRecord, GameResult, RECORD_FORMAT, Source, StoredGame};
use crate::game::{GameError, MAX_GAME_PLIES, PositionLine};
use crate::text::{LineError, LineReader, MAX_LINE_BYTES, RawLine, excerpt, meaning_of, unquoted};
use std::io::{self, Read};

/// The record of a very long game is the one line that may pass the usual limit.
const MAX_JSON_BYTES: usize = 4 << 20;

/// Why a game could not be read. The message leaves out the file and the line.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Reading goes on with the next game.
    #[error("{cause}")]
    BadGame { line: u64, cause: String },
    /// Nothing more can be read.
    #[error("cannot read: {cause}")]
    Io { line: u64, cause: io::Error },
}

impl ReadError {
    pub fn line(&self) -> u64 {
        let (Self::BadGame { line, .. } | Self::Io { line, .. }) = self;
        *line
    }
}

impl From<LineError> for ReadError {
    fn from(error: LineError) -> Self {
        match error {
            LineError::Io { number, cause } => Self::Io { line: number, cause },
            _ => Self::BadGame { line: error.number(), cause: error.to_string() },
        }
    }
}

/// Gives each game as soon as its last line is read, in memory that does not grow with the file.
pub struct GameReader<R> {
    lines: LineReader<R>,
    pgn: pgn::Parser,
    /// The kind of the last line that had a meaning.
    source: Option<Source>,
    /// The whole file is of a kind that cannot be read, so one error is enough.
    is_refused: bool,
}

impl<R: Read> GameReader<R> {
    pub fn new(source: R) -> Self {
        Self::from_lines(LineReader::new(source))
    }

    pub fn from_lines(lines: LineReader<R>) -> Self {
        Self { lines: lines.with_limit(MAX_JSON_BYTES), pgn: pgn::Parser::default(), source: None, is_refused: false }
    }

    fn read(&mut self, raw: &RawLine) -> Result<Option<StoredGame>, ReadError> {
        let text = match str::from_utf8(&raw.bytes) {
            Ok(text) => text.into(),
            // PGN's standard encoding, which old programs still write.
            Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(&raw.bytes).0,
        };
        let text = text.trim_start_matches('\u{FEFF}');
        if self.is_pgn(text) && !raw.bytes.contains(&0) {
            self.source = Some(Source::Pgn);
            self.pgn.feed(raw.number, unquoted(text));
            return Ok(None);
        }
        let Some(line) = raw.meaning()? else { return Ok(None) };
        let refuse = |cause| ReadError::BadGame { line: raw.number, cause };
        if self.source.is_none() {
            super::check_one_record_a_line(line.text.as_bytes())
                .map_err(refuse)
                .inspect_err(|_| self.is_refused = true)?;
        }
        let is_json = line.text.starts_with('{');
        self.source = Some(if is_json { Source::Json } else { Source::PositionLine });
        let game = match is_json {
            // A `#` inside a string may look like a comment, so the whole line has the first try.
            true => from_json(&raw.bytes).or_else(|cause| from_json(line.text.as_bytes()).map_err(|_| cause)),
            false => from_position_line(&line.text),
        };
        match game.map_err(refuse)? {
            game if game.moves.len() > MAX_GAME_PLIES => Err(refuse(GameError::TooLong.to_string())),
            game => Ok(Some(StoredGame { line: raw.number, ..game })),
        }
    }

    fn is_pgn(&self, line: &str) -> bool {
        if self.pgn.is_busy() {
            return true;
        }
        let text = meaning_of(line);
        let is_prose = |rest: &str| !rest.is_empty() && !rest.starts_with(['"', '}']);
        let is_comment = text.starts_with(['%', ';']) || text.strip_prefix('{').map(str::trim).is_some_and(is_prose);
        match self.source {
            _ if begins_pgn(text) => true,
            Some(Source::Pgn) => is_comment || text == "{" || text.starts_with('['),
            Some(_) => false,
            None => is_comment,
        }
    }
}

impl<R: Read> Iterator for GameReader<R> {
    type Item = Result<StoredGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_refused {
            if let Some(game) = self.pgn.finished.pop_front() {
                return Some(game);
            }
            let Some(line) = self.lines.next_raw() else {
                self.pgn.finish();
                return self.pgn.finished.pop_front();
            };
            match within_limit(line).map_err(ReadError::from).and_then(|raw| self.read(&raw)).transpose() {
                Some(Err(ReadError::BadGame { line, cause })) if self.pgn.is_busy() => self.pgn.fail(line, cause),
                Some(item) => return Some(item),
                None => {}
            }
        }
        None
    }
}

fn within_limit(line: Result<RawLine, LineError>) -> Result<RawLine, LineError> {
    let (number, start) = match line {
        Ok(raw) if raw.bytes.len() > MAX_LINE_BYTES && !raw.bytes.starts_with(b"{") => {
            (raw.number, excerpt(&String::from_utf8_lossy(&raw.bytes)))
        }
        Err(LineError::TooLong { number, start, .. }) if !start.starts_with('{') => (number, start),
        _ => return line,
    };
    Err(LineError::TooLong { number, start, limit: MAX_LINE_BYTES })
}

fn from_position_line(text: &str) -> Result<StoredGame, String> {
    let line = PositionLine::parse(text).map_err(|error| error.to_string())?;
    let moves = line.moves.into_iter().take(MAX_GAME_PLIES + 1).map(String::from).collect();
    Ok(StoredGame { fen: line.fen.map(|fields| fields.join(" ")), moves, ..StoredGame::default() })
}

/// What is left of a record that went through `jq`, or a line of `quintile analyze`.
#[derive(serde::Deserialize)]
struct PartialRecord {
    format: Option<u32>,
    game: Option<String>,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    white: Option<String>,
    black: Option<String>,
    result: Option<GameResult>,
}

fn from_json(line: &[u8]) -> Result<StoredGame, String> {
    let game = match GameRecord::from_line(line) {
        Ok(record) => record.into(),
        Err(cause) => {
            let part: PartialRecord = serde_json::from_slice(line)
                .map_err(|error| format!("not a game record: {}", super::json_cause(&error)))?;
            super::check_format(part.format, RECORD_FORMAT)?;
            // A record that has lost its start must not be taken to begin at the usual one.
            if part.fen.is_none() && (part.moves.is_none() || part.format.is_some()) {
                return Err(cause);
            }
            StoredGame {
                source: Source::Json,
                game: part.game,
                fen: part.fen.and_then(custom_fen),
                moves: part.moves.unwrap_or_default(),
                white: part.white,
                black: part.black,
                result: part.result.unwrap_or_default(),
                ..StoredGame::default()
            }
        }
    };
    match game.moves.iter().find(|name| name.is_empty() || name.contains(char::is_whitespace)) {
        Some(name) => Err(format!("'{}' is not one move", excerpt(name))),
        None => Ok(game),
    }
}
