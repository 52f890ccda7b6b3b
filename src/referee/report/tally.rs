//! Adds up a match from records that come in any order, and runs its SPRT.
//!
//! Pairs are settled in the order of the schedule, so nothing depends on which game happened to end first. Only the
//! pairs that are ahead of an unfinished one wait in memory.

use super::distinct::Distinct;
use super::openings::book_opening;
use super::summary::{SprtSummary, Summary};
use super::text;
use super::totals::{Brief, Pair, Totals, add_results};
use crate::base::text::{excerpt, player_name};
use crate::record::{GameRecord, fingerprint};
use crate::referee::stats::SprtVerdict;
use crate::referee::{MatchInfo, Shard};
use std::collections::{BTreeMap, BTreeSet};

pub struct Tally {
    pub(super) info: MatchInfo,
    pub(super) shard_count: u64,
    /// The games recorded by each shard that is present.
    pub(super) recorded: BTreeMap<u64, u64>,
    /// The shards from which more games may come.
    open_shards: BTreeSet<u64>,
    /// The first pair that is not settled.
    next_pair: u64,
    waiting: BTreeMap<u64, Pair>,
    settled: Totals,
    distinct: Distinct,
    sprt: Option<SprtSummary>,
    /// A pair is missing for good, so the test cannot go on.
    has_gap: bool,
}

impl Tally {
    /// A tally of one folder: the whole match, or the shard that `info` names.
    pub fn new(info: &MatchInfo) -> Self {
        let shard = info.shard.unwrap_or(Shard::WHOLE);
        Self::of_shards(info, shard.count, [shard.index].into())
    }

    /// A tally of all the shards of which `info` names one.
    pub fn of_all_shards(info: &MatchInfo) -> Self {
        let count = info.shard.unwrap_or(Shard::WHOLE).count;
        Self::of_shards(info, count, (1..=count).collect())
    }

    pub(super) fn of_shards(info: &MatchInfo, shard_count: u64, present: BTreeSet<u64>) -> Self {
        let mut tally = Self {
            info: info.clone(),
            shard_count,
            recorded: present.iter().map(|&index| (index, 0)).collect(),
            open_shards: present,
            next_pair: 1,
            waiting: BTreeMap::new(),
            settled: Totals::new(info.engines.len(), info.pairings.len()),
            distinct: Distinct::new(),
            sprt: info.sprt.map(SprtSummary::new),
            has_gap: false,
        };
        tally.settle();
        tally
    }

    /// Takes a game. Returns `false`, and changes nothing, if it has one of that id; refuses one of another match.
    pub fn add(&mut self, record: &GameRecord) -> Result<bool, String> {
        let brief = self.brief(record)?;
        let shard = self.shard_of(record.pair);
        if !self.recorded.contains_key(&shard) {
            return Err(format!("game {} belongs to shard {shard}/{}", record.id, self.shard_count));
        }
        if self.contains(record.id) {
            return Ok(false);
        }
        let pair = self.waiting.entry(record.pair).or_default();
        if pair.iter().flatten().any(|other| other.pairing != brief.pairing) {
            return Err(format!("the two games of pair {} have different engines", record.pair));
        }
        pair[place_in_pair(record.id)] = Some(brief);
        *self.recorded.entry(shard).or_default() += 1;
        self.settle();
        Ok(true)
    }

    /// Whether this game, which must be of one of the tally's shards, was added.
    pub fn contains(&self, id: u64) -> bool {
        let pair = id.div_ceil(2);
        pair < self.next_pair || self.waiting.get(&pair).is_some_and(|games| games[place_in_pair(id)].is_some())
    }

    /// How many games were added, those after the SPRT's verdict included.
    pub fn recorded(&self) -> u64 {
        self.recorded.values().sum()
    }

