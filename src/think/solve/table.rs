//! A hash table that threads share. It grows up to its limit, and then forgets what is worth least.

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

const WAYS: usize = 4;
const GROWTH: usize = 4;
const LEAST_BUCKETS: usize = 16;
/// Each has its own lock, so threads seldom wait for each other.
const SHARDS: usize = 64;

/// The default knows nothing.
pub trait Worth: Clone + Default {
    /// What it would cost to lose the entry: 0 for the default, and more for any other.
    fn worth(&self) -> u32;
}

#[derive(Clone, Default)]
#[repr(align(64))]
struct Bucket<E>([(u64, E); WAYS]);

pub struct Table<E>(Vec<CachePadded<Mutex<Shard<E>>>>);

impl<E: Worth> Table<E> {
    pub fn new(bytes: usize) -> Self {
        Self((0..SHARDS).map(|_| Mutex::new(Shard::new(bytes / SHARDS)).into()).collect())
    }

    /// How many times over it has been filled. The shards fill alike, so one speaks for all.
    pub fn refills(&self) -> u64 {
        let shard = self.0[0].lock();
        (shard.insertions / (shard.most_buckets * WAYS)) as u64
    }

    #[inline]
    pub fn entry(&self, key: u64) -> E {
        let shard = self.0[key as usize % SHARDS].lock();
        let found = shard.buckets[shard.index(key)].0.iter().find(|slot| slot.0 == key);
        found.map(|slot| slot.1.clone()).unwrap_or_default()
    }

    /// The entry is made if there is none.
    #[inline]
    pub fn change<T>(&self, key: u64, change: impl FnOnce(&mut E) -> T) -> T {
        change(self.0[key as usize % SHARDS].lock().claim(key))
    }

    pub fn change_all(&self, mut change: impl FnMut(&mut E)) {
        for shard in &self.0 {
            shard.lock().buckets.iter_mut().flat_map(|bucket| &mut bucket.0).for_each(|slot| change(&mut slot.1));
        }
    }
}

struct Shard<E> {
    buckets: Vec<Bucket<E>>,
    most_buckets: usize,
    insertions: usize,
}

impl<E: Worth> Shard<E> {
    fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket<E>>()).max(1);
        let mut first = most_buckets;
        while first > LEAST_BUCKETS {
            first = first.div_ceil(GROWTH);
        }
        Self { buckets: vec![Bucket::default(); first], most_buckets, insertions: 0 }
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    fn claim(&mut self, key: u64) -> &mut E {
        if self.insertions * 2 > self.buckets.len() * WAYS && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let index = self.index(key);
        let slot = self.buckets[index].slot(key);
        if slot.0 != key {
            *slot = (key, E::default());
            self.insertions += 1;
        }
        &mut slot.1
    }

    #[cold]
    fn grow(&mut self) {
        let size = (self.buckets.len() * GROWTH).min(self.most_buckets);
        let mut larger = Vec::new();
        if larger.try_reserve_exact(size).is_err() {
            self.most_buckets = self.buckets.len();
            return;
        }
        larger.resize(size, Bucket::default());
        let smaller = std::mem::replace(&mut self.buckets, larger);
        for (key, entry) in smaller.into_iter().flat_map(|bucket| bucket.0).filter(|slot| slot.1.worth() > 0) {
            let index = self.index(key);
            *self.buckets[index].slot(key) = (key, entry);
        }
    }
}

impl<E: Worth> Bucket<E> {
    /// The key's own slot, or else the one that is cheapest to lose.
    fn slot(&mut self, key: u64) -> &mut (u64, E) {
        self.0.iter_mut().min_by_key(|slot| (slot.0 != key, slot.1.worth())).expect("a bucket has slots")
    }
}
