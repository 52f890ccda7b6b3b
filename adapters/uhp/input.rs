//! Commands and interrupts. Lines are read on a thread of their own, so that a search can see that one is waiting.

use crate::command::Command;
use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use quintile::client;
use quintile::internal::base::os;
use quintile::internal::base::text::{LineError, LineReader};
use quintile::internal::talk::parting::Wait;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// An interrupt is meant for a command that was sent before it. With none on its way this soon, it is forgotten.
const INTERRUPT_LIFE: Duration = Duration::from_millis(50);

pub struct Input {
    lines: Receiver<Result<String, LineError>>,
    is_closed: Arc<AtomicBool>,
    /// An `exit` came that is not to wait for the commands before it.
    is_leaving: Arc<AtomicBool>,
    /// Raised by Ctrl-C, which is how MzingaViewer cancels a search, and by such an `exit`.
    pub interrupt: Arc<AtomicBool>,
}

impl Input {
    pub fn from_stdin() -> std::io::Result<Self> {
        let interrupt = Arc::new(AtomicBool::new(false));
        os::raise_on_ctrl_c(Arc::clone(&interrupt))?;
        let (sender, lines) = bounded(16);
        let input = Self { lines, is_closed: Arc::default(), is_leaving: Arc::default(), interrupt };
        let [is_closed, is_leaving, interrupt] =
            [&input.is_closed, &input.is_leaving, &input.interrupt].map(Arc::clone);
        std::thread::Builder::new().spawn(move || {
            let mut reader = LineReader::new(std::io::stdin());
            while let (wait, Some(line)) = (Wait::begin(&reader), reader.next()) {
                let line = line.map(|line| line.text);
                if wait.was_long() && line.as_ref().is_ok_and(|line| Command::parse(line) == Ok(Command::Exit)) {
                    is_leaving.store(true, SeqCst);
                    interrupt.store(true, SeqCst);
                }
                if sender.send(line).is_err() {
                    break;
                }
            }
            is_closed.store(true, SeqCst);
        })?;
        client::exit_when_unheard()?;
        Ok(input)
    }

    pub fn next_line(&self) -> Option<Result<String, LineError>> {
        loop {
            let was_interrupted = self.interrupt.load(SeqCst);
            match self.lines.recv_timeout(INTERRUPT_LIFE) {
                Err(RecvTimeoutError::Timeout) => _ = self.interrupt.fetch_and(!was_interrupted, SeqCst),
                received => {
                    self.interrupt.fetch_or(self.is_leaving.load(SeqCst), SeqCst);
                    return received.ok();
                }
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
