//! What Trax's network sees. No input changes when the layout is turned, mirrored or shifted.
//!
//! The open ends lie in a ring round the layout, and each has four inputs. Two are of its own track, with how the ring
//! runs on both sides. Two are of the next end of its colour: what the two tracks are, and what joining them would make.

use super::form::{CLASSES, FORMS, Form, forms};
use super::rules::Position;
use super::spot::{End, Move};
use super::tile::Direction;
use super::tips::BATCH;
use crate::think::nnue::{Design, Earlier, Inputs, Learning, MAX_SLOTS, MoveFeatures, Shipped, tables};
use std::hint::select_unpredictable as select;

/// The ways from one end to the next: along a side or round a corner to the same colour, the same two to the other
/// colour, and into a corner, where the colours always differ.
const PASSAGES: usize = 5;
const TO_OTHER_COLOUR: u8 = 2;
const INTO_CORNER: u8 = 4;

/// A number for two things, whichever comes first.
#[inline(always)]
const fn unordered(one: usize, other: usize) -> usize {
    if one < other { other * (other + 1) / 2 + one } else { one * (one + 1) / 2 + other }
}

const SETTINGS: usize = unordered(PASSAGES, 0);
/// By two passages in a row: a number for the first, and for whether the second turns, or else changes colour.
#[inline(always)]
fn course(near: u8, far: u8) -> usize {
    3 * usize::from(near) + [0, 2, 1, 2, 2, 0, 0, 0][usize::from(far % 8)]
}

const GAPS: usize = 2 + 6 + 12;

/// By the next three passages: how many lead to an end of the same colour, or 0 if none does, and the kind of that gap.
static GAP_OF: [[[(u8, u8); 8]; 8]; 8] = {
    let mut gaps = [[[(0, 0); 8]; 8]; 8];
    let mut index = 0;
    while index < PASSAGES * PASSAGES * PASSAGES {
        let first = index / PASSAGES / PASSAGES;
        let second = index / PASSAGES % PASSAGES;
        let third = index % PASSAGES;
        gaps[first][second][third] = match (first, second, third) {
            (..2, _, _) => (1, first as u8),
            (_, 2.., _) => (2, (2 + unordered(first - 2, second - 2)) as u8),
            (_, _, 2..) => (3, (8 + 6 * second + unordered(first - 2, third - 2)) as u8),
            _ => (0, 0),
        };
        index += 1;
    }
    gaps
};

/// The sides of the box that are told apart.
const LENGTHS: usize = 10;

tables!(INPUTS {
    END = [2, FORMS, SETTINGS];
    JOIN = [2, FORMS, GAPS];
    /// The rules, and the size of the layout.
    BOX = [4, unordered(LENGTHS, 0)];
    /// An end by the class of its track, and the courses of the ring on both sides.
    COAST = [2, CLASSES, unordered(3 * PASSAGES, 0)];
    /// The classes of two tracks that could be joined.
    ALLIES = [2, unordered(CLASSES, 0), GAPS];
});

type EndInputs = [u16; 4];
/// The last slot is for the box, which leaves room for this many ends.
const MOST_ENDS: usize = MAX_SLOTS / 4 - 2;

static SHIPPED: Shipped = Shipped::new(include_bytes!("network.nnue"));

pub const DESIGN: Design = Design {
    name: "trax-2",
    slots: MAX_SLOTS,
    patterns: INPUTS,
    move_features: super::ordering::FEATURES,
    hidden: 64,
    shipped: Some(&SHIPPED),
    extends: Some(Earlier { name: "trax-1", patterns: COAST.first }),
    ..Design::PLAIN
};

/// An end's place in the ring.
#[derive(Clone, Copy, Default)]
struct Link {
    /// Where the next end, clockwise, and the one before stand in the list of ends.
    next: u16,
    previous: u16,
    to_next: u8,
    from_previous: u8,
    form: Form,
}

impl Learning for Position {
    const NETWORK: Option<&'static Design> = Some(&DESIGN);
    const LONG_GAME: usize = 120;

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        let frame = self.layout.frame;
        let length = |cells: i32| (cells as usize).min(LENGTHS - 1);
        let size = unordered(length(frame.width), length(frame.height));
        inputs.slots[MAX_SLOTS - 1] = BOX.at([self.rules as usize, size]);
        if self.layout.ends().len() <= MOST_ENDS {
            self.write_ends(&mut [Link::default(); MAX_SLOTS / 4], inputs.slots.as_chunks_mut().0);
        } else {
            self.write_many_ends(&mut inputs.slots[..MAX_SLOTS - 1]);
        }
    }

    fn move_features(&self, mv: Move) -> MoveFeatures {
        self.describe(&[mv], &self.survey())(0).1
    }
}

