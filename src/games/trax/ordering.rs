//! What is known of a move before it is made: its features, whose weights a network learns, and a prior by hand.
//!
//! Each of the chosen tile's two tracks is followed into the tiles that it forces itself, and no further.

use super::evaluation::Prospect;
use super::form::{FORMS, Form, forms};
use super::layout::SMALL_ENDS;
use super::placement::{Piece, Placement};
use super::rules::Position;
use super::spot::{End, Move};
use super::tips::BATCH;
use crate::think::nnue::MoveFeatures;
use crate::think::search::Candidate;
use std::hint::select_unpredictable as select;

/// A tile has two tracks, so this many moves are described at once.
pub const MOVES_AT_ONCE: usize = BATCH / 2;

/// How a track of the tile meets the layout: see [`Strand::manner`].
const MANNERS: usize = 6;
const KINDS: usize = MANNERS * MANNERS * 2 * 2 * 4;

const AFTER: usize = 0;
const BEFORE: usize = AFTER + 2 * FORMS * MANNERS;
const KIND: usize = BEFORE + 2 * FORMS * MANNERS;
pub const FEATURES: usize = KIND + KINDS;

const ATTACK_PRIOR: i32 = 2000;
/// For a move that leaves the opponent a loop or a line to complete.
const BLUNDER_PRIOR: i32 = -6000;

/// The forms of the tracks on the table. Those of a huge layout may be missing, which only spoils the order.
pub struct Survey([Form; SMALL_ENDS / 2]);

/// One of the chosen tile's tracks.
#[derive(Clone, Copy, Default)]
struct Strand {
    /// The more urgent of the tracks that it extends.
    before: Form,
    is_loop: bool,
    /// A number for how many of its ends meet a track, and how many of those do so on the chosen cell.
    manner: u8,
    /// Whether a tile that it forces looks like forcing another.
    goes_on: bool,
}

impl Strand {
    #[inline(always)]
    fn feature(self, first: usize, form: Form) -> u16 {
        (first + form.index() * MANNERS + usize::from(self.manner)) as u16
    }
}

/// The index breaks ties, so that the order of a track's ends makes no difference.
#[inline(always)]
fn urgency(form: Form) -> i16 {
    Prospect::of(form).on_turn + 1000 * i16::from(Prospect::of(form).is_attack) + form.index() as i16
}

impl Position {
    #[inline(always)]
    pub(super) fn survey(&self) -> Survey {
        let mut survey = Survey([Form::IDLE; _]);
        for (slot, (_, batch)) in survey.0.as_chunks_mut().0.iter_mut().zip(self.layout.batches()) {
            *slot = forms(batch, self.layout.frame, self.rules);
        }
        survey
    }

    /// One of the tracks of a move's tile, and the two ends that it will have.
    #[inline(always)]
    fn strand(&self, mv: Move, piece: &Piece, survey: &Survey) -> (Strand, [End; 2]) {
        const NOTHING: usize = usize::MAX;
        let grid = self.layout.grid();
        let mut ends = [End::default(); 2];
        let mut met = [NOTHING; 2];
        let mut before = [Form::IDLE; 2];
        let mut goes_on = false;
        for side in 0..2 {
            let end = piece.ends[side].moved_to(mv.spot());
            let cell = grid.at(end.spot());
            let meets = cell.is_forced_by(end.edge());
            let (index, far_end) = self.layout.guess_track(end.joining(cell));
            ends[side] = select(meets, far_end, end);
            met[side] = select(meets, index, NOTHING);
            before[side] = select(meets, survey.0[index / 2], Form::IDLE);
            let beyond = grid.at(end.spot().step(end.heading()));
            let hands_on = cell.has_both_colours() | (beyond.is_open() & beyond.lacks_a_colour_of(cell));
            goes_on |= meets & (side >= usize::from(piece.taken)) & hands_on;
        }
        let meetings = u8::from(met[0] != NOTHING) + u8::from(met[1] != NOTHING);
        let strand = Strand {
            before: select(urgency(before[0]) > urgency(before[1]), before[0], before[1]),
            is_loop: met[0] ^ met[1] == 1,
            manner: meetings * (meetings + 1) / 2 + piece.taken,
            goes_on,
        };
        (strand, ends)
    }

    /// Looks at up to [`MOVES_AT_ONCE`] moves, and returns a function that describes each by its place in `moves`.
    #[inline(always)]
    pub(super) fn describe(
        &self,
        moves: &[Move],
        survey: &Survey,
    ) -> impl Fn(usize) -> (Candidate<Move>, MoveFeatures) {
        let layout = &self.layout;
        // For each move: the own track, and then the other.
        let mut strands = [Strand::default(); BATCH];
        let mut ends = [End::default(); 2 * BATCH];
        for (index, &mv) in moves.iter().enumerate().take(MOVES_AT_ONCE) {
            for piece in &Placement::chosen(layout.at(mv.spot()), mv.shape_index()).pieces {
                let slot = 2 * index + usize::from(piece.ends[0].colour() != self.side);
                (strands[slot], ends.as_chunks_mut().0[slot]) = self.strand(mv, piece, survey);
            }
        }
        let forms = forms(&ends, layout.frame, self.rules);
        #[inline(always)]
        move |index| {
            let mv = moves[index];
            let slot = 2 * index % BATCH;
            let own = strands[slot];
            let other = strands[slot + 1];
            let own_after = select(own.is_loop, Form::LOOP, forms[slot]);
            let other_after = select(other.is_loop, Form::LOOP, forms[slot + 1]);
            let manners = usize::from(own.manner) * MANNERS + usize::from(other.manner);
            let onward = usize::from(own.goes_on) + 2 * usize::from(other.goes_on);
            let is_straight = usize::from(mv.shape_index() == 0);
            let kind = ((manners * 2 + is_straight) * 2 + usize::from(layout.frame.is_outside(mv.spot()))) * 4 + onward;
            let features = [
                own.feature(AFTER, own_after),
                other.feature(AFTER + FORMS * MANNERS, other_after),
                own.feature(BEFORE, own.before),
                other.feature(BEFORE + FORMS * MANNERS, other.before),
                (KIND + kind) as u16,
            ];

            let made = Prospect::of(own_after);
            let left = Prospect::of(other_after);
            let gain = made.off_turn + Prospect::of(own.before).on_turn / 2 + Prospect::of(other.before).on_turn
                - left.on_turn;
            let prior = ATTACK_PRIOR * i32::from(made.is_attack)
                + BLUNDER_PRIOR * i32::from(left.is_attack)
                + 4 * i32::from(gain);
            let traits = [mv.number(), usize::from(features[0]) * 7 + usize::from(features[3]) * 3];
            (
                Candidate { is_forcing: made.is_attack & !left.is_attack, ..Candidate::quiet(mv, prior, traits) },
                features,
            )
        }
    }
}
