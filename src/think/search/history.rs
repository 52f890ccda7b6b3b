//! What searches have learnt about which moves refute: the history heuristic, over the traits of moves.
//!
//! Threads that divide a tree each see only a part of it, so they pool what they learn. A lost update does no harm.

use super::candidates::TRAITS;
use super::correction::CorrectionTables;
use crate::rules::Side;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// How many threads pool their history. More would contend for the same cache lines.
pub const THREADS_PER_POOL: usize = 2;
/// No entry grows beyond this.
const LIMIT: i32 = 2048;
const PAIRS: usize = 1 << 15;

pub struct MoveHistory {
    /// By side, then which trait, then its value.
    alone: Box<[[[AtomicI16; TRAITS]; 2]; 2]>,
    /// Continuation history: by side, then a hash of a move's first trait with that of the move before.
    in_reply: Box<[[AtomicI16; PAIRS]; 2]>,
    pub corrections: Box<CorrectionTables>,
    is_blank: bool,
}

impl Default for MoveHistory {
    fn default() -> Self {
        Self {
            alone: bytemuck::zeroed_box(),
            in_reply: bytemuck::zeroed_box(),
            corrections: bytemuck::zeroed_box(),
            is_blank: true,
        }
    }
}

impl MoveHistory {
    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_blank, true) {
            bytemuck::write_zeroes(&mut *self.alone);
            bytemuck::write_zeroes(&mut *self.in_reply);
            bytemuck::write_zeroes(&mut *self.corrections);
        }
    }

    pub fn begin_search(&mut self) {
        self.is_blank = false;
    }

    /// The history of one side's moves after a move with these traits.
    #[inline(always)]
    pub fn in_reply_to(&self, side: Side, [previous, _]: [u16; 2]) -> Replies<'_> {
        let first_pair = usize::from(previous) * 421;
        Replies { alone: &self.alone[side.index()], in_reply: &self.in_reply[side.index()], first_pair }
    }
}

#[derive(Clone, Copy)]
pub struct Replies<'a> {
    alone: &'a [[AtomicI16; TRAITS]; 2],
    in_reply: &'a [AtomicI16; PAIRS],
    first_pair: usize,
}

impl<'a> Replies<'a> {
    #[inline(always)]
    fn of_move(self, [place, kind]: [u16; 2]) -> [&'a AtomicI16; 3] {
        let [by_place, by_kind] = self.alone;
        let in_reply = &self.in_reply[(self.first_pair + usize::from(place)) % PAIRS];
        [&by_place[usize::from(place) % TRAITS], &by_kind[usize::from(kind) % TRAITS], in_reply]
    }

    #[inline(always)]
    pub fn score(self, traits: [u16; 2]) -> i32 {
        let [by_place, by_kind, in_reply] = self.of_move(traits);
        i32::from(by_place.load(Relaxed)) + i32::from(by_kind.load(Relaxed)) + i32::from(in_reply.load(Relaxed))
    }

    #[inline(always)]
    pub fn reward(self, traits: [u16; 2], bonus: i32) {
        for entry in self.of_move(traits) {
            add_with_gravity(entry, bonus);
        }
    }
}

/// Moves an entry towards the limit, by less the nearer it is.
#[inline(always)]
pub fn add_with_gravity(entry: &AtomicI16, bonus: i32) {
    let value = i32::from(entry.load(Relaxed));
    entry.store((value + bonus - value * bonus.abs() / LIMIT) as i16, Relaxed);
}
