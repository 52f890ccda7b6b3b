//! Reading a log of JSON lines, such as `games.jsonl`, in which only the last line may be damaged.

use super::GameRecord;
use crate::base::text::{LineError, LineReader, RawLine};
use std::io::Read;

/// Room for the longest game, with the longest moves that the referee takes from an engine.
const MAX_RECORD_BYTES: usize = 32 << 20;

/// No string in JSON can hold this, since its quotes would be escaped.
const STAMP_KEY: &[u8] = br#""stamp":"#;

/// Reads one line. The error leaves out the file and the line.
pub type Parse<E> = fn(&[u8]) -> Result<E, String>;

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
pub struct LogReader<R, E = GameRecord> {
    lines: LineReader<R>,
    parse: Parse<E>,
    stamp: Option<String>,
    torn: Option<TornLine>,
}

impl<R: Read> LogReader<R> {
    pub fn new(source: R) -> Self {
        Self::of(source, GameRecord::from_line)
    }
}

impl<R: Read, E> LogReader<R, E> {
    pub fn of(source: R, parse: Parse<E>) -> Self {
        Self { lines: LineReader::new(source).with_limit(MAX_RECORD_BYTES), parse, stamp: None, torn: None }
    }

    /// A line with another stamp is refused. With `None`, the first stamp in the log sets the standard.
    pub fn stamped(self, stamp: Option<String>) -> Self {
        Self { stamp, ..self }
    }

    /// The line of the record that was given last.
    pub fn line_number(&self) -> u64 {
        self.lines.line_number()
    }

    /// The torn line, if the log ended with one.
    pub fn torn(&self) -> Option<TornLine> {
        self.torn
    }

    fn read(&mut self, raw: &RawLine) -> Result<Option<E>, String> {
        let cause = match (self.parse)(&raw.bytes) {
            Ok(record) => return self.check_stamp(&raw.bytes).map(|()| Some(record)),
            Err(cause) => super::check_one_record_a_line(&raw.bytes).err().unwrap_or(cause),
        };
        let cause = match raw.meaning() {
            Ok(None) => return Ok(None),
            Ok(Some(line)) => match (self.parse)(line.text.as_bytes()) {
                Ok(record) => return self.check_stamp(line.text.as_bytes()).map(|()| Some(record)),
                Err(_) => cause,
            },
            Err(error) => error.to_string(),
        };
        // An editor may have ended the torn line, and a power cut leaves NULs where it lost a block. Whole JSON that
        // we refuse is not torn, and must not be thrown away.
        let is_cut_short = match serde_json::from_slice::<serde::de::IgnoredAny>(&raw.bytes) {
            Ok(_) => false,
            Err(error) => error.is_eof() || !raw.terminated || raw.bytes.contains(&0),
        };
        // A file that does not even begin like a log is someone else's.
        let is_a_log = raw.number > 1 || matches!(raw.bytes.first(), Some(b'{' | 0));
        if is_cut_short && is_a_log && self.ends_torn_at(raw.number) { Ok(None) } else { Err(cause) }
    }

    /// Lines of the first releases, and those of other programs, have no stamp.
    fn check_stamp(&mut self, line: &[u8]) -> Result<(), String> {
        let after_key = memchr::memmem::rfind(line, STAMP_KEY).map(|at| &line[at + STAMP_KEY.len()..]);
        let Some(stamp) = after_key.and_then(|rest| rest.split(|&byte| byte == b'"').nth(1)) else { return Ok(()) };
        match self.stamp.get_or_insert_with(|| String::from_utf8_lossy(stamp).into()).as_bytes() == stamp {
            true => Ok(()),
            false => {
                Err("it is from a run with other settings, engines or networks; keep each run's files apart".into())
            }
        }
    }

    /// Whether nothing but blanks and NULs follows this damaged line, which is then the torn one.
    fn ends_torn_at(&mut self, line: u64) -> bool {
        let is_void = |raw: RawLine| raw.bytes.iter().all(|byte| *byte == 0 || byte.is_ascii_whitespace());
        let is_last = std::iter::from_fn(|| self.lines.next_raw()).all(|raw| raw.is_ok_and(is_void));
        self.torn = is_last.then_some(TornLine { line });
        is_last
    }
}

impl<R: Read, E> Iterator for LogReader<R, E> {
    type Item = Result<E, LogError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let read = match self.lines.next_raw()? {
                Ok(raw) => self.read(&raw).map_err(|cause| LogError { line: raw.number, cause }),
                // No record is so long, but a run of NULs may be.
                Err(LineError::TooLong { number: line @ 2.., .. }) if self.ends_torn_at(line) => Ok(None),
                Err(error) => Err(LogError { line: error.number(), cause: error.to_string() }),
            };
            if let Some(item) = read.transpose() {
                return Some(item);
            }
        }
    }
}

/// Makes a line of a JSON object, with the stamp as its last key.
#[cfg(feature = "programs")]
pub(super) fn with_stamp(mut object: Vec<u8>, stamp: &str) -> Vec<u8> {
    object.pop();
    object.extend([b",", STAMP_KEY, b"\"", stamp.as_bytes(), b"\"}\n"].concat());
    object
}
