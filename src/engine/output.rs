//! Standard output, shared by both threads and written in whole lines.

use super::lock;
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Mutex;

pub struct Output(Mutex<BufWriter<Stdout>>);

impl Output {
    pub fn new() -> Self {
        Self(Mutex::new(BufWriter::new(io::stdout())))
    }

    /// Adds a line. It may not be sent before [`Output::flush`].
    pub fn line(&self, line: impl Display) -> io::Result<()> {
        writeln!(lock(&self.0), "{line}")
    }

    pub fn flush(&self) -> io::Result<()> {
        lock(&self.0).flush()
    }
}
