//! What a cell holds: a tile, a stack of stones, or both.

use crate::rules::Side;
use crate::rules::layout::Content;

pub const STONES_EACH: u8 = 8;

/// A bit for each stone, 1 for black, with the bottom one lowest and a further 1 above the top.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stack(u32);

impl Stack {
    pub const EMPTY: Stack = Stack(1);

    #[inline(always)]
    pub fn height(self) -> usize {
        self.0.ilog2() as usize
    }

    /// From the bottom up.
    #[inline(always)]
    pub fn stones(self) -> impl DoubleEndedIterator<Item = Side> {
        (0..self.height()).map(move |level| Side::BOTH[(self.0 >> level & 1) as usize])
    }

    #[inline(always)]
    pub fn top(self) -> Option<Side> {
        self.stones().next_back()
    }

    #[inline(always)]
    pub fn count(self, side: Side) -> usize {
        let black = self.0.count_ones() as usize - 1;
        if side == Side::Black { black } else { self.height() - black }
    }

    #[inline(always)]
    pub fn under(self, stone: Side) -> Self {
        Self(self.0 + ((1 + stone.index() as u32) << self.height()))
    }

    #[inline(always)]
    pub fn without_bottom(self) -> Self {
        Self(self.0 >> 1)
    }
}

/// A stack with no tile under it is a prisoner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub tile: Option<Side>,
    pub stack: Stack,
}

impl Place {
    #[inline(always)]
    pub const fn bare(tile: Side) -> Self {
        Self { tile: Some(tile), stack: Stack::EMPTY }
    }
}

impl Content for Place {
    #[inline(always)]
    fn owner(self) -> Option<Side> {
        self.tile
    }

    #[inline(always)]
    fn holder(self) -> Option<Side> {
        self.stack.top()
    }

    /// The tile in lower case, and the stones from the bottom up in upper case.
    fn text(self) -> String {
        self.tile
            .map(Side::letter)
            .into_iter()
            .chain(self.stack.stones().map(|stone| stone.letter().to_ascii_uppercase()))
            .collect()
    }

    fn parse(text: &str) -> Option<Self> {
        let tile = text.get(..1).and_then(Side::parse);
        let stones = &text[usize::from(tile.is_some())..];
        let is_possible = !text.is_empty() && stones.len() <= 2 * usize::from(STONES_EACH);
        let stone = |letter| Side::BOTH.into_iter().find(|side| side.letter().to_ascii_uppercase() == letter);
        let stack = is_possible
            .then(|| stones.chars().try_fold(Stack::EMPTY, |stack, letter| Some(stack.under(stone(letter)?))))??;
        Some(Self { tile, stack })
    }
}