impl Position {
    /// Most ends of a huge layout are idle and need no slot. Should the others not fit, an even sample of them stands in.
    #[cold]
    fn write_many_ends(&self, slots: &mut [u16]) {
        let count = self.layout.ends().len();
        let mut by_end = vec![EndInputs::default(); count];
        self.write_ends(&mut vec![Link::default(); count.next_power_of_two()], &mut by_end);
        let mut patterns = by_end.into_flattened();
        patterns.retain(|&pattern| pattern != 0);
        patterns.sort_unstable();
        let kept = patterns.len().min(slots.len());
        for (index, slot) in slots[..kept].iter_mut().enumerate() {
            *slot = patterns[index * patterns.len() / kept];
        }
    }

    /// The length of `links` is a power of two.
    #[inline(always)]
    fn write_ends(&self, links: &mut [Link], patterns: &mut [EndInputs]) {
        let layout = &self.layout;
        let ends = layout.ends();
        let mask = links.len() - 1;
        for (index, &end) in ends.iter().enumerate() {
            let (next, passage) = self.next_end(end);
            let next = layout.index_of(next);
            links[index & mask].next = next as u16;
            links[index & mask].to_next = passage;
            links[next & mask].previous = index as u16;
            links[next & mask].from_previous = passage;
        }
        let mut index = 0;
        layout.for_forms(
            self.rules,
            #[inline(always)]
            |_, form| {
                (links[index & mask].form, links[(index + 1) & mask].form) = (form, form);
                index += 2;
            },
        );
        let link = |index: usize| links[index & mask];
        for first in (0..ends.len()).step_by(BATCH) {
            let indices = first..ends.len().min(first + BATCH);
            let mut joined = [End::default(); 2 * BATCH];
            let mut bases = [0; BATCH];
            for index in indices.clone() {
                let Link { next, previous, to_next, from_previous, form } = link(index);
                let (second, third) = (usize::from(next), usize::from(link(next.into()).next));
                let passage = |index: usize| usize::from(link(index).to_next % 8);
                let (steps, gap) = GAP_OF[passage(index)][passage(second)][passage(third)];
                let partner = [index ^ 1, second, third, link(third).next.into()][usize::from(steps % 4)];
                joined[2 * (index % BATCH)] = ends[index ^ 1];
                joined[2 * (index % BATCH) + 1] = ends[partner ^ 1];
                let whose = usize::from(ends[index].colour() != self.side);
                // Where the partner is the track's own other end, its form says all.
                let is_alone = partner == index ^ 1;
                bases[index % BATCH] = select(is_alone, 0, JOIN.at([whose, 0, gap.into()]));

                let setting = unordered(to_next.into(), from_previous.into());
                let ahead = course(to_next, link(second).to_next);
                let behind = course(from_previous, link(previous.into()).from_previous);
                let classes = unordered(form.class(), link(partner).form.class());
                patterns[index] = [
                    select(form == Form::IDLE, 0, END.at([whose, form.index(), setting])),
                    0,
                    select(form == Form::IDLE, 0, COAST.at([whose, form.class(), unordered(ahead, behind)])),
                    select(is_alone | (classes == 0), 0, ALLIES.at([whose, classes, gap.into()])),
                ];
            }
            let forms = forms(&joined, layout.frame, self.rules);
            for ((inputs, base), form) in patterns[indices].iter_mut().zip(bases).zip(forms) {
                inputs[1] = if (base == 0) | (form == Form::IDLE) { 0 } else { base + (form.index() * GAPS) as u16 };
            }
        }
    }

    /// The next end clockwise round the layout, and the passage to it.
    #[inline(always)]
    fn next_end(&self, end: End) -> (End, u8) {
        let grid = self.layout.grid();
        let entry = end.heading().opposite();
        let right = Direction::from_index(end.heading() as usize + 1);
        let beside = end.spot().step(right);
        let is_into_corner = grid.at(end.spot()).has_side(right);
        let is_along_side = grid.at(beside).has_side(entry);
        let mut place = (beside.step(entry), right.opposite());
        place = select(is_along_side, (beside, entry), place);
        place = select(is_into_corner, (end.spot(), right), place);
        let next = End::new(place.0, place.1, grid.at(place.0).colour(place.1));
        let passage = u8::from(!is_along_side) + TO_OTHER_COLOUR * u8::from(next.colour() != end.colour());
        (next, select(is_into_corner, INTO_CORNER, passage))
    }
}
