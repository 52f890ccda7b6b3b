//! A position in the form that the solver changes in place, and its key.

use crate::games::babylon::rules::{Babylon, MAX_COLOURS, MAX_TILES, summand};
use std::ops::{Add, Sub};

/// Taller stacks count as this tall. No game changes, since they hold most of the tiles and so match no other.
const TALLEST: usize = MAX_TILES / 2;

/// A random number for each height. A colour's code is the sum over its stacks.
const HEIGHT_CODES: [u64; 256] = {
    let mut codes = [0; 256];
    let mut height = 1;
    while height < codes.len() {
        codes[height] = summand((if height < TALLEST { height } else { TALLEST }) as u64);
        height += 1;
    }
    codes
};

/// A 128-bit hash. It is a sum over the colours, so renaming them changes nothing and nothing needs sorting.
#[derive(Clone, Copy, Default)]
pub struct Key {
    pub place: u64,
    pub check: u64,
}

impl Key {
    #[inline(always)]
    fn of_colour(code: u64) -> Self {
        let place = summand(code);
        Self { place, check: summand(place) }
    }

    pub fn of_heap(size: u32) -> Self {
        Self::of_colour(!u64::from(size))
    }
}

impl Add for Key {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { place: self.place.wrapping_add(other.place), check: self.check.wrapping_add(other.check) }
    }
}

impl Sub for Key {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { place: self.place.wrapping_sub(other.place), check: self.check.wrapping_sub(other.check) }
    }
}

/// A move, and the key of the position after it.
#[derive(Clone, Copy)]
pub struct Step {
    pub key: Key,
    moved_colour: u8,
    moved_height: u8,
    below_colour: u8,
    below_height: u8,
}

/// The stacks with one colour on top.
#[derive(Clone, Copy)]
struct Colour {
    /// Bit `h - 1` is set if there is a stack of height `h`.
    heights: u64,
    code: u64,
    key: Key,
    counts: [u8; TALLEST],
}

pub struct Stacks {
    colours: [Colour; MAX_COLOURS],
    /// A bit for each colour that is on top of a stack.
    present: u64,
    stacks: u32,
}

/// The indices of the set bits, lowest first.
#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl Stacks {
    pub fn new(position: &Babylon) -> Self {
        let empty = Colour { heights: 0, code: 0, key: Key::of_colour(0), counts: [0; TALLEST] };
        let mut stacks = Self { colours: [empty; MAX_COLOURS], present: 0, stacks: 0 };
        for stack in position.stacks() {
            stacks.add(stack.colour, stack.height);
            stacks.refresh_key(stack.colour);
        }
        stacks
    }

    pub fn key(&self) -> Key {
        self.colours.iter().fold(Key::default(), |key, colour| key + colour.key)
    }

    pub fn colours_left(&self) -> u32 {
        self.present.count_ones()
    }

    pub fn stacks_left(&self) -> u32 {
        self.stacks
    }

    /// One of each group of colours that have the same stacks.
    #[inline(always)]
    pub fn distinct_colours(&self) -> impl Iterator<Item = usize> {
        bits(self.present)
            .filter(|&index| self.colours[..index].iter().all(|earlier| earlier.code != self.colours[index].code))
    }

    /// Appends the moves of one colour's stacks, but only one of `a1a2` and `a2a1`.
    #[inline(always)]
    pub fn list_steps(&self, mover: usize, key: Key, steps: &mut Vec<Step>) {
        let own = &self.colours[mover];
        let rest = key - own.key;
        for bit in bits(own.heights) {
            let height = bit + 1;
            let mut push = |key, below_colour: usize, below_height: usize| {
                steps.push(Step {
                    key,
                    moved_colour: mover as u8,
                    moved_height: height as u8,
                    below_colour: below_colour as u8,
                    below_height: below_height as u8,
                });
            };
            let lifted = own.code.wrapping_sub(HEIGHT_CODES[height]);
            let not_lower = if own.counts[bit] > 1 { !0 << bit } else { !1 << bit };
            for below in bits(own.heights & not_lower).map(|bit| bit + 1) {
                let code = lifted.wrapping_sub(HEIGHT_CODES[below]).wrapping_add(HEIGHT_CODES[height + below]);
                push(rest + Key::of_colour(code), mover, below);
            }
            let matching =
                bits(self.present).fold(0, |set, other| set | (self.colours[other].heights >> bit & 1) << other);
            let doubled = rest + Key::of_colour(lifted.wrapping_add(HEIGHT_CODES[2 * height]));
            for other in bits(matching & !(1 << mover)) {
                let covered = &self.colours[other];
                let code = covered.code.wrapping_sub(HEIGHT_CODES[height]);
                push(doubled - covered.key + Key::of_colour(code), other, height);
            }
        }
    }

    #[inline(always)]
    pub fn make(&mut self, step: Step) {
        self.remove(step.moved_colour, step.moved_height);
        self.remove(step.below_colour, step.below_height);
        self.add(step.moved_colour, step.moved_height + step.below_height);
        self.refresh_key(step.moved_colour);
        self.refresh_key(step.below_colour);
    }

    #[inline(always)]
    pub fn unmake(&mut self, step: Step) {
        self.remove(step.moved_colour, step.moved_height + step.below_height);
        self.add(step.below_colour, step.below_height);
        self.add(step.moved_colour, step.moved_height);
        self.refresh_key(step.moved_colour);
        self.refresh_key(step.below_colour);
    }

    #[inline(always)]
    fn add(&mut self, index: u8, height: u8) {
        let (colour, bit) = (&mut self.colours[usize::from(index)], usize::from(height).min(TALLEST) - 1);
        colour.counts[bit] += 1;
        colour.heights |= 1 << bit;
        colour.code = colour.code.wrapping_add(HEIGHT_CODES[bit + 1]);
        self.present |= 1 << index;
        self.stacks += 1;
    }

    #[inline(always)]
    fn remove(&mut self, index: u8, height: u8) {
        let (colour, bit) = (&mut self.colours[usize::from(index)], usize::from(height).min(TALLEST) - 1);
        colour.counts[bit] -= 1;
        colour.heights ^= u64::from(colour.counts[bit] == 0) << bit;
        colour.code = colour.code.wrapping_sub(HEIGHT_CODES[bit + 1]);
        self.present ^= u64::from(colour.heights == 0) << index;
        self.stacks -= 1;
    }

    #[inline(always)]
    fn refresh_key(&mut self, index: u8) {
        let colour = &mut self.colours[usize::from(index)];
        colour.key = Key::of_colour(colour.code);
    }
}
