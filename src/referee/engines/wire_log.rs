//! `--log`: every line to and from the engines. Lines gather in memory, so that no clock waits for the disk.

use crate::base::program::{Output, OutputKind};
use crate::talk::client::{Direction, Tap};
use anyhow::{Context, Result};
use parking_lot::Mutex;
use std::fmt::Write as _;
use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Lines beyond this are counted and dropped, or an engine that floods its output would fill the memory.
const MAX_PENDING_BYTES: usize = 8 << 20;

struct Entry {
    time: Duration,
    /// The entrant's place, the number of its process and the stream; `None` for the referee's own notes.
    source: Option<(usize, u64, Direction)>,
    line: String,
}

#[derive(Default)]
struct Pending {
    entries: Vec<Entry>,
    bytes: usize,
    dropped: u64,
}

impl Pending {
    fn add(&mut self, entry: Entry) {
        if self.bytes > MAX_PENDING_BYTES && entry.source.is_some() {
            self.dropped += 1;
        } else {
            self.bytes += entry.line.len() + size_of::<Entry>();
            self.entries.push(entry);
        }
    }
}

pub struct WireLog {
    output: Output,
    file: Mutex<File>,
    pending: Arc<Mutex<Pending>>,
    start: Instant,
}

impl WireLog {
    pub const KIND: OutputKind =
        OutputKind { name: "a log of the referee", endings: &["log"], recognises: begins_with_time, may_print: false };

    pub fn open(output: &Output) -> Result<Self> {
        let file = Mutex::new(output.open_to_add()?);
        Ok(Self { output: output.clone(), file, pending: Arc::default(), start: Instant::now() })
    }

    /// Logs one process of an entrant.
    pub fn tap(&self, place: usize, process: u64) -> Tap {
        let pending = Arc::clone(&self.pending);
        let start = self.start;
        Arc::new(move |direction, line| {
            pending.lock().add(Entry {
                time: start.elapsed(),
                source: Some((place, process, direction)),
                line: line.into(),
            })
        })
    }

    pub fn note(&self, line: String) {
        self.pending.lock().add(Entry { time: self.start.elapsed(), source: None, line });
    }

    /// Engines are named only now, since an engine's name is not known when its first lines come.
    pub fn flush(&self, names: &[String]) -> Result<()> {
        let mut file = self.file.lock();
        let Pending { entries, dropped, .. } = std::mem::take(&mut *self.pending.lock());
        let mut text = String::new();
        for Entry { time, source, line } in entries {
            let label = source.map_or("referee :".into(), |(place, process, direction)| {
                let mark = match direction {
                    Direction::ToEngine => '<',
                    Direction::FromEngine => '>',
                    Direction::Stderr => '!',
                };
                format!("{}#{process} {mark}", names[place])
            });
            let entry = format!("{:.6} {label} {line}", time.as_secs_f64());
            writeln!(text, "{}", entry.replace(char::is_control, " "))?;
        }
        if dropped > 0 {
            writeln!(text, "({dropped} lines came too fast to be logged)")?;
        }
        file.write_all(text.as_bytes()).with_context(|| format!("cannot write the log {}", self.output))
    }
}

/// Whether a file begins as an entry does: with seconds to six places, a name and a mark.
fn begins_with_time(start: &[u8]) -> bool {
    let line = String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let time = line.split(' ').next().unwrap_or_default();
    time.parse::<f64>().is_ok_and(|seconds| format!("{seconds:.6}") == time)
        && [" < ", " > ", " ! ", " : "].iter().any(|mark| line.contains(mark))
}
