//! Who applies the rules in a game: this process where it knows them, and otherwise the engines.

use super::foreign::Witnesses;
use super::table::{GameTable, Halt};
use crate::record::Reason;
use crate::referee::rules::{Board, Rules};
use crate::rules::{Outcome, Side, Verdict};
use crate::talk::drivers::Position;

pub fn arbiter_for<'a>(rules: &'a Rules, table: &GameTable) -> Box<dyn Arbiter + 'a> {
    match rules.board(None) {
        Ok(board) => Box::new(InProcess { rules, board }),
        Err(_) => Box::new(Witnesses::at(table)),
    }
}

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

    /// See [`Board::can_win`].
    fn can_win(&self, _: Side) -> bool {
        true
    }

    /// See [`Board::made_progress`].
    fn made_progress(&self) -> bool {
        false
    }

    /// How a game ends that has reached the cap on its length.
    fn ending_at_the_cap(&self, _: &GameTable) -> Result<Ending, Halt> {
        Ok(Outcome::MAX_PLIES.into())
    }
}

struct InProcess<'a> {
    rules: &'a Rules,
    board: Box<dyn Board>,
}

impl Arbiter for InProcess<'_> {
    fn consults_engines(&self) -> bool {
        false
    }

    fn set_up(&mut self, table: &mut GameTable, fen: Option<&str>) -> Ruling {
        self.board = self.rules.board(fen)?;
        let fen = (fen.is_some() || self.rules.start_needs_fen()).then(|| self.board.fen());
        table.position = Position::new(fen.as_deref());
        Ok(())
    }

    fn standing(&mut self, _: &mut GameTable) -> Result<Standing, Halt> {
        Ok(self.board.outcome().map_or(Standing::ToMove(self.board.side_to_move()), |end| Standing::Over(end.into())))
    }

    fn legal_moves(&mut self, _: &mut GameTable) -> Result<Vec<String>, Halt> {
        Ok(self.board.legal_moves())
    }

    fn play(&mut self, table: &mut GameTable, text: &str) -> Result<Ruling, Halt> {
        Ok(self.board.play(text).map(|name| table.position.push(name)))
    }

    fn foresee(&mut self, table: &mut GameTable, text: &str, side: Side) -> Result<Option<Position>, Halt> {
        let Ok(name) = self.board.play(text) else { return Ok(None) };
        let standing = self.standing(table);
        self.board.undo();
        let mut guess = table.position.fork();
        guess.push(name);
        Ok((standing? == Standing::ToMove(side)).then_some(guess))
    }

    fn can_win(&self, side: Side) -> bool {
        self.board.can_win(side)
    }

    fn made_progress(&self) -> bool {
        self.board.made_progress()
    }
}
