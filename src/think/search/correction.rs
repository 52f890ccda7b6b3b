//! Correction history: by how much searches have found the static evaluation to be wrong in like positions.
//!
//! A network misjudges some feature of a position in the whole tree in which that stands. The moves that made the
//! feature name it well enough, and so may a game's [outlines](super::Tactics::outlines).

use super::candidates::TRAITS;
use super::history::add_with_gravity;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// No single search moves an entry by more.
const LARGEST_STEP: i32 = 512;

pub type CorrectionTable = [AtomicI16; TRAITS];
/// By side to move: one for each trait of the last move, one for the first of the move before, and one for each outline.
pub type CorrectionTables = [[CorrectionTable; 5]; 2];

/// The entries that apply to one position: one in each of the first tables.
pub struct Correction<'a> {
    pub tables: &'a [CorrectionTable],
    pub keys: [u16; 5],
}

impl Correction<'_> {
    #[inline(always)]
    fn entries(&self) -> impl Iterator<Item = &AtomicI16> {
        self.tables.iter().zip(self.keys).map(|(table, key)| &table[usize::from(key) % TRAITS])
    }

    /// What to add to the static evaluation, at a weight in 1,024ths.
    #[inline(always)]
    pub fn points(&self, weight: i32) -> i32 {
        self.entries().map(|entry| i32::from(entry.load(Relaxed))).sum::<i32>() * weight / 1024
    }

    /// Takes in that a search of this depth scored `error` more than the corrected evaluation.
    #[inline(always)]
    pub fn learn(&self, error: i32, depth: i32) {
        for entry in self.entries() {
            add_with_gravity(entry, (error * depth.min(8) / 2).clamp(-LARGEST_STEP, LARGEST_STEP));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_error_is_learnt_and_carries_over_by_the_share_of_keys_in_common() {
        let tables: Box<CorrectionTables> = bytemuck::zeroed_box();
        let of = |keys| Correction { tables: &tables[0][..3], keys };
        (0..100).for_each(|_| of([1; 5]).learn(90 - of([1; 5]).points(40), 4));
        assert_eq!([[1; 5], [2, 1, 1, 1, 1], [2, 2, 2, 1, 1]].map(|keys| of(keys).points(40)), [90, 60, 0]);
    }
}
