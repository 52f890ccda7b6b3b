//! Where a cell lies in a layout, and a scratch array by cell.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

/// A cell, counted from the lower left corner of the box round a layout, or a step between two cells.
/// Sites sort by file and then by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Site {
    pub x: i8,
    pub y: i8,
}

impl Site {
    pub const ZERO: Site = Site::new(0, 0);

    #[inline(always)]
    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        u16::from_le_bytes([self.x as u8, self.y as u8])
    }

    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self::new(bits as i8, (bits >> 8) as i8)
    }

    /// The lower left corner of the box round two sites.
    #[inline(always)]
    pub fn lowest(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    #[inline(always)]
    pub fn highest(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl Add for Site {
    type Output = Site;

    #[inline(always)]
    fn add(self, step: Site) -> Site {
        Site::new(self.x.wrapping_add(step.x), self.y.wrapping_add(step.y))
    }
}

impl Sub for Site {
    type Output = Site;

    #[inline(always)]
    fn sub(self, step: Site) -> Site {
        Site::new(self.x.wrapping_sub(step.x), self.y.wrapping_sub(step.y))
    }
}

impl Mul<i8> for Site {
    type Output = Site;

    #[inline(always)]
    fn mul(self, times: i8) -> Site {
        Site::new(self.x.wrapping_mul(times), self.y.wrapping_mul(times))
    }
}

/// A value for each site. Sites that are `SIDE` apart, a power of two, share one.
pub struct Chart<T, const SIDE: usize>([[T; SIDE]; SIDE]);

impl<T: Copy + Default, const SIDE: usize> Default for Chart<T, SIDE> {
    #[inline(always)]
    fn default() -> Self {
        Self([[T::default(); SIDE]; SIDE])
    }
}

impl<T, const SIDE: usize> Index<Site> for Chart<T, SIDE> {
    type Output = T;

    #[inline(always)]
    fn index(&self, site: Site) -> &T {
        &self.0[site.y as usize % SIDE][site.x as usize % SIDE]
    }
}

impl<T, const SIDE: usize> IndexMut<Site> for Chart<T, SIDE> {
    #[inline(always)]
    fn index_mut(&mut self, site: Site) -> &mut T {
        &mut self.0[site.y as usize % SIDE][site.x as usize % SIDE]
    }
}
