//! What is known of each position's proof.

use crate::rules::{Game, Side};
use crate::think::search::Judge;
use crate::think::solve::answer::WIN_BONUS;
use crate::think::solve::notes::table_key;
use crate::think::solve::plan::{Answers, Plan};
use crate::think::solve::table::{Table, Worth};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A position that the attacker wins.
#[derive(Clone)]
pub struct Win<G: Game> {
    /// If the defender is to move, the plan's move is the stubbornest defence, and its answers are to all defences.
    pub plan: Plan<G::Move>,
    pub plies: u16,
}

#[derive(Clone)]
pub struct Entry<G: Game> {
    /// Those of the win, if there is one.
    answers: Option<Arc<Answers<G::Move>>>,
    /// The move of the win, or else the one that has done best.
    pub mv: Option<G::Move>,
    /// The length of the win, or else the most plies for which the cost holds.
    plies: u16,
    /// Whether a twin's plan has been tried, and failed.
    pub(super) has_tried_twin: bool,
    cost: f32,
    /// The nodes that have been spent on it.
    pub work: f32,
}

impl<G: Game> Default for Entry<G> {
    fn default() -> Self {
        Self { answers: None, mv: None, plies: 0, has_tried_twin: false, cost: 0.0, work: 0.0 }
    }
}

impl<G: Game> Worth for Entry<G> {
    fn worth(&self) -> u32 {
        // A positive number's bits rise with it, and those of its exponent begin at 23.
        self.work.to_bits() + u32::from(self.answers.is_some()) * (WIN_BONUS << 23)
    }
}

impl<G: Game> Entry<G> {
    pub fn win_within(&self, plies: u16) -> Option<Win<G>> {
        let answers = self.answers.as_ref().filter(|_| self.plies <= plies)?;
        Some(Win { plan: Plan { mv: self.mv?, answers: answers.clone() }, plies: self.plies })
    }

    pub fn cost_within(&self, plies: u16) -> Option<f32> {
        (self.cost > 0.0 && (self.answers.is_some() || plies <= self.plies)).then_some(self.cost)
    }

    /// The length of the win, or else the cost.
    pub fn finding(&self) -> Result<u16, f32> {
        if self.answers.is_some() { Ok(self.plies) } else { Err(self.cost) }
    }

    /// It keeps the shorter of two wins.
    pub fn set_win(&mut self, Win { plan, plies }: &Win<G>) {
        if self.answers.is_none() || *plies <= self.plies {
            (self.answers, self.mv, self.plies, self.cost) = (Some(plan.answers.clone()), Some(plan.mv), *plies, 0.0);
        }
    }

    /// Beside a win, the cost is that of a shorter one.
    pub fn set_cost(&mut self, cost: f32, best: Option<G::Move>, plies: u16) {
        self.cost = cost;
        if self.answers.is_none() {
            (self.mv, self.plies) = (best.or(self.mv), plies);
        }
    }
}

pub struct Proofs<G: Game> {
    pub table: Table<Entry<G>>,
    pub forgotten: Arc<Answers<G::Move>>,
    /// Those of a move that leaves no defence.
    pub(super) none_needed: Arc<Answers<G::Move>>,
    plan_bytes: AtomicUsize,
    most_plan_bytes: usize,
}

impl<G: Judge> Proofs<G> {
    pub fn new(bytes: usize) -> Self {
        Self {
            table: Table::new(bytes / 3 * 2),
            forgotten: Arc::new(Answers::forgotten()),
            none_needed: Arc::new(Answers::of(&[])),
            plan_bytes: AtomicUsize::new(0),
            most_plan_bytes: bytes / 3,
        }
    }

    pub fn entry(&self, position: &G, attacker: Side) -> Entry<G> {
        self.table.entry(table_key(position.key_for_moves(), attacker))
    }

    pub fn change(&self, position: &G, attacker: Side, change: impl FnOnce(&mut Entry<G>)) {
        self.table.change(table_key(position.key_for_moves(), attacker), change);
    }

    pub(super) fn answers(&self, won: &[(G::Move, Plan<G::Move>)]) -> Arc<Answers<G::Move>> {
        if won.is_empty() {
            return self.none_needed.clone();
        }
        let answers = Answers::of(won);
        self.plan_bytes.fetch_add(answers.bytes(), Relaxed);
        Arc::new(answers)
    }

    pub(super) fn has_too_many_plans(&self) -> bool {
        self.plan_bytes.load(Relaxed) > self.most_plan_bytes
    }

    /// If the plans have filled their memory, each win keeps only its move and its length. Returns whether they had.
    pub fn make_room(&self) -> bool {
        let is_full = self.has_too_many_plans();
        if is_full {
            self.table.change_all(|entry| entry.answers.iter_mut().for_each(|it| *it = self.forgotten.clone()));
            self.plan_bytes.store(0, Relaxed);
        }
        is_full
    }
}
