//! Can the attacker force a win within so many plies? A depth-first search that leaves out no defence.
//!
//! The question has the same answer by whatever path a position is reached, so the table is sound even with cycles.

use super::answer::{Answer, EVER};
use super::meter::{Halt, Meter};
use super::notes::{Notes, one_less, play, table_key};
use crate::rules::Side;
use crate::think::search::Judge;

/// With fewer plies to go, sorting the moves costs more than it saves.
const LEAST_SORTED_PLIES: u16 = 4;
/// With fewer, a move is searched sooner than the threads could agree on it.
const LEAST_SHARED_PLIES: u16 = 5;
/// Symmetry is costly to find, and rare except near the start of a game.
const SYMMETRIC_PLIES: usize = 4;

pub struct Prover<'a, G: Judge> {
    notes: &'a Notes,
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
    pub fn new(attacker: Side, plies: u16) -> Self {
        Self { attacker, plies, ply: 0 }
    }

    pub fn after_a_move(self) -> Self {
        Self { plies: one_less(self.plies), ply: self.ply + 1, ..self }
    }
}

impl<'a, G: Judge> Prover<'a, G> {
    pub fn new(notes: &'a Notes) -> Self {
        Self { notes, moves: Vec::new(), ranked: Vec::new(), killers: Vec::new() }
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
            self.drop_symmetric_moves(position, question, first, meter)?;
            self.sort_moves(position, question, first, meter)?;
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
        // The first move mostly decides, so all threads follow it. Of the others, one that is busy goes to the end.
        let shared = first + 1..if question.plies >= LEAST_SHARED_PLIES { self.moves.len() } else { 0 };
        let mut index = first;
        while let Some(&mv) = self.moves.get(index) {
            let child = play(position, mv);
            let stay = shared.contains(&index).then(|| self.notes.busy.enter(child.key()));
            index += 1;
            if let Some(None) = stay {
                self.moves.push(mv);
                continue;
            }
            let answer = self.answer_on_entering(&child, question.after_a_move(), meter)?.earlier();
            if answer.is_win() == attacks {
                self.killers[question.ply] = Some(position.move_tag(mv));
                return Ok((answer, mv));
            }
            if (answer.plies() < best.0.plies()) == attacks {
                best = (answer, mv);
            }
        }
        Ok(best)
    }

    /// The answer for a position that a move has led to.
    #[inline]
    pub fn answer_on_entering(&mut self, position: &G, question: Question, meter: &mut Meter) -> Result<Answer, Halt> {
        meter.count_node()?;
        match self.notes.plain_answer(position, question.attacker, question.plies) {
            Some(answer) => Ok(answer),
            None if question.plies == 1 => Ok(self.ask(position, question, meter)?.0),
            None => self.look_up_or_ask(position, question, meter),
        }
    }

    fn look_up_or_ask(&mut self, position: &G, question: Question, meter: &mut Meter) -> Result<Answer, Halt> {
        let key = table_key(position.key(), question.attacker);
        if let Some(answer) = self.notes.table.entry(key).answer(question.plies) {
            return Ok(answer);
        }
        let nodes_before = meter.nodes;
        let (answer, _) = self.ask(position, question, meter)?;
        self.notes.table.change(key, |bounds| bounds.add(answer, meter.nodes - nodes_before));
        Ok(answer)
    }

    fn is_killer(&self, position: &G, question: Question, mv: G::Move) -> bool {
        self.killers[question.ply] == Some(position.move_tag(mv))
    }

    fn drop_symmetric_moves(
        &mut self,
        position: &G,
        question: Question,
        first: usize,
        meter: &Meter,
    ) -> Result<(), Halt> {
        if question.ply < SYMMETRIC_PLIES && question.plies > LEAST_SHARED_PLIES && self.notes.past.keeps_symmetry() {
            let mut seen = std::collections::HashSet::new();
            for mv in self.moves.split_off(first) {
                meter.look()?;
                self.moves.extend(seen.insert(play(position, mv).symmetry_key()).then_some(mv));
            }
        }
        Ok(())
    }

    /// First a move known to decide; then the defences that have held longest, the killer, threats and the best evaluations.
    fn sort_moves(&mut self, position: &G, question: Question, first: usize, meter: &mut Meter) -> Result<(), Halt> {
        let attacks = position.side_to_move() == question.attacker;
        let Question { attacker, plies, .. } = question.after_a_move();
        self.ranked.clear();
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            let child = play(position, mv);
            meter.count_node()?;
            let mut held = 0;
            let known = self.notes.plain_answer(&child, attacker, plies).or_else(|| {
                let entry = self.notes.table.entry(table_key(child.key(), attacker));
                held = if attacks { 0 } else { i64::from(entry.no_win_within) };
                entry.answer(plies)
            });
            let rank = match known {
                Some(answer) if answer.is_win() == attacks => {
                    self.moves.swap(first, index);
                    return Ok(());
                }
                Some(_) => i64::MIN,
                None => {
                    let is_killer = plies != EVER && self.is_killer(position, question, mv);
                    let tier = 4 * held + 2 * i64::from(is_killer) + i64::from(child.is_forced());
                    (tier << 32) - i64::from(child.evaluate())
                }
            };
            self.ranked.push((rank, mv));
        }
        self.ranked.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        self.moves.truncate(first);
        self.moves.extend(self.ranked.iter().map(|&(_, mv)| mv));
        Ok(())
    }
}
