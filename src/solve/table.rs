//! What is known of the attacker's chances in each position. It grows up to its limit, and then forgets.

use super::MOST_REFILLS;

/// More plies than any game has.
pub const EVER: u16 = u16::MAX;

/// Whether the attacker can force a win.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Answer {
    WinWithin(u16),
    NoWinWithin(u16),
}

impl Answer {
    pub fn is_win(self) -> bool {
        matches!(self, Self::WinWithin(_))
    }

    pub fn plies(self) -> u16 {
        let (Self::WinWithin(plies) | Self::NoWinWithin(plies)) = self;
        plies
    }

    /// The same answer, seen from one ply earlier.
    pub fn earlier(self) -> Self {
        match self {
            Self::WinWithin(plies) => Self::WinWithin(plies + 1),
            Self::NoWinWithin(plies) => Self::NoWinWithin(plies.saturating_add(1)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    key: u64,
    /// [`EVER`] if no win is known.
    pub win_within: u16,
    pub no_win_within: u16,
    /// The nodes that the entry saves; 0 in an empty slot.
    work: u32,
}

impl Entry {
    const EMPTY: Self = Self { key: 0, win_within: EVER, no_win_within: 0, work: 0 };

    pub fn answer(self, plies: u16) -> Option<Answer> {
        if self.win_within != EVER && self.win_within <= plies {
            Some(Answer::WinWithin(self.win_within))
        } else {
            (self.no_win_within >= plies).then_some(Answer::NoWinWithin(self.no_win_within))
        }
    }
}

const WAYS: usize = 4;
const GROWTH: usize = 4;
const LEAST_BUCKETS: usize = 1 << 12;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; WAYS]);

pub struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    insertions: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        // While it grows, the old table and the new one are both there.
        let most_buckets = (bytes / size_of::<Bucket>() * GROWTH / (GROWTH + 1)).max(1);
        let mut first = most_buckets;
        while first > LEAST_BUCKETS {
            first = first.div_ceil(GROWTH);
        }
        Self { buckets: vec![Bucket([Entry::EMPTY; WAYS]); first], most_buckets, insertions: 0 }
    }

    pub fn is_overrun(&self) -> bool {
        self.insertions as u64 > MOST_REFILLS * (self.most_buckets * WAYS) as u64
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    /// An entry that knows nothing if there is none.
    pub fn entry(&self, key: u64) -> Entry {
        self.buckets[self.index(key)].0.into_iter().find(|entry| entry.key == key).unwrap_or(Entry::EMPTY)
    }

    pub fn store(&mut self, key: u64, answer: Answer, work: u64) {
        if self.insertions * 2 > self.buckets.len() * WAYS && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let entry = self.slot(key);
        let is_new = entry.key != key;
        if is_new {
            *entry = Entry { key, ..Entry::EMPTY };
        }
        match answer {
            Answer::WinWithin(plies) => entry.win_within = entry.win_within.min(plies),
            Answer::NoWinWithin(plies) => entry.no_win_within = entry.no_win_within.max(plies),
        }
        entry.work = entry.work.saturating_add(work.clamp(1, u32::MAX.into()) as u32);
        self.insertions += usize::from(is_new);
    }

    /// The key's own slot, or else the one that is cheapest to lose.
    fn slot(&mut self, key: u64) -> &mut Entry {
        let index = self.index(key);
        let entries = self.buckets[index].0.iter_mut();
        entries.min_by_key(|entry| (entry.key != key, entry.work)).expect("a bucket has slots")
    }

    fn grow(&mut self) {
        let size = (self.buckets.len() * GROWTH).min(self.most_buckets);
        let mut larger = Vec::new();
        if larger.try_reserve_exact(size).is_err() {
            self.most_buckets = self.buckets.len();
            return;
        }
        larger.resize(size, Bucket([Entry::EMPTY; WAYS]));
        let smaller = std::mem::replace(&mut self.buckets, larger);
        for entry in smaller.iter().flat_map(|bucket| bucket.0).filter(|entry| entry.work > 0) {
            *self.slot(entry.key) = entry;
        }
    }
}
