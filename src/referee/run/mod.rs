//! Games under way. Workers play and record; only the main thread writes to the terminal, so a slow one costs no clock.

mod interrupt;
mod progress;
mod worker;

pub use interrupt::until_interrupted;
pub use worker::{Fixture, Worker};

use super::engines::Session;
use super::setup::Stage;
use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender, select};
use log::Level;
use parking_lot::Mutex;
use progress::Progress;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

const REDRAW: Duration = Duration::from_millis(100);
const LOOK_AROUND: Duration = Duration::from_millis(500);
const CHECKPOINT: Duration = Duration::from_secs(2);

/// Messages beyond this many, waiting for a slow reader, are dropped.
const MAX_NOTICES: usize = 1024;

type Notice = (Level, String);

/// What the workers are set to do: a match, or a tuning run.
pub trait Job: Sync {
    /// Plays and records games until none is left, or the run is stopping.
    fn work(&self, worker: &mut Worker) -> Result<()>;

    /// How many games there will be, if that is known.
    fn length(&self) -> Option<u64>;

    fn games_recorded(&self) -> u64;

    /// One short line, with what matters most at its start.
    fn running_score(&self) -> String;

    /// Whether its log gets a last line of progress even if the run was quick. A quick plain match leaves stderr empty.
    fn is_long_by_nature(&self) -> bool;

    /// Whether other processes, which have their shares of the same work, have made more games needless. It may be slow.
    fn is_ended_elsewhere(&self) -> bool {
        false
    }

    /// Tells the folder of files that the engines write, which must not bar resuming.
    fn forget_files(&self, names: &[String]) -> Result<()>;

    /// Saves what is derived from the recorded games. It may be slow.
    fn checkpoint(&self, is_final: bool) -> Result<()>;
}

pub struct Run<'a> {
    pub stage: &'a Stage,
    /// Raised when the games in progress are no longer wanted.
    pub stop: AtomicBool,
    interrupted: &'a AtomicBool,
    /// The first error that ended the run.
    failure: Mutex<Option<anyhow::Error>>,
    notices: (Sender<Notice>, Receiver<Notice>),
    notices_dropped: AtomicU64,
}

impl<'a> Run<'a> {
    pub fn new(stage: &'a Stage, interrupted: &'a AtomicBool) -> Self {
        let notices = crossbeam_channel::bounded(MAX_NOTICES);
        Self { stage, stop: false.into(), interrupted, failure: None.into(), notices, notices_dropped: 0.into() }
    }

    /// Plays until the job, an interrupt or an error ends the run. `started` go to the first worker, unless it is pinned.
    pub fn play(&self, job: &dyn Job, concurrency: usize, mut started: Vec<Session>) -> Result<()> {
        let games_left = job.length().map_or(u64::MAX, |games| games.saturating_sub(job.games_recorded()));
        let (working, finished) = crossbeam_channel::bounded::<()>(0);
        if self.stage.cores.are_pinned() {
            started.clear();
        }
        self.look_around(job);
        let mut progress = Progress::start(job);
        thread::scope(|scope| {
            for number in 0..games_left.clamp(1, concurrency as u64) as usize {
                let worker = Worker::new(self, job, std::mem::take(&mut started));
                let working = working.clone();
                let spawned = thread::Builder::new().spawn_scoped(scope, move || (worker.work(number), drop(working)));
                if let Err(error) = spawned.context("cannot start a thread; lower --concurrency") {
                    self.fail(error);
                }
            }
            drop(working);
            self.watch(job, &finished, &mut progress);
        });
        self.look_around(job);
        progress.show(job, true);
        // Engines that were cut off have not closed their files, and it may be the user who changed one.
        if !self.interrupted.load(Ordering::SeqCst) && self.failure.lock().is_none() {
            self.stage.files.after_start_or_end();
        }
        let saved = job.checkpoint(true).and(job.forget_files(&self.stage.files.written()));
        let saved = saved.and(self.stage.roster.flush_log());
        self.failure.lock().take().map_or(saved, Err)
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::SeqCst) || self.interrupted.load(Ordering::SeqCst)
    }

    fn await_interrupt(&self, patience: Duration) {
        let start = Instant::now();
        while !self.is_stopping() && start.elapsed() < patience {
            thread::sleep(Duration::from_millis(5));
        }
    }

    /// Ends the run with an error, unless it was ending anyway: an interrupt makes every engine fail.
    fn fail(&self, error: anyhow::Error) {
        if !self.is_stopping() {
            self.fail_to_record(error);
        }
    }

    /// Ends the run with an error that must be shown even if the run was ending.
    pub fn fail_to_record(&self, error: anyhow::Error) {
        self.failure.lock().get_or_insert(error);
        self.stop.store(true, Ordering::SeqCst);
    }

    /// Logs a message without waiting for whoever reads it.
    pub fn tell(&self, level: Level, message: impl FnOnce() -> String) {
        if log::log_enabled!(level) && self.notices.0.try_send((level, message())).is_err() {
            self.notices_dropped.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn look_around(&self, job: &dyn Job) {
        self.stop.fetch_or(job.is_ended_elsewhere(), Ordering::SeqCst);
    }

    fn watch(&self, job: &dyn Job, finished: &Receiver<()>, progress: &mut Progress) {
        let mut saved = job.games_recorded();
        let looks = crossbeam_channel::tick(LOOK_AROUND);
        let redraws = crossbeam_channel::tick(REDRAW);
        let checkpoints = crossbeam_channel::tick(CHECKPOINT);
        loop {
            select! {
                recv(finished) -> _ => break,
                recv(redraws) -> _ => {
                    self.show_notices();
                    self.stage.roster.flush_log().unwrap_or_else(|error| self.fail(error));
                    progress.show(job, false);
                }
                recv(looks) -> _ => self.look_around(job),
                recv(checkpoints) -> _ => {
                    let games = job.games_recorded();
                    if std::mem::replace(&mut saved, games) != games {
                        job.checkpoint(false).unwrap_or_else(|error| self.fail(error));
                    }
                }
            }
        }
        self.show_notices();
    }

    fn show_notices(&self) {
        self.notices.1.try_iter().take(MAX_NOTICES).for_each(|(level, message)| log::log!(level, "{message}"));
        if let dropped @ 1.. = self.notices_dropped.swap(0, Ordering::Relaxed) {
            log::warn!("{dropped} more messages came too fast to be shown");
        }
    }
}
