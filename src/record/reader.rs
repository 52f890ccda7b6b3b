//! One streaming reader for every file of games.
//!
//! The first line that shows a format decides it for the file. After that only a tag, a record or a position, which
//! can mean nothing else, begins another format, so that files may be joined with `cat`.

use super::shape::{Shape, is_title};
use super::stored::begins_with_fen;
use super::table::TableReader;
use super::{StoredGame, foreign, line, pgn, sgf, trx};
use crate::base::text::{LineError, LineReader, MAX_LINE_BYTES, RawLine, excerpt, meaning_of};
use crate::rules::{GameError, MAX_GAME_PLIES};
use std::io::{self, Read};
use std::path::Path;

/// The record of a very long game is the one line that may pass the usual limit.
const MAX_JSON_BYTES: usize = 4 << 20;
const MAX_TITLE_LINES: usize = 32;
const TWO_READINGS: &str = "these moves may go on from the position above, or be a game from the start; write \
    'POSITION moves …' on one line, or give the game tags, such as [FEN \"…\"]";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "programs", derive(clap::ValueEnum))]
pub enum Format {
    /// Games in PGN, with or without tags
    Pgn,
    /// A JSON object on each line
    #[cfg_attr(feature = "programs", value(alias = "json"))]
    Jsonl,
    /// A position line, a line of EPD or a GameString on each line
    #[cfg_attr(feature = "programs", value(aliases = ["epd", "fen"]))]
    Positions,
    /// CSV or TSV, under a header with a fen or a moves column, or with the players and the result
    #[cfg_attr(feature = "programs", value(name = "csv", alias = "tsv"))]
    Table,
    /// BoardSpace's games of Hive
    Sgf,
    /// Trax records
    Trx,
}

/// Why a game could not be read. The message leaves out the file and the line.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Reading goes on with the next game.
    #[error("{cause}")]
    BadGame { line: u64, cause: String },
    /// The file holds something else.
    #[error("{cause}")]
    NoGames { line: u64, cause: String },
    /// Nothing more can be read.
    #[error("cannot read: {cause}")]
    Io { line: u64, cause: io::Error },
}

impl ReadError {
    pub fn line(&self) -> u64 {
        let (Self::BadGame { line, .. } | Self::NoGames { line, .. } | Self::Io { line, .. }) = self;
        *line
    }

    /// Whether it is the fault of the whole file, and not of one game.
    pub fn ends_file(&self) -> bool {
        !matches!(self, Self::BadGame { .. })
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
    /// `None` when the reading has ended, or a table has taken it over.
    lines: Option<LineReader<R>>,
    table: Option<TableReader<R>>,
    /// Its queue of finished games serves every format, which keeps them in order.
    pgn: pgn::Parser,
    sgf: sgf::Parser,
    trx: trx::Parser,
    format: Option<Format>,
    is_format_named: bool,
    is_quiet: bool,
    /// The lines that only a later one can tell from a title.
    unclear: Vec<RawLine>,
}

impl GameReader<Box<dyn Read + Send>> {
    /// Opens a file, or standard input for `-`. The error names the file.
    pub fn open(path: &Path, format: Option<Format>) -> io::Result<Self> {
        Ok(Self::from_lines(LineReader::open(path)?).with_format(format))
    }
}

impl<R: Read> GameReader<R> {
    pub fn new(source: R) -> Self {
        Self::from_lines(LineReader::new(source))
    }

    pub fn from_lines(lines: LineReader<R>) -> Self {
        let lines = Some(lines.with_limit(MAX_JSON_BYTES));
        Self {
            lines,
            table: None,
            pgn: pgn::Parser::default(),
            sgf: sgf::Parser::default(),
            trx: trx::Parser::default(),
            format: None,
            is_format_named: false,
            is_quiet: false,
            unclear: Vec::new(),
        }
    }

    /// Reads the whole file in this format, whatever it looks like.
    pub fn with_format(self, format: Option<Format>) -> Self {
        Self { format, is_format_named: format.is_some(), ..self }
    }

