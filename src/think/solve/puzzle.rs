//! Wins in an exact number of plies. Every line is searched, so these are short.

use super::meter::{Halt, Meter};
use super::notes::{Notes, legal_moves, play};
use super::prover::{Prover, Question};
use crate::rules::Side;
use crate::think::search::Judge;

/// Whether the side to move wins in exactly `plies`, and by one first move only.
pub fn is_puzzle<G: Judge>(position: &G, plies: u16, notes: &Notes, meter: &mut Meter) -> Result<bool, Halt> {
    let mut prover = Prover::new(notes);
    let question = Question::new(position.side_to_move(), plies);
    if shortest_win(&mut prover, position, question, meter)? != Some(plies) {
        return Ok(false);
    }
    let mut wins = 0;
    for mv in legal_moves(position) {
        wins += u32::from(prover.answer_on_entering(&play(position, mv), question.after_a_move(), meter)?.is_win());
        if wins > 1 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The winner's quickest moves and the loser's slowest, from an unfinished position; `None` if they take over `plies`.
pub fn winning_line<G: Judge>(
    position: &G,
    winner: Side,
    plies: u16,
    notes: &Notes,
    meter: &mut Meter,
) -> Result<Option<Vec<String>>, Halt> {
    let mut prover = Prover::new(notes);
    let Some(length) = shortest_win(&mut prover, position, Question::new(winner, plies), meter)? else {
        return Ok(None);
    };
    let mut position = position.clone();
    let mut names = Vec::new();
    for left in (1..=length).rev() {
        // The longest defence is the one that holds if the winner has one ply less.
        let allowed = if position.side_to_move() == winner { left } else { (left - 1).max(1) };
        let (_, mv) = prover.ask(&position, Question::new(winner, allowed), meter)?;
        names.push(position.move_name(mv));
        position = play(&position, mv);
    }
    Ok(Some(names))
}

fn shortest_win<G: Judge>(
    prover: &mut Prover<G>,
    position: &G,
    question: Question,
    meter: &mut Meter,
) -> Result<Option<u16>, Halt> {
    for plies in 1..=question.plies {
        if prover.ask(position, Question { plies, ..question }, meter)?.0.is_win() {
            return Ok(Some(plies));
        }
    }
    Ok(None)
}
