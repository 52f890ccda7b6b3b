//! Commands and interrupts. Lines are read on a thread of their own, so that a search can see that one is waiting.

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use quintile::internal::base::text::{LineError, LineReader};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// An interrupt is meant for a command that was sent before it. With none on its way this soon, it is forgotten.
const INTERRUPT_LIFE: Duration = Duration::from_millis(50);

pub struct Input {
    lines: Receiver<Result<String, LineError>>,
    is_closed: Arc<AtomicBool>,
    /// Raised by SIGINT, which is how MzingaViewer cancels a search.
    pub interrupt: Arc<AtomicBool>,
}

impl Input {
    pub fn from_stdin() -> std::io::Result<Self> {
        let interrupt = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupt))?;
        let (sender, lines) = bounded(16);
        let is_closed = Arc::new(AtomicBool::new(false));
        let closed = Arc::clone(&is_closed);
        std::thread::Builder::new().spawn(move || {
            let reader = LineReader::new(std::io::stdin());
            let _ = reader.map(|line| line.map(|line| line.text)).try_for_each(|line| sender.send(line).map_err(drop));
            closed.store(true, SeqCst);
        })?;
        Ok(Self { lines, is_closed, interrupt })
    }

    pub fn next_line(&self) -> Option<Result<String, LineError>> {
        loop {
            let was_interrupted = self.interrupt.load(SeqCst);
            match self.lines.recv_timeout(INTERRUPT_LIFE) {
                Err(RecvTimeoutError::Timeout) => _ = self.interrupt.fetch_and(!was_interrupted, SeqCst),
                received => return received.ok(),
            }
        }
    }

    /// Forgets an interrupt that no waiting command can be meant by. Call it before each reply, after which the
    /// other program may send a new search.
    pub fn end_command(&self) {
        if self.lines.is_empty() {
            self.interrupt.store(false, SeqCst);
        }
    }

    /// Whether another command waits, or none can come.
    pub fn has_moved_on(&self) -> bool {
        !self.lines.is_empty() || self.is_closed.load(SeqCst)
    }
}
