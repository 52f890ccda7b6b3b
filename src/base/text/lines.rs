//! A streaming reader of lines, however they were saved.

use super::excerpt;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The longest line that is read, without its ending.
pub const MAX_LINE_BYTES: usize = 1 << 20;

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// How the files of gzip, zip, Zstandard, xz and bzip2 begin.
const COMPRESSED: [&[u8]; 5] = [b"\x1F\x8B", b"PK\x03\x04", b"\x28\xB5\x2F\xFD", b"\xFD7zXZ", b"BZh91AY"];

const ICONV: &str = "convert an older encoding first, as with: iconv -f windows-1252 -t utf-8 FILE";

static INPUT_IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Whether [`LineReader::open`] was given standard input.
pub fn is_standard_input_open() -> bool {
    INPUT_IS_OPEN.load(Relaxed)
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Line {
    /// From 1, counting the lines that were skipped.
    pub number: u64,
    pub text: String,
}

/// A line as it was written, but for its ending and the encoding of the file. It may not be valid UTF-8.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct RawLine {
    pub number: u64,
    pub bytes: Vec<u8>,
    /// False for a last line that has no line ending.
    pub terminated: bool,
}

/// Why a line was refused. The message leaves out the file and line. Reading may go on; after `Io` it finds the end.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("the line is longer than the limit of {} MiB; it starts '{start}'", .limit >> 20)]
    TooLong { number: u64, start: String, limit: usize },
    #[error("the line is not text in UTF-8, or in UTF-16 with a byte order mark; it starts '{start}'; {ICONV}")]
    NotText { number: u64, start: String },
    #[error("cannot read: {cause}")]
    Io { number: u64, cause: io::Error },
}

impl LineError {
    pub fn number(&self) -> u64 {
        let (Self::TooLong { number, .. } | Self::NotText { number, .. } | Self::Io { number, .. }) = self;
        *number
    }

    /// A printable excerpt of the refused line.
    pub fn start(&self) -> &str {
        match self {
            Self::TooLong { start, .. } | Self::NotText { start, .. } => start,
            Self::Io { .. } => "",
        }
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark, with lines ended by LF, CRLF or CR.
///
/// As an iterator it gives the [`meaning_of`] each line that has one. [`LineReader::next_text`] and
/// [`LineReader::next_raw`] give every line whole, for formats with comments and quotes of their own.
pub struct LineReader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: u64,
    limit: usize,
    /// A line is complete at its CR, so an LF after it is dropped later.
    after_carriage_return: bool,
    /// An overlong line is refused at once and skipped later, as it may never end.
    in_overlong_line: bool,
    /// Nothing is read after the end or an error, since a terminal would wait for more.
    has_ended: bool,
}

impl LineReader<Box<dyn Read + Send>> {
    /// Opens a file, or standard input for `-`. The error names the file.
    pub fn open(path: &Path) -> io::Result<Self> {
        INPUT_IS_OPEN.fetch_or(["-", "/dev/stdin", "/dev/fd/0"].iter().any(|name| path == Path::new(name)), Relaxed);
        if path == Path::new("-") {
            return Ok(Self::new(Box::new(io::stdin())));
        }
        let file = match path.is_dir() {
            true => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file")),
            false => File::open(path),
        };
        let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()));
        Ok(Self::new(Box::new(file.map_err(named)?)))
    }
}

