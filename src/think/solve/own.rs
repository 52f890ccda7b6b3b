//! Running a game's own solver.

use super::MOST_REFILLS;
use super::meter::{Halt, Limit, Meter};
use super::rounds::Settled;
use crate::base::memory::Words;
use crate::rules::Verdict;
use crate::think::search::{Budget, Busy, Judge, Proof};
use std::any::TypeId;
use std::cell::Cell;
use std::time::Duration;

const CACHE_LINE_WORDS: usize = 8;
/// Several times what a solver can fill in that time, and far less than the system can supply.
const WORDS_PER_MILLISECOND: usize = 16 << 10;
/// What one thread tries alone, so that a small game starts no threads.
const LONE_NODES: u64 = 1 << 14;

/// What a game's own solver keeps from one position to the next.
pub struct Loan {
    mebibytes: usize,
    words: Words,
    /// How much of `words` is used. It must not change once anything is stored there.
    in_use: usize,
    /// The game whose solver has used them.
    user: Option<TypeId>,
}

impl Loan {
    pub fn new(mebibytes: usize) -> Option<Self> {
        let words = Words::zeroed(mebibytes)?;
        Some(Self { mebibytes, in_use: words.len(), words, user: None })
    }

    pub fn expect_searches_of(&mut self, time: Duration) {
        let milliseconds = usize::try_from(time.as_millis().max(1)).unwrap_or(usize::MAX);
        self.in_use = self.words.len().min(milliseconds.saturating_mul(WORDS_PER_MILLISECOND));
    }

    /// Forgets everything, and gives its pages back to the system.
    pub fn give_back(&mut self) -> Result<(), Limit> {
        self.words = Words::zeroed(self.mebibytes).ok_or(Limit::Memory)?;
        Ok(())
    }

    pub fn lend<G: Judge, T: Send>(
        &mut self,
        threads: usize,
        meter: &mut Meter,
        own_solver: &(dyn Fn(&mut Budget) -> Option<T> + Sync),
    ) -> Result<T, Limit> {
        if self.user.replace(TypeId::of::<G>()).is_some_and(|earlier| earlier != TypeId::of::<G>()) {
            self.give_back()?;
        }
        let most_nodes = MOST_REFILLS * G::NODES_PER_WORD * self.words.len() as u64;
        let first = self.words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % CACHE_LINE_WORDS;
        let memory = &self.words[first..][..self.in_use - CACHE_LINE_WORDS];
        let mut turn = |threads: usize, nodes: u64| {
            let busy = &Busy::new(threads);
            meter.turn_together(threads, nodes, &|meter| {
                let halt = Cell::new(None);
                let exhausted = |nodes| meter.halt_at(nodes).map(|reason| halt.set(Some(reason))).is_some();
                let mut budget = Budget { memory, busy, nodes: 0, exhausted: &exhausted };
                let answer = own_solver(&mut budget);
                meter.nodes = budget.nodes;
                answer.ok_or_else(|| halt.take().unwrap_or(Halt::Pause))
            })
        };
        let alone = if threads > 1 { turn(1, LONE_NODES)? } else { None };
        match alone {
            Some(answer) => Ok(answer),
            None => turn(threads, most_nodes / threads as u64)?.ok_or(Limit::Memory),
        }
    }
}

pub fn value_after<G: Judge>(position: &G, mv: G::Move, budget: &mut Budget) -> Option<Proof> {
    let child = position.play(mv);
    let ended = child.outcome().map(|outcome| Proof { verdict: outcome.verdict, within_plies: 0 });
    ended.or_else(|| child.solve(budget))
}

pub fn settle<G: Judge>(position: &G, budget: &mut Budget) -> Option<Settled<G>> {
    let resistance = |settled: &Settled<G>| (settled.verdict == Verdict::Draw, settled.plies);
    let mut best = None;
    let mut moves = position.legal_moves();
    position.order(&mut moves, budget);
    for mv in moves {
        let Proof { verdict, within_plies } = value_after(position, mv, budget)?;
        let settled = Settled::new(verdict, mv, within_plies as u16 + 1);
        if verdict == Verdict::Win(position.side_to_move()) {
            return Some(settled);
        }
        if best.as_ref().is_none_or(|best| resistance(&settled) > resistance(best)) {
            best = Some(settled);
        }
    }
    best
}
