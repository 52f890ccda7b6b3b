//! Can the attacker force a win within so many plies? A depth-first search that leaves out no defence.
//!
//! The question has the same answer by whatever path a position is reached, so the table is sound even with cycles.

use super::meter::{Halt, Meter};
use super::past::Past;
use super::table::{Answer, EVER, Table};
use crate::game::{Side, Verdict};
use crate::search::Judge;

/// With fewer plies to go, sorting the moves costs more than it saves.
const LEAST_SORTED_PLIES: u16 = 3;
/// Symmetry is costly to find, and rare except near the start of a game.
const SYMMETRIC_PLIES: usize = 4;

pub struct Prover<G: Judge> {
    pub table: Table,
    past: Past,
    /// The moves of each position on the current path.
    moves: Vec<G::Move>,
    ranked: Vec<(i64, G::Move)>,
    /// For each ply, the code of the move that last decided a position there.
    killers: Vec<Option<u32>>,
}

/// One position's place in a search.
#[derive(Clone, Copy)]
pub struct Question {
    pub attacker: Side,
    /// How many more plies the attacker has, or [`EVER`] in a game that always ends.
    pub plies: u16,
    /// How far the position is from the one being solved.
    pub ply: usize,
}

impl Question {
    fn after_a_move(self) -> Self {
        Self { plies: self.plies - u16::from(self.plies != EVER), ply: self.ply + 1, ..self }
    }
}

pub fn table_key<G: Judge>(position: &G, attacker: Side) -> u64 {
    if attacker == Side::White { position.key() } else { position.key() ^ 0x9e37_79b9_7f4a_7c15 }
}

impl<G: Judge> Prover<G> {
    pub fn new(past: Past, bytes: usize) -> Self {
        Self { table: Table::new(bytes), past, moves: Vec::new(), ranked: Vec::new(), killers: Vec::new() }
    }

    /// The answer for an unfinished position and at least one ply, and the best move for the side to move.
    pub fn ask(&mut self, position: &G, question: Question, meter: &mut Meter) -> Result<(Answer, G::Move), Halt> {
        meter.check()?;
        if self.killers.len() <= question.ply {
            self.killers.resize(question.ply + 1, None);
        }
        let first = self.moves.len();
        position.generate(&mut self.moves);
        if question.plies >= LEAST_SORTED_PLIES {
            self.drop_symmetric_moves(position, question, first);
            self.sort_moves(position, question, first, meter);
        } else if let Some(index) = self.moves[first..].iter().position(|&mv| self.is_killer(position, question, mv)) {
            self.moves.swap(first, first + index);
        }
        let result = self.try_moves(position, question, first, meter);
        self.moves.truncate(first);
        result
    }

    fn try_moves(
        &mut self,
        position: &G,
        question: Question,
        first: usize,
        meter: &mut Meter,
    ) -> Result<(Answer, G::Move), Halt> {
        let attacks = position.side_to_move() == question.attacker;
        // If every move fails, the answer is that of the attack refuted least far, or of the longest defence.
        let mut best = (if attacks { Answer::NoWinWithin(EVER) } else { Answer::WinWithin(0) }, self.moves[first]);
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            meter.nodes += 1;
            let answer = self.answer_on_entering(&position.play(mv), question.after_a_move(), meter)?.earlier();
            if answer.is_win() == attacks {
                self.killers[question.ply] = Some(position.move_code(mv));
                return Ok((answer, mv));
            }
            if (answer.plies() < best.0.plies()) == attacks {
                best = (answer, mv);
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn answer_on_entering(&mut self, position: &G, question: Question, meter: &mut Meter) -> Result<Answer, Halt> {
        if let Some(answer) = self.ending(position, question) {
            return Ok(answer);
        }
        match question.plies {
            0 => Ok(Answer::NoWinWithin(0)),
            1 => Ok(self.ask(position, question, meter)?.0),
            _ => self.look_up_or_ask(position, question, meter),
        }
    }

    fn look_up_or_ask(&mut self, position: &G, question: Question, meter: &mut Meter) -> Result<Answer, Halt> {
        let (key, nodes_before) = (table_key(position, question.attacker), meter.nodes);
        if let Some(answer) = self.table.entry(key).answer(question.plies) {
            return Ok(answer);
        }
        let (answer, _) = self.ask(position, question, meter)?;
        self.table.store(key, answer, meter.nodes - nodes_before);
        Ok(answer)
    }

    #[inline(always)]
    fn ending(&self, position: &G, question: Question) -> Option<Answer> {
        let attacker_won = self.past.verdict_on_entering(position)? == Verdict::Win(question.attacker);
        Some(if attacker_won { Answer::WinWithin(0) } else { Answer::NoWinWithin(EVER) })
    }

    fn is_killer(&self, position: &G, question: Question, mv: G::Move) -> bool {
        self.killers[question.ply] == Some(position.move_code(mv))
    }

    fn drop_symmetric_moves(&mut self, position: &G, question: Question, first: usize) {
        if question.ply < SYMMETRIC_PLIES && question.plies > LEAST_SORTED_PLIES && self.past.keeps_symmetry() {
            let mut seen = std::collections::HashSet::new();
            let mut distinct = self.moves.split_off(first);
            distinct.retain(|&mv| seen.insert(position.play(mv).symmetry_key()));
            self.moves.append(&mut distinct);
        }
    }

    /// First a move known to decide; then the defences that have held longest, the killer, threats and the best evaluations.
    fn sort_moves(&mut self, position: &G, question: Question, first: usize, meter: &mut Meter) {
        let attacks = position.side_to_move() == question.attacker;
        let next = question.after_a_move();
        self.ranked.clear();
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            let child = position.play(mv);
            meter.nodes += 1;
            let entry = self.table.entry(table_key(&child, question.attacker));
            let rank = match self.ending(&child, next).or(entry.answer(next.plies)) {
                Some(answer) if answer.is_win() == attacks => return self.moves.swap(first, index),
                Some(_) => i64::MIN,
                None => {
                    let held = if attacks { 0 } else { i64::from(entry.no_win_within) };
                    let is_killer = question.plies != EVER && self.is_killer(position, question, mv);
                    let tier = if child.wins_at_once() {
                        -1
                    } else {
                        4 * held + 2 * i64::from(is_killer) + i64::from(child.is_forced())
                    };
                    (tier << 32) - i64::from(child.evaluate())
                }
            };
            self.ranked.push((rank, mv));
        }
        self.ranked.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        self.moves.truncate(first);
        self.moves.extend(self.ranked.iter().map(|&(_, mv)| mv));
    }
}
