//! Reads commands on a thread of its own, so that an interrupt is seen during a search.

use crossbeam_channel::{Receiver, bounded};
use quintile::client;
use quintile::internal::base::text::{LineError, LineReader};
use quintile::internal::boards::gtp::protocol::Command;
use quintile::internal::talk::parting::Wait;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// How many commands are read ahead of the one in hand.
const READ_AHEAD: usize = 16;

#[derive(Default)]
struct Signals {
    /// How many commands came before the last `# interrupt`, or a `quit` that did not wait. It is meant for those, and for no later one.
    interrupted: AtomicU64,
    closed: AtomicBool,
}

pub struct Input {
    commands: Receiver<Result<Command, LineError>>,
    signals: Arc<Signals>,
    taken: u64,
}

impl Input {
    pub fn from_stdin() -> Self {
        let (sender, commands) = bounded(READ_AHEAD);
        let signals = Arc::new(Signals::default());
        let shared = Arc::clone(&signals);
        std::thread::spawn(move || {
            let (mut lines, mut count) = (LineReader::new(std::io::stdin()), 0);
            while let (wait, Some(line)) = (Wait::begin(&lines), lines.next_raw()) {
                let text = line.map(|line| String::from_utf8_lossy(&line.bytes).into_owned());
                if text.as_ref().is_ok_and(|text| text.trim() == "# interrupt") {
                    shared.interrupted.store(count, Ordering::SeqCst);
                }
                let is_last = matches!(text, Err(LineError::Io { .. }));
                let Some(command) = text.map(|text| Command::parse(&text)).transpose() else { continue };
                if wait.was_long() && command.as_ref().is_ok_and(|command| command.name == "quit") {
                    shared.interrupted.store(count, Ordering::SeqCst);
                }
                count += 1;
                if sender.send(command).is_err() || is_last {
                    break;
                }
            }
            shared.closed.store(true, Ordering::SeqCst);
        });
        // Without the thread, a closed output shows at the next reply.
        let _ = client::exit_when_unheard();
        Self { commands, signals, taken: 0 }
    }

    pub fn next_command(&mut self) -> Option<Result<Command, LineError>> {
        self.taken += 1;
        self.commands.recv().ok()
    }

    /// Whether the command in hand was interrupted.
    pub fn is_interrupted(&self) -> bool {
        self.signals.interrupted.load(Ordering::SeqCst) >= self.taken
    }

    /// Whether another command waits, or none can come.
    pub fn has_moved_on(&self) -> bool {
        !self.commands.is_empty() || self.signals.closed.load(Ordering::SeqCst)
    }
}
