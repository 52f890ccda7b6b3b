//! Examples kept on disk, so that there may be more than fit in memory.

use crate::base::cpu;
use crate::base::rng::Rng;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

/// How many numbers are in memory at once. The examples are shuffled within that window, and the games across all.
const WINDOW: usize = 64 << 20;

/// Examples end to end, each after its length.
#[derive(Default)]
pub struct Examples {
    numbers: Vec<u16>,
    count: u64,
}

impl Examples {
    pub fn push(&mut self, example: impl Iterator<Item = u16>) {
        let start = self.numbers.len();
        self.numbers.push(0);
        self.numbers.extend(example);
        self.numbers[start] = (self.numbers.len() - start - 1) as u16;
        self.count += 1;
    }
}

/// A game's round and id.
pub type GameKey = (u32, u64);

pub struct Store {
    /// It has no name, and so is gone however the program ends.
    file: File,
    /// Where each game's examples begin, in bytes, and how many numbers they have. They are sorted by game and not
    /// by arrival, so that neither jobs nor shards change the network.
    games: BTreeMap<GameKey, (u64, usize)>,
    count: u64,
    window: usize,
}

impl Store {
    pub fn new(folder: &Path) -> Result<Self> {
        let file = tempfile::tempfile_in(folder).with_context(|| format!("cannot write in {folder:?}"))?;
        Ok(Self { file, games: BTreeMap::new(), count: 0, window: WINDOW })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// A game that two shards have both played counts once.
    pub fn add(&mut self, key: GameKey, examples: &Examples) -> Result<()> {
        if !self.games.contains_key(&key) {
            let start = self.file.seek(SeekFrom::End(0))?;
            let bytes = bytemuck::cast_slice(&examples.numbers);
            self.file.write_all(bytes).context("cannot write the positions to the training folder")?;
            self.games.insert(key, (start, examples.numbers.len()));
            self.count += examples.count;
        }
        Ok(())
    }

    /// Visits every example once, in random order.
    pub fn for_each_shuffled(&mut self, rng: &mut Rng, visit: &mut dyn FnMut(&[u16], &mut Rng)) -> Result<()> {
        let mut games: Vec<(u64, usize)> = self.games.values().copied().collect();
        rng.shuffle(&mut games);
        let mut games = games.into_iter().peekable();
        let mut numbers: Vec<u16> = Vec::new();
        while games.peek().is_some() {
            numbers.clear();
            while let Some((start, length)) = games.next_if(|_| numbers.len() < self.window) {
                let filled = numbers.len();
                numbers.resize(filled + length, 0);
                self.file.seek(SeekFrom::Start(start))?;
                self.file.read_exact(bytemuck::cast_slice_mut(&mut numbers[filled..]))?;
            }
            let after = |&start: &u32| Some(start + 1 + u32::from(*numbers.get(start as usize)?));
            let mut starts: Vec<u32> =
                std::iter::successors(Some(0), after).take_while(|&start| (start as usize) < numbers.len()).collect();
            rng.shuffle(&mut starts);
            for (index, &start) in starts.iter().enumerate() {
                if let Some(&later) = starts.get(index + 8) {
                    numbers[later as usize..].iter().step_by(32).take(3).for_each(cpu::prefetch);
                }
                let rest = &numbers[start as usize..];
                visit(&rest[1..=rest[0].into()], rng);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_that_outgrow_the_window_each_come_once_in_an_order_that_their_arrival_does_not_change() {
        let read_back = |ids: &[u16]| {
            let mut store = Store { window: 50, ..Store::new(&std::env::temp_dir()).unwrap() };
            for &id in ids {
                let mut examples = Examples::default();
                (1..=id % 7).for_each(|length| examples.push((0..length).map(|_| id)));
                store.add((1, id.into()), &examples).unwrap();
            }
            let mut seen = Vec::new();
            store.for_each_shuffled(&mut Rng::new(1), &mut |example, _| seen.push(example.to_vec())).unwrap();
            assert_eq!(seen.len() as u64, store.count());
            seen
        };
        let ids: Vec<u16> = (0..40).collect();
        let mut seen = read_back(&ids);
        assert_eq!(seen, read_back(&ids.iter().rev().chain(&ids[..5]).copied().collect::<Vec<_>>()));
        assert!(!seen.is_sorted());
        seen.sort();
        assert!(
            seen.into_iter().eq(ids.iter().flat_map(|&id| (1..=id % 7).map(move |length| vec![id; length.into()])))
        );
    }
}
