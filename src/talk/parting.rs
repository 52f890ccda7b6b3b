//! Telling the `quit` at the end of a script, which waits its turn, from one that is meant to end a search.

use crate::base::text::LineReader;
use std::io::Read;
use std::time::{Duration, Instant};

/// A script's lines follow each other sooner than this.
const LEAST_PAUSE: Duration = Duration::from_millis(100);

/// The wait for one line of input.
pub struct Wait(Option<Instant>);

impl Wait {
    /// Call it just before the line is read.
    pub fn begin(lines: &LineReader<impl Read>) -> Self {
        Self((!lines.has_buffered_line()).then(Instant::now))
    }

    /// Whether the line came by itself, after a pause.
    pub fn was_long(&self) -> bool {
        self.0.is_some_and(|begun| begun.elapsed() >= LEAST_PAUSE)
    }
}
