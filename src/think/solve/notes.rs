//! What the threads of the general solver share, and the steps that all its methods take.

use super::answer::{Answer, Bounds, EVER};
use super::past::Past;
use super::table::Table;
use crate::base::cpu;
use crate::rules::{History, Side, Verdict};
use crate::think::search::{Busy, Judge};

/// They hold for the position being solved, and for all that follow it.
pub struct Notes {
    pub table: Table<Bounds>,
    pub busy: Busy,
    pub past: Past,
}

impl Notes {
    pub fn new(past: Past, bytes: usize, threads: usize) -> Self {
        Self { table: Table::new(bytes), busy: Busy::new(threads), past }
    }

    /// The answer for a position that a move has led to, if the game is over or the next move wins it.
    pub fn plain_answer<G: Judge>(&self, position: &G, attacker: Side, plies: u16) -> Option<Answer> {
        self.answer_by(wins_at_once, position, attacker, plies)
    }

    /// Makes a move, after which `plies` are left, and gives the [`Notes::plain_answer`] too.
    #[inline(never)]
    pub fn enter<G: Judge>(&self, position: &G, mv: G::Move, attacker: Side, plies: u16) -> (G, Option<Answer>) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let child = position.play(mv);
                let answer = self.answer_by(G::wins_at_once, &child, attacker, plies);
                (child, answer)
            },
        )
    }

    #[inline(always)]
    fn answer_by<G: Judge>(
        &self,
        wins_at_once: impl Fn(&G) -> bool,
        position: &G,
        attacker: Side,
        plies: u16,
    ) -> Option<Answer> {
        match self.past.verdict_on_entering(position) {
            Some(verdict) if verdict == Verdict::Win(attacker) => Some(Answer::WinWithin(0)),
            Some(_) => Some(Answer::NoWinWithin(EVER)),
            None if plies == 0 => Some(Answer::NoWinWithin(0)),
            None if !wins_at_once(position) => None,
            None if position.side_to_move() == attacker => Some(Answer::WinWithin(1)),
            None => Some(Answer::NoWinWithin(EVER)),
        }
    }

    /// Like [`Notes::plain_answer`], but it also asks the table.
    pub fn answer<G: Judge>(&self, position: &G, attacker: Side, plies: u16) -> Option<Answer> {
        let stored = || self.table.entry(table_key(position.key(), attacker)).answer(plies);
        self.plain_answer(position, attacker, plies).or_else(stored)
    }
}

pub fn table_key(key: u64, attacker: Side) -> u64 {
    if attacker == Side::White { key } else { key ^ 0x9e37_79b9_7f4a_7c15 }
}

pub fn plies_left<G: Judge>(line: &History<G>) -> u16 {
    line.plies_left().and_then(|left| left.try_into().ok()).unwrap_or(EVER)
}

/// What is left of some plies after one of them.
pub fn one_less(plies: u16) -> u16 {
    plies - u16::from(plies != EVER)
}

// The rules are inlined wherever they are called. Through these, the solver has one fast copy of each.

#[inline(never)]
pub fn play<G: Judge>(position: &G, mv: G::Move) -> G {
    cpu::accelerated(
        #[inline(always)]
        || position.play(mv),
    )
}

#[inline(never)]
pub fn wins_at_once<G: Judge>(position: &G) -> bool {
    cpu::accelerated(
        #[inline(always)]
        || position.wins_at_once(),
    )
}

#[inline(never)]
pub fn is_forced<G: Judge>(position: &G) -> bool {
    cpu::accelerated(
        #[inline(always)]
        || position.is_forced(),
    )
}

#[inline(never)]
pub fn legal_moves<G: Judge>(position: &G) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(128);
    position.generate(&mut moves);
    moves
}
