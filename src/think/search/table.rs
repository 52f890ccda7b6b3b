//! The transposition table, shared by all threads without locks.
//!
//! An entry is two words, and the first is stored XORed with the second. If two threads mix their writes,
//! the key no longer matches and the entry is ignored.

use crate::base::cpu;
use crate::base::memory::Words;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Four entries: one cache line.
const BUCKET_WORDS: usize = 8;
const MOVE_BITS: u32 = 20;
const GENERATION_SHIFT: u32 = 45;
const GENERATIONS: u64 = 1 << (64 - GENERATION_SHIFT);
/// The part of the table that the search keeps when a game's solver borrows the rest.
const SEARCH_SHARE: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error("cannot get {0} MiB of memory for Hash; choose a smaller size")]
pub struct OutOfMemory(usize);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

/// A move as the table keeps it: a hash of any number for it, never 0. It is only ever compared with generated moves.
#[inline(always)]
pub fn hashed_tag(code: u32) -> u32 {
    (code.wrapping_mul(0x9e37_79b1) >> (32 - MOVE_BITS)).max(1)
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Entry {
    /// 0 for none.
    pub move_tag: u32,
    pub score: i32,
    pub static_eval: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    #[inline(always)]
    fn unpack(check: u64, data: u64) -> Self {
        Self {
            move_tag: (data >> 16) as u32 % (1 << MOVE_BITS),
            score: (data as i16).into(),
            static_eval: (check as i16).into(),
            depth: (data >> 36) as i32 & 127,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 43) as usize & 3],
        }
    }

    #[inline(always)]
    fn pack(self, key: u64, generation: u64) -> (u64, u64) {
        let data = u64::from(self.score as u16)
            | u64::from(self.move_tag) << 16
            | (self.depth.clamp(0, 127) as u64) << 36
            | (self.bound as u64) << 43
            | generation << GENERATION_SHIFT;
        ((key << 16 | u64::from(self.static_eval as u16)) ^ data, data)
    }

    /// Whether the entry settles a search with this window.
    #[inline(always)]
    pub fn cuts(&self, score: i32, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Upper => score <= alpha,
            Bound::Lower => score >= beta,
            Bound::Exact => true,
        }
    }
}

pub struct TranspositionTable {
    words: Words,
    all_buckets: usize,
    /// Fewer than all while a solver borrows the rest.
    buckets: usize,
    /// Counts searches. Entries from before `game_start` count as empty, which makes clearing free.
    generation: u64,
    game_start: u64,
    is_new: bool,
}

impl TranspositionTable {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        let words = Words::zeroed(mebibytes).ok_or(OutOfMemory(mebibytes))?;
        let buckets = words.len() / BUCKET_WORDS;
        Ok(Self { words, all_buckets: buckets, buckets, generation: 0, game_start: 1, is_new: true })
    }

    /// Brings every page into memory, unless the table was touched or searched with before.
    pub fn touch(&mut self) {
        if std::mem::take(&mut self.is_new) {
            self.words.touch();
        }
    }

    pub fn clear(&mut self) {
        if self.buckets != self.all_buckets || self.generation > GENERATIONS / 2 {
            self.wipe();
        }
        self.game_start = self.generation + 1;
    }

    fn wipe(&mut self) {
        self.words.wipe();
        (self.buckets, self.generation, self.game_start) = (self.all_buckets, 0, 1);
    }

    pub fn begin_search(&mut self, lends_to_solver: bool) {
        let buckets = if lends_to_solver { self.all_buckets / SEARCH_SHARE } else { self.all_buckets };
        if (buckets != self.buckets && self.generation > 0) || self.generation + 1 == GENERATIONS {
            self.wipe();
        }
        (self.buckets, self.is_new) = (buckets, false);
        self.generation += 1;
    }

    /// The words that the search does not use.
    pub fn lent_words(&self) -> &[AtomicU64] {
        &self.words[self.buckets * BUCKET_WORDS..]
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(&self.bucket(key)[0]);
    }

    /// A slot's entry and its age in searches, if it is of this game, and whether it is for `key`.
    #[inline(always)]
    fn read(&self, [check, data]: &[AtomicU64; 2], key: u64) -> Option<(Entry, u64, bool)> {
        let data = data.load(Relaxed);
        let (check, generation) = (check.load(Relaxed) ^ data, data >> GENERATION_SHIFT);
        (generation >= self.game_start).then(|| {
            (Entry::unpack(check, data), self.generation.wrapping_sub(generation), (check ^ key << 16) >> 16 == 0)
        })
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        for slot in self.bucket(key) {
            if let (entry, _, true) = self.read(slot, key)? {
                return Some(entry);
            }
        }
        None
    }

    /// Takes the position's own slot, else an empty one, else the shallowest and oldest.
    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], i64::MAX);
        for slot in bucket {
            let Some((old, age, is_same)) = self.read(slot, key) else {
                victim = slot;
                break;
            };
            if is_same {
                if age == 0 && entry.bound != Bound::Exact && entry.depth + 3 < old.depth {
                    return;
                }
                if entry.move_tag == 0 {
                    entry.move_tag = old.move_tag;
                }
                victim = slot;
                break;
            }
            let worth = i64::from(old.depth) - 4 * age as i64;
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let (check, data) = entry.pack(key, self.generation);
        victim[0].store(check, Relaxed);
        victim[1].store(data, Relaxed);
    }

    /// The share of entries, in thousandths, that this search wrote.
    pub fn fullness(&self) -> u32 {
        let sample = self.words.iter().skip(1).step_by(2).take(250);
        4 * sample.filter(|data| data.load(Relaxed) >> GENERATION_SHIFT == self.generation).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_found_until_the_table_is_cleared_or_torn() {
        let (key, entry) = (
            0x1234_5678_9abc_def0,
            Entry { move_tag: hashed_tag(5), score: -30_990, static_eval: -7, depth: 9, bound: Bound::Lower },
        );
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search(false);
        table.store(key, entry);
        assert_eq!((table.probe(key), table.probe(key ^ 1)), (Some(entry), None));
        table.bucket(key)[0][1].fetch_xor(1 << 20, Relaxed);
        assert_eq!(table.probe(key), None);
        table.store(key, entry);
        table.clear();
        table.begin_search(false);
        assert_eq!(table.probe(key), None);
    }

    #[test]
    fn touching_a_table_in_use_loses_no_entry() {
        let entry = Entry { move_tag: 1, score: 1, static_eval: 1, depth: 1, bound: Bound::Exact };
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search(false);
        // This key's entry is the first of a page.
        table.store(1, entry);
        table.touch();
        assert_eq!(table.probe(1), Some(entry));
    }

    #[test]
    fn a_solver_is_lent_zeros() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search(false);
        table.store(u64::MAX, Entry { move_tag: 1, score: 1, static_eval: 1, depth: 1, bound: Bound::Exact });
        table.clear();
        table.begin_search(true);
        assert_eq!(table.lent_words().iter().filter(|word| word.load(Relaxed) == 0).count(), 7 << 14);
    }
}
