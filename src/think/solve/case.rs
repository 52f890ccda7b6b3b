//! One position's case: its value first, and then whatever else is asked of it, each helped by all the work before.

use super::meter::Limit;
use super::notes::{legal_moves, one_less, play, plies_left};
use super::plan::Answers;
use super::prover::{Prover, Question};
use super::rounds::{Contest, Settled, Tools};
use super::{Solution, Solver, own, strategy};
use crate::rules::{History, Side, Verdict};
use crate::think::proof::Step;
use crate::think::search::Judge;
use std::collections::HashMap;
use std::sync::Arc;

/// A drawn line is followed for this many nodes more than the draw itself took.
const NODES_OF_DRAWN_LINE: u64 = 1 << 20;

/// What is known of a position that has been solved.
pub trait Case {
    fn solution(&self) -> Solution;

    /// Makes the win the shortest there is. If a limit runs out, the solution is the shortest win found by then.
    fn shorten(&mut self) -> Result<(), Limit>;

    /// Whether each legal move wins, or `None` for one that was not settled before the limit that is also given.
    fn winning_moves(&mut self) -> (Vec<(String, Option<bool>)>, Option<Limit>);

    /// A best line to the end of the game. A drawn one is cut short where its next move is costly to find.
    fn line(&mut self) -> Vec<String>;

    /// Gives `write` each step of the winner's strategy, and counts its positions. The time limit does not apply.
    fn write_strategy(&mut self, write: &mut dyn FnMut(&Step) -> std::io::Result<()>) -> anyhow::Result<usize>;
}

pub struct Solved<'a, 's, G: Judge> {
    pub(super) history: &'a History<G>,
    pub(super) solver: &'a mut Solver<'s>,
    /// `None` while the game's own solver serves.
    pub(super) tools: Option<Tools<G>>,
    pub(super) verdict: Verdict,
    /// `None` if the game is over.
    pub(super) best_move: Option<G::Move>,
    pub(super) plies: u16,
    pub(super) answers: Option<Arc<Answers<G::Move>>>,
    pub(super) is_shortest: bool,
    first_node: u64,
}

impl<'a, 's, G: Judge> Solved<'a, 's, G> {
    pub fn new(history: &'a History<G>, solver: &'a mut Solver<'s>) -> Result<Self, Limit> {
        let mut case = Self::unopened(history, solver);
        if history.outcome().is_none() {
            let mut settled = case.settle(history)?;
            // A game's own solver knows no cap on the length.
            if settled.plies > plies_left(history) {
                case.take_up_tools()?;
                settled = case.settle(history)?;
            }
            case.adopt(settled);
        }
        Ok(case)
    }

    /// Its verdict holds only if the game is over.
    pub(super) fn unopened(history: &'a History<G>, solver: &'a mut Solver<'s>) -> Self {
        let verdict = history.outcome().map_or(Verdict::Draw, |outcome| outcome.verdict);
        let first_node = solver.nodes();
        Self {
            history,
            solver,
            tools: None,
            verdict,
            best_move: None,
            plies: 0,
            answers: None,
            is_shortest: false,
            first_node,
        }
    }

    pub(super) fn adopt(&mut self, Settled { verdict, mv, plies, answers }: Settled<G>) {
        (self.verdict, self.best_move, self.plies, self.answers) = (verdict, Some(mv), plies, answers);
    }

    pub(super) fn take_up_tools(&mut self) -> Result<(), Limit> {
        if self.tools.is_none() {
            if G::HAS_SOLVER {
                self.solver.loan.give_back()?;
            }
            self.tools = Some(Tools::new(self.history, self.solver.memory_mib, self.solver.threads)?);
        }
        Ok(())
    }

    pub(super) fn has_own_solver(&self) -> bool {
        G::HAS_SOLVER && self.tools.is_none()
    }

    /// Solves the first position, or an unfinished one that follows it.
    fn settle(&mut self, line: &History<G>) -> Result<Settled<G>, Limit> {
        let position = line.current();
        match self.has_own_solver() {
            true => self.solver.lend::<G, _>(&|budget| own::settle(position, budget)),
            false => self.contest(line.clone(), &[position.side_to_move(), !position.side_to_move()]),
        }
    }

    fn contest(&mut self, line: History<G>, attackers: &[Side]) -> Result<Settled<G>, Limit> {
        self.take_up_tools()?;
        let tools = self.tools.as_mut().ok_or(Limit::Memory)?;
        Contest::new(line, attackers, tools, 1).settle(tools, &mut self.solver.meter)
    }

