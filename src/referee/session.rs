//! One running process of an entrant, with its options set.

use super::entrant::Entrant;
use crate::client::{self, Engine, Tap};
use anyhow::{Result, bail};
use std::time::Duration;

/// How long the referee waits where no clock does.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub response: Duration,
    pub startup: Duration,
}

/// Which of the optional queries an engine answers.
#[derive(Clone, Copy, Default, Debug)]
pub struct Abilities {
    pub lists_moves: bool,
    pub tests_moves: bool,
}

impl Abilities {
    pub fn checks_moves(self) -> bool {
        self.lists_moves || self.tests_moves
    }
}

pub struct Session {
    pub engine: Engine,
    /// Its place in the list of entrants, where the judge comes last.
    pub entrant: usize,
    pub abilities: Abilities,
    /// Whether the engine holds the game's current position.
    pub is_in_step: bool,
    /// Whether it has yet to begin a game. Some engines load their data only then.
    pub is_fresh: bool,
}

impl Session {
    pub fn start(place: usize, entrant: &Entrant, game: &str, patience: Patience, tap: Option<Tap>) -> Result<Self> {
        let mut engine = Engine::start_tapped(&entrant.launch, patience.startup, tap)?;
        if !entrant.sets_game() {
            engine.set_game(game)?;
        }
        for (name, value) in &entrant.options {
            engine.set_option(name, value)?;
        }
        engine.wait_ready(patience.startup)?;
        if let Some(complaint) = engine.take_complaint() {
            bail!("the engine refused its game or an option: {complaint}");
        }
        Ok(Self { engine, entrant: place, abilities: Abilities::default(), is_in_step: false, is_fresh: true })
    }

    /// Queues the position, unless the engine has it.
    pub fn show(&mut self, position: &str) -> Result<(), client::Error> {
        match std::mem::replace(&mut self.is_in_step, true) {
            true => Ok(()),
            false => self.engine.set_position_line(position),
        }
    }
}
