//! Lines to and from a child process, with deadlines. It knows nothing of UGI.

use super::error::last_words;
use super::process::{Process, last_lines};
use super::stopwatch::Stopwatch;
use super::{Error, Launch};
use crate::base::os::{Arrival, Pipes};
use crate::base::text::MAX_LINE_BYTES;
use std::ops::Range;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often a silent child is checked for life: what it started may keep its output open after it has gone.
const LIFE_CHECK: Duration = Duration::from_millis(50);

/// A wait is cut into this many looks at the pipe, so that a suspension in one of them costs the child little.
const LOOKS_IN_A_WAIT: u32 = 16;
const SHORTEST_LOOK: Duration = Duration::from_millis(2);

/// How much of what was read is kept, to show the child's last lines.
const KEPT_BYTES: usize = 1024;

/// How long a child that closed its output has to exit, and the output of one that exited has to end.
const EXIT_GRACE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    ToEngine,
    FromEngine,
    Stderr,
}

/// Sees every line on the wire. It runs while replies are awaited, so it must not block.
pub type Tap = Arc<dyn Fn(Direction, &str) + Send + Sync>;

/// A child process that is spoken to in lines. Dropping it kills the child and all that it started.
pub struct Wire {
    process: Process,
    pipes: Pipes,
    outbox: Vec<u8>,
    inbox: Vec<u8>,
    /// How much of `inbox` was handed out, and how much holds no further line end.
    consumed: usize,
    scanned: usize,
    clock: Stopwatch,
    arrived: Duration,
    closed: bool,
    tap: Option<Tap>,
}

impl Wire {
    pub fn spawn(launch: &Launch, tap: Option<Tap>) -> Result<Self, Error> {
        let (process, pipes) = Process::spawn(launch, tap.clone())?;
        Ok(Self {
            process,
            pipes,
            outbox: Vec::new(),
            inbox: Vec::new(),
            consumed: 0,
            scanned: 0,
            clock: Stopwatch::start(),
            arrived: Duration::ZERO,
            closed: false,
            tap,
        })
    }

    /// The time on the wire's clock, which runs only while this program is awake and attends to the wire.
    pub fn now(&mut self) -> Duration {
        self.clock.read(Duration::ZERO)
    }

    /// When the latest line was read from the pipe, on the wire's clock.
    pub fn arrived(&self) -> Duration {
        self.arrived
    }

    /// Adds a line, made of `parts`, to those that the next flush or wait sends in one write.
    pub fn queue(&mut self, parts: &[&str]) -> Result<(), Error> {
        if parts.iter().any(|part| part.as_bytes().contains(&b'\n') || part.as_bytes().contains(&b'\r')) {
            return Err(Error::Usage("a command for an engine cannot hold a line break".into()));
        }
        parts.iter().for_each(|part| self.outbox.extend_from_slice(part.as_bytes()));
        self.outbox.push(b'\n');
        if let Some(tap) = &self.tap {
            tap(Direction::ToEngine, &parts.concat());
        }
        Ok(())
    }

