//! A match under way. Workers play and record; only the main thread writes to the terminal, so a slow one costs no clock.

use super::folder;
use super::ledger::Ledger;
use super::lock;
use super::openings::Openings;
use super::plan::Plan;
use super::schedule::{self, Fixture};
use super::session::Session;
use super::worker::Worker;
use crate::program::progress_bar;
use crate::record::{GameRecord, GameResult};
use crate::report::Summary;
use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender, select};
use log::Level;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

const REDRAW: Duration = Duration::from_millis(100);
const CHECKPOINT: Duration = Duration::from_secs(2);

/// Messages beyond this many, waiting for a slow reader, are dropped.
const MAX_NOTICES: usize = 1024;

type Notice = (Level, String);

pub struct Run<'a> {
    pub plan: &'a Plan,
    /// Raised when the games in progress are no longer wanted.
    pub stop: AtomicBool,
    interrupted: &'a AtomicBool,
    out: Option<&'a Path>,
    ledger: Mutex<Ledger<'a>>,
    notices: (Sender<Notice>, Receiver<Notice>),
    notices_dropped: AtomicU64,
}

impl<'a> Run<'a> {
    pub fn new(plan: &'a Plan, ledger: Ledger<'a>, out: Option<&'a Path>, interrupted: &'a AtomicBool) -> Self {
        let (ledger, notices) = (Mutex::new(ledger), crossbeam_channel::bounded(MAX_NOTICES));
        Self { plan, stop: false.into(), interrupted, out, ledger, notices, notices_dropped: 0.into() }
    }

    /// Plays until the schedule, the SPRT, an interrupt or an error ends the match. `started` go to the first worker.
    pub fn play(&self, concurrency: usize, mut started: Vec<Session>) -> Result<Summary> {
        let (working, finished) = crossbeam_channel::bounded::<()>(0);
        thread::scope(|scope| {
            for _ in 0..concurrency {
                let (worker, working) = (Worker::new(self, std::mem::take(&mut started)), working.clone());
                let spawned = thread::Builder::new().spawn_scoped(scope, move || (worker.work(), drop(working)));
                if let Err(error) = spawned.context("cannot start a thread; lower --concurrency") {
                    self.fail(error);
                }
            }
            drop(working);
            self.watch(&finished);
        });
        let saved = self.checkpoint(true);
        let mut ledger = lock(&self.ledger);
        ledger.failure.take().map_or(saved, Err).map(|()| ledger.tally.summary())
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Ordering::SeqCst) || self.interrupted.load(Ordering::SeqCst)
    }

    pub fn await_interrupt(&self, patience: Duration) {
        let start = Instant::now();
        while !self.is_stopping() && start.elapsed() < patience {
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn next_fixture(&self) -> Option<Fixture> {
        if self.is_stopping() {
            return None;
        }
        let fixture = lock(&self.ledger).next_fixture()?;
        // A match of known length had this warning before it began.
        if let (Openings::Book(book), None) = (&self.plan.openings, self.plan.info.games)
            && fixture.id == 2 * book.count() as u64 + 1
        {
            self.tell(Level::Warn, format!("all {} openings of the book were used, and will now repeat", book.count()));
        }
        Some(fixture)
    }

    pub fn record(&self, record: GameRecord) {
        let level = if record.detail.is_some() { Level::Warn } else { Level::Info };
        if log::log_enabled!(level) {
            self.tell(level, describe(&record));
        }
        let mut ledger = lock(&self.ledger);
        if let Err(error) = ledger.record(record) {
            ledger.failure = Some(error);
        }
        self.stop.fetch_or(ledger.failure.is_some() || ledger.is_decided(), Ordering::SeqCst);
    }

    /// Ends the match with an error, unless it was ending anyway: an interrupt makes every engine fail.
    pub fn fail(&self, error: anyhow::Error) {
        if !self.is_stopping() {
            self.stop.store(true, Ordering::SeqCst);
            lock(&self.ledger).failure.get_or_insert(error);
        }
    }

    /// Logs a message without waiting for whoever reads it.
    pub fn tell(&self, level: Level, message: String) {
        if log::log_enabled!(level) && self.notices.0.try_send((level, message)).is_err() {
            self.notices_dropped.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn watch(&self, finished: &Receiver<()>) {
        let bar = progress_bar(schedule::length(&self.plan.info), "games");
        let mut saved = lock(&self.ledger).tally.recorded();
        // The games of an earlier run say nothing about the rate.
        bar.set_position(saved);
        bar.reset_eta();
        let (redraws, checkpoints) = (crossbeam_channel::tick(REDRAW), crossbeam_channel::tick(CHECKPOINT));
        loop {
            select! {
                recv(finished) -> _ => break,
                recv(redraws) -> _ => {
                    self.show_notices();
                    self.plan.roster.flush_log().unwrap_or_else(|error| self.fail(error));
                    if !bar.is_hidden() {
                        let (games, score) = self.progress();
                        bar.set_position(games);
                        bar.set_message(score);
                    }
                }
                recv(checkpoints) -> _ => {
                    let (games, _) = self.progress();
                    if std::mem::replace(&mut saved, games) != games {
                        self.checkpoint(false).unwrap_or_else(|error| self.fail(error));
                    }
                }
            }
        }
        self.show_notices();
    }

    fn progress(&self) -> (u64, String) {
        let ledger = lock(&self.ledger);
        (ledger.tally.recorded(), ledger.tally.running_score())
    }

    fn show_notices(&self) {
        self.notices.1.try_iter().take(MAX_NOTICES).for_each(|(level, message)| log::log!(level, "{message}"));
        if let dropped @ 1.. = self.notices_dropped.swap(0, Ordering::Relaxed) {
            log::warn!("{dropped} more messages came too fast to be shown");
        }
    }

    fn checkpoint(&self, is_final: bool) -> Result<()> {
        if let Some(path) = self.out {
            let mut ledger = lock(&self.ledger);
            let flushed = ledger.folder.as_mut().map_or(Ok(()), |folder| folder.flush_pgn(is_final));
            let summary = ledger.tally.summary();
            drop(ledger);
            folder::checkpoint(path, &summary).and(flushed)?;
        }
        self.plan.roster.flush_log()
    }
}

fn describe(record: &GameRecord) -> String {
    let GameRecord { id, white, black, reason, .. } = record;
    let [white, black] = [white, black].map(|name| crate::text::printable(name));
    let loser = match record.result {
        GameResult::P1Win => Some(&black),
        GameResult::P2Win => Some(&white),
        GameResult::Draw | GameResult::None => None,
    };
    match (&record.detail, loser) {
        (Some(detail), Some(loser)) => format!("game {id}: {loser} forfeits ({reason}): {detail}"),
        (Some(detail), None) => format!("game {id}: {white} - {black} has no result: {detail}"),
        (None, _) => format!("game {id}: {white} - {black} {} ({reason})", record.result.pgn()),
    }
}
