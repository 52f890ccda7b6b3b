//! Standard output, shared by both threads and written in whole lines.

use parking_lot::Mutex;
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

pub struct Output(Mutex<BufWriter<Stdout>>);

impl Output {
    pub fn new() -> Self {
        Self(Mutex::new(BufWriter::new(io::stdout())))
    }

    /// Adds a line. It may not be sent before [`Output::flush`].
    pub fn line(&self, line: impl Display) -> io::Result<()> {
        writeln!(self.0.lock(), "{line}")
    }

    pub fn flush(&self) -> io::Result<()> {
        self.0.lock().flush()
    }
}