    /// Finds the win again in a position that `winner` wins within `plies`.
    fn win_again(&mut self, position: &G, winner: Side, plies: u16) -> Result<Settled<G>, Limit> {
        let mut line = History::new(position.clone());
        line.set_max_plies(Some(plies.into()));
        let tools = self.tools.as_mut().ok_or(Limit::Memory)?;
        let settled =
            Contest::new(line, &[winner], tools, 1).known_to_be_won().settle(tools, &mut self.solver.meter)?;
        if settled.verdict == Verdict::Win(winner) { Ok(settled) } else { Err(Limit::Contradiction) }
    }

    /// For a position that the side to move loses within `plies`. `None` if each defence has its win in a table.
    pub(super) fn forgotten_answers(
        &mut self,
        position: &G,
        plies: u16,
    ) -> Result<Option<Arc<Answers<G::Move>>>, Limit> {
        let winner = !position.side_to_move();
        match &self.tools {
            Some(tools) if plies > 2 && tools.notes.answer(position, winner, plies).is_none() => {
                Ok(self.win_again(position, winner, plies)?.answers)
            }
            _ => Ok(None),
        }
    }

    /// The shortest known win of the side to move, which has one within `plies`.
    pub(super) fn win(&mut self, position: &G, plies: u16) -> Result<Settled<G>, Limit> {
        let winner = position.side_to_move();
        let Some(tools) = &self.tools else { return self.solver.lend::<G, _>(&|budget| own::settle(position, budget)) };
        let searched = |mv| {
            let needed = tools.notes.answer(&play(position, mv), winner, plies - 1)?.win()?;
            Some(Settled::new(Verdict::Win(winner), mv, needed + 1))
        };
        let planned = tools.proofs.entry(position, winner).win_within(plies);
        let wins = planned.map(|win| Settled::won(winner, win)).into_iter();
        match wins.chain(legal_moves(position).into_iter().filter_map(searched)).min_by_key(|win| win.plies) {
            Some(win) => Ok(win),
            // The tables have forgotten it, or the proof went through a mirror image.
            None => self.win_again(position, winner, plies),
        }
    }

    /// The loser's most stubborn move in a position that is lost within `plies`.
    fn longest_defence(&mut self, position: &G, plies: u16) -> Result<G::Move, Limit> {
        let (winner, tools) = (!position.side_to_move(), self.tools.as_ref().ok_or(Limit::Memory)?);
        if self.is_shortest && plies > 1 {
            let question = Question::new(winner, plies - 1);
            let held =
                self.solver.meter.turn(u64::MAX, |meter| Prover::new(&tools.notes).ask(position, question, meter))?;
            return held.map(|(_, mv)| mv).ok_or(Limit::Memory);
        }
        // A win that no table holds is a short one, but takes more than one move.
        let length = |&mv: &G::Move| tools.known_win(&play(position, mv), winner, plies - 1).unwrap_or(2);
        legal_moves(position).into_iter().max_by_key(length).ok_or(Limit::Memory)
    }

    /// The next move of a best line, where `plies` are left of it, and how many are left with that move.
    fn next_of_line(&mut self, line: &History<G>, plies: u16) -> Result<(u16, G::Move), Limit> {
        let position = line.current();
        match self.verdict {
            Verdict::Win(winner) if !self.has_own_solver() => match position.side_to_move() == winner {
                true => self.win(position, plies).map(|win| (win.plies, win.mv)),
                false => self.longest_defence(position, plies).map(|mv| (plies, mv)),
            },
            _ => self.settle(line).map(|settled| (plies, settled.mv)),
        }
    }

