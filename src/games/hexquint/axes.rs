//! A set of cells for each axis, worked on together, which the compiler turns into one vector.

use super::Geometry;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Lanes beyond the board's axes hold rubbish until they are masked by [`Axes::reach`].
#[derive(Clone, Copy)]
pub struct Axes<B>([u64; 4], PhantomData<B>);

impl<B: Geometry> Axes<B> {
    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> u64) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)], PhantomData)
    }

    #[inline(always)]
    pub fn splat(set: u64) -> Self {
        Self([set; 4], PhantomData)
    }

    /// The cells that have a cell of the board `distance` steps along the axis.
    #[inline(always)]
    pub fn reach(distance: i32) -> Self {
        Self(B::BOARD.reach(distance), PhantomData)
    }

    /// The cells that have a member `distance` steps along the axis.
    #[inline(always)]
    pub fn seen(self, distance: i32) -> Self {
        self.turned(distance) & Self::reach(distance)
    }

    /// [`Axes::seen`] before its mask, for callers that mask a combination of several once.
    #[inline(always)]
    pub fn turned(self, distance: i32) -> Self {
        Self::from_fn(
            #[inline(always)]
            |axis| B::BOARD.rotated(self.0[axis], axis, distance),
        )
    }

    #[inline(always)]
    pub fn along(self, axis: usize) -> u64 {
        self.0[axis]
    }

    #[inline(always)]
    pub fn in_any(self) -> u64 {
        let [a, b, c, d] = self.0;
        (a | c) | (b | d)
    }

    #[inline(always)]
    pub fn in_two(self) -> u64 {
        let [a, b, c, _] = self.0;
        (a & b) | (c & (a | b))
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<B: Geometry> $operator for Axes<B> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)], PhantomData)
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<B: Geometry> Not for Axes<B> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

/// The cells next to a member of `set`.
#[inline(always)]
pub fn around<B: Geometry>(set: u64) -> u64 {
    let set = Axes::<B>::splat(set);
    (set.seen(1) | set.seen(-1)).in_any()
}