    /// Whether the SPRT has crossed a bound. That is final.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict != SprtVerdict::Inconclusive)
    }

    /// The shard that has the next pair to be tested.
    pub fn awaited_shard(&self) -> u64 {
        self.shard_of(self.next_pair)
    }

    pub fn sprt(&self) -> Option<SprtSummary> {
        self.sprt
    }

    /// The score so far, as one short and printable line. One shard of several has no LLR of its own.
    pub fn running_score(&self) -> String {
        let mut results = self.settled.results.clone();
        self.counted_waiting().for_each(|pair| add_results(&mut results, pair));
        text::running_score(&self.info, &results, self.sprt.as_ref().filter(|_| self.shard_count == 1))
    }

    pub fn summary(&self) -> Summary {
        let mut totals = self.settled.clone();
        self.counted_waiting().for_each(|pair| totals.add(pair));
        let distinct =
            self.distinct.count_with(self.counted_waiting().flatten().flatten().map(|game| game.fingerprint));
        Summary::new(self, totals, self.sprt, distinct, self.distinct.is_estimate())
    }

    /// Declares that no more games of a shard will come, so that later pairs need not wait for its missing ones.
    pub(super) fn close_shard(&mut self, index: u64) {
        self.open_shards.remove(&index);
        self.settle();
    }

    fn counted_waiting(&self) -> impl Iterator<Item = &Pair> {
        self.waiting.values().take_while(|_| !self.is_decided())
    }

    fn shard_of(&self, pair: u64) -> u64 {
        pair.saturating_sub(1) % self.shard_count + 1
    }

    fn brief(&self, record: &GameRecord) -> Result<Brief, String> {
        if record.game != self.info.game {
            return Err(format!(
                "this is a game of '{}', in a match of '{}'",
                excerpt(&record.game),
                excerpt(&self.info.game)
            ));
        }
        let place = |name: &String| {
            (self.info.engines.iter().position(|engine| engine == name))
                // A name from PGN is in its standard form.
                .or_else(|| self.info.engines.iter().position(|engine| player_name(engine) == *name))
                .ok_or_else(|| format!("'{}' is not an engine of this match", excerpt(name)))
        };
        let players @ [white, black] = [place(&record.white)?, place(&record.black)?];
        let pairing =
            (self.info.pairings.iter().position(|&met| met == players || met == [black, white])).ok_or_else(|| {
                format!("'{}' and '{}' do not meet in this match", excerpt(&record.white), excerpt(&record.black))
            })?;
        Ok(Brief {
            pairing,
            players,
            first_is_white: self.info.pairings[pairing] == players,
            result: record.result,
            reason: record.reason,
            ending: record.ending.clone(),
            plies: record.moves.len(),
            fingerprint: fingerprint(&record.fen, &record.moves),
            opening: book_opening(record, &self.info),
        })
    }

    fn settle(&mut self) {
        loop {
            let is_whole = matches!(self.waiting.get(&self.next_pair), Some([Some(_), Some(_)]));
            if !is_whole && self.open_shards.contains(&self.shard_of(self.next_pair)) {
                return;
            }
            self.has_gap |= !is_whole;
            if let Some(pair) = self.waiting.remove(&self.next_pair).filter(|_| !self.is_decided()) {
                self.count(&pair);
            }
            match if is_whole { Some(self.next_pair + 1) } else { self.next_possible_pair() } {
                Some(pair) => self.next_pair = pair,
                None => return,
            }
        }
    }

    /// The next pair that waits, or that an open shard may yet bring.
    fn next_possible_pair(&self) -> Option<u64> {
        let shard = self.shard_of(self.next_pair);
        let later = self.open_shards.range(shard + 1..).next().copied();
        let open = later.or_else(|| Some(self.open_shards.first()? + self.shard_count));
        open.map(|open| self.next_pair + open - shard).into_iter().chain(self.waiting.keys().next().copied()).min()
    }

    fn count(&mut self, pair: &Pair) {
        self.settled.add(pair);
        pair.iter().flatten().for_each(|game| self.distinct.add(game.fingerprint));
        if let Some(sprt) = self.sprt.as_mut().filter(|_| !self.has_gap) {
            sprt.update(self.settled.results[0].scores.pairs);
        }
    }
}

fn place_in_pair(id: u64) -> usize {
    usize::from(id.is_multiple_of(2))
}
