//! Finding the pairs among games that come one by one.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A game is paired with the first that had its opening and the other colours. `T` is what is kept of a game.
pub struct Partners<T> {
    /// By the hash of the game that each waits for, and then by its arrival.
    waiting: BTreeMap<(u64, u64), T>,
    arrivals: u64,
}

impl<T> Default for Partners<T> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), arrivals: 0 }
    }
}

impl<T> Partners<T> {
    /// Returns the game's partner, or else keeps the game until that comes.
    pub fn pair(&mut self, [white, black]: [impl Hash; 2], opening: impl Hash, game: T) -> Option<T> {
        let hash = |seats| BuildHasherDefault::<DefaultHasher>::default().hash_one((seats, &opening));
        let own = hash([&white, &black]);
        if let Some((&first, _)) = self.waiting.range((own, 0)..=(own, u64::MAX)).next() {
            return self.waiting.remove(&first);
        }
        self.arrivals += 1;
        self.waiting.insert((hash([&black, &white]), self.arrivals), game);
        None
    }

    /// The games whose partners never came.
    pub fn into_singles(self) -> impl Iterator<Item = T> {
        self.waiting.into_values()
    }
}
