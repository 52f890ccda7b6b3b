//! Chains: paths through one side's tiles that use no tile twice.

use super::layout::{Layout, Tiles};
use crate::rules::grid::bits;

pub const WINNING_CHAIN: u32 = 8;

impl Layout {
    /// The tiles of a winning chain among `own`, if there is one.
    #[inline(always)]
    pub fn winning_chain(&self, own: Tiles) -> Option<Tiles> {
        if own.count_ones() < WINNING_CHAIN {
            return None;
        }
        for group in self.clumps(own) {
            if group.count_ones() >= WINNING_CHAIN && self.usable_tiles(group) >= WINNING_CHAIN {
                return self.chain_in(group);
            }
        }
        None
    }

    /// The size of a group, less the dead ends beyond the two that a chain can use.
    #[inline(always)]
    pub fn usable_tiles(&self, group: Tiles) -> u32 {
        let ends = bits(group).filter(|&tile| (self.touching(tile) & group).is_power_of_two()).count() as u32;
        group.count_ones() - ends.saturating_sub(2)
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
