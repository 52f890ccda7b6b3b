//! How near an open track is to a loop or a line, in terms that no symmetry of the table changes.
//!
//! Distances are counted between the cells that the track's two ends enter.

use super::frame::{Frame, LINE_LENGTH};
use super::layout::Layout;
use super::rules::Rules;
use super::spot::End;
use super::tips::{BATCH, Tip, measured};

/// A track whose ends are close is known by its bend, and any other by its stretch.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Form(i16);

const FIRST_PARALLEL: i16 = 2;
const FIRST_SQUARE: i16 = FIRST_PARALLEL + 16;
const FIRST_STRETCH: i16 = FIRST_SQUARE + 21;
/// A track that must cross this many more columns or rows is no nearer to a line than a new one.
const TOO_SHORT: i16 = 8;

/// How many values [`Form::index`] has.
pub const FORMS: usize = Form::stretch(TOO_SHORT, 0, 0).index();

/// How many values [`Form::class`] has.
pub const CLASSES: usize = 17;

static CLASS_OF: [u8; FORMS.next_power_of_two()] = {
    // By how far apart the ends are, and how far one is ahead.
    const PARALLEL: [[u8; 4]; 4] = [[11, 6, 8, 8], [11, 7, 9, 9], [10, 11, 11, 11], [11; 4]];
    // First the corners with legs of three, two and one.
    const SQUARE: [u8; 7] = [4, 4, 3, 4, 2, 1, 5];
    // By how much is missing.
    const STRETCH: [u8; TOO_SHORT as usize] = [12, 12, 12, 13, 14, 15, 16, 16];
    let (mut classes, mut form) = ([0; _], FIRST_PARALLEL);
    while form < FORMS as i16 {
        classes[form as usize] = match form {
            FIRST_STRETCH.. => STRETCH[(form - FIRST_STRETCH) as usize / 6],
            FIRST_SQUARE.. => SQUARE[if form < FIRST_SQUARE + 6 { (form - FIRST_SQUARE) as usize } else { 6 }],
            _ => PARALLEL.as_flattened()[(form - FIRST_PARALLEL) as usize],
        };
        form += 1;
    }
    classes
};

impl Form {
    /// Far from both a loop and a line.
    pub const IDLE: Form = Form(0);
    pub const LOOP: Form = Form(1);

    /// The ends head the same way, 1 to 4 lanes apart, and one is up to 3 cells ahead.
    #[inline(always)]
    pub const fn parallel(apart: i16, ahead: i16) -> Self {
        Self(FIRST_PARALLEL + 4 * (apart - 1) + ahead)
    }

    /// The ends head at right angles. The numbers, from -3 to 2, say how far each is ahead of the other.
    #[inline(always)]
    pub const fn square(greater: i16, lesser: i16) -> Self {
        Self(FIRST_SQUARE + (((greater + 3) * (greater + 4)) >> 1) + lesser + 3)
    }

    /// The track must cross `missing` more columns or rows. So many of its ends head for the edges that they must
    /// reach, and so many of those are there.
    #[inline(always)]
    pub const fn stretch(missing: i16, outward: i16, anchored: i16) -> Self {
        Self(FIRST_STRETCH + 6 * missing + ((outward * (outward + 1)) >> 1) + anchored)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A coarser number, for inputs that speak of more than the form. It is 0 for an idle track.
    #[inline(always)]
    pub fn class(self) -> usize {
        CLASS_OF[self.index() % CLASS_OF.len()].into()
    }

    /// The ends may lie one cell beyond the margin, as they do after a move that enlarges the box.
    #[inline(always)]
    fn of(one: Tip, other: Tip, frame: Frame, has_lines: bool) -> Self {
        let stretch = |cells: [i16; 2], steps: [i16; 2], length: i32| {
            let is_rising = cells[0] < cells[1];
            let low_gap = cells[0].min(cells[1]).max(0);
            let high_gap = (length as i16 + 1 - cells[0].max(cells[1])).max(0);
            let missing = (low_gap + high_gap).max(LINE_LENGTH as i16 + 1 - (cells[0] - cells[1]).abs());
            let heads_low = if is_rising { steps[0] } else { steps[1] } < 0;
            let heads_high = if is_rising { steps[1] } else { steps[0] } > 0;
            let anchored = i16::from(heads_low & (low_gap == 0)) + i16::from(heads_high & (high_gap == 0));
            let form = Self::stretch(missing, i16::from(heads_low) + i16::from(heads_high), anchored);
            // The nearer line has the lower rank. Of two that miss as much, that is the one with the later form.
            (missing * 16 - form.0, form)
        };
        let across =
            stretch([one.cell.columns, other.cell.columns], [one.step.columns, other.step.columns], frame.width);
        let down = stretch([one.cell.rows, other.cell.rows], [one.step.rows, other.step.rows], frame.height);
        let line = if across.0 < down.0 { across.1 } else { down.1 };
        let mut form = if has_lines & (line.0 < FORMS as i16) { line } else { Self::IDLE };

        let greater = one.ahead(other).max(other.ahead(one));
        let lesser = one.ahead(other).min(other.ahead(one));
        let apart = one.cell.to(other.cell).steps() - greater;
        let alignment = one.step.dot(other.step);
        if (alignment == 1) & (((apart - 1) as u16) < 4) & (greater <= 3) {
            form = Self::parallel(apart, greater);
        }
        if (alignment == 0) & (lesser >= -3) & (greater <= 2) {
            form = Self::square(greater, lesser);
        }
        form
    }
}

/// The forms of tracks with these ends. A pair that is only padding gets some form too.
#[inline(always)]
pub fn forms(ends: &[End; 2 * BATCH], frame: Frame, rules: Rules) -> [Form; BATCH] {
    measured(
        ends,
        frame,
        #[inline(always)]
        |one, other| Form::of(one, other, frame, rules.has_lines()),
    )
}

impl Layout {
    /// Calls `visit` with the ends and the form of each track, in their order.
    #[inline(always)]
    pub fn for_forms(&self, rules: Rules, mut visit: impl FnMut([End; 2], Form)) {
        for (tracks, batch) in self.batches() {
            for (&track, &form) in tracks.iter().zip(&forms(batch, self.frame, rules)) {
                visit(track, form);
            }
        }
    }
}
