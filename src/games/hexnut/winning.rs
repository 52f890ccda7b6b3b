//! Finding a move that wins at once, without making most of them.

use super::chain::WINNING_CHAIN;
use super::layout::{TILES, Tiles, step};
use super::{Move, Position};
use crate::rules::Game;

/// A win needs a move that joins groups of eight tiles in all. When no group has this many, looking costs more than it gains.
const LEAST_LARGEST_GROUP: usize = 4;

impl Position {
    #[inline(always)]
    pub(super) fn finds_winning_move(&self) -> bool {
        let (layout, own) = (&self.layout, self.layout.of(self.side));
        if own.size() + usize::from(self.hand(self.side) > 0) < WINNING_CHAIN {
            return false;
        }
        let (mut group_of, mut largest) = ([Tiles::NONE; TILES], 0);
        for group in layout.groups(own) {
            group.for_each(|tile| group_of[tile] = group);
            largest = largest.max(group.size());
        }
        if largest < LEAST_LARGEST_GROUP {
            return false;
        }
        let mut wins = false;
        self.for_moves(
            #[inline(always)]
            |mv| {
                let joined = self.newly_touching(mv).fold(Tiles::NONE, |joined, tile| joined | group_of[tile]);
                if joined.size() + usize::from(matches!(mv, Move::Drop(_))) >= WINNING_CHAIN && !wins {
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
        let (layout, own) = (&self.layout, self.layout.of(self.side));
        match mv {
            Move::Drop(site) => layout.near(site) & own,
            Move::Slide { tile, direction, pivot } => {
                let anchor = self.anchor(tile.into(), pivot);
                (own - anchor).fold(Tiles::NONE, |touching, moved| {
                    let met = layout.near(step(layout.site(moved), direction)) & anchor & own;
                    touching | met | Tiles::only_if(moved, !(met - layout.links(moved)).is_empty())
                })
            }
            Move::Pass => Tiles::NONE,
        }
    }
}
