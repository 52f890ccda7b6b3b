//! What a thread has learnt about which moves refute: the history heuristic, over the traits of moves.

use super::candidates::TRAITS;
use crate::game::Side;

/// No statistic grows beyond this.
const LIMIT: i32 = 2048;
const PAIRS: usize = 1 << 15;

pub struct Statistics {
    /// By side, then which trait, then its value.
    alone: Box<[[[i16; TRAITS]; 2]; 2]>,
    /// By side, then a hash of a move's first trait with that of the move before.
    in_reply: Box<[[i16; PAIRS]; 2]>,
    is_blank: bool,
}

impl Default for Statistics {
    fn default() -> Self {
        Self { alone: bytemuck::zeroed_box(), in_reply: bytemuck::zeroed_box(), is_blank: true }
    }
}

#[inline(always)]
fn pair(previous: u16, place: u16) -> usize {
    (usize::from(previous) * 421 + usize::from(place)) % PAIRS
}

impl Statistics {
    pub fn clear(&mut self) {
        if !self.is_blank {
            bytemuck::write_zeroes(&mut *self.alone);
            bytemuck::write_zeroes(&mut *self.in_reply);
            self.is_blank = true;
        }
    }

    #[inline(always)]
    pub fn score(&self, side: Side, previous: u16, [place, kind]: [u16; 2]) -> i32 {
        let [by_place, by_kind] = &self.alone[side.index()];
        i32::from(by_place[usize::from(place) % TRAITS])
            + i32::from(by_kind[usize::from(kind) % TRAITS])
            + i32::from(self.in_reply[side.index()][pair(previous, place)])
    }

    /// Moves each of a move's statistics towards the limit, by less the nearer it is.
    #[inline(always)]
    pub fn reward(&mut self, side: Side, previous: u16, [place, kind]: [u16; 2], bonus: i32) {
        let [by_place, by_kind] = &mut self.alone[side.index()];
        let in_reply = &mut self.in_reply[side.index()][pair(previous, place)];
        for value in [&mut by_place[usize::from(place) % TRAITS], &mut by_kind[usize::from(kind) % TRAITS], in_reply] {
            *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
        }
        self.is_blank = false;
    }
}
