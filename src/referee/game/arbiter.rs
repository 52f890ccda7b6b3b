//! What a game asks of whoever applies its rules.

use super::table::{GameTable, Halt};
use crate::record::Reason;
use crate::rules::{Outcome, Side, Verdict};
use crate::talk::drivers::Position;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
    ToMove(Side),
    Over(Ending),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Ending {
    pub verdict: Verdict,
    pub reason: Reason,
    /// The game's own word for it.
    pub word: Option<&'static str>,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::REPETITION => Reason::Repetition,
            Outcome::MAX_PLIES => Reason::MaxPlies,
            _ => Reason::Rules,
        };
        Self { verdict: outcome.verdict, reason, word: Some(outcome.ending) }
    }
}

/// Whether a move or a position was accepted, and if not, why.
pub type Ruling = Result<(), String>;

pub trait Arbiter {
    fn consults_engines(&self) -> bool;

    /// Starts a game on the table, from a FEN or else from the start position.
    fn set_up(&mut self, table: &mut GameTable, fen: Option<&str>) -> Ruling;

    fn standing(&mut self, table: &mut GameTable) -> Result<Standing, Halt>;

    /// The moves of an unfinished position, in any order.
    fn legal_moves(&mut self, table: &mut GameTable) -> Result<Vec<String>, Halt>;

    /// Puts a move on the table, if it is legal.
    fn play(&mut self, table: &mut GameTable, text: &str) -> Result<Ruling, Halt>;

    /// The game as it would be after a move, if that is legal and leaves it to `side` to move.
    fn foresee(&mut self, table: &mut GameTable, text: &str, side: Side) -> Result<Option<Position>, Halt>;

    /// See [`crate::referee::rules::Board::can_win`].
    fn can_win(&self, _: Side) -> bool {
        true
    }

    /// See [`crate::referee::rules::Board::made_progress`].
    fn made_progress(&self) -> bool {
        false
    }

    /// How a game ends that has reached the cap on its length.
    fn ending_at_the_cap(&self, _: &GameTable) -> Result<Ending, Halt> {
        Ok(Outcome::MAX_PLIES.into())
    }
}
