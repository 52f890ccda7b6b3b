//! Everyone in the match, and how to start a process for each.

use super::entrant::Entrant;
use super::session::{Abilities, Patience, Session};
use super::wire_log::WireLog;
use anyhow::{Context, Result, ensure};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

pub struct Roster {
    /// The players, and then the judge if there is one.
    pub entrants: Vec<Entrant>,
    pub judge: Option<usize>,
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
        let entrants: Vec<Entrant> = players.into_iter().chain(judge).collect();
        Self {
            judge: place,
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

    /// An entrant as errors name it: `engine 2 (./old)`.
    pub fn describe(&self, place: usize) -> String {
        format!("{} ({})", self.role(place), self.entrants[place].cmd)
    }

    pub fn role(&self, place: usize) -> String {
        if self.judge == Some(place) { "judge".into() } else { format!("engine {}", place + 1) }
    }

    pub fn start(&self, place: usize) -> Result<Session> {
        let entrant = &self.entrants[place];
        // Or two builds would be scored as one.
        ensure!(
            last_change(entrant) == self.built[place],
            "{}: the program was changed or removed during the match",
            self.describe(place)
        );
        let tap = self.log.as_ref().map(|log| {
            let name = entrant.name.clone().unwrap_or_else(|| self.role(place).replace(' ', ""));
            log.tap(format!("{name}#{}", self.processes_started.fetch_add(1, Ordering::Relaxed) + 1))
        });
        let session = Session::start(place, entrant, &self.game, self.patience, tap);
        Ok(Session { abilities: self.abilities[place], ..session.with_context(|| self.describe(place))? })
    }

    pub fn flush_log(&self) -> Result<()> {
        self.log.as_ref().map_or(Ok(()), WireLog::flush)
    }
}

fn last_change(entrant: &Entrant) -> Option<SystemTime> {
    entrant.launch.program().metadata().and_then(|file| file.modified()).ok()
}
