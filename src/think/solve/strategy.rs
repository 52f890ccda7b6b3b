//! The winner's strategy in a solved position, kept small by steering into positions that it already holds.
//!
//! A position is written only after all that follow it. A move into written positions can therefore never lead back.

use super::case::Solved;
use super::notes::{legal_moves, play, wins_at_once};
use crate::rules::{Side, Verdict};
use crate::think::search::Judge;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::io;

struct Writer<'w, 'a, 's, G: Judge> {
    case: &'w mut Solved<'a, 's, G>,
    winner: Side,
    /// Whether the win may grow longer for the sake of a smaller proof.
    may_stray: bool,
    written: HashSet<String>,
    /// The keys of those positions, which are quicker to make than FENs.
    keys: HashSet<u64>,
    write: &'w mut dyn FnMut(&str, &str) -> io::Result<()>,
}

pub fn write<G: Judge>(case: &mut Solved<G>, write: &mut dyn FnMut(&str, &str) -> io::Result<()>) -> Result<()> {
    let Verdict::Win(winner) = case.verdict else { bail!("the position is drawn, so there is no winner's strategy") };
    let history = case.history;
    let plies = case.plies;
    let may_stray = !case.is_shortest && history.plies_left().is_none();
    Writer { case, winner, may_stray, written: HashSet::new(), keys: HashSet::new(), write }
        .cover(history.current(), plies)
}

impl<G: Judge> Writer<'_, '_, '_, G> {
    /// Writes all that is needed from a position that is won within `plies`.
    fn cover(&mut self, position: &G, plies: u16) -> Result<()> {
        if position.outcome().is_some() {
            return Ok(());
        }
        if position.side_to_move() != self.winner {
            return legal_moves(position).into_iter().try_for_each(|mv| self.cover(&play(position, mv), plies - 1));
        }
        if self.has_winning_move(position) {
            return Ok(());
        }
        let fen = position.fen();
        if self.written.contains(&fen) {
            return Ok(());
        }
        let mv = match self.move_into_written(position) {
            Some(mv) => mv,
            None => {
                let (needed, mv) = self.cheapest_win(position, plies)?;
                self.cover(&play(position, mv), needed - 1)?;
                mv
            }
        };
        // Where the table had forgotten a win, a longer way may have led through this very position.
        if !self.written.contains(&fen) {
            (self.write)(&fen, &position.move_name(mv))?;
            self.written.insert(fen);
            self.keys.insert(position.key());
        }
        Ok(())
    }

    fn is_won(&self, position: &G) -> bool {
        position.outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(self.winner))
    }

    fn has_winning_move(&self, position: &G) -> bool {
        wins_at_once(position) || legal_moves(position).into_iter().any(|mv| self.is_won(&play(position, mv)))
    }

    /// Whether a position after a defence is known to need no new line.
    fn is_covered(&self, position: &G) -> bool {
        match position.outcome() {
            Some(_) => self.is_won(position),
            None => {
                wins_at_once(position)
                    || (self.keys.contains(&position.key()) && self.written.contains(&position.fen()))
            }
        }
    }

    fn move_into_written(&self, position: &G) -> Option<G::Move> {
        let is_finished = |child: G| {
            child.outcome().is_none() && legal_moves(&child).into_iter().all(|mv| self.is_covered(&play(&child, mv)))
        };
        self.may_stray.then(|| legal_moves(position).into_iter().find(|&mv| is_finished(play(position, mv))))?
    }

    /// Of the shortest wins known, the one that leaves the fewest defences without a line.
    fn cheapest_win(&mut self, position: &G, plies: u16) -> Result<(u16, G::Move)> {
        let mut wins = self.case.known_wins(position, plies)?;
        let shortest = wins.iter().map(|&(needed, _)| needed).min();
        wins.retain(|&(needed, _)| Some(needed) == shortest);
        if wins.len() > 1 {
            wins.sort_by_cached_key(|&(_, mv)| {
                let child = play(position, mv);
                let replies = legal_moves(&child).into_iter().map(|reply| play(&child, reply));
                replies.filter(|next| !self.is_covered(next) && !self.has_winning_move(next)).count()
            });
        }
        Ok(wins[0])
    }
}
