//! The hash of a layout, which depends on the names of its cells and not on where it lies.
//!
//! It is a polynomial in two numbers, one for columns and one for rows, so renaming all cells is one multiplication.

use super::spot::{SPOTS, STRIDE};
use super::tile::Edges;
use crate::game::Side;
use crate::rng::mix;

const COLUMN_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
const ROW_FACTOR: u64 = 0xd134_2543_de82_ef9b;

/// By a spot's number from the origin.
static PLACES: [u64; SPOTS] = {
    let mut places = [1_u64; SPOTS];
    let stride = STRIDE as usize;
    let mut number = 1;
    while number < SPOTS {
        places[number] = match number < stride {
            true => places[number - 1].wrapping_mul(COLUMN_FACTOR),
            false => places[number - stride].wrapping_mul(ROW_FACTOR),
        };
        number += 1;
    }
    places
};

/// By a tile's white sides.
static TILES: [u64; 16] = {
    let mut keys = [0; 16];
    let mut sides = 0;
    while sides < keys.len() {
        keys[sides] = mix(sides as u64 + 1);
        sides += 1;
    }
    keys
};

/// The hash with one more tile, on the spot with this number from the origin.
#[inline(always)]
pub fn with_tile(hash: u64, number: usize, tile: Edges) -> u64 {
    hash.wrapping_add(TILES[usize::from(tile.sides(Side::White))].wrapping_mul(PLACES[number]))
}

/// The hash from a new origin, from which the old one has this number.
#[inline(always)]
pub fn renamed(hash: u64, number: usize) -> u64 {
    hash.wrapping_mul(PLACES[number])
}
