//! CSV and TSV: a header that names a `fen` or a `moves` column or the players, and a game in each row.

use super::line::result_beside;
use super::{GameResult, ReadError, Source, StoredGame};
use crate::base::text::{LineError, LineReader, excerpt, meaning_of, unquoted};
use csv::{ByteRecord, ReaderBuilder};
use std::io::{self, Cursor, Read};

/// What a header says.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Columns {
    separator: u8,
    names: Vec<String>,
}

impl Columns {
    /// The columns of a line, if it is a header.
    pub fn of(line: &str) -> Option<Self> {
        let is_header = |names: &[String]| {
            let has = |name: &str| names.iter().any(|own| own == name);
            has("fen") || has("moves") || has("white") && has("black") && (has("result") || has("winner"))
        };
        let fits =
            |&separator: &u8| is_header(&line.split(char::from(separator)).map(standard_name).collect::<Vec<_>>());
        let separator = b"\t,;|".iter().copied().find(fits)?;
        let header = rows(separator, line.as_bytes()).into_records().next()?.ok()?;
        let names: Vec<String> = header.iter().map(standard_name).collect();
        // A column may be named `#`, but a comment is no header.
        let is_comment = names[0].starts_with('#') && names[0] != "#";
        // A position line with commas for spaces has the word `moves` too.
        let is_position = names.iter().any(|name| matches!(name.as_str(), "startpos" | "w" | "b"));
        (!is_comment && !is_position && is_header(&names)).then_some(Self { separator, names })
    }

    fn game(&self, cells: &[String]) -> Result<StoredGame, String> {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            let separator = char::from(self.separator).escape_default();
            return Err(format!(
                "the row has more cells than the header; put a cell that holds '{separator}' in double quotes"
            ));
        }
        let cell = |wanted: &str| {
            let mut found = self.names.iter().zip(cells).filter(|(name, cell)| *name == wanted && !cell.is_empty());
            let first = found.next().map(|(_, cell)| cell.clone());
            match found.any(|(_, cell)| Some(cell) != first.as_ref()) {
                true => Err(format!("two columns give a different {wanted}; rename one")),
                false => Ok(first),
            }
        };
        let (white, black) = (cell("white")?, cell("black")?);
        let source = if self.names.iter().any(|name| name == "bestmove") { Source::Analysis } else { Source::Table };
        let (line, source) = match (cell("fen")?, cell("moves")?) {
            (None, None) if white.is_some() && black.is_some() => ("startpos".into(), Source::Results),
            (None, None) => return Err("the row has no position and no moves, and not both players".into()),
            (Some(fen), None) => (fen, source),
            (fen, Some(moves)) => (format!("{} moves {moves}", fen.as_deref().unwrap_or("startpos")), source),
        };
        let game = StoredGame::from_position_line(meaning_of(&line))?;
        let result = result_beside(&cell("result")?.unwrap_or_default(), white.is_some())?;
        let mut game = StoredGame {
            source,
            // A column of that name may only count the games.
            game: game.game.clone().or(cell("game")?.filter(|name| name.parse::<u64>().is_err())),
            white,
            black,
            result: if result == GameResult::None { game.result } else { result },
            ..game
        };
        self.names.iter().zip(cells).for_each(|(name, cell)| game.read_other(name, cell));
        game.settle_players(false)?;
        let is_like_fen = |name: &&String| name.starts_with("fen") || name.ends_with("fen");
        if let Some(name) =
            self.names.iter().find(is_like_fen).filter(|_| game.fen.is_none() && !self.names.contains(&"fen".into()))
        {
            return Err(format!(
                "the moves may begin at '{}' or at the start; name that column fen, or remove it",
                excerpt(name)
            ));
        }
        Ok(game)
    }
}

fn standard_name(name: &str) -> String {
    match unquoted(name).to_lowercase() {
        name if name == "position" => "fen".into(),
        name if name == "variant" => "game".into(),
        name => name,
    }
}

fn rows<R: Read>(separator: u8, source: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

/// The games in the rows below a header.
pub struct TableReader<R> {
    columns: Columns,
    rows: csv::Reader<OneLineAtATime<R>>,
}

impl<R: Read> TableReader<R> {
    pub fn new(columns: Columns, lines: LineReader<R>) -> Self {
        let source =
            OneLineAtATime { lines, line: Cursor::default(), first_of_row: None, fault: None, has_ended: false };
        Self { rows: rows(columns.separator, source), columns }
    }
}

impl<R: Read> Iterator for TableReader<R> {
    type Item = Result<StoredGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut row = ByteRecord::new();
        loop {
            let has_row = self.rows.read_byte_record(&mut row).unwrap_or(false);
            let source = self.rows.get_mut();
            let line = source.first_of_row.take().filter(|_| has_row)?;
            if let Some(fault) = source.fault.take() {
                return Some(Err(fault.into()));
            }
            if source.has_ended {
                return Some(Err(ReadError::BadGame { line, cause: "a quote opens here and is never closed".into() }));
            }
            // An apostrophe keeps a spreadsheet from taking a cell for a formula.
            let text = |cell| unquoted(&String::from_utf8_lossy(cell)).trim_start_matches('\'').to_owned();
            let cells: Vec<String> = row.iter().map(text).collect();
            let is_header = cells.iter().map(|cell| standard_name(cell)).eq(self.columns.names.iter().cloned());
            if !is_header && !cells.iter().all(String::is_empty) {
                let game = self.columns.game(&cells).map_err(|cause| ReadError::BadGame { line, cause });
                return Some(game.map(|game| StoredGame { line, ..game }));
            }
        }
    }
}

/// Gives `csv` no more than it needs, so that a row has its line number and a pipe is answered at once.
struct OneLineAtATime<R> {
    lines: LineReader<R>,
    line: Cursor<Vec<u8>>,
    first_of_row: Option<u64>,
    /// Why the row that is being read is not whole.
    fault: Option<LineError>,
    has_ended: bool,
}

impl<R: Read> Read for OneLineAtATime<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.line.position() == self.line.get_ref().len() as u64 {
            let bytes = match self.lines.next_raw() {
                None => {
                    self.has_ended = true;
                    return Ok(0);
                }
                Some(Ok(raw)) if self.first_of_row.is_none() && is_blank_or_comment(&raw.bytes) => continue,
                Some(Ok(raw)) => {
                    self.fault = self.fault.take().or(raw.whole().err());
                    raw.bytes
                }
                Some(Err(fault)) => {
                    self.fault = Some(fault);
                    b" ".to_vec()
                }
            };
            self.first_of_row.get_or_insert(self.lines.line_number());
            self.line = Cursor::new([&bytes[..], b"\n"].concat());
        }
        self.line.read(buffer)
    }
}

fn is_blank_or_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#'] | [b'#', b' ', ..] | [b'"', b'#', b' ', ..] | [b'`', b'`', b'`', ..])
}
