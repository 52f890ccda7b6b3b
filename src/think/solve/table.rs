//! What is known of the attacker's chances in each position. It grows up to its limit, and then forgets.

use super::MOST_REFILLS;
use crate::base::rng::mix;
use crate::think::search::Judge;
use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

/// More plies than any game has.
pub const EVER: u16 = u16::MAX;

pub const NO_MOVE: u16 = 0;

/// A move as the table keeps it. Two moves may share a tag, so it only says what to try first.
pub fn move_tag<G: Judge>(position: &G, mv: G::Move) -> u16 {
    (mix(position.move_tag(mv).into()) as u16).max(1)
}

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
    /// The best move of a win, or else one that is worth trying first.
    pub move_tag: u16,
    /// What it would cost to lose the entry; 0 in an empty slot.
    work: u16,
}

impl Entry {
    const EMPTY: Self = Self { key: 0, win_within: EVER, no_win_within: 0, move_tag: NO_MOVE, work: 0 };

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
const LEAST_BUCKETS: usize = 64;
/// Each has its own lock, so threads seldom wait for each other.
const SHARDS: usize = 64;
/// A proof is made of the wins, so they are forgotten as if they had taken 2¹⁰ times their work.
const WIN_BONUS: u16 = 10;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; WAYS]);

pub struct AnswerTable(Vec<CachePadded<Mutex<Shard>>>);

impl AnswerTable {
    pub fn new(bytes: usize) -> Self {
        Self((0..SHARDS).map(|_| Mutex::new(Shard::new(bytes / SHARDS)).into()).collect())
    }

    /// The shards fill alike, so one speaks for all.
    pub fn is_overrun(&self) -> bool {
        let shard = self.0[0].lock();
        shard.insertions as u64 > MOST_REFILLS * (shard.most_buckets * WAYS) as u64
    }

    /// An entry that knows nothing if there is none.
    pub fn entry(&self, key: u64) -> Entry {
        let shard = self.0[key as usize % SHARDS].lock();
        shard.buckets[shard.index(key)].0.into_iter().find(|entry| entry.key == key).unwrap_or(Entry::EMPTY)
    }

    /// `nodes` is what the answer took to find.
    pub fn store(&self, key: u64, answer: Answer, move_tag: u16, nodes: u64) {
        let mut shard = self.0[key as usize % SHARDS].lock();
        let entry = shard.claim(key);
        match answer {
            Answer::WinWithin(plies) if plies < entry.win_within => {
                entry.win_within = plies;
                entry.move_tag = move_tag;
            }
            Answer::WinWithin(_) => {}
            Answer::NoWinWithin(plies) => entry.no_win_within = entry.no_win_within.max(plies),
        }
        entry.work = entry.work.max(nodes.max(1).ilog2() as u16 + 1 + WIN_BONUS * u16::from(answer.is_win()));
    }

    /// Notes the move to try first, unless the position is won already.
    pub fn suggest(&self, key: u64, move_tag: u16) {
        let mut shard = self.0[key as usize % SHARDS].lock();
        let entry = shard.claim(key);
        if entry.win_within == EVER {
            entry.move_tag = move_tag;
            entry.work = entry.work.max(2 * WIN_BONUS);
        }
    }
}

struct Shard {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    insertions: usize,
}

impl Shard {
    fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket>()).max(1);
        let mut first = most_buckets;
        while first > LEAST_BUCKETS {
            first = first.div_ceil(GROWTH);
        }
        Self { buckets: vec![Bucket([Entry::EMPTY; WAYS]); first], most_buckets, insertions: 0 }
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    /// The key's entry, which is made if there is none.
    fn claim(&mut self, key: u64) -> &mut Entry {
        if self.insertions * 2 > self.buckets.len() * WAYS && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        if self.slot(key).key != key {
            *self.slot(key) = Entry { key, ..Entry::EMPTY };
            self.insertions += 1;
        }
        self.slot(key)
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
