//! What Hex Nut's network sees. Cells mean nothing without a board, so it sees each tile's surroundings,
//! alike in every rotation and mirror image, and the groups that a chain could be made of.

use super::Position;
use super::layout::{TILES, TILES_EACH, turned};
use crate::rules::Side;
use crate::rules::grid::bits;
use crate::think::nnue::{Design, Inputs, Shipped};

/// The ways to surround a tile with own tiles, enemy tiles and gaps, up to symmetry.
const RINGS: usize = 92;
/// Groups of this size or more look alike.
const SIZES: usize = 8;
const COUNTS: usize = TILES_EACH + 1;

/// A tile by its ring and the size of its group.
const TILE: usize = 1;
const TILE_PATTERNS: usize = RINGS * SIZES;
/// A tile by its ring and how many enemy tiles are in the groups that it touches, if it parts two of them.
const WEDGE: usize = TILE + 2 * TILE_PATTERNS;
/// A side's two largest groups, and whether it can still drop.
const GROUPS: usize = WEDGE + 2 * TILE_PATTERNS;
const GROUP_PATTERNS: usize = COUNTS * 6 * 2;
/// A side's largest group and its dead ends, of which a chain can use only two.
const ENDS: usize = GROUPS + 2 * GROUP_PATTERNS;
const END_PATTERNS: usize = COUNTS * 5;
const HANDS: usize = ENDS + 2 * END_PATTERNS;

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "hexnut-1",
    planes: 0,
    slots: 2 * TILES + 5,
    patterns: HANDS + COUNTS * COUNTS,
    move_features: 0,
    hidden: 128,
    kinships,
    symmetries: 1,
    image: |plane, _| plane,
    shipped: Some(&SHIPPED),
    extends: None,
};

fn kinships(pattern: usize) -> [usize; 2] {
    match pattern {
        TILE..GROUPS => {
            let (table, rest) = ((pattern - TILE) / TILE_PATTERNS, (pattern - TILE) % TILE_PATTERNS);
            [1 + table * RINGS + rest / SIZES, 400 + table * SIZES + rest % SIZES]
        }
        GROUPS..ENDS => [500 + (pattern - GROUPS) / 12, 0],
        HANDS.. => [600 + (pattern - HANDS) / COUNTS, 620 + (pattern - HANDS) % COUNTS],
        _ => [0, 0],
    }
}

/// By `64 * own ring + enemy ring`: the ring's number among the `RINGS`.
pub static RING_CLASSES: [u8; 4096] = {
    let mut classes = [0; 4096];
    let (mut index, mut count) = (0, 0);
    while index < 4096 {
        let (mut own, mut enemy) = ((index / 64) as u8, (index % 64) as u8);
        let (mut least, mut symmetry) = (index, 0);
        while own & enemy == 0 && symmetry < 12 {
            (own, enemy) = (turned(own, 1), turned(enemy, 1));
            if symmetry == 6 {
                (own, enemy) = (own.reverse_bits() >> 2, enemy.reverse_bits() >> 2);
            }
            let image = own as usize * 64 + enemy as usize;
            least = if image < least { image } else { least };
            symmetry += 1;
        }
        if own & enemy == 0 && least == index {
            classes[index] = count;
            count += 1;
        } else {
            classes[index] = classes[least];
        }
        index += 1;
    }
    assert!(count as usize == RINGS);
    classes
};

impl Position {
    #[inline(always)]
    pub(super) fn ring_class(&self, tile: usize, side: Side) -> usize {
        let rings = usize::from(self.layout.ring_of(tile, side)) * 64 + usize::from(self.layout.ring_of(tile, !side));
        RING_CLASSES[rings % 4096].into()
    }

    #[inline(always)]
    pub(super) fn write_inputs(&self, inputs: &mut Inputs) {
        let layout = &self.layout;
        for (seat, side) in [self.side, !self.side].into_iter().enumerate() {
            let own = layout.tiles_of(side);
            let (mut largest, mut second, mut largest_ends) = (0, 0, 0);
            let (mut touched, mut wedges, mut groups_by) = (0, 0, [0; 24]);
            for group in layout.clumps(own) {
                let size = group.count_ones() as usize;
                let (mut halo, mut ends) = (0, 0);
                for tile in bits(group) {
                    halo |= layout.touching(tile);
                    ends += usize::from(layout.ring_of(tile, side).is_power_of_two());
                    let pattern = seat * TILE_PATTERNS + self.ring_class(tile, side) * SIZES + size.min(SIZES) - 1;
                    inputs.slots[tile] = (TILE + pattern) as u16;
                }
                halo &= !own;
                (wedges, touched) = (wedges | (touched & halo), touched | halo);
                for (tile, groups) in groups_by.iter_mut().enumerate() {
                    *groups |= if halo & 1 << tile != 0 { group } else { 0 };
                }
                second = second.max(size.min(largest));
                (largest, largest_ends) = (largest, largest_ends).max((size, ends));
            }
            for tile in bits(wedges) {
                let size = (groups_by[tile].count_ones() as usize - 2).min(SIZES - 1);
                inputs.slots[TILES + tile] =
                    (WEDGE + seat * TILE_PATTERNS + self.ring_class(tile, !side) * SIZES + size) as u16;
            }
            let groups = (largest * 6 + second) * 2 + usize::from(self.hand(side) > 0);
            inputs.slots[2 * TILES + seat] = (GROUPS + seat * GROUP_PATTERNS + groups) as u16;
            inputs.slots[2 * TILES + 2 + seat] =
                (ENDS + seat * END_PATTERNS + largest * 5 + largest_ends.min(4)) as u16;
        }
        inputs.slots[2 * TILES + 4] =
            (HANDS + usize::from(self.hand(self.side)) * COUNTS + usize::from(self.hand(!self.side))) as u16;
    }
}
