//! Turns a stream in UTF-8, or in UTF-16 with a byte order mark, into UTF-8 without one.

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use std::io::{self, Read};

const CHUNK_BYTES: usize = 16 * 1024;
const MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];
/// Stands for malformed UTF-16. It is never valid UTF-8, so its line is refused like any other that is not text.
const MALFORMED: u8 = 0xFF;

enum Mode {
    Undecided,
    Utf8,
    Utf16(Decoder),
}

/// A buffer of decoded bytes. It reads only when empty, so it never waits for more than was typed.
pub struct Decoded<R> {
    source: R,
    mode: Mode,
    chunk: Box<[u8]>,
    ready: Vec<u8>,
    consumed: usize,
    ended: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        let chunk = vec![0; CHUNK_BYTES].into();
        Self { source, mode: Mode::Undecided, chunk, ready: Vec::new(), consumed: 0, ended: false }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.ready[self.consumed..]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    /// The next bytes; empty at the end of the input, and after an error.
    pub fn fill(&mut self) -> io::Result<&[u8]> {
        while self.buffered().is_empty() && !self.ended {
            self.ready.clear();
            self.consumed = 0;
            self.refill().inspect_err(|_| self.ended = true)?;
        }
        Ok(self.buffered())
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut length = self.read_at(0)?;
        let mut start = 0;
        if let Mode::Undecided = self.mode {
            let is_part_of_mark =
                |seen: &[u8]| MARKS.iter().any(|mark| mark.len() > seen.len() && mark.starts_with(seen));
            while !self.ended && is_part_of_mark(&self.chunk[..length]) {
                length += self.read_at(length)?;
            }
            let (encoding, mark_length) = Encoding::for_bom(&self.chunk[..length]).unwrap_or((UTF_8, 0));
            start = mark_length;
            self.mode = match encoding == UTF_8 {
                true => Mode::Utf8,
                false => Mode::Utf16(encoding.new_decoder_without_bom_handling()),
            };
        }
        match &mut self.mode {
            Mode::Utf16(decoder) => transcode(decoder, &self.chunk[start..length], self.ended, &mut self.ready),
            _ => self.ready.extend_from_slice(&self.chunk[start..length]),
        }
        Ok(())
    }

    fn read_at(&mut self, offset: usize) -> io::Result<usize> {
        loop {
            match self.source.read(&mut self.chunk[offset..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => return read.inspect(|&length| self.ended = length == 0),
            }
        }
    }
}

fn transcode(decoder: &mut Decoder, mut input: &[u8], is_last: bool, output: &mut Vec<u8>) {
    let mut piece = [0; 1024];
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(input, &mut piece, is_last);
        output.extend_from_slice(&piece[..written]);
        input = &input[read..];
        match result {
            DecoderResult::InputEmpty => return,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => output.push(MALFORMED),
        }
    }
}
