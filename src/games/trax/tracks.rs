//! The open tracks, each kept as its two ends, so that no rule or threat needs a walk along one.

use super::spot::{End, Spot};
use super::store::Store;
use super::tile::{Direction, Edges};
use crate::game::Side;

/// How many ends are compared at once.
const BATCH: usize = 64;

#[derive(Clone)]
pub struct Tracks {
    /// The ends of one track are at `2 * n` and `2 * n + 1`.
    ends: Store<End, { 2 * BATCH }>,
    count: usize,
}

impl Tracks {
    pub fn new() -> Self {
        Self { ends: Store::filled(0), count: 0 }
    }

    #[inline(always)]
    pub fn ends(&self) -> &[End] {
        &self.ends[..self.count]
    }

    #[inline(always)]
    pub fn pairs(&self) -> &[[End; 2]] {
        self.ends().as_chunks().0
    }

    /// Makes room for one more tile. Those that it forces need none, since each closes as many ends as it opens.
    #[inline(always)]
    pub fn reserve(&mut self) {
        if self.count + 8 > self.ends.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mut ends = Store::filled(2 * self.ends.len());
        ends[..self.count].copy_from_slice(self.ends());
        self.ends = ends;
    }

    /// Adds one colour's part of a tile on a cell that had the edges `before`. Returns the ends of the track that it
    /// then belongs to, or `None` if it closes a loop.
    #[inline(always)]
    pub fn add(&mut self, spot: Spot, before: Edges, tile: Edges, colour: Side) -> Option<[End; 2]> {
        let lowest = |sides: u8| Direction::from_index(sides.trailing_zeros() as usize);
        let entering = |sides| End::new(spot, lowest(sides).opposite(), colour);
        let leaving = |sides| End::new(spot.step(lowest(sides)), lowest(sides), colour);
        let sides = tile.sides(colour);
        let entered = before.sides(colour);
        let second_side = sides & sides.wrapping_sub(1);
        let ends = &mut *self.ends;
        if entered == 0 {
            let track = [leaving(sides), leaving(second_side)];
            ends[self.count..self.count + 2].copy_from_slice(&track);
            self.count += 2;
            return Some(track);
        }
        let first = index_of(ends, entering(entered));
        if entered != sides {
            let end = leaving(sides ^ entered);
            ends[first] = end;
            return Some([end, ends[first ^ 1]]);
        }
        let second = index_of(ends, entering(second_side));
        let track = [ends[second ^ 1], ends[first ^ 1]];
        ends[first] = track[0];
        self.count -= 2;
        ends.copy_within(self.count..self.count + 2, second & !1);
        (first ^ second != 1).then_some(track)
    }
}

/// Where an open end stands. A stale copy beyond the count does no harm, since the first match is taken.
#[inline(always)]
fn index_of(ends: &[End], wanted: End) -> usize {
    for (number, batch) in ends.as_chunks::<BATCH>().0.iter().enumerate() {
        // A minimum with no early exit compiles to a few vector instructions.
        let mut first = u16::MAX;
        for (index, &end) in batch.iter().enumerate() {
            first = first.min(if end == wanted { index as u16 } else { u16::MAX });
        }
        if first != u16::MAX {
            return number * BATCH + usize::from(first);
        }
    }
    unreachable!("every edge of an empty cell is the end of a track")
}