    /// Sends what the child takes at once. The rest follows while a reply is awaited.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.pipes.send(&mut self.outbox).map_err(Error::Io)
    }

    /// Sends one line.
    pub fn send(&mut self, line: &str) -> Result<(), Error> {
        self.queue(&[line])?;
        self.flush()
    }

    /// Offers each line, trimmed and never blank, to `accept` until it returns a value. `awaited` names it in errors.
    pub fn wait_for<T>(
        &mut self,
        awaited: &'static str,
        timeout: Duration,
        mut accept: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Error> {
        self.flush()?;
        let mut now = self.now();
        let deadline = now.saturating_add(timeout);
        let longest_look = (timeout / LOOKS_IN_A_WAIT).clamp(SHORTEST_LOOK, LIFE_CHECK);
        let mut had_last_look = false;
        loop {
            if let Some(value) = self.offer_lines(&mut accept)? {
                return Ok(value);
            }
            if self.closed {
                return Err(self.exited(awaited));
            }
            if had_last_look {
                return Err(Error::Timeout { awaited, waited: timeout });
            }
            // The last look comes after the deadline, so a reply that was in time is never missed.
            let patience = deadline.saturating_sub(now);
            had_last_look = patience.is_zero();
            now = self.receive(patience.min(longest_look))?;
        }
    }

    /// Drops the lines that have come unasked, so that none is taken for the reply to the next command.
    pub fn discard_unread(&mut self) -> Result<(), Error> {
        let queued = std::mem::take(&mut self.outbox);
        let received = self.receive(Duration::ZERO);
        self.outbox = queued;
        received?;
        self.offer_lines(&mut |_| None::<()>).map(drop)
    }

    /// Gives the child the end of its input.
    pub fn close_input(&mut self) {
        let _ = self.flush();
        self.pipes.close_input();
    }

    pub fn is_input_closed(&self) -> bool {
        self.pipes.is_input_closed()
    }

    /// How the child ended, if it does so within `timeout`. What it still writes is dropped.
    pub fn wait_exit(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        while !self.closed && start.elapsed() < timeout {
            let patience = timeout.saturating_sub(start.elapsed()).min(LIFE_CHECK);
            self.receive(patience).and_then(|_| self.offer_lines(&mut |_| None::<()>)).ok()?;
        }
        self.process.wait(timeout.saturating_sub(start.elapsed()))
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// The last lines on the child's stderr, safe to show on a terminal.
    pub fn stderr_tail(&self) -> String {
        self.process.stderr_tail()
    }

    /// The child's last lines on stdout and stderr, as the end of a message. It is empty if there are none.
    pub fn last_output(&self) -> String {
        last_words(&self.stdout_tail(), &self.stderr_tail())
    }

    fn stdout_tail(&self) -> String {
        last_lines(&self.inbox[self.inbox.len().saturating_sub(KEPT_BYTES)..])
    }

    fn offer_lines<T>(&mut self, accept: &mut impl FnMut(&str) -> Option<T>) -> Result<Option<T>, Error> {
        while let Some(range) = self.next_line()? {
            let bytes = &self.inbox[range];
            let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
            let line = text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\0'));
            if line.is_empty() {
                continue;
            }
            if let Some(tap) = &self.tap {
                tap(Direction::FromEngine, line);
            }
            if let Some(value) = accept(line) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<Range<usize>>, Error> {
        let length = self.inbox[self.scanned..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
        let line = self.consumed..length.map_or(self.inbox.len(), |length| self.scanned + length);
        if line.len() > MAX_LINE_BYTES {
            return Err(Error::LineTooLong);
        }
        // A last line with no end is dropped: a crash may have cut it short.
        self.scanned = line.end;
        Ok(length.map(|_| {
            (self.consumed, self.scanned) = (line.end + 1, line.end + 1);
            line
        }))
    }

    /// Looks at the pipe once, and returns the time after that.
    fn receive(&mut self, patience: Duration) -> Result<Duration, Error> {
        let spent = self.consumed.saturating_sub(KEPT_BYTES);
        self.inbox.drain(..spent);
        self.consumed -= spent;
        self.scanned -= spent;
        let mut arrival = self.pipes.receive(&mut self.outbox, &mut self.inbox, patience).map_err(Error::Io)?;
        let now = self.clock.read(patience);
        if arrival == Arrival::Nothing && !patience.is_zero() && self.process.wait(Duration::ZERO).is_some() {
            // Its last lines may be on their way from a reading thread.
            arrival = match self.pipes.receive(&mut self.outbox, &mut self.inbox, EXIT_GRACE) {
                Ok(Arrival::Bytes) => Arrival::Bytes,
                _ => Arrival::Closed,
            };
        }
        match arrival {
            Arrival::Bytes => self.arrived = now,
            Arrival::Closed => self.closed = true,
            Arrival::Nothing => {}
        }
        Ok(now)
    }

    fn exited(&mut self, awaited: &'static str) -> Error {
        let status = self.process.wait(EXIT_GRACE);
        self.process.kill();
        Error::Exited { awaited, status, stdout: self.stdout_tail(), stderr: self.stderr_tail() }
    }
}
