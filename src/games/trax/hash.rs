//! The hash of a layout, which depends on the names of its cells and not on where it lies.
//!
//! It is a polynomial in two numbers, one for columns and one for rows, so renaming all cells is one multiplication.

use super::spot::{SPOTS, STRIDE};

const COLUMN_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
const ROW_FACTOR: u64 = 0xd134_2543_de82_ef9b;

/// By a spot's number from the origin.
#[cfg(not(target_family = "wasm"))]
static PLACES: [u64; SPOTS] = places();
/// The table cannot be compressed, so it is kept out of the download.
#[cfg(target_family = "wasm")]
static PLACES: std::sync::LazyLock<[u64; SPOTS]> = std::sync::LazyLock::new(places);

const fn places() -> [u64; SPOTS] {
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
}

/// The hash with one more tile, on the spot with this number from the origin.
#[inline(always)]
pub fn with_tile(hash: u64, number: usize, tile_key: u64) -> u64 {
    hash.wrapping_add(tile_key.wrapping_mul(PLACES[number]))
}

/// The hash from a new origin, from which the old one has this number.
#[inline(always)]
pub fn renamed(hash: u64, number: usize) -> u64 {
    hash.wrapping_mul(PLACES[number])
}
