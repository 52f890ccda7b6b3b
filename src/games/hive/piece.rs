//! The bugs, and the numbering of the 28 pieces. A set of pieces is a `u32` with a bit for each number.

use crate::rules::Side;
use crate::rules::grid::bits;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Bug {
    Queen,
    Spider,
    Beetle,
    Grasshopper,
    Ant,
    Mosquito,
    Ladybug,
    Pillbug,
}

use Bug::*;

impl Bug {
    pub const ALL: [Bug; 8] = [Queen, Spider, Beetle, Grasshopper, Ant, Mosquito, Ladybug, Pillbug];

    pub const fn letter(self) -> char {
        b"QSBGAMLP"[self as usize] as char
    }

    pub const fn word(self) -> &'static str {
        ["queen", "spider", "beetle", "grasshopper", "ant", "mosquito", "ladybug", "pillbug"][self as usize]
    }

    /// The pieces of this kind, of both sides.
    #[inline(always)]
    pub(super) const fn pieces(self) -> u32 {
        let white = [0x2, 0xc, 0x30, 0x1c0, 0xe00, 0x1000, 0x2000, 0x4000][self as usize];
        white | white << 16
    }
}

/// White's pieces are 1 to 14 and Black's 17 to 30, with like pieces in the order of their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(pub(super) u8);

impl Piece {
    /// Stands for no piece, so that the hot loops need no branch for an empty cell.
    pub(super) const NONE: Piece = Piece(0);

    #[inline(always)]
    pub const fn queen(side: Side) -> Self {
        Self(1 + 16 * side as u8)
    }

    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.0 < 16 { Side::White } else { Side::Black }
    }

    #[inline(always)]
    pub const fn bug(self) -> Bug {
        #[rustfmt::skip]
        const BUGS: [Bug; 16] = [
            Queen, Queen, Spider, Spider, Beetle, Beetle, Grasshopper, Grasshopper, Grasshopper,
            Ant, Ant, Ant, Mosquito, Ladybug, Pillbug, Queen,
        ];
        BUGS[self.0 as usize % 16]
    }

    /// The number in its name, if a side has several of its kind.
    pub fn number(self) -> Option<u32> {
        let alike = self.bug().pieces() & pieces_of(self.side());
        (alike.count_ones() > 1).then(|| u32::from(self.0) - alike.trailing_zeros() + 1)
    }

    /// Reads a name such as `wQ` or `bA3`, in either letter case. BoardSpace writes `wM1` for `wM`.
    pub fn parse(name: &str) -> Option<Self> {
        let (&[colour, letter], digits) = name.as_bytes().split_first_chunk()?;
        let side = Side::BOTH.into_iter().find(|side| side.letter().eq_ignore_ascii_case(&colour.into()))?;
        let bug = Bug::ALL.into_iter().find(|bug| bug.letter().eq_ignore_ascii_case(&letter.into()))?;
        let mut alike = members(bug.pieces() & pieces_of(side));
        match *digits {
            [] => alike.next().filter(|piece| piece.number().is_none()),
            [digit @ b'1'..=b'3'] => alike.nth(usize::from(digit - b'1')),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 32
    }

    /// The set of this piece alone; empty for [`Piece::NONE`].
    #[inline(always)]
    pub(super) const fn bit(self) -> u32 {
        (1 << self.index()) & !1
    }

    #[inline(always)]
    pub(super) const fn is_in(self, set: u32) -> bool {
        set >> self.index() & 1 != 0
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.side().letter(), self.bug().letter())?;
        self.number().map_or(Ok(()), |number| write!(f, "{number}"))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE { f.write_str("none") } else { fmt::Display::fmt(self, f) }
    }
}

#[inline(always)]
pub const fn pieces_of(side: Side) -> u32 {
    0x7ffe << (16 * side.index())
}

/// The pieces of a side that may be able to throw.
#[inline(always)]
pub const fn throwers_of(side: Side) -> u32 {
    (Pillbug.pieces() | Mosquito.pieces()) & pieces_of(side)
}

#[inline(always)]
pub fn members(set: u32) -> impl Iterator<Item = Piece> {
    bits(set).map(
        #[inline(always)]
        |index| Piece(index as u8),
    )
}

/// Of each kind in a hand, the piece with the lowest number: the one that enters next.
#[inline(always)]
pub const fn next_to_enter(hand: u32) -> u32 {
    // The pieces that are not the first of their kind.
    const LATER: u32 = 0x0da8_0da8;
    hand & !(hand << 1 & LATER)
}
