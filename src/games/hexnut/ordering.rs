//! What is known of a move before it is searched: its features, whose weights a network learns, and a prior by hand.

use super::layout::{TILES, Tiles, step};
use super::network::{COUNTS, RINGS};
use super::{Move, Position};
use crate::rules::layout::{Hexagons, Site};
use crate::think::nnue::{MoveFeatures, tables};
use crate::think::search::Candidate;

tables!(pub FEATURES {
    /// A drop by the tiles in hand, and a slide by the size of the tile's group and its ring.
    HAND = [COUNTS];
    DEPARTURE = [6, RINGS];
    /// By whether it is a drop, a slide round an enemy or an own tile, or such a slide that carries others.
    ARRIVAL = [5, RINGS];
    /// The own links that are broken, the size of the tile's group, and that of the groups that come to touch.
    OWN_GROUPS = [3, COUNTS, COUNTS];
    /// The sizes of the enemy groups that the tile touches before and after, and of those that the move joins.
    ENEMY_GROUPS = [9, 9, 9];
    /// The own and the enemy tiles that are carried, and the own and the enemy tiles that these come to touch.
    CARGO = [5, 5, 4, 4];
});

/// The group of each tile.
pub struct Groups([Tiles; TILES]);

impl Groups {
    /// How many tiles the groups of these have in all.
    #[inline(always)]
    fn size(&self, tiles: Tiles) -> usize {
        tiles.fold(Tiles::NONE, |all, tile| all | self.0[tile]).size()
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn groups(&self) -> Groups {
        let mut groups = [Tiles::NONE; TILES];
        for side in [self.side, !self.side] {
            for group in self.layout.groups(self.layout.of(side)) {
                group.for_each(|tile| groups[tile] = group);
            }
        }
        Groups(groups)
    }

    #[inline(always)]
    pub(super) fn describe(&self, mv: Move, groups: &Groups) -> (Candidate<Move>, MoveFeatures) {
        match mv {
            Move::Drop(site) => self.describe_drop(site, groups),
            Move::Slide { tile, direction, pivot } => self.describe_slide(tile, direction, pivot, groups),
            Move::Pass => (Candidate::quiet(mv, 0, [0, 0]), MoveFeatures::default()),
        }
    }

    #[inline(always)]
    fn describe_drop(&self, site: Site, groups: &Groups) -> (Candidate<Move>, MoveFeatures) {
        let (layout, near) = (&self.layout, self.layout.near(site));
        let (own, enemy) = (near & layout.of(self.side), near & layout.of(!self.side));
        let prior = 400 + 700 * own.size() + 200 * enemy.size();
        let traits = [1024 + layout.place_on_table(site), 4000 + own.size() * 8 + enemy.size()];
        let features = [
            HAND.at([self.hand(self.side).into()]),
            ARRIVAL.at([0, layout.ring_at(site).class::<Hexagons>(self.side)]),
            OWN_GROUPS.at([0, 0, groups.size(own)]),
            ENEMY_GROUPS.at([0, groups.size(enemy), 0]),
            0,
        ];
        (Candidate::quiet(Move::Drop(site), prior as i32, traits), features)
    }

    #[inline(always)]
    fn describe_slide(&self, slider: u8, direction: u8, pivot: u8, groups: &Groups) -> (Candidate<Move>, MoveFeatures) {
        let (layout, tile) = (&self.layout, usize::from(slider));
        let (own, enemy) = (layout.of(self.side), layout.of(!self.side));
        let (anchor, to) = (self.anchor(tile, pivot), step(layout.site(tile), direction));
        let (before, after) = (layout.links(tile) & anchor, layout.near(to) & anchor);
        let cargo = layout.pieces().without(tile) - anchor;
        let mut met = Tiles::NONE;
        for carried in cargo {
            let alike = if own.has(carried) { own } else { enemy };
            let touched = layout.near(step(layout.site(carried), direction)) & anchor & alike;
            met |= touched | Tiles::only_if(carried, !touched.is_empty());
        }

        let pivot_is_own = usize::from(layout.ring(tile).of(self.side) >> pivot & 1);
        let ring = self.ring_class(tile, self.side);
        let gain = (after & own).size() as i32 - (before & own).size() as i32;
        let arrival = ((after & own).size().min(3) * 4 + (after & enemy).size().min(3)) * 2 + pivot_is_own;
        let traits = [tile * 48 + usize::from(direction) * 8 + usize::from(pivot), ring * 32 + arrival];
        let group = groups.0[tile].size();
        let features = [
            DEPARTURE.at([group - 1, ring]),
            ARRIVAL.at([
                1 + pivot_is_own + 2 * usize::from(!cargo.is_empty()),
                layout.ring_at(to).class::<Hexagons>(self.side),
            ]),
            OWN_GROUPS.at([((before - after) & own).size(), group, groups.size(((after - before) | met) & own)]),
            ENEMY_GROUPS.at([before, after, met].map(|tiles| groups.size(tiles & enemy))),
            CARGO.at([cargo & own, cargo & enemy, met & anchor & own, met & anchor & enemy].map(Tiles::size)),
        ];
        (Candidate::quiet(Move::Slide { tile: slider, direction, pivot }, 400 * gain, traits), features)
    }
}
