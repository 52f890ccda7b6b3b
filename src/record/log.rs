//! `games.jsonl` as the referee keeps it: a log in which only the last line may be damaged.

use super::GameRecord;
use crate::base::text::{LineReader, RawLine};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Room for the longest game, with the longest moves that the referee takes from an engine.
const MAX_RECORD_BYTES: usize = 32 << 20;

/// A line of the log that is not a record. The message leaves out the file.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LogError {
    pub line: u64,
    pub cause: String,
}

/// A last line that its writer did not finish.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TornLine {
    pub line: u64,
}

/// Gives the records of a log, and passes over a torn last line. Stop at the first error.
pub struct LogReader<R> {
    lines: LineReader<R>,
    torn: Option<TornLine>,
}

impl<R: Read> LogReader<R> {
    pub fn new(source: R) -> Self {
        Self { lines: LineReader::new(source).with_limit(MAX_RECORD_BYTES), torn: None }
    }

    /// The line of the record that was given last.
    pub fn line_number(&self) -> u64 {
        self.lines.line_number()
    }

    /// The torn line, if the log ended with one.
    pub fn torn(&self) -> Option<TornLine> {
        self.torn
    }

    fn read(&mut self, raw: &RawLine) -> Result<Option<GameRecord>, String> {
        let cause = match GameRecord::from_line(&raw.bytes) {
            Ok(record) => return Ok(Some(record)),
            Err(cause) => cause,
        };
        let cause = match raw.meaning() {
            Ok(None) => return Ok(None),
            Ok(Some(line)) => match GameRecord::from_line(line.text.as_bytes()) {
                Ok(record) => return Ok(Some(record)),
                Err(_) => cause,
            },
            Err(error) => error.to_string(),
        };
        // An editor may have ended the torn line. Whole JSON that we refuse is not torn, and must not be thrown away.
        let is_cut_short = match serde_json::from_slice::<serde::de::IgnoredAny>(&raw.bytes) {
            Ok(_) => false,
            Err(error) => error.is_eof() || !raw.terminated,
        };
        if !(is_cut_short && self.only_blanks_remain()) {
            return Err(cause);
        }
        self.torn = Some(TornLine { line: raw.number });
        Ok(None)
    }

    fn only_blanks_remain(&mut self) -> bool {
        std::iter::from_fn(|| self.lines.next_raw()).all(|line| line.is_ok_and(|raw| raw.bytes.trim_ascii().is_empty()))
    }
}

impl<R: Read> Iterator for LogReader<R> {
    type Item = Result<GameRecord, LogError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let read = match self.lines.next_raw()? {
                Ok(raw) => self.read(&raw).map_err(|cause| LogError { line: raw.number, cause }),
                Err(error) => Err(LogError { line: error.number(), cause: error.to_string() }),
            };
            if let Some(item) = read.transpose() {
                return Some(item);
            }
        }
    }
}

/// Opens or creates a log, ready for the next record: a torn line is cut off, and a whole last line is ended.
///
/// `torn` is what a [`LogReader`] said after reading the same file to its end.
pub fn open_log_for_append(path: &Path, torn: Option<TornLine>) -> io::Result<File> {
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let mut mark = Vec::new();
    Read::by_ref(&mut file).take(2).read_to_end(&mut mark)?;
    if mark == b"\xFF\xFE" || mark == b"\xFE\xFF" {
        return Err(io::Error::other("it was saved as UTF-16, so no game can be added; save it as UTF-8"));
    }
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let mut length = file.metadata()?.len();
    if torn.is_some() {
        length = end_of_last(&mut file, length, |byte| !byte.is_ascii_whitespace())?;
        length = end_of_last(&mut file, length, is_line_end)?;
        file.set_len(length)?;
    }
    let is_ended = end_of_last(&mut file, length, is_line_end)? == length;
    let mut log = File::options().append(true).open(path)?;
    if !is_ended {
        log.write_all(b"\n")?;
    }
    Ok(log)
}

/// The offset just after the last wanted byte before `end`, or 0.
fn end_of_last(file: &mut File, mut end: u64, is_wanted: impl Fn(&u8) -> bool) -> io::Result<u64> {
    let mut buffer = [0; 4096];
    while end > 0 {
        let start = end.saturating_sub(buffer.len() as u64);
        let block = &mut buffer[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if let Some(at) = block.iter().rposition(&is_wanted) {
            return Ok(start + at as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}