    /// Gives no warnings, for a first look at a file that will be read again.
    pub fn quietly(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    fn read(&mut self, raw: RawLine) -> Result<(), ReadError> {
        let refuse = |cause: &str| Err(ReadError::BadGame { line: raw.number, cause: cause.into() });
        if let Some(cause) = (raw.number == 1).then(|| foreign::of_first_line(&raw.bytes)).flatten() {
            return Err(self.give_up(raw.number, cause));
        }
        let whole = raw.lossy();
        if raw.bytes.contains(&0) {
            raw.meaning()?;
        }
        if self.format.is_none() && foreign::is_json_not_in_lines(whole.trim()) {
            let mut json = whole.trim().to_owned();
            while json.len() < MAX_LINE_BYTES
                && let Some(Ok(more)) = self.lines.as_mut().and_then(LineReader::next_raw)
            {
                json.extend([&more.lossy(), "\n"]);
            }
            return Err(self.give_up(raw.number, foreign::of_spread_json(&json)));
        }
        let text = meaning_of(&whole);
        if let Some(format) = self.format_going_on(text, &whole) {
            self.read_as(format, &raw);
            return Ok(());
        }
        let may_be_trx = !self.is_format_named || self.format == Some(Format::Trx);
        let shape = if may_be_trx && trx::begins_record(text) { Shape::Trx } else { Shape::of(text, &whole) };
        if self.format.is_none()
            && shape == Shape::Record
            && let Some(cause) = foreign::of_json(text).filter(|_| line::from_json(text.as_bytes()).is_err())
        {
            return Err(self.give_up(raw.number, cause));
        }
        let format = match (self.format, &shape) {
            (None | Some(Format::Table), Shape::Header(columns)) => {
                self.skip_titles();
                self.table = self.lines.take().map(|lines| TableReader::new(columns.clone(), lines));
                return Ok(());
            }
            _ if text.is_empty() => return Ok(()),
            (None | Some(Format::Pgn | Format::Table | Format::Sgf), Shape::Unclear)
                if self.unclear.len() < MAX_TITLE_LINES =>
            {
                self.unclear.push(raw);
                return Ok(());
            }
            (None, Shape::Unclear) => self.refuse_prose().map(|()| Format::Positions)?,
            (Some(format), _) if self.is_format_named => format,
            (Some(Format::Positions), Shape::FirstMoves | Shape::Moves) => return refuse(TWO_READINGS),
            (_, Shape::Tag | Shape::FirstMoves | Shape::Moves) | (None, Shape::Comment) => Format::Pgn,
            (_, Shape::Record) => Format::Jsonl,
            (_, Shape::Sgf) => Format::Sgf,
            (_, Shape::Trx) => Format::Trx,
            (_, Shape::Position) => Format::Positions,
            (format, _) => format.unwrap_or(Format::Positions),
        };
        let follows_title =
            matches!(shape, Shape::Tag | Shape::FirstMoves | Shape::Comment | Shape::Record | Shape::Sgf | Shape::Trx);
        if follows_title && self.unclear.iter().all(|raw| is_title(&raw.lossy())) {
            self.skip_titles();
        }
        if format != Format::Pgn {
            self.read_unclear(self.format);
            self.pgn.finish(None);
        }
        self.read_unclear(Some(format));
        self.read_as(format, &raw);
        if shape != Shape::Comment {
            self.format = Some(format);
        }
        Ok(())
    }

    /// The format of the game that a line goes on with, if it does.
    fn format_going_on(&mut self, text: &str, whole: &str) -> Option<Format> {
        if self.format != Some(Format::Trx) {
            return self.sgf.is_busy().then_some(Format::Sgf).or(self.pgn.is_busy().then_some(Format::Pgn));
        }
        // Nothing ends a Trax record, and its remarks may hold any words.
        let begins_another = || match Shape::of(text, whole) {
            Shape::Tag => text.contains('"'),
            Shape::Record | Shape::Sgf => true,
            Shape::Header(_) => !self.trx.has_moves() && !trx::begins_record(text),
            Shape::Position if foreign::is_prose(text) => false,
            Shape::Position => {
                text.starts_with("startpos") || begins_with_fen(text) || line::game_of_game_string(text).is_some()
            }
            _ => false,
        };
        if self.is_format_named || self.pgn.is_in_comment() || text.starts_with(';') || !begins_another() {
            return self.format;
        }
        self.trx.finish(&mut self.pgn);
        self.format = None;
        None
    }

    /// Ends the reading of a file that holds something else than games.
    fn give_up(&mut self, line: u64, cause: String) -> ReadError {
        self.lines = None;
        self.unclear.clear();
        self.pgn = pgn::Parser::default();
        ReadError::NoGames { line, cause }
    }

    fn refuse_prose(&mut self) -> Result<(), ReadError> {
        let lines: Vec<_> = self.unclear.iter().map(RawLine::lossy).collect();
        match self.format.is_none() && foreign::is_prose(&lines.join("\n")) {
            true => Err(self.give_up(self.unclear[0].number, foreign::not_games("prose, such as a letter or notes"))),
            false => Ok(()),
        }
    }

    fn skip_titles(&mut self) {
        for raw in self.unclear.drain(..).filter(|_| !self.is_quiet) {
            let text = raw.whole().map_or_else(|error| error.start().into(), excerpt);
            log::warn!("line {} is skipped as a title: '{text}'", raw.number);
        }
    }

    fn read_unclear(&mut self, format: Option<Format>) {
        for raw in std::mem::take(&mut self.unclear) {
            self.read_as(format.unwrap_or(Format::Positions), &raw);
        }
    }

    fn read_as(&mut self, format: Format, raw: &RawLine) {
        let meaning = || {
            raw.meaning().map(|line| line.map(|line| line.text).unwrap_or_default()).map_err(|error| error.to_string())
        };
        let damage = || raw.whole().err().map(|error| error.to_string());
        let game = match format {
            Format::Sgf => return self.sgf.feed(raw.number, &raw.lossy(), damage(), &mut self.pgn.finished),
            Format::Trx => return self.trx.feed(raw.number, &raw.lossy(), damage(), &mut self.pgn),
            Format::Pgn => return self.pgn.feed(raw.number, &raw.lossy(), damage()),
            // A `#` inside a string may look like a comment, so the whole line has the first try.
            Format::Jsonl => {
                line::from_json(&raw.bytes).or_else(|cause| line::from_json(meaning()?.as_bytes()).map_err(|_| cause))
            }
            Format::Positions => meaning().and_then(|text| StoredGame::from_position_line(&text)),
            Format::Table => {
                self.lines = None;
                self.pgn.finished.clear();
                Err("the table has no header with a column named fen or moves, or white, black and result".into())
            }
        };
        let game = game.map_err(|cause| ReadError::BadGame { line: raw.number, cause });
        self.pgn.finished.push_back(game.map(|game| StoredGame { line: raw.number, ..game }));
    }
}

impl<R: Read> Iterator for GameReader<R> {
    type Item = Result<StoredGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(lines) = self.lines.as_mut().filter(|_| self.pgn.finished.is_empty()) {
            let Some(line) = lines.next_raw() else {
                self.lines = None;
                if let Err(error) = self.refuse_prose() {
                    return Some(Err(error));
                }
                self.read_unclear(self.format);
                self.pgn.finish(None);
                self.sgf.finish(&mut self.pgn.finished);
                break;
            };
            let Err(error) = within_limit(line).map_err(ReadError::from).and_then(|raw| self.read(raw)) else {
                continue;
            };
            self.read_unclear(self.format);
            match error {
                ReadError::BadGame { line, cause } if self.pgn.is_busy() => self.pgn.fail(line, cause),
                ReadError::BadGame { line, cause } if self.sgf.is_busy() => self.sgf.fail(line, &cause),
                error => self.pgn.finished.push_back(Err(error)),
            }
        }
        Some(match self.pgn.finished.pop_front().or_else(|| self.table.as_mut()?.next())? {
            // A move may be two words.
            Ok(game) if game.moves.len() > 2 * MAX_GAME_PLIES => Err(game.refusal(GameError::TooLong)),
            game => game,
        })
    }
}

fn within_limit(line: Result<RawLine, LineError>) -> Result<RawLine, LineError> {
    let (number, start) = match line {
        Ok(raw) if raw.bytes.len() > MAX_LINE_BYTES && !raw.bytes.starts_with(b"{") => {
            (raw.number, excerpt(&raw.lossy()))
        }
        Err(LineError::TooLong { number, start, .. }) if !start.starts_with('{') => (number, start),
        _ => return line,
    };
    Err(LineError::TooLong { number, start, limit: MAX_LINE_BYTES })
}
