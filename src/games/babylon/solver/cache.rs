//! The positions known to be won or lost, in memory that is lent to the solver.

use super::Key;
use crate::base::cpu;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const WAYS: usize = 4;
/// An entry is a key's check with these bits replaced by the logarithm of the work that it took, from 1.
const WORK_MASK: u64 = 0x3f;

type Bucket = [AtomicU64; WAYS];

/// Lost positions are the fewer and are asked for far more often. Kept apart, more of them stay in the CPU's cache.
pub struct Cache<'a> {
    pub lost: KeySet<'a>,
    pub won: KeySet<'a>,
}

impl<'a> Cache<'a> {
    /// Uses no more of `memory` than the largest call so far wanted, so that a small game touches few pages.
    pub fn new(memory: &'a [AtomicU64], words_wanted: usize) -> Self {
        let Some(([most_wanted, ..], buckets)) = memory.as_chunks::<WAYS>().0.split_first() else {
            return Self { lost: KeySet(&[]), won: KeySet(&[]) };
        };
        let wanted = (words_wanted / WAYS) as u64;
        let in_use = most_wanted.fetch_max(wanted, Relaxed).max(wanted).min(buckets.len() as u64) as usize;
        // The border never moves: an entry must not change sets when the part in use grows.
        let (lost, won) = buckets.split_at(buckets.len() / 4);
        Self { lost: KeySet(&lost[..in_use / 4]), won: KeySet(&won[..in_use / 4 * 3]) }
    }
}

/// A set that forgets its cheapest members when it is full. Threads may share it, since an entry is one word.
pub struct KeySet<'a>(&'a [Bucket]);

impl KeySet<'_> {
    #[inline(always)]
    fn bucket(&self, key: Key) -> Option<&Bucket> {
        self.0.get(((u128::from(key.place) * self.0.len() as u128) >> 64) as usize)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.bucket(key).map(cpu::prefetch);
    }

    #[inline(always)]
    pub fn contains(&self, key: Key) -> bool {
        let holds_key = |found, entry: &AtomicU64| found | (entry.load(Relaxed) ^ key.check <= WORK_MASK);
        self.bucket(key).is_some_and(|bucket| bucket.iter().fold(false, holds_key))
    }

    #[inline(always)]
    pub fn insert(&self, key: Key, work: u64) {
        let cheapest = self.bucket(key).and_then(|bucket| bucket.iter().min_by_key(|e| e.load(Relaxed) & WORK_MASK));
        if let Some(entry) = cheapest {
            entry.store(key.check & !WORK_MASK | u64::from(work.ilog2() + 1), Relaxed);
        }
    }
}
