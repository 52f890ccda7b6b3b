//! What Hex Nut's network sees. Cells mean nothing without a board, so it sees each tile's surroundings,
//! alike in every rotation and mirror image, and the groups that a chain could be made of.

use super::layout::{TILES, TILES_EACH, Tiles};
use super::{Move, Position};
use crate::rules::Side;
use crate::rules::layout::{Hexagons, Tiling};
use crate::think::nnue::{Design, Inputs, Learning, MoveFeatures, Shipped, tables};

pub const RINGS: usize = Hexagons::RING_CLASSES;
/// Groups of this size or more look alike.
const SIZES: usize = 8;
pub const COUNTS: usize = TILES_EACH + 1;

tables!(INPUTS {
    /// A tile by its seat, its ring and the size of its group.
    TILE = [2, RINGS, SIZES];
    /// A tile by its ring and how many enemy tiles are in the groups that it touches, if it parts two of them.
    WEDGE = [2, RINGS, SIZES];
    /// A side's two largest groups, and whether it can still drop.
    GROUPS = [2, COUNTS, 6, 2];
    /// A side's largest group and its dead ends, of which a chain can use only two.
    ENDS = [2, COUNTS, 5];
    HANDS = [COUNTS, COUNTS];
});

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "hexnut-1",
    slots: 2 * TILES + 5,
    patterns: INPUTS,
    move_features: super::ordering::FEATURES.size(),
    hidden: 128,
    shipped: Some(&SHIPPED),
    ..Design::PLAIN
};

impl Learning for Position {
    const NETWORK: Option<&'static Design> = Some(&DESIGN);

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        let layout = &self.layout;
        for (seat, side) in [self.side, !self.side].into_iter().enumerate() {
            let own = layout.of(side);
            let (mut largest, mut second, mut largest_ends) = (0, 0, 0);
            let (mut touched, mut wedges, mut groups_by) = (Tiles::NONE, Tiles::NONE, [Tiles::NONE; 24]);
            for group in layout.groups(own) {
                let size = group.size();
                let (mut halo, mut ends) = (Tiles::NONE, 0);
                for tile in group {
                    halo |= layout.links(tile);
                    ends += usize::from(layout.ring(tile).of(side).is_power_of_two());
                    inputs.slots[tile] = TILE.at([seat, self.ring_class(tile, side), size - 1]);
                }
                halo -= own;
                (wedges, touched) = (wedges | (touched & halo), touched | halo);
                for (tile, groups) in groups_by.iter_mut().enumerate() {
                    *groups |= if halo.has(tile) { group } else { Tiles::NONE };
                }
                second = second.max(size.min(largest));
                (largest, largest_ends) = (largest, largest_ends).max((size, ends));
            }
            for tile in wedges {
                let size = groups_by[tile].size() - 2;
                inputs.slots[TILES + tile] = WEDGE.at([seat, self.ring_class(tile, !side), size]);
            }
            inputs.slots[2 * TILES + seat] = GROUPS.at([seat, largest, second, usize::from(self.hand(side) > 0)]);
            inputs.slots[2 * TILES + 2 + seat] = ENDS.at([seat, largest, largest_ends]);
        }
        inputs.slots[2 * TILES + 4] = HANDS.at([self.hand(self.side).into(), self.hand(!self.side).into()]);
    }

    fn move_features(&self, mv: Move) -> MoveFeatures {
        self.describe(mv, &self.groups()).1
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn ring_class(&self, tile: usize, side: Side) -> usize {
        self.layout.ring(tile).class::<Hexagons>(side)
    }
}
