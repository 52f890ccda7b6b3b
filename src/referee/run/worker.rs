//! One of the threads that play. It keeps its engines between games.

use super::{Job, Run};
use crate::base::text::printable;
use crate::record::{GameRecord, GameResult, RECORD_FORMAT, Reason, SearchNote};
use crate::referee::engines::Session;
use crate::referee::game::{Ending, GameTable, Halt, JUDGE, RunningGame, arbiter_for};
use crate::rules::{Side, Verdict};
use anyhow::{Result, bail};
use log::Level;
use std::thread;
use std::time::Duration;

/// How often a restart, or a game whose judge failed, is tried before the match is given up.
const ATTEMPTS: u32 = 3;
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// When a job is cancelled, an engine may get its signal before the referee does. That must not count as a crash.
const SIGNAL_GRACE: Duration = Duration::from_millis(200);

/// Bounds the memory of a large tournament, in which each engine holds a table.
const MAX_IDLE_ENGINES: usize = 6;

/// How much of an illegal move is kept.
const MAX_RUBBISH_CHARS: usize = 200;

/// One game of a schedule.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Fixture {
    pub id: u64,
    /// From 0. It chooses the opening.
    pub round: u64,
    /// White and Black, as places in the list of engines.
    pub players: [usize; 2],
}

/// Names and values, set before one game.
pub type Options<'a> = &'a [(String, String)];

