//! Positions and moves.

use super::notation;
use crate::base::rng::mix;
use crate::rules::{Game, Outcome, Refusal, Side, folded_name};

pub const MAX_COLOURS: usize = 16;
pub const MAX_TILES: usize = 128;

/// Heights 1 to 3 in all 16 colours take 96 tiles, and the other 32 make eight stacks of 4.
pub(super) const MAX_KINDS: usize = 56;

/// Stacks are ordered as a FEN prints them: by colour, then by height.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Stack {
    /// The top tile's colour, from 0 for `a`.
    pub colour: u8,
    pub height: u8,
}

impl Stack {
    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        u16::from_be_bytes([self.colour, self.height])
    }

    #[inline(always)]
    fn key(self) -> u64 {
        summand(self.code().into())
    }
}

/// A hash that is fit to be added to others. Without the offset, that of `2 * x` is often twice that of `x`.
#[inline(always)]
pub(super) const fn summand(value: u64) -> u64 {
    mix(value.wrapping_add(0x9e37_79b9_7f4a_7c15))
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move {
    pub moved: Stack,
    pub below: Stack,
}

impl Move {
    /// The stack that the move builds.
    #[inline(always)]
    pub fn built(self) -> Stack {
        Stack { colour: self.moved.colour, height: self.moved.height + self.below.height }
    }
}

/// All the stacks that are written alike.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kind {
    pub stack: Stack,
    pub count: u8,
}

#[derive(Clone, Debug)]
pub struct Babylon {
    /// The first `kind_count` are in use, in rising order, each with at least one stack.
    kinds: [Kind; MAX_KINDS],
    kind_count: u8,
    stack_count: u8,
    side: Side,
    /// The sum of the stacks' keys.
    stacks_key: u64,
}

impl Babylon {
    /// The start with this many tiles of each colour, or `None` if the numbers are out of range.
    pub fn start(tiles: &[u32]) -> Option<Self> {
        let total: u64 = tiles.iter().map(|&count| u64::from(count)).sum();
        let valid = (1..=MAX_COLOURS).contains(&tiles.len()) && !tiles.contains(&0) && total <= MAX_TILES as u64;
        let singles = |(&count, colour)| std::iter::repeat_n(Stack { colour, height: 1 }, count as usize);
        valid.then(|| Self::from_stacks(tiles.iter().zip(0..).flat_map(singles), Side::White))
    }

    /// The stacks must keep to the limits on colours and tiles.
    pub(super) fn from_stacks(stacks: impl IntoIterator<Item = Stack>, side: Side) -> Self {
        let mut position =
            Self { kinds: [Kind::default(); MAX_KINDS], kind_count: 0, stack_count: 0, side, stacks_key: 0 };
        stacks.into_iter().for_each(|stack| position.add(stack));
        position
    }

    /// Every stack, by colour and then by rising height.
    pub fn stacks(&self) -> impl Iterator<Item = Stack> + '_ {
        self.kinds().iter().flat_map(|kind| std::iter::repeat_n(kind.stack, kind.count.into()))
    }

    pub fn stack_count(&self) -> usize {
        self.stack_count.into()
    }

    #[inline(always)]
    pub(super) fn kinds(&self) -> &[Kind] {
        &self.kinds[..self.kind_count.into()]
    }

    #[inline(always)]
    fn place_of(&self, stack: Stack) -> usize {
        self.kinds().iter().take_while(|kind| kind.stack.code() < stack.code()).count()
    }

    #[inline(always)]
    fn add(&mut self, stack: Stack) {
        let place = self.place_of(stack);
        if self.kinds().get(place).is_none_or(|kind| kind.stack != stack) {
            self.kinds.copy_within(place..self.kind_count.into(), place + 1);
            self.kinds[place] = Kind { stack, count: 0 };
            self.kind_count += 1;
        }
        self.kinds[place].count += 1;
        self.stack_count += 1;
        self.stacks_key = self.stacks_key.wrapping_add(stack.key());
    }

    #[inline(always)]
    fn remove(&mut self, stack: Stack) {
        let place = self.place_of(stack);
        debug_assert_eq!(self.kinds()[place].stack, stack);
        self.kinds[place].count -= 1;
        if self.kinds[place].count == 0 {
            self.kinds.copy_within(place + 1..self.kind_count.into(), place);
            self.kind_count -= 1;
        }
        self.stack_count -= 1;
        self.stacks_key = self.stacks_key.wrapping_sub(stack.key());
    }

    fn has_move(&self) -> bool {
        let (mut colours, mut heights) = (0u16, 0u128);
        for kind in self.kinds() {
            colours |= 1 << kind.stack.colour;
            heights |= 1 << (kind.stack.height - 1);
        }
        colours.count_ones().min(heights.count_ones()) < self.stack_count.into()
    }
}

impl Game for Babylon {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        (!self.has_move()).then_some(Outcome::win(!self.side, "stalemate"))
    }

    fn generate(&self, moves: &mut Vec<Move>) {
        for &Kind { stack: moved, count } in self.kinds() {
            for &Kind { stack: below, .. } in self.kinds() {
                let matches = moved.colour == below.colour || moved.height == below.height;
                if matches && (moved != below || count > 1) {
                    moves.push(Move { moved, below });
                }
            }
        }
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.remove(mv.moved);
        next.remove(mv.below);
        next.add(mv.built());
        next.side = !self.side;
        next
    }

    fn key(&self) -> u64 {
        match self.side {
            Side::White => self.stacks_key,
            Side::Black => !self.stacks_key,
        }
    }

    fn fen(&self) -> String {
        notation::fen(self)
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        notation::parse_fen(fields)
    }

    fn move_name(&self, mv: Move) -> String {
        format!("{}{}", mv.moved, mv.below)
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        notation::parse_move(self, &folded_name(text))
    }

    /// Colours may be renamed.
    fn symmetry_key(&self) -> u64 {
        let mut colours = [0u64; MAX_COLOURS];
        for stack in self.stacks() {
            let colour = &mut colours[usize::from(stack.colour)];
            *colour = colour.wrapping_add(summand(stack.height.into()));
        }
        colours.into_iter().fold(self.side.index() as u64, |key, colour| key.wrapping_add(summand(colour)))
    }
}
