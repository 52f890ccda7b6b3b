//! Hashing, and comparing layouts that may be shifted, turned or mirrored.

use super::{Content, Layout, Site, Tiling, Word};
use crate::base::rng::mix;
use std::hash::{Hash, Hasher};

/// A hash of any value that is the same on every machine, as searches must be.
///
/// Values of different types can hash alike, so join their keys by hashing them together, and never by XOR.
#[inline(always)]
pub fn key_of(value: &impl Hash) -> u64 {
    let mut hasher = Mixer(1);
    value.hash(&mut hasher);
    hasher.finish()
}

struct Mixer(u64);

macro_rules! write_as_u64 {
    ($($method:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            self.0 = (self.0.rotate_left(29) ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    )*};
}

impl Hasher for Mixer {
    write_as_u64!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        mix(self.0)
    }
}

impl<T: Tiling, W: Word, C: Content> Layout<T, W, C> {
    /// Whether the same lies on every site of both, wherever on the table they lie.
    pub fn is_alike(&self, other: &Self) -> bool {
        self.holds_just(other.cells())
    }

    /// Whether one is the other, shifted, turned or mirrored.
    pub fn is_congruent(&self, other: &Self) -> bool {
        other.images().any(|image| self.holds_just(image.into_iter()))
    }

    /// A hash that is equal for congruent layouts.
    pub fn symmetry_key(&self) -> u64 {
        let key = |image: Vec<(Site, C)>| image.iter().fold(0, |key, cell| key ^ key_of(cell));
        self.images().map(key).fold(u64::MAX, u64::min)
    }

    fn holds_just(&self, mut cells: impl Iterator<Item = (Site, C)>) -> bool {
        let is_here = |(site, content)| self.high.highest(site) == self.high && self.at(site) == Some(content);
        cells.try_fold(0, |count, cell| is_here(cell).then_some(count + 1)) == Some(self.pieces().size())
    }

    /// The cells under each symmetry of the game, counted from the corner of their box.
    fn images(&self) -> impl Iterator<Item = Vec<(Site, C)>> {
        (0..T::SYMMETRIES).filter_map(|symmetry| {
            let image = |site| T::image(site, symmetry);
            let cells = self.cells().map(|(site, content)| Some((image(site), content.image(image)?)));
            let mut cells: Vec<(Site, C)> = cells.collect::<Option<_>>()?;
            let corner = cells.iter().map(|&(site, _)| site).reduce(Site::lowest).unwrap_or_default();
            cells.iter_mut().for_each(|(site, _)| *site = *site - corner);
            Some(cells)
        })
    }
}
