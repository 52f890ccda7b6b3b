//! Counting distinct games in bounded memory: exactly at first, and then from a sample chosen by their hashes.

use std::collections::HashSet;

/// Up to this many the count is exact. Beyond it, its standard error is below 0.4 %.
const EXACT_LIMIT: usize = 200_000;

#[derive(Clone)]
pub struct Distinct {
    /// The fingerprints that end in at least `level` zero bits: a sample that does not depend on the games' order.
    sample: HashSet<u64>,
    level: u32,
}

impl Distinct {
    pub fn new() -> Self {
        Self { sample: HashSet::with_capacity(EXACT_LIMIT + 1), level: 0 }
    }

    pub fn add(&mut self, fingerprint: u64) {
        if fingerprint.trailing_zeros() >= self.level {
            self.sample.insert(fingerprint);
        }
        while self.sample.len() > EXACT_LIMIT {
            self.level += 1;
            // Removing in place would leave tombstones, and the table would then double.
            let kept: Vec<u64> = self.sample.drain().filter(|kept| kept.trailing_zeros() >= self.level).collect();
            self.sample.extend(kept);
        }
    }

    /// The count once `more` are added too.
    pub fn count_with(&self, more: impl Iterator<Item = u64>) -> u64 {
        let is_new = |print: &u64| print.trailing_zeros() >= self.level && !self.sample.contains(print);
        ((self.sample.len() + more.filter(is_new).collect::<HashSet<_>>().len()) as u64) << self.level
    }

    pub fn is_estimate(&self) -> bool {
        self.level > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::mix;

    #[test]
    fn the_count_is_exact_up_to_the_limit_and_close_beyond_it() {
        let mut distinct = Distinct::new();
        let room = distinct.sample.capacity();
        (0..EXACT_LIMIT as u64).chain(0..100).for_each(|game| distinct.add(mix(game)));
        assert_eq!((distinct.count_with([mix(7)].into_iter()), distinct.is_estimate()), (200_000, false));
        (0..450_000).for_each(|game| distinct.add(mix(game)));
        assert!(distinct.is_estimate() && distinct.count_with([].into_iter()).abs_diff(450_000) < 4_500);
        assert_eq!(distinct.sample.capacity(), room);
    }
}
