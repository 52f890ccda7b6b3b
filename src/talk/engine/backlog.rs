//! The commands that wait their turn, and those that do not: `stop`, `ponderhit` and `isready`.

use crate::base::clock::Instant;
use crate::talk::ugi::{Command, Query};
use parking_lot::{Condvar, Mutex};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// Input is read no further ahead than this, so that a script of any length runs in flat memory.
const MAX_WAITING_BYTES: usize = 4 << 20;

pub enum Task {
    Do(Command),
    /// A line that could not be read. Its error takes its turn like any other reply.
    Refuse {
        cause: String,
        is_position: bool,
    },
}

pub struct Job {
    pub task: Task,
    /// Only a job that may take long has one. Since it is the job's own, `stop` can never reach a later search.
    pub stop: Option<Arc<Stop>>,
    /// When it was read, if nothing was ahead of it.
    pub received: Option<Instant>,
    bytes: usize,
}

pub struct Stop {
    pub raised: AtomicBool,
    /// Only of `go ponder`: when `ponderhit` came.
    pub ponder_hit: Option<Arc<OnceLock<Instant>>>,
    endless: bool,
}

impl Stop {
    pub fn is_pondering(&self) -> bool {
        self.ponder_hit.as_ref().is_some_and(|hit| hit.get().is_none())
    }

    /// Whether the job cannot end without another command.
    pub fn is_endless(&self) -> bool {
        self.endless || self.is_pondering()
    }

    fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }
}

impl Job {
    pub fn new(task: Task) -> Self {
        const ALLOCATION: usize = 64;
        let stoppable = |endless, ponders: bool| {
            Some(Arc::new(Stop { raised: AtomicBool::new(false), ponder_hit: ponders.then(Arc::default), endless }))
        };
        let (stop, text_bytes) = match &task {
            Task::Do(Command::Go(go)) => {
                (stoppable(go.is_endless(), go.ponder), go.searchmoves.iter().map(|name| name.len() + ALLOCATION).sum())
            }
            Task::Do(Command::Perft(_) | Command::Split(_)) => (stoppable(false, false), 0),
            Task::Do(Command::SetOption { name, value }) => (None, name.len() + value.len()),
            Task::Do(Command::Position(text) | Command::Moves(text)) => (None, text.len()),
            Task::Do(Command::Query(Query::IsLegal(text) | Query::Other(text))) => (None, text.len()),
            Task::Refuse { cause, .. } => (None, cause.len()),
            Task::Do(_) => (None, 0),
        };
        Self { task, stop, received: None, bytes: size_of::<Self>() + ALLOCATION + text_bytes }
    }
}

#[derive(Default)]
pub struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Of the jobs given to the search thread and not yet finished.
    bytes: usize,
    /// The stops of those jobs, oldest first, until `stop` takes them.
    stops: VecDeque<Arc<Stop>>,
    search: Option<Arc<Stop>>,
    /// How many `isready` wait among the jobs, and how many more there were answered out of turn.
    ready_unanswered: usize,
    ready_answered: usize,
}

impl Backlog {
    /// Whether every earlier command is done.
    pub fn is_idle(&self) -> bool {
        self.state.lock().bytes == 0
    }

    /// Counts a job that is about to be sent to the search thread. Refuses an `isready` during a search: it is due at once.
    pub fn admit(&self, job: &mut Job) -> bool {
        let mut state = self.state.lock();
        if let Task::Do(Command::IsReady) = job.task {
            if state.search.as_ref().is_some_and(|stop| !stop.is_raised()) {
                return false;
            }
            state.ready_unanswered += 1;
        }
        job.received = (state.bytes == 0).then(Instant::now);
        state.bytes += job.bytes;
        state.stops.extend(job.stop.clone());
        true
    }

    pub fn is_full(&self) -> bool {
        self.state.lock().bytes > MAX_WAITING_BYTES
    }

    /// Waits until half the room is free. An endless search is stopped for that, since no `stop` could be read.
    pub fn wait_for_room(&self) {
        let mut state = self.state.lock();
        while state.bytes > MAX_WAITING_BYTES / 2 {
            if let Some(stop) = state.search.as_ref().filter(|stop| stop.is_endless() && !stop.is_raised()) {
                log::warn!("stopped an endless search, as {} MiB of commands wait behind it", MAX_WAITING_BYTES >> 20);
                stop.raise();
                self.changed.notify_all();
            }
            self.changed.wait(&mut state);
        }
    }

    pub fn stop_all(&self) {
        let mut state = self.state.lock();
        state.stops.drain(..).for_each(|stop| stop.raise());
        self.changed.notify_all();
    }

    pub fn stop_endless(&self) {
        let state = self.state.lock();
        state.stops.iter().filter(|stop| stop.is_endless()).for_each(|stop| stop.raise());
        self.changed.notify_all();
    }

    /// Like `stop`, it reaches every search that was asked for before it.
    pub fn hit_ponders(&self) {
        let state = self.state.lock();
        state.stops.iter().flat_map(|stop| &stop.ponder_hit).for_each(|hit| _ = hit.set(Instant::now()));
        self.changed.notify_all();
    }

    /// Notes that a search begins, and returns how many `isready` behind it are now due.
    pub fn begin_search(&self, stop: &Arc<Stop>) -> usize {
        let mut state = self.state.lock();
        state.search = Some(Arc::clone(stop));
        self.changed.notify_all();
        let due = if stop.is_raised() { 0 } else { std::mem::take(&mut state.ready_unanswered) };
        state.ready_answered += due;
        due
    }

    /// Waits until a search that has ended may give its move.
    pub fn hold_move(&self, stop: &Stop, is_infinite: bool) {
        let mut state = self.state.lock();
        while !stop.is_raised() && (is_infinite || stop.is_pondering()) {
            self.changed.wait(&mut state);
        }
    }

    /// Whether the `isready` whose turn has come is still unanswered.
    pub fn take_ready(&self) -> bool {
        let mut state = self.state.lock();
        let unanswered = state.ready_answered == 0;
        match unanswered {
            true => state.ready_unanswered -= 1,
            false => state.ready_answered -= 1,
        }
        unanswered
    }

    pub fn finish(&self, job: &Job) {
        let mut state = self.state.lock();
        state.bytes -= job.bytes;
        state.search = None;
        if job.stop.as_ref().zip(state.stops.front()).is_some_and(|(own, oldest)| Arc::ptr_eq(own, oldest)) {
            state.stops.pop_front();
        }
        self.changed.notify_all();
    }
}
