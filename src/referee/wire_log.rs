//! `--log`: every line to and from the engines. Lines gather in memory, so that no clock waits for the disk.

use super::lock;
use crate::client::{Direction, Tap};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// Lines beyond this are counted and dropped, or an engine that floods its output would fill the memory.
const MAX_PENDING_BYTES: usize = 8 << 20;

#[derive(Default)]
struct Pending {
    text: String,
    dropped: u64,
}

pub struct WireLog {
    path: PathBuf,
    file: Mutex<File>,
    pending: Arc<Mutex<Pending>>,
    start: Instant,
}

impl WireLog {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        let file = Mutex::new(file.with_context(|| format!("cannot open the log {path:?}"))?);
        Ok(Self { path: path.into(), file, pending: Arc::default(), start: Instant::now() })
    }

    /// Logs one process under a label.
    pub fn tap(&self, label: String) -> Tap {
        let (pending, start) = (Arc::clone(&self.pending), self.start);
        Box::new(move |direction, line| {
            let arrow = if direction == Direction::ToEngine { '<' } else { '>' };
            let entry = format!("{:.6} {label} {arrow} {line}", start.elapsed().as_secs_f64());
            let mut pending = lock(&pending);
            if pending.text.len() > MAX_PENDING_BYTES {
                pending.dropped += 1;
            } else {
                pending.text.extend(entry.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
                pending.text.push('\n');
            }
        })
    }

    pub fn flush(&self) -> Result<()> {
        let mut file = lock(&self.file);
        let Pending { mut text, dropped } = std::mem::take(&mut *lock(&self.pending));
        if dropped > 0 {
            text += &format!("({dropped} lines came too fast to be logged)\n");
        }
        file.write_all(text.as_bytes()).with_context(|| format!("cannot write the log {:?}", self.path))
    }
}
