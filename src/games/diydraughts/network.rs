//! What the network of DIY Draughts sees: how exposed each piece is and whether it would count at the end,
//! what surrounds each empty tile, the hands, and the steps made.

use super::Position;
use super::exposure::{EXPOSURES, Map, PAIRS};
use super::layout::{TILES, Tiles};
use crate::rules::grid::bits;
use crate::think::nnue::{Design, Inputs, Shipped};

/// A piece by its seat, whether its region is full, and its exposure.
const PIECE: usize = 1;
/// An empty tile by its seat, whether the enemy can still lay tiles, and the tiles and pieces of both round it.
const TILE: usize = PIECE + 4 * EXPOSURES;
const TILE_COUNTS: usize = 5 * 5;
const PIECE_COUNTS: usize = 4 * 4;
/// A seat's tiles and pieces in hand.
const HAND: usize = TILE + 4 * TILE_COUNTS * PIECE_COUNTS;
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
    move_features: super::ordering::FEATURES,
    hidden: 64,
    kinships,
    symmetries: 1,
    image: |plane, _| plane,
    shipped: Some(&SHIPPED),
    extends: None,
};

fn kinships(pattern: usize) -> [usize; 2] {
    match pattern {
        PIECE..TILE => {
            let (table, exposure) = ((pattern - PIECE) / EXPOSURES, (pattern - PIECE) % EXPOSURES);
            [1 + table * PAIRS + exposure / PAIRS, 150 + table * PAIRS + exposure % PAIRS]
        }
        TILE..HAND => {
            let (by_tiles, pieces) = ((pattern - TILE) / PIECE_COUNTS, (pattern - TILE) % PIECE_COUNTS);
            [300 + by_tiles, 400 + by_tiles / TILE_COUNTS * PIECE_COUNTS + pieces]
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
            for piece in bits(self.pieces_of(side)) {
                let [straight, diagonal] = map.exposure(self.layout.spot(piece), seat);
                let table = seat * 2 + (!open >> piece & 1) as usize;
                inputs.slots[piece] = (PIECE + table * EXPOSURES + straight * PAIRS + diagonal) as u16;
            }
            let table = seat * 2 + usize::from(self.hand(!side).tiles > 0);
            for tile in bits(self.empty_tiles(side)) {
                let count = |set: Tiles, most: u32| (self.layout.around(tile) & set).count_ones().min(most) as usize;
                let tiles = count(self.layout.tiles_of(side), 4) * 5 + count(self.layout.tiles_of(!side), 4);
                let pieces = count(self.pieces_of(side), 3) * 4 + count(self.pieces_of(!side), 3);
                inputs.slots[tile] = (TILE + (table * TILE_COUNTS + tiles) * PIECE_COUNTS + pieces) as u16;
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