pub struct Worker<'a> {
    pub run: &'a Run<'a>,
    job: &'a dyn Job,
    /// The longest unused first.
    idle: Vec<Session>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(run: &'a Run<'a>, job: &'a dyn Job, idle: Vec<Session>) -> Self {
        Self { run, job, idle }
    }

    pub(super) fn work(mut self, number: usize) {
        if let Err(error) = self.run.stage.cores.pin(number).and_then(|()| self.job.work(&mut self)) {
            self.run.fail(error);
        }
        self.idle.iter_mut().for_each(|session| session.engine.announce_quit());
    }

    /// The game's record, or `None` if the run was stopped first. `options` are White's and Black's.
    pub fn play(&mut self, fixture: Fixture, options: [Options; 2]) -> Result<Option<GameRecord>> {
        let roster = &self.run.stage.roster;
        let [white, black] = fixture.players.map(|place| &roster.names[place]);
        roster.note(|| format!("game {} begins: {white} - {black}", fixture.id));
        let Some(record) = self.play_until_judged(fixture, options)? else { return Ok(None) };
        let seated: Vec<usize> = fixture.players.into_iter().chain(roster.judge).collect();
        self.run.stage.files.after_game(&seated);
        // Before the game is recorded, so that no folder with games keeps the fingerprint of an engine's log.
        self.job.forget_files(&self.run.stage.files.written())?;
        self.run.tell(if record.detail.is_some() { Level::Warn } else { Level::Info }, || describe(&record));
        roster.note(|| describe(&record));
        // A log that cannot be written must not cost the game.
        roster.flush_log().unwrap_or_else(|error| self.run.fail(error));
        Ok(Some(record))
    }

    fn play_until_judged(&mut self, fixture: Fixture, options: [Options; 2]) -> Result<Option<GameRecord>> {
        let stage = self.run.stage;
        let mut judge_failures = 0;
        loop {
            let sessions = fixture.players.iter().chain(&stage.roster.judge).map(|&place| self.engage(place));
            let mut table = GameTable::new(sessions.collect::<Result<_>>()?, stage.roster.patience);
            let limits = fixture.players.map(|place| stage.roster.entrants[place].limits);
            let mut game = RunningGame::new(limits, stage.adjudication);
            let end = self.conduct(&mut game, &mut table, fixture.round, options);
            let detail = end.as_ref().err().map(|halt| table.explain(halt));
            self.release(std::mem::take(&mut table.sessions), &end);
            let record = || GameRecord { detail, ..self.record(fixture, table, game.searches, &end) };
            let Err(halt) = &end else { return Ok(Some(record())) };
            if halt.is_outside_kill() {
                self.run.await_interrupt(SIGNAL_GRACE);
            }
            match (halt, halt.culprit()) {
                _ if self.run.is_stopping() => return Ok(None),
                (_, Some((JUDGE, _))) => judge_failures += 1,
                (Halt::Failure(..), None) => bail!("game {}: {}", fixture.id, halt.detail()),
                _ => return Ok(Some(record())),
            }
            if judge_failures == ATTEMPTS {
                bail!("the judge failed {ATTEMPTS} times in game {}: {}", fixture.id, halt.detail());
            }
            self.run.tell(Level::Warn, || format!("game {} is played again: judge: {}", fixture.id, halt.detail()));
        }
    }

    fn conduct(
        &self,
        game: &mut RunningGame,
        table: &mut GameTable,
        round: u64,
        options: [Options; 2],
    ) -> Result<Ending, Halt> {
        let stage = self.run.stage;
        let mut arbiter = arbiter_for(&stage.rules, table);
        // Where it can, the opening comes first, so that it is in the record even if an engine fails at once.
        if arbiter.consults_engines() {
            begin(table, options)?;
        }
        stage.openings.play(&stage.rules, round, stage.adjudication.max_plies, arbiter.as_mut(), table)?;
        if !arbiter.consults_engines() {
            begin(table, options)?;
        }
        game.play(arbiter.as_mut(), table, &self.run.stop)
    }

    /// The record of a game that ended, or that a player cut short.
    fn record(
        &self,
        fixture: Fixture,
        table: GameTable,
        searches: Vec<SearchNote>,
        end: &Result<Ending, Halt>,
    ) -> GameRecord {
        let stage = self.run.stage;
        let (result, reason) = match end.as_ref().map_err(Halt::culprit) {
            Ok(ending) => (ending.verdict.into(), ending.reason),
            Err(_) if matches!(end, Err(Halt::Late { is_drawn: true, .. })) => (GameResult::Draw, Reason::Time),
            Err(Some((seat, reason))) => (Verdict::Win(!Side::BOTH[seat]).into(), reason),
            Err(None) => (GameResult::None, Reason::Disagreement),
        };
        let [white, black] = fixture.players.map(|place| stage.roster.names[place].clone());
        let opening_plies = table.position.plies() - searches.len();
        GameRecord {
            format: RECORD_FORMAT,
            id: fixture.id,
            pair: fixture.id.div_ceil(2),
            game: stage.rules.name(),
            white,
            black,
            fen: table.position.fen().unwrap_or(&stage.start_fen).into(),
            moves: table.position.into_moves(),
            opening_plies,
            book_plies: stage.openings.book_plies(fixture.round).map(|plies| plies.min(opening_plies)),
            result,
            reason,
            ending: end.as_ref().ok().and_then(|ending| ending.word).map(String::from),
            searches,
            illegal_move: match end {
                Err(Halt::Illegal { text, .. }) => Some(text.chars().take(MAX_RUBBISH_CHARS).collect()),
                _ => None,
            },
            detail: None,
        }
    }

    /// A running engine for an entrant. One that cannot be started stops the match: it has lost no game.
    fn engage(&mut self, place: usize) -> Result<Session> {
        if let Some(at) = self.idle.iter().position(|session| session.entrant == place) {
            return Ok(self.idle.remove(at));
        }
        self.run.stage.files.before_restart(place)?;
        for _ in 1..ATTEMPTS {
            match self.run.stage.roster.start(place) {
                Err(error) if !self.run.is_stopping() => self.run.tell(Level::Info, || format!("{error:#}")),
                started => return started,
            }
            thread::sleep(RETRY_PAUSE);
        }
        self.run.stage.roster.start(place)
    }

    fn release(&mut self, sessions: Vec<Session>, end: &Result<Ending, Halt>) {
        for (seat, mut session) in sessions.into_iter().enumerate() {
            let is_fit = match end {
                Err(halt) if halt.culprit().is_some_and(|(culprit, _)| culprit == seat) => false,
                _ if !self.brings_to_rest(&mut session) => false,
                Ok(_) => true,
                // It may have been asked something at the same time as the engine that failed.
                Err(_) => !session.engine.owes_reply(),
            };
            if is_fit && !self.run.stage.roster.entrants[session.entrant].restart {
                self.idle.push(session);
            }
        }
        self.idle.drain(..self.idle.len().saturating_sub(MAX_IDLE_ENGINES));
    }

    /// Ends an engine's pondering after a game. If it fails at that, the game's result stands.
    fn brings_to_rest(&self, session: &mut Session) -> bool {
        let roster = &self.run.stage.roster;
        let Err(failure) = session.engine.stop_pondering(roster.patience.response) else { return true };
        if !self.run.is_stopping() {
            let name = printable(&roster.names[session.entrant]);
            self.run.tell(Level::Warn, || format!("{name} failed as it pondered at the end of a game: {failure}"));
        }
        false
    }
}

fn begin(table: &mut GameTable, options: [Options; 2]) -> Result<(), Halt> {
    let timeout = table.patience.startup;
    for (seat, options) in options.into_iter().enumerate().filter(|(_, options)| !options.is_empty()) {
        table.drive(seat, |engine, _| {
            options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
            engine.confirm_settings(timeout)
        })?;
    }
    table.new_game()
}

fn describe(record: &GameRecord) -> String {
    let GameRecord { id, white, black, reason, .. } = record;
    let [white, black] = [white, black].map(|name| printable(name));
    let loser = match record.result {
        GameResult::P1Win => Some(&black),
        GameResult::P2Win => Some(&white),
        GameResult::Draw | GameResult::None => None,
    };
    match (&record.detail, loser) {
        (Some(detail), Some(loser)) => format!("game {id}: {loser} forfeits ({reason}): {detail}"),
        (Some(detail), None) if record.result == GameResult::Draw => {
            format!("game {id}: {white} - {black} is drawn ({reason}): {detail}")
        }
        (Some(detail), None) => format!("game {id}: {white} - {black} has no result: {detail}"),
        (None, _) => format!("game {id}: {white} - {black} {} ({reason})", record.result.pgn()),
    }
}
