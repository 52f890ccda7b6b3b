//! What is known of lands beside Nim heaps, in memory that is lent to the solver and shared by its threads.
//!
//! All the entries of one land lie in one cache line. An entry is two words, one XORed with the other, so that a torn one
//! is ignored. The part in use doubles as it fills, so a small game touches few pages.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Slot = [AtomicU64; 2];
type Bucket = [Slot; 4];

const FIRST_BUCKETS: u64 = 1 << 8;

/// Proof numbers: how much work it seems to take to show that the side to move wins, and that it loses.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Effort {
    pub win: f32,
    pub loss: f32,
}

impl Effort {
    pub const WON: Self = Self { win: 0.0, loss: f32::INFINITY };
    pub const LOST: Self = Self { win: f32::INFINITY, loss: 0.0 };
    pub const ANY: Self = Self { win: f32::INFINITY, loss: f32::INFINITY };

    pub fn is_settled(self) -> bool {
        self.win == 0.0 || self.loss == 0.0
    }
}

pub enum Known {
    Nothing,
    /// The heap beside which the land is lost.
    Nimber(u8),
    Effort(Effort),
}

/// From the lowest bit: a bit for each small heap beside which the land is won (12), the heap that the efforts are
/// for (7), those two (20 each), and the logarithm of the work done (5).
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    const WON_HEAPS: u64 = 0xfff;

    fn new(heap: u8, Effort { win, loss }: Effort, won_heaps: u64, work: u64) -> Self {
        let rounded_up = |effort: f32| u64::from(effort.to_bits().div_ceil(1 << 11));
        let efforts = rounded_up(win) << 19 | rounded_up(loss) << 39;
        Self(won_heaps & Self::WON_HEAPS | u64::from(heap) << 12 | efforts | work.min(31) << 59)
    }

    fn heap(self) -> u8 {
        (self.0 >> 12) as u8 & 0x7f
    }

    fn effort(self) -> Effort {
        let at = |shift: u32| f32::from_bits(((self.0 >> shift) as u32 & 0xf_ffff) << 11);
        Effort { win: at(19), loss: at(39) }
    }

    fn work(self) -> u64 {
        self.0 >> 59
    }
}

/// A heap as a member of a set of small ones.
pub fn heap_bit(heap: u8) -> u64 {
    1 << heap.min(63) & Entry::WON_HEAPS
}

pub struct Table<'a> {
    /// How many buckets are in use, and how many of their slots are taken.
    in_use: &'a AtomicU64,
    taken: &'a AtomicU64,
    buckets: &'a [Bucket],
}

fn read([check, data]: &Slot) -> (u64, Entry) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, Entry(data))
}

fn write([check, data]: &Slot, key: u64, entry: Entry) {
    check.store(key ^ entry.0, Relaxed);
    data.store(entry.0, Relaxed);
}

impl<'a> Table<'a> {
    pub fn new(memory: &'a [AtomicU64]) -> Self {
        // The two counts keep to cache lines of their own, since only one of them changes often.
        let (counts, buckets) = memory.as_chunks().0.as_chunks().0.split_at(2);
        let [in_use, taken] = [0, 1].map(|line| &counts[line][0][0]);
        in_use.fetch_max(FIRST_BUCKETS.min(buckets.len() as u64), Relaxed);
        Self { in_use, taken, buckets }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * u128::from(self.in_use.load(Relaxed))) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::base::cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn look_up(&self, key: u64, heap: u8) -> Known {
        let mut known = Known::Nothing;
        for (_, entry) in self.bucket(key).iter().map(read).filter(|&(own, _)| own == key) {
            if entry.effort().loss == 0.0 {
                return Known::Nimber(entry.heap());
            } else if entry.0 & heap_bit(heap) != 0 {
                known = Known::Effort(Effort::WON);
            } else if entry.heap() == heap && matches!(known, Known::Nothing) {
                known = Known::Effort(entry.effort());
            }
        }
        known
    }

    /// `won_heaps` are others beside which the land was seen to be won.
    pub fn store(&self, key: u64, heap: u8, effort: Effort, mut won_heaps: u64, nodes: u64) {
        won_heaps |= if effort.win == 0.0 { heap_bit(heap) } else { 0 };
        let mut work = u64::from(nodes.max(1).ilog2()) + 1 + 4 * u64::from(effort.loss == 0.0);
        let mut freed = None;
        for slot in self.bucket(key) {
            let (own, old) = read(slot);
            if own != key {
                continue;
            }
            if old.effort().loss == 0.0 || (old.heap() == heap && old.effort().win == 0.0) {
                return;
            }
            won_heaps |= old.0 & Entry::WON_HEAPS;
            if old.heap() == heap || effort.loss == 0.0 || won_heaps & heap_bit(old.heap()) != 0 {
                work = work.max(old.work());
                freed.replace(slot).inspect(|slot| write(slot, 0, Entry(0)));
            }
        }
        let entry = Entry::new(heap, effort, won_heaps, work);
        if let Some(slot) = freed {
            return write(slot, key, entry);
        }
        let in_use = self.in_use.load(Relaxed);
        if in_use < self.buckets.len() as u64 && self.taken.fetch_add(1, Relaxed) >= in_use {
            self.grow(in_use);
        }
        self.insert(key, entry);
    }

    fn insert(&self, key: u64, entry: Entry) {
        self.bucket(key).iter().min_by_key(|slot| read(slot).1.work()).inspect(|slot| write(slot, key, entry));
    }

    /// Each entry moves up, so the highest go first. Meanwhile other threads may miss some.
    fn grow(&self, in_use: u64) {
        let doubled = (2 * in_use).min(self.buckets.len() as u64);
        if self.in_use.compare_exchange(in_use, doubled, Relaxed, Relaxed).is_err() {
            return;
        }
        for slot in self.buckets[..in_use as usize].iter().rev().flatten() {
            let (key, entry) = read(slot);
            if entry.work() > 0 {
                write(slot, 0, Entry(0));
                self.insert(key, entry);
            }
        }
    }
}
