//! What the network of DIY Draughts sees: how exposed each piece and each empty tile is, whether a piece
//! would count at the end, the hands, and the steps made.

use super::Position;
use super::exposure::{EXPOSURES, Map, PAIRS};
use super::layout::TILES;
use crate::grid::bits;
use crate::nnue::{Design, Inputs, Shipped};

/// A tile by its seat, its content (empty, a piece in an open region, one in a full region) and its exposure.
const TILE: usize = 1;
/// A seat's tiles and pieces in hand.
const HAND: usize = TILE + 6 * EXPOSURES;
const HANDS: usize = 21 * 11;
/// Both seats' pieces on the table and in hand.
const MATERIAL: usize = HAND + 2 * HANDS;
/// The lead in the final count, by how near the end is.
const COUNT: usize = MATERIAL + 11 * 11;
const LEADS: usize = 11;
const PERIODS: usize = 12;

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "diydraughts-1",
    planes: 0,
    slots: TILES + 4,
    patterns: COUNT + LEADS * PERIODS,
    hidden: 64,
    kinships,
    symmetries: 1,
    image: |plane, _| plane,
    shipped: &SHIPPED,
};

fn kinships(pattern: usize) -> [usize; 2] {
    match pattern {
        TILE..HAND => {
            let (table, exposure) = ((pattern - TILE) / EXPOSURES, (pattern - TILE) % EXPOSURES);
            [1 + table * PAIRS + exposure / PAIRS, 300 + table * PAIRS + exposure % PAIRS]
        }
        HAND..MATERIAL => [600 + (pattern - HAND) / 11, 650 + (pattern - HAND) / HANDS * 11 + (pattern - HAND) % 11],
        MATERIAL..COUNT => [700 + 10 + (pattern - MATERIAL) / 11 - (pattern - MATERIAL) % 11, 0],
        COUNT.. => [730 + (pattern - COUNT) / PERIODS, 750 + (pattern - COUNT) % PERIODS],
        _ => [0, 0],
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn write_inputs(&self, inputs: &mut Inputs) {
        let map = Map::new(self);
        let (mut material, mut counts) = ([0; 2], [0; 2]);
        for (seat, side) in [self.side, !self.side].into_iter().enumerate() {
            let (open, hand) = (self.open_tiles(side), self.hand(side));
            for tile in bits(self.layout.tiles_of(side)) {
                let content = ((self.pieces >> tile & 1) + (!open >> tile & 1)) as usize;
                let [straight, diagonal] = map.exposure(self.layout.spot(tile), seat);
                inputs.slots[tile] = (TILE + (seat * 3 + content) * EXPOSURES + straight * PAIRS + diagonal) as u16;
            }
            inputs.slots[TILES + seat] =
                (HAND + seat * HANDS + usize::from(hand.tiles) * 11 + usize::from(hand.pieces)) as u16;
            material[seat] = self.pieces_of(side).count_ones() as usize + usize::from(hand.pieces);
            counts[seat] = (self.pieces & open).count_ones() as usize + usize::from(hand.pieces);
        }
        let lead = (counts[0] + LEADS / 2).saturating_sub(counts[1]).min(LEADS - 1);
        let period = match self.is_first_phase() {
            true => (usize::from(self.hands[0].tiles + self.hands[1].tiles) / 3).min(5),
            false => 6 + usize::from(self.steps) / 9,
        };
        inputs.slots[TILES + 2] = (MATERIAL + material[0] * 11 + material[1]) as u16;
        inputs.slots[TILES + 3] = (COUNT + lead * PERIODS + period) as u16;
    }
}
