//! The engine's position.

use super::Options;
use crate::games::Play;
use crate::rules::{GameError, move_tokens};

pub struct Current {
    play: Play,
    /// The arguments of the `position` that gave `play`, if one did. Arbiters resend the whole game for every move.
    line: Option<String>,
    /// Whether the last `position` was refused, so that `play` is not what its sender has in mind.
    pub refused: bool,
}

impl Current {
    pub fn start(options: &Options) -> Self {
        Self { play: options.start(), line: None, refused: false }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn set(&mut self, line: &str, options: &Options) -> Result<(), GameError> {
        self.refused = true;
        match self.moves_added_by(line) {
            Some(moves) => self.play.play_all(move_tokens(moves))?,
            None => self.play = options.position(line)?,
        }
        line.clone_into(self.line.get_or_insert_default());
        self.refused = false;
        Ok(())
    }

    fn moves_added_by<'a>(&self, line: &'a str) -> Option<&'a str> {
        let last = self.line.as_deref()?;
        let added = line.strip_prefix(last)?;
        let ends_in_moves = last.contains(" moves ") && line.starts_with(|first: char| first.is_ascii_alphanumeric());
        (added.is_empty() || ends_in_moves && added.starts_with(' ')).then_some(added)
    }

    pub fn advance(&mut self, moves: &str) -> Result<(), GameError> {
        self.play.play_all(move_tokens(moves))?;
        self.line = None;
        Ok(())
    }

    pub fn set_max_plies(&mut self, max_plies: Option<usize>) {
        self.play.set_max_plies(max_plies);
        self.line = None;
    }
}