    /// Runs `work` with no limit on time.
    fn untimed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let deadline = self.solver.meter.deadline.take();
        let result = work(self);
        self.solver.meter.deadline = deadline;
        result
    }

    fn follow_line(&mut self) -> Vec<String> {
        let most_nodes = 2 * self.solver.nodes() - self.first_node + NODES_OF_DRAWN_LINE;
        let mut line = self.history.clone();
        let mut names = Vec::new();
        let mut next = self.best_move.map(|mv| (self.plies, mv));
        while let Some((plies, mv)) = next {
            names.push(line.current().move_name(mv));
            line.push(mv);
            if line.outcome().is_some() || (self.verdict == Verdict::Draw && self.solver.nodes() > most_nodes) {
                break;
            }
            next = self.next_of_line(&line, plies.saturating_sub(1)).ok();
        }
        names
    }

    /// Gives each undecided move a round in turn, so that a hard one does not hide the easy ones behind it.
    fn settle_moves(&mut self, moves: &[G::Move], wins: &mut [Option<bool>]) -> Result<(), Limit> {
        let position = self.history.current();
        let mover = position.side_to_move();
        let Some(tools) = &mut self.tools else {
            for (&mv, wins) in moves.iter().zip(wins) {
                *wins = Some(
                    self.solver.lend::<G, _>(&|budget| own::value_after(position, mv, budget))?.verdict == self.verdict,
                );
            }
            return Ok(());
        };
        let mut contests: Vec<(Vec<usize>, Contest<G>)> = Vec::new();
        let mut alike = HashMap::new();
        for (index, &mv) in moves.iter().enumerate() {
            self.solver.meter.look()?;
            let mut line = self.history.clone();
            line.push(mv);
            let known = tools.notes.answer(line.current(), mover, one_less(plies_left(self.history)));
            wins[index] = known.map(|answer| answer.is_win()).or((Some(mv) == self.best_move).then_some(true));
            if wins[index].is_none() {
                let key = if tools.notes.past.keeps_symmetry() { line.current().symmetry_key() } else { index as u64 };
                let place = *alike.entry(key).or_insert_with(|| {
                    contests
                        .push((Vec::new(), Contest::new(line, &[mover, !mover], tools, moves.len()).until_refuted()));
                    contests.len() - 1
                });
                contests[place].0.push(index);
            }
        }
        while !contests.is_empty() {
            for (indexes, mut contest) in std::mem::take(&mut contests) {
                match contest.round(tools, None, &mut self.solver.meter)? {
                    Some(Settled { verdict, .. }) => {
                        indexes.iter().for_each(|&index| wins[index] = Some(verdict == self.verdict))
                    }
                    None => contests.push((indexes, contest)),
                }
            }
        }
        Ok(())
    }
}

impl<G: Judge> Case for Solved<'_, '_, G> {
    fn solution(&self) -> Solution {
        Solution {
            verdict: self.verdict,
            best_move: self.best_move.map(|mv| self.history.current().move_name(mv)),
            within_plies: (self.verdict != Verdict::Draw).then_some(self.plies.into()),
        }
    }

    fn shorten(&mut self) -> Result<(), Limit> {
        let Verdict::Win(winner) = self.verdict else { return Ok(()) };
        while self.plies > 1 {
            let mut line = self.history.clone();
            line.set_max_plies(Some(line.moves().len() + usize::from(self.plies) - 1));
            let settled = self.contest(line, &[winner])?;
            if settled.verdict == Verdict::Draw {
                // The loser's best move is the one that has just held out.
                self.best_move =
                    self.best_move.filter(|_| self.history.current().side_to_move() == winner).or(Some(settled.mv));
                break;
            }
            self.adopt(settled);
        }
        self.is_shortest = true;
        Ok(())
    }

    fn winning_moves(&mut self) -> (Vec<(String, Option<bool>)>, Option<Limit>) {
        let position = self.history.current();
        let moves = self.history.legal_moves();
        let has_win = self.verdict == Verdict::Win(position.side_to_move()) && !moves.is_empty();
        let mut wins = vec![(!has_win).then_some(false); moves.len()];
        let mut settle = || {
            if self.history.plies_left().is_some() {
                self.take_up_tools()?;
            }
            self.settle_moves(&moves, &mut wins)
        };
        let limit = if has_win { settle().err() } else { None };
        let named = |(&mv, wins): (&G::Move, Option<bool>)| {
            (position.move_name(mv), wins.or((Some(mv) == self.best_move).then_some(true)))
        };
        (moves.iter().zip(wins).map(named).collect(), limit)
    }

    fn line(&mut self) -> Vec<String> {
        match self.verdict {
            Verdict::Draw => self.follow_line(),
            Verdict::Win(_) => self.untimed(Self::follow_line),
        }
    }

    fn write_strategy(&mut self, write: &mut dyn FnMut(&Step) -> std::io::Result<()>) -> anyhow::Result<usize> {
        self.untimed(|case| strategy::write(case, write))
    }
}
