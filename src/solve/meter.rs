//! Counting the solver's work, and ending it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const NODES_BETWEEN_CHECKS: u64 = 2048;

/// Why a value stayed unknown.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Limit {
    Time,
    Memory,
    Interrupt,
}

/// Why a method returned without an answer.
pub enum Halt {
    /// Its turn is over. It keeps what it has learnt.
    Pause,
    Limit(Limit),
}

pub struct Meter<'a> {
    pub nodes: u64,
    pub stop: &'a AtomicBool,
    deadline: Option<Instant>,
    next_check: u64,
    turn_ends: u64,
    on_progress: &'a dyn Fn(u64),
}

impl<'a> Meter<'a> {
    pub fn new(stop: &'a AtomicBool, on_progress: &'a dyn Fn(u64)) -> Self {
        Self { nodes: 0, stop, deadline: None, next_check: 0, turn_ends: 0, on_progress }
    }

    pub fn allow(&mut self, time: Option<Duration>) {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn limit_reached(&self, nodes: u64) -> Option<Limit> {
        (self.on_progress)(nodes);
        let interrupted = self.stop.load(Relaxed).then_some(Limit::Interrupt);
        interrupted.or((self.time_left() == Some(Duration::ZERO)).then_some(Limit::Time))
    }

    /// Runs `method` until it has made about this many nodes; `None` if it needs more.
    pub fn turn<T>(
        &mut self,
        nodes: u64,
        method: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Limit> {
        self.turn_ends = self.nodes.saturating_add(nodes);
        match method(self) {
            Ok(answer) => Ok(Some(answer)),
            Err(Halt::Pause) => Ok(None),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }

    pub fn left_in_turn(&self) -> u64 {
        self.turn_ends.saturating_sub(self.nodes)
    }

    /// Ends the method's turn if it is time to.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.nodes < self.next_check { Ok(()) } else { self.check_now() }
    }

    pub fn check_now(&mut self) -> Result<(), Halt> {
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        match self.limit_reached(self.nodes) {
            Some(limit) => Err(Halt::Limit(limit)),
            None if self.left_in_turn() == 0 => Err(Halt::Pause),
            None => Ok(()),
        }
    }
}