impl<R: Read> LineReader<R> {
    /// The reader has its own buffer.
    pub fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            input: BufReader::new(decoded),
            number: 0,
            limit: MAX_LINE_BYTES,
            after_carriage_return: false,
            in_overlong_line: false,
            has_ended: false,
        }
    }

    /// Replaces [`MAX_LINE_BYTES`] with another whole number of MiB, given in bytes.
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The number of the last line read.
    pub fn line_number(&self) -> u64 {
        self.number
    }

    /// Whether [`LineReader::next_raw`] is sure to return without waiting for input.
    pub fn has_buffered_line(&self) -> bool {
        let buffered = self.input.buffer();
        let skipped = usize::from(self.after_carriage_return && buffered.first() == Some(&b'\n'));
        !self.in_overlong_line && line_end(&buffered[skipped..]).is_some()
    }

    /// The next line, blank or not, which must be text.
    pub fn next_text(&mut self) -> Option<Result<Line, LineError>> {
        Some(self.next_raw()?.and_then(|raw| Ok(Line { number: raw.number, text: raw.whole()?.into() })))
    }

    /// The next line, blank or not, whatever its bytes.
    pub fn next_raw(&mut self) -> Option<Result<RawLine, LineError>> {
        if self.has_ended {
            return None;
        }
        let line = match self.read_line() {
            Some(Ok(raw)) if raw.number == 1 && COMPRESSED.iter().any(|magic| raw.bytes.starts_with(magic)) => {
                let cause = "the file is compressed; unpack it first, or save a workbook as CSV";
                Some(Err(LineError::Io { number: 1, cause: io::Error::other(cause) }))
            }
            line => line,
        };
        self.has_ended = matches!(line, None | Some(Err(LineError::Io { .. }) | Ok(RawLine { terminated: false, .. })));
        line
    }

    fn read_line(&mut self) -> Option<Result<RawLine, LineError>> {
        let number = self.number + 1;
        let mut bytes = Vec::new();
        let terminated = loop {
            let buffered = match self.input.fill_buf() {
                Ok([]) if bytes.is_empty() => return None,
                Ok([]) => break false,
                Ok(buffered) => buffered,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Some(Err(LineError::Io { number, cause })),
            };
            if std::mem::take(&mut self.after_carriage_return) && buffered[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = line_end(buffered);
            let piece = &buffered[..end.unwrap_or(buffered.len())];
            if !self.in_overlong_line {
                if bytes.len() + piece.len() > self.limit {
                    self.number = number;
                    self.in_overlong_line = true;
                    return Some(Err(LineError::TooLong { number, start: start_of(&bytes), limit: self.limit }));
                }
                bytes.extend_from_slice(piece);
            }
            self.after_carriage_return = end.is_some_and(|end| buffered[end] == b'\r');
            let used = piece.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() && !std::mem::take(&mut self.in_overlong_line) {
                break true;
            }
        };
        self.number = number;
        Some(Ok(RawLine { number, bytes, terminated }))
    }
}

impl<R: Read> Iterator for LineReader<R> {
    type Item = Result<Line, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(line) = self.next_raw()?.and_then(|raw| raw.meaning()).transpose() {
                return Some(line);
            }
        }
    }
}

impl RawLine {
    /// The [`meaning_of`] the line, if it has one. Its comment may be in any encoding.
    pub fn meaning(&self) -> Result<Option<Line>, LineError> {
        let text = meaning_of(self.text(&self.bytes[..comment_start(&self.bytes)])?);
        Ok((!text.is_empty()).then(|| Line { number: self.number, text: text.into() }))
    }

    /// The whole line, which must be text.
    pub fn whole(&self) -> Result<&str, LineError> {
        self.text(&self.bytes)
    }

    /// The whole line, with U+FFFD for each byte that is not UTF-8. It shows the line's shape, but is not its text.
    pub fn lossy(&self) -> Cow<'_, str> {
        // The strict check is several times as fast.
        str::from_utf8(&self.bytes).map_or_else(|_| String::from_utf8_lossy(&self.bytes), Cow::Borrowed)
    }

    fn text<'a>(&self, part: &'a [u8]) -> Result<&'a str, LineError> {
        let text = str::from_utf8(part).ok().filter(|_| !part.contains(&0));
        text.ok_or_else(|| LineError::NotText { number: self.number, start: start_of(part) })
    }
}

/// A line without its `#` comment, and without the spaces and quotes around the rest.
pub fn meaning_of(line: &str) -> &str {
    let line = unquoted(&line[..comment_start(line.as_bytes())]);
    // A spreadsheet quotes a comment that holds a comma. Text from a forum or a chat comes between lines of backticks.
    if line.starts_with('#') || line.starts_with("```") { "" } else { line }
}

/// The text without the spaces and the pair of quotes around it.
pub fn unquoted(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    let inner = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inner.map_or(text, |inner| inner.trim_matches(is_blank))
}

/// Includes what web pages, joined files and DOS leave behind: zero-width spaces, byte order marks and Ctrl-Z.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

/// A comment begins at a `#` that starts a word outside double quotes.
fn comment_start(line: &[u8]) -> usize {
    if !line.contains(&b'#') {
        return line.len();
    }
    let mut quoted = false;
    let mut starts_word = true;
    let begins_comment = |&byte: &u8| {
        let found = byte == b'#' && starts_word && !quoted;
        quoted ^= byte == b'"';
        starts_word = byte.is_ascii_whitespace();
        found
    };
    line.iter().position(begins_comment).unwrap_or(line.len())
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}

fn start_of(line: &[u8]) -> String {
    let line = line.trim_ascii_start();
    let shown = |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    excerpt(&line[..line.len().min(256)].utf8_chunks().map(shown).collect::<String>())
}
