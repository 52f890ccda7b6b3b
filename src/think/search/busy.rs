//! The positions that a solver's threads are working on, so that each can take another first (as in ABDADA).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS_PER_THREAD: usize = 1024;

/// It only gives advice: two positions that share a slot may both be taken twice.
pub struct Busy(Vec<AtomicU64>);

/// One thread's work on a position, until it is dropped.
pub struct Stay<'a>(Option<&'a AtomicU64>);

impl Busy {
    pub fn new(threads: usize) -> Self {
        Self((0..SLOTS_PER_THREAD * threads.saturating_sub(1)).map(|_| AtomicU64::new(0)).collect())
    }

    /// `None` if another thread is working on the position with this key.
    pub fn enter(&self, key: u64) -> Option<Stay<'_>> {
        let Some(index) = (key as usize).checked_rem(self.0.len()) else { return Some(Stay(None)) };
        match self.0[index].compare_exchange(0, key, Relaxed, Relaxed) {
            Ok(_) => Some(Stay(Some(&self.0[index]))),
            Err(other) => (other != key).then_some(Stay(None)),
        }
    }
}

impl Drop for Stay<'_> {
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(0, Relaxed));
    }
}
