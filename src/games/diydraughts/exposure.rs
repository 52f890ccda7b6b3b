//! How exposed to jumps a piece is, or would be, on a cell.
//!
//! Along each of the four lines through the cell, pass over own pieces and look at what comes next at both ends.
//! A jump needs an enemy piece at one end and an empty enemy tile at the other.

use super::Position;
use super::layout::Spot;
use crate::rules::Side;
use crate::rules::grid::bits;

/// Width and height come to at most 41, and the map has a margin of two.
const MAP_CELLS: usize = 1024;

const FREE: u8 = 0;
const TILE: u8 = 1;
const PIECE: u8 = 2;
/// Added for the side that is not to move.
const OTHER_SIDE: u8 = 2;

/// What ends a line, from the piece's side.
const SHIELD: u8 = 0;
const OPEN: u8 = 1;
const ENEMY_TILE: u8 = 2;
const ENEMY_PIECE: u8 = 3;

/// The states of one line, by its two ends: 0 shielded; 1 shielded, and touching an enemy piece; 2 to 4 open, with
/// no, one and two enemy tiles; 5 lost to a tile on the open end; 6 lost to a jump; 7 between two enemy pieces.
const LINE_STATES: [[u8; 4]; 4] = [[0, 0, 0, 1], [0, 2, 3, 5], [0, 3, 4, 6], [1, 5, 6, 7]];
const STATES: usize = 8;

/// Unordered pairs of line states.
pub const PAIRS: usize = STATES * (STATES + 1) / 2;
/// A pair for the file and the rank, and one for the diagonals.
pub const EXPOSURES: usize = PAIRS * PAIRS;

const fn pair(a: usize, b: usize) -> usize {
    if a < b { b * (b + 1) / 2 + a } else { a * (a + 1) / 2 + b }
}

/// By the two ends of each of two lines, two bits each.
static PAIR_OF_ENDS: [u8; 256] = {
    let mut pairs = [0; 256];
    let mut ends = 0;
    while ends < 256 {
        pairs[ends] =
            pair(LINE_STATES[ends % 4][ends / 4 % 4] as usize, LINE_STATES[ends / 16 % 4][ends / 64] as usize) as u8;
        ends += 1;
    }
    pairs
};

/// A table over pairs that adds up a worth for each line's state.
pub const fn by_pair(worth: [i16; STATES]) -> [i16; PAIRS] {
    let mut table = [0; PAIRS];
    let mut both = 0;
    while both < STATES * STATES {
        table[pair(both / STATES, both % STATES)] = worth[both / STATES] + worth[both % STATES];
        both += 1;
    }
    table
}

/// The layout as a small array, in which neighbours are fixed distances apart.
pub struct Map {
    cells: [u8; MAP_CELLS],
    origin: Spot,
    stride: usize,
    /// By seat (0 for the side to move), then by what is on a cell.
    ends: [[u8; 8]; 2],
}

impl Map {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let (layout, side) = (&position.layout, position.side);
        // Without tiles in hand the enemy can never use a free cell.
        let open_to = |enemy: Side| if position.hand(enemy).tiles > 0 { OPEN } else { SHIELD };
        let ends = [
            [open_to(!side), SHIELD, SHIELD, ENEMY_TILE, ENEMY_PIECE, 0, 0, 0],
            [open_to(side), ENEMY_TILE, ENEMY_PIECE, SHIELD, SHIELD, 0, 0, 0],
        ];
        let mut map =
            Self { cells: [FREE; MAP_CELLS], origin: layout.origin.offset((-1, -1)), stride: layout.width() + 4, ends };
        let others = layout.tiles_of(!side);
        for tile in 0..layout.count() {
            let content = TILE + (position.pieces >> tile & 1) as u8 + OTHER_SIDE * (others >> tile & 1) as u8;
            map.cells[map.index(layout.spot(tile))] = content;
        }
        map
    }

    #[inline(always)]
    fn index(&self, spot: Spot) -> usize {
        let offset = Spot(spot.0 - self.origin.0);
        (offset.y() * self.stride + offset.x()) % MAP_CELLS
    }

    /// The pairs of the straight and of the diagonal lines, for a piece of `seat` on a tile or a free cell.
    #[inline(always)]
    pub fn exposure(&self, spot: Spot, seat: usize) -> [usize; 2] {
        let (start, own_piece) = (self.index(spot), PIECE + OTHER_SIDE * seat as u8);
        let end = |step: usize| {
            let mut index = start.wrapping_add(step);
            while self.cells[index % MAP_CELLS] == own_piece {
                index = index.wrapping_add(step);
            }
            usize::from(self.ends[seat % 2][usize::from(self.cells[index % MAP_CELLS]) % 8])
        };
        let line = |step: usize| end(step) | end(step.wrapping_neg()) << 2;
        let two_lines = |first, second| usize::from(PAIR_OF_ENDS[(line(first) | line(second) << 4) % 256]);
        [two_lines(1, self.stride), two_lines(self.stride + 1, self.stride - 1)]
    }
}

impl Position {
    /// The sum of a worth over the lines of a seat's pieces.
    #[inline(always)]
    pub(super) fn exposure_worth(&self, map: &Map, seat: usize, worth: &[i16; PAIRS]) -> i32 {
        let pieces = self.pieces_of(if seat == 0 { self.side } else { !self.side });
        bits(pieces)
            .flat_map(|tile| map.exposure(self.layout.spot(tile), seat))
            .map(|pair| i32::from(worth[pair]))
            .sum()
    }
}
