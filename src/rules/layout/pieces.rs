//! Sets of a layout's pieces, as the bits of one word.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, IndexMut, Not, Shl, Shr, Sub, SubAssign};

/// `u32`, `u64` or `u128`. Its bits bound a layout's pieces, and a narrower word gives a faster game.
pub trait Word:
    Copy
    + Eq
    + Debug
    + Send
    + Sync
    + 'static
    + From<bool>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize;
    const ZERO: Self;
    /// An array with a place for each bit.
    type Array<T: Copy + Send + Sync>: Copy + Send + Sync + IndexMut<usize, Output = T>;

    fn array<T: Copy + Send + Sync>(value: T) -> Self::Array<T>;
    fn ones(self) -> usize;
    fn lowest_bit(self) -> usize;
    fn without_lowest_bit(self) -> Self;
    fn low_half_word(self) -> u16;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: usize = <$word>::BITS as usize;
            const ZERO: Self = 0;
            type Array<T: Copy + Send + Sync> = [T; <$word>::BITS as usize];

            #[inline(always)]
            fn array<T: Copy + Send + Sync>(value: T) -> Self::Array<T> {
                [value; <$word>::BITS as usize]
            }

            #[inline(always)]
            fn ones(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn lowest_bit(self) -> usize {
                self.trailing_zeros() as usize % <Self as Word>::BITS
            }

            #[inline(always)]
            fn without_lowest_bit(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn low_half_word(self) -> u16 {
                self as u16
            }
        }
    )*};
}

words!(u32, u64, u128);

/// A set of pieces, by their numbers in a layout. As an iterator it gives those numbers, lowest first.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Pieces<W>(pub W);

impl<W: Word> Pieces<W> {
    pub const NONE: Self = Self(W::ZERO);

    #[inline(always)]
    pub fn only(piece: usize) -> Self {
        Self::only_if(piece, true)
    }

    #[inline(always)]
    pub fn only_if(piece: usize, is_member: bool) -> Self {
        Self(W::from(is_member) << (piece % W::BITS))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        self.0.ones()
    }

    #[inline(always)]
    pub fn has(self, piece: usize) -> bool {
        self.meets(Self::only(piece))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn first(mut self) -> Option<usize> {
        self.next()
    }

    #[inline(always)]
    pub fn without(self, piece: usize) -> Self {
        self - Self::only(piece)
    }

    /// The members for which `test` holds.
    #[inline(always)]
    pub fn keep(self, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        for piece in self {
            kept |= Self::only_if(piece, test(piece));
        }
        kept
    }
}

impl<W: Word> Iterator for Pieces<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == W::ZERO {
            return None;
        }
        let piece = self.0.lowest_bit();
        self.0 = self.0.without_lowest_bit();
        Some(piece)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $(, $assign:ident $assign_method:ident)?: $result:expr;)*) => {$(
        impl<W: Word> $name for Pieces<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($result(self.0, other.0))
            }
        }

        $(impl<W: Word> $assign for Pieces<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )*};
}

operators! {
    BitAnd bitand: W::bitand;
    BitOr bitor, BitOrAssign bitor_assign: W::bitor;
    BitXor bitxor, BitXorAssign bitxor_assign: W::bitxor;
    Sub sub, SubAssign sub_assign: |kept: W, dropped: W| kept & !dropped;
}
