//! What the network of DIY Draughts sees: how exposed each piece is and whether it would count at the end,
//! what surrounds each empty tile, the hands, and the steps made.

use super::exposure::{Map, PAIRS};
use super::layout::{TILES, Tiles};
use super::{Move, Position};
use crate::rules::grid::bits;
use crate::think::nnue::{Design, Inputs, Learning, MoveFeatures, Shipped, tables};

const LEADS: usize = 11;

tables!(INPUTS {
    /// A piece by its seat with whether its region is full, and by its exposure.
    PIECE = [2 * 2, PAIRS, PAIRS];
    /// An empty tile by its seat with whether the enemy can still lay tiles, and the tiles and pieces of both round it.
    TILE = [2 * 2, 5 * 5, 4 * 4];
    /// A seat's tiles and pieces in hand.
    HAND = [2, 21, 11];
    /// Both seats' pieces on the table and in hand.
    MATERIAL = [11, 11];
    /// The lead in the final count, by how near the end is.
    COUNT = [LEADS, 12];
});

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "diydraughts-1",
    slots: TILES + 4,
    patterns: INPUTS,
    move_features: super::ordering::FEATURES,
    hidden: 64,
    shipped: Some(&SHIPPED),
    ..Design::PLAIN
};

impl Learning for Position {
    const NETWORK: Option<&'static Design> = Some(&DESIGN);

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        let map = Map::new(self);
        let (mut material, mut counts) = ([0; 2], [0; 2]);
        for (seat, side) in [self.side, !self.side].into_iter().enumerate() {
            let (open, hand) = (self.open_tiles(side), self.hand(side));
            for piece in bits(self.pieces_of(side)) {
                let [straight, diagonal] = map.exposure(self.layout.spot(piece), seat);
                let table = seat * 2 + (!open >> piece & 1) as usize;
                inputs.slots[piece] = PIECE.at([table, straight, diagonal]);
            }
            let table = seat * 2 + usize::from(self.hand(!side).tiles > 0);
            for tile in bits(self.empty_tiles(side)) {
                let count = |set: Tiles, most: u32| (self.layout.around(tile) & set).count_ones().min(most) as usize;
                let tiles = count(self.layout.tiles_of(side), 4) * 5 + count(self.layout.tiles_of(!side), 4);
                let pieces = count(self.pieces_of(side), 3) * 4 + count(self.pieces_of(!side), 3);
                inputs.slots[tile] = TILE.at([table, tiles, pieces]);
            }
            inputs.slots[TILES + seat] = HAND.at([seat, hand.tiles.into(), hand.pieces.into()]);
            material[seat] = self.pieces_of(side).count_ones() as usize + usize::from(hand.pieces);
            counts[seat] = (self.pieces & open).count_ones() as usize + usize::from(hand.pieces);
        }
        let lead = (counts[0] + LEADS / 2).saturating_sub(counts[1]);
        let period = match self.is_first_phase() {
            true => (usize::from(self.hands[0].tiles + self.hands[1].tiles) / 3).min(5),
            false => 6 + usize::from(self.steps) / 9,
        };
        inputs.slots[TILES + 2] = MATERIAL.at(material);
        inputs.slots[TILES + 3] = COUNT.at([lead, period]);
    }

    fn move_features(&self, mv: Move) -> MoveFeatures {
        self.features_of(mv)
    }
}
