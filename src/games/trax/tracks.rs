//! The open tracks, each kept as its two ends, so that no rule or threat needs a walk along one.

use super::frame::Frame;
use super::placement::Piece;
use super::spot::{End, LANES, Sieve, Spot};

/// The loops and lines that were made: a bit for each colour.
#[derive(Clone, Copy, Default)]
pub struct Completed {
    pub loops: u8,
    pub lines: u8,
}

/// The list of tracks while tiles are being laid.
pub struct Tracks<'a> {
    /// The ends of one track are at `2 * n` and `2 * n + 1`. There must be room for four more.
    ends: &'a mut [End],
    hints: &'a mut Hints,
    pub count: usize,
    /// The box as it will be with all the tiles.
    frame: Frame,
    line_sieve: Sieve,
    pub completed: Completed,
}

impl<'a> Tracks<'a> {
    #[inline(always)]
    pub fn new(ends: &'a mut [End], hints: &'a mut Hints, count: usize, frame: Frame) -> Self {
        Self { ends, hints, count, frame, line_sieve: frame.line_sieve(), completed: Completed::default() }
    }

    #[inline(always)]
    pub fn add_tile(&mut self, spot: Spot, [first, second]: &[Piece; 2]) {
        let placed = |piece: &Piece| [piece.ends[0].moved_to(spot), piece.ends[1].moved_to(spot)];
        if first.taken == 2 {
            let freed = self.join(placed(first));
            if second.taken == 0 {
                return self.set_pair(freed, placed(second));
            }
            self.remove(freed);
        } else if first.taken == 1 {
            self.extend(placed(first));
        } else {
            self.push(placed(first));
        }
        if second.taken == 0 {
            self.push(placed(second));
        } else if second.taken == 1 {
            self.extend(placed(second));
        } else {
            let freed = self.join(placed(second));
            self.remove(freed);
        }
    }

    #[inline(always)]
    fn push(&mut self, track: [End; 2]) {
        self.set_pair(self.count, track);
        self.count += 2;
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) {
        self.count -= 2;
        if index < self.count {
            self.set_pair(index, [self.ends[self.count], self.ends[self.count + 1]]);
        }
    }

    #[inline(always)]
    fn extend(&mut self, [old, new]: [End; 2]) {
        self.replace(self.hints.index_of(self.ends, old), new);
    }

    /// Joins two ends. Returns where the pair stands that is no longer needed.
    #[inline(always)]
    fn join(&mut self, [one, other]: [End; 2]) -> usize {
        let kept = self.hints.index_of(self.ends, one);
        let freed = self.hints.index_of(self.ends, other);
        if kept ^ freed == 1 {
            self.completed.loops |= 1 << one.colour().index();
        } else {
            self.replace(kept, self.ends[freed ^ 1]);
        }
        freed & !1
    }

    #[inline(always)]
    fn replace(&mut self, index: usize, end: End) {
        self.set(index, end);
        let track = [end, self.ends[index ^ 1]];
        if self.line_sieve.passes(track) && self.frame.is_spanned_by(track) {
            self.completed.lines |= 1 << end.colour().index();
        }
    }

    #[inline(always)]
    fn set_pair(&mut self, index: usize, [one, other]: [End; 2]) {
        self.set(index, one);
        self.set(index + 1, other);
    }

    #[inline(always)]
    fn set(&mut self, index: usize, end: End) {
        self.ends[index] = end;
        self.hints.0[end.lane()] = index as u8;
    }
}

/// For each lane, where in the list its newest end was put. Only in a cave does a lane have two ends.
#[derive(Clone, Copy)]
pub struct Hints([u8; LANES]);

impl Hints {
    pub const NONE: Hints = Hints([0; LANES]);

    #[inline(always)]
    pub fn guess(&self, wanted: End) -> usize {
        self.0[wanted.lane()].into()
    }

    /// Where an open end stands in the list.
    #[inline(always)]
    pub fn index_of(&self, ends: &[End], wanted: End) -> usize {
        let hint = self.guess(wanted);
        if ends.get(hint) == Some(&wanted) { hint } else { search(ends, wanted) }
    }
}

/// A stale copy beyond the count does no harm, since the first match is taken.
#[cold]
fn search(ends: &[End], wanted: End) -> usize {
    ends.iter().position(|&end| end == wanted).expect("every edge of an empty cell is the end of a track")
}
