//! One of the threads that play: it takes games from the ledger, and keeps its engines between them.

use super::arbiter::Ending;
use super::game::Game;
use super::run::Run;
use super::schedule::Fixture;
use super::session::Session;
use super::table::{Halt, JUDGE, Table};
use crate::record::GameRecord;
use anyhow::{Result, bail};
use std::thread;
use std::time::Duration;

/// How often a restart, or a game whose judge failed, is tried before the match is given up.
const ATTEMPTS: u32 = 3;
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// When a job is cancelled, an engine may get its signal before the referee does. That must not count as a crash.
const SIGNAL_GRACE: Duration = Duration::from_millis(200);

/// Bounds the memory of a large tournament, in which each engine holds a table.
const MAX_IDLE_ENGINES: usize = 6;

pub struct Worker<'a, 'plan> {
    run: &'a Run<'plan>,
    /// The longest unused first.
    idle: Vec<Session>,
}

impl<'a, 'plan> Worker<'a, 'plan> {
    pub fn new(run: &'a Run<'plan>, idle: Vec<Session>) -> Self {
        Self { run, idle }
    }

    pub fn work(mut self) {
        if let Err(error) = self.play_all() {
            self.run.fail(error);
        }
        self.idle.iter_mut().for_each(|session| session.engine.announce_quit());
    }

    fn play_all(&mut self) -> Result<()> {
        while let Some(fixture) = self.run.next_fixture() {
            if let Some(record) = self.play(fixture)? {
                self.run.record(record);
            }
            self.run.plan.roster.flush_log()?;
        }
        Ok(())
    }

    /// The game's record, or `None` if the match was stopped first.
    fn play(&mut self, fixture: Fixture) -> Result<Option<GameRecord>> {
        let (plan, mut judge_failures) = (self.run.plan, 0);
        loop {
            let sessions = fixture.players.iter().chain(&plan.roster.judge).map(|&place| self.engage(place));
            let mut table = Table::new(sessions.collect::<Result<_>>()?, plan.roster.patience);
            let mut game = Game::new(plan, fixture);
            let end = game.play(&mut table, &self.run.stop);
            let Table { sessions, moves, .. } = table;
            self.release(sessions, &end);
            let Err(halt) = &end else { return Ok(Some(game.record(moves, &end))) };
            if halt.is_outside_kill() {
                self.run.await_interrupt(SIGNAL_GRACE);
            }
            match (halt, halt.culprit()) {
                _ if self.run.is_stopping() => return Ok(None),
                (_, Some((JUDGE, _))) => judge_failures += 1,
                (Halt::Failure(..), None) => bail!("game {}: {}", fixture.id, halt.detail()),
                _ => return Ok(Some(game.record(moves, &end))),
            }
            if judge_failures == ATTEMPTS {
                bail!("the judge failed {ATTEMPTS} times in game {}: {}", fixture.id, halt.detail());
            }
            self.run.tell(log::Level::Warn, format!("game {} is played again: judge: {}", fixture.id, halt.detail()));
        }
    }

    /// A running engine for an entrant. One that cannot be started stops the match: it has lost no game.
    fn engage(&mut self, place: usize) -> Result<Session> {
        if let Some(at) = self.idle.iter().position(|session| session.entrant == place) {
            return Ok(self.idle.remove(at));
        }
        for _ in 1..ATTEMPTS {
            match self.run.plan.roster.start(place) {
                Err(error) if !self.run.is_stopping() => self.run.tell(log::Level::Info, format!("{error:#}")),
                started => return started,
            }
            thread::sleep(RETRY_PAUSE);
        }
        self.run.plan.roster.start(place)
    }

    fn release(&mut self, sessions: Vec<Session>, end: &Result<Ending, Halt>) {
        for (seat, session) in sessions.into_iter().enumerate() {
            let is_fit = match end {
                Ok(_) => true,
                Err(halt) if halt.culprit().is_some_and(|(culprit, _)| culprit == seat) => false,
                // It may have been asked something at the same time as the engine that failed.
                Err(_) => !session.engine.owes_reply(),
            };
            if is_fit && !self.run.plan.roster.entrants[session.entrant].restart {
                self.idle.push(session);
            }
        }
        self.idle.drain(..self.idle.len().saturating_sub(MAX_IDLE_ENGINES));
    }
}
