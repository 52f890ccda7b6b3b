//! Everyone in the match, and how to start a process for each.

use super::{Entrant, Session, WireLog};
use crate::talk::client::Error;
use crate::talk::drivers::{Abilities, Driver, Failure, watch_start};
use anyhow::{Context, Result, anyhow, ensure};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

/// How long the referee waits where no clock does.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub response: Duration,
    pub startup: Duration,
}

pub struct Roster {
    /// The players, and then the judge if there is one.
    pub entrants: Vec<Entrant>,
    pub judge: Option<usize>,
    /// The names in the results and the log. They are final once every engine has started.
    pub names: Vec<String>,
    pub abilities: Vec<Abilities>,
    pub patience: Patience,
    pub log: Option<WireLog>,
    game: String,
    /// When each program was last changed.
    built: Vec<Option<SystemTime>>,
    processes_started: AtomicU64,
}

impl Roster {
    pub fn new(players: Vec<Entrant>, judge: Option<Entrant>, game: &str, patience: Patience) -> Self {
        let place = judge.is_some().then_some(players.len());
        let name = |(number, player): (usize, &Entrant)| player.name.clone().unwrap_or(format!("engine{number}"));
        let names = (1..).zip(&players).map(name).chain(place.map(|_| "judge".into())).collect();
        let entrants: Vec<Entrant> = players.into_iter().chain(judge).collect();
        Self {
            judge: place,
            names,
            abilities: vec![Abilities::default(); entrants.len()],
            built: entrants.iter().map(last_change).collect(),
            entrants,
            patience,
            log: None,
            game: game.into(),
            processes_started: AtomicU64::new(0),
        }
    }

    pub fn player_count(&self) -> usize {
        self.judge.unwrap_or(self.entrants.len())
    }

    pub fn players(&self) -> &[Entrant] {
        &self.entrants[..self.player_count()]
    }

    /// An entrant as errors name it: `engine 2 (./old)`.
    pub fn describe(&self, place: usize) -> String {
        format!("{} ({})", self.role(place), self.entrants[place].cmd)
    }

    pub fn role(&self, place: usize) -> String {
        if self.judge == Some(place) { "judge".into() } else { format!("engine {}", place + 1) }
    }

    pub fn start(&self, place: usize) -> Result<Session> {
        // Or two builds would be scored as one.
        ensure!(
            last_change(&self.entrants[place]) == self.built[place],
            "{}: the program was changed or removed during the match",
            self.describe(place)
        );
        self.greet(place).and_then(|engine| self.configure(place, engine)).with_context(|| self.describe(place))
    }

    /// Like [`Roster::start`], but an engine that speaks another protocol is found out.
    pub fn start_watched(&self, place: usize) -> Result<Session> {
        let Entrant { launch, protocol, .. } = &self.entrants[place];
        let has_exited = |failure: &Failure| matches!(failure, Failure::Client(Error::Exited { .. }));
        let session = match watch_start(launch, *protocol, || self.greet(place), has_exited) {
            Ok(greeted) => greeted.and_then(|engine| self.configure(place, engine)).map_err(anyhow::Error::from),
            Err(mismatch) if self.judge == Some(place) => Err(anyhow!("{mismatch}, and only UGI can judge a game")),
            Err(mismatch) => {
                Err(anyhow!("{mismatch}; add proto={} to its keys, and check --game", mismatch.spoken.key()))
            }
        };
        session.with_context(|| self.describe(place))
    }

    fn greet(&self, place: usize) -> Result<Box<dyn Driver>, Failure> {
        let tap =
            self.log.as_ref().map(|log| log.tap(place, self.processes_started.fetch_add(1, Ordering::Relaxed) + 1));
        let Entrant { launch, protocol, .. } = &self.entrants[place];
        protocol.start(launch, self.patience.startup, tap)
    }

    fn configure(&self, place: usize, mut engine: Box<dyn Driver>) -> Result<Session, Failure> {
        let entrant = &self.entrants[place];
        if !entrant.sets_game() {
            engine.set_game(&self.game)?;
        }
        if entrant.limits.ponders {
            engine.allow_pondering()?;
        }
        entrant.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        engine.confirm_settings(self.patience.startup)?;
        Ok(Session { engine, entrant: place, abilities: self.abilities[place], is_fresh: true })
    }

    /// Adds a line of the referee's own to the log, if there is one.
    pub fn note(&self, line: impl FnOnce() -> String) {
        if let Some(log) = &self.log {
            log.note(line());
        }
    }

    pub fn flush_log(&self) -> Result<()> {
        self.log.as_ref().map_or(Ok(()), |log| log.flush(&self.names))
    }
}

fn last_change(entrant: &Entrant) -> Option<SystemTime> {
    entrant.launch.program().metadata().and_then(|file| file.modified()).ok()
}
