//! Chains: paths through one side's tiles that use no tile twice.

use super::layout::{Layout, Tiles};

pub const WINNING_CHAIN: usize = 8;

impl Layout {
    /// The tiles of a winning chain among `own`, if there is one.
    #[inline(always)]
    pub(super) fn winning_chain(&self, own: Tiles) -> Option<Tiles> {
        if own.size() < WINNING_CHAIN {
            return None;
        }
        for group in self.groups(own) {
            if group.size() >= WINNING_CHAIN && self.usable_tiles(group) >= WINNING_CHAIN {
                return self.chain_in(group);
            }
        }
        None
    }

    /// The size of a group, less the dead ends beyond the two that a chain can use.
    #[inline(always)]
    pub(super) fn usable_tiles(&self, group: Tiles) -> usize {
        let ends = group.keep(|tile| (self.links(tile) & group).size() == 1).size();
        group.size() - ends.saturating_sub(2)
    }

    fn chain_in(&self, group: Tiles) -> Option<Tiles> {
        { group }.find_map(|first| self.extend_chain(first, Tiles::only(first), group, WINNING_CHAIN - 1))
    }

    fn extend_chain(&self, last: usize, chain: Tiles, group: Tiles, missing: usize) -> Option<Tiles> {
        if missing == 0 {
            return Some(chain);
        }
        ((self.links(last) & group) - chain)
            .find_map(|next| self.extend_chain(next, chain | Tiles::only(next), group, missing - 1))
    }
}
