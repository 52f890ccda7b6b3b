//! Cells, directions and the board field of a FEN.

mod board;
mod cell;

pub use board::{read_count, read_layout, read_layout_of, read_ranks, write_layout, write_rank, wrong_field_count};
pub use cell::{Cell, HEX_DIRECTIONS, SQUARE_DIRECTIONS};

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(set: impl Into<u64>) -> Bits {
    Bits(set.into())
}

/// A word with a byte, 0 or 1, for each bit of `byte`.
#[inline(always)]
pub(crate) fn spread(byte: u8) -> u64 {
    static WORDS: [u64; 256] = {
        let mut words = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            words[byte] = words[byte / 2] << 8 | byte as u64 & 1;
            byte += 1;
        }
        words
    };
    WORDS[usize::from(byte)]
}

pub struct Bits(u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let index = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(index)
    }
}
