//! Chains: paths through one side's tiles that use no tile twice.

use super::layout::{Layout, Tiles};
use crate::grid::bits;

pub const WINNING_CHAIN: u32 = 8;

impl Layout {
    /// The tiles of a winning chain among `own`, if there is one.
    #[inline(always)]
    pub fn winning_chain(&self, own: Tiles) -> Option<Tiles> {
        if own.count_ones() < WINNING_CHAIN {
            return None;
        }
        self.chain_in(self.clumps(own).find(|group| group.count_ones() >= WINNING_CHAIN)?)
    }

    fn chain_in(&self, group: Tiles) -> Option<Tiles> {
        bits(group).find_map(|first| self.extend_chain(first, 1 << first, group, WINNING_CHAIN - 1))
    }

    fn extend_chain(&self, last: usize, chain: Tiles, group: Tiles, missing: u32) -> Option<Tiles> {
        if missing == 0 {
            return Some(chain);
        }
        bits(self.touching(last) & group & !chain)
            .find_map(|next| self.extend_chain(next, chain | 1 << next, group, missing - 1))
    }
}
