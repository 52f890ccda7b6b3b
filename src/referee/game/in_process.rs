//! Judging a game whose rules this process knows.

use super::arbiter::{Arbiter, Ruling, Standing};
use super::table::{GameTable, Halt};
use crate::referee::rules::{Board, Rules};
use crate::rules::Side;
use crate::talk::drivers::Position;

pub struct InProcess<'a> {
    pub rules: &'a Rules,
    pub board: Box<dyn Board>,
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
