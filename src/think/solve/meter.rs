//! Counting the solver's work, sharing it among threads, and ending it.

use crate::think::search::STACK_BYTES;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

const NODES_BETWEEN_CHECKS: u64 = 2048;
/// The clock is read more often, since a node of a huge layout takes a thousand times the usual.
const NODES_BETWEEN_LOOKS: u64 = 32;
/// A shorter turn would be over before a second thread had started.
const LEAST_SHARED_NODES: u64 = 1 << 16;

/// Why a value stayed unknown.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Limit {
    #[error("the time ran out")]
    Time,
    #[error("the memory ran out")]
    Memory,
    #[error("it was interrupted")]
    Interrupt,
    #[error("only a share of the work was asked for")]
    Shard,
    /// Two positions had one hash, or a stored result was false.
    #[error("a position that was taken for won is not")]
    Contradiction,
}

/// Why a method returned without an answer.
pub enum Halt {
    /// Its turn is over. It keeps what it has learnt.
    Pause,
    Limit(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub struct Meter<'a> {
    pub nodes: u64,
    pub stop: &'a AtomicBool,
    pub deadline: Option<Instant>,
    /// Raised when one of the threads of a turn has ended.
    done: Option<&'a AtomicBool>,
    next_check: u64,
    turn_ends: u64,
    on_progress: &'a dyn Fn(u64),
}

impl<'a> Meter<'a> {
    pub fn new(stop: &'a AtomicBool, on_progress: &'a dyn Fn(u64)) -> Self {
        Self { nodes: 0, stop, deadline: None, done: None, next_check: 0, turn_ends: 0, on_progress }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Why the work must end, now that it has taken this many nodes.
    pub fn halt_at(&self, nodes: u64) -> Option<Halt> {
        (self.on_progress)(nodes);
        if self.done.is_some_and(|done| done.load(Relaxed)) {
            Some(Halt::Pause)
        } else {
            self.look().err().map(Halt::Limit).or((nodes >= self.turn_ends).then_some(Halt::Pause))
        }
    }

    /// Ends all work if it was interrupted or its time is over. Call it before each step that may be slow, such as
    /// finding a position's symmetries. It ends no turn, so what is found in time does not depend on it.
    pub fn look(&self) -> Result<(), Limit> {
        if self.stop.load(Relaxed) {
            Err(Limit::Interrupt)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) { self.look() } else { Ok(()) }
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

    /// Like [`Meter::turn`], on several threads. The first that ends ends them all.
    pub fn turn_together<T: Send>(
        &mut self,
        threads: usize,
        nodes: u64,
        method: &(dyn Fn(&mut Meter) -> Result<T, Halt> + Sync),
    ) -> Result<Option<T>, Limit> {
        let answer = parking_lot::Mutex::new(None);
        let threads = if nodes < LEAST_SHARED_NODES { 1 } else { threads };
        let ended =
            self.share(threads, nodes, &|meter| method(meter).map(|found| _ = answer.lock().get_or_insert(found)));
        answer.into_inner().map_or(ended.map(|_| None), |found| Ok(Some(found)))
    }

    fn share(
        &mut self,
        threads: usize,
        nodes: u64,
        method: &(dyn Fn(&mut Meter) -> Result<(), Halt> + Sync),
    ) -> Result<Option<()>, Limit> {
        let done = &AtomicBool::new(false);
        let deadline = self.deadline;
        let work = |stop, on_progress: &dyn Fn(u64)| {
            let mut meter = Meter { deadline, done: Some(done), ..Meter::new(stop, on_progress) };
            let ended = meter.turn(nodes, method);
            done.store(true, Relaxed);
            (meter.nodes, ended)
        };
        let work = &work;
        thread::scope(|scope| {
            // A thread that the system refuses is only missed.
            let spawn = |_| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, move || work(done, &|_| {}).0).ok()
            };
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let (own_nodes, ended) = work(self.stop, &|nodes| (self.on_progress)(self.nodes + nodes * threads as u64));
            self.nodes += own_nodes;
            for helper in helpers {
                self.nodes += helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            ended
        })
    }

    /// Ends the method's turn if it is time to.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.nodes < self.next_check { Ok(()) } else { self.check_now() }
    }

    fn check_now(&mut self) -> Result<(), Halt> {
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        self.halt_at(self.nodes).map_or(Ok(()), Err)
    }
}
