//! Finding a move that wins at once, without making most of them.

use super::chain::WINNING_CHAIN;
use super::layout::{TILES, Tiles};
use super::{Move, Position};
use crate::rules::Game;
use crate::rules::grid::bits;

/// A win needs a move that joins groups of eight tiles in all. When no group has this many, looking costs more than it gains.
const LEAST_LARGEST_GROUP: u32 = 4;

impl Position {
    #[inline(always)]
    pub(super) fn finds_winning_move(&self) -> bool {
        let (layout, own) = (&self.layout, self.layout.tiles_of(self.side));
        if own.count_ones() + u32::from(self.hand(self.side) > 0) < WINNING_CHAIN {
            return false;
        }
        let (mut group_of, mut largest) = ([0; TILES], 0);
        for group in layout.clumps(own) {
            bits(group).for_each(|tile| group_of[tile] = group);
            largest = largest.max(group.count_ones());
        }
        if largest < LEAST_LARGEST_GROUP {
            return false;
        }
        let mut wins = false;
        self.for_moves(
            #[inline(always)]
            |mv| {
                let joined = bits(self.newly_touching(mv) & own).fold(0, |joined, tile| joined | group_of[tile]);
                if joined.count_ones() + u32::from(matches!(mv, Move::Drop(_))) >= WINNING_CHAIN && !wins {
                    wins = self.is_winning(mv);
                }
            },
        );
        wins
    }

    #[inline(never)]
    fn is_winning(&self, mv: Move) -> bool {
        self.play(mv).winner == Some(self.side)
    }

    /// The own tiles on both sides of the contacts between own tiles that a move makes.
    #[inline(always)]
    fn newly_touching(&self, mv: Move) -> Tiles {
        let (layout, own) = (&self.layout, self.layout.tiles_of(self.side));
        match mv {
            Move::Drop(spot) => layout.near(spot) & own,
            Move::Slide { tile, direction, pivot } => {
                let anchor = self.anchor(tile.into(), pivot.into());
                bits(own & !anchor).fold(0, |touching, moved| {
                    let met = layout.near(layout.spot(moved).step(direction.into())) & anchor & own;
                    touching | met | Tiles::from(met & !layout.touching(moved) != 0) << moved
                })
            }
            Move::Pass => 0,
        }
    }
}
