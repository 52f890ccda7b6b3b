//! Sums over pairs of games. Their size does not depend on how many games there were.

use super::openings::OpeningCounts;
use crate::record::{GameResult, Reason};
use crate::referee::stats::{Pentanomial, Scores};
use std::collections::BTreeMap;

/// A plot needs no more points than this.
const MAX_SNAPSHOTS: usize = 400;
/// A foreign judge could make up a new word for every ending.
const MAX_ENDINGS: usize = 100;

/// What the sums need to know of a game.
#[derive(Clone)]
pub struct Brief {
    pub pairing: usize,
    /// The places of White and Black among the match's engines.
    pub players: [usize; 2],
    /// Whether the pairing's first engine was White.
    pub first_is_white: bool,
    pub result: GameResult,
    pub reason: Reason,
    pub ending: Option<String>,
    pub plies: usize,
    pub fingerprint: u64,
    /// What it had from the book, if there is one.
    pub opening: Option<String>,
}

/// The two games of a pair, of which either may be still to come.
pub type Pair = [Option<Brief>; 2];

/// The results of one pairing, from the side of its first engine.
#[derive(Clone, Default)]
pub struct Results {
    /// Losses, draws and wins: indexed by half points.
    pub games: [u64; 3],
    pub scores: Scores,
}

#[derive(Clone)]
pub struct Totals {
    pub games: u64,
    pub unscored_pairs: u64,
    pub results: Vec<Results>,
    /// For each pairing, its pairs as they stood at even intervals.
    pub histories: Vec<Vec<Pentanomial>>,
    /// Indexed by White's half points, as are the next two.
    pub seats: [u64; 3],
    /// The pairs in which both games had this result.
    pub double_seats: [u64; 3],
    pub by_length: BTreeMap<usize, [u64; 3]>,
    pub openings: OpeningCounts,
    pub reasons: BTreeMap<Reason, u64>,
    pub endings: BTreeMap<String, u64>,
    /// For each engine, the games that it lost by failing.
    pub forfeits: Vec<BTreeMap<Reason, u64>>,
}

impl Brief {
    fn white_half_points(&self) -> Option<usize> {
        match self.result {
            GameResult::P1Win => Some(2),
            GameResult::Draw => Some(1),
            GameResult::P2Win => Some(0),
            GameResult::None => None,
        }
    }
}

/// A pair with a game that has no result is not scored at all, or one engine would have had the better colour.
fn is_scored(pair: &Pair) -> bool {
    pair.iter().flatten().all(|game| game.result != GameResult::None)
}

/// Adds a pair, or the half of one, to the results of its pairing.
pub fn add_results(results: &mut [Results], pair: &Pair) {
    let half_points =
        |game: &Brief| game.white_half_points().map(|won| if game.first_is_white { won } else { 2 - won });
    if !is_scored(pair) {
        return;
    }
    for game in pair.iter().flatten() {
        results[game.pairing].games[half_points(game).unwrap_or(1)] += 1;
    }
    let sum: usize = pair.iter().flatten().filter_map(half_points).sum();
    match pair {
        [Some(game), Some(_)] => results[game.pairing].scores.pairs.0[sum] += 1,
        [Some(game), None] | [None, Some(game)] => results[game.pairing].scores.singles[sum] += 1,
        [None, None] => {}
    }
}

impl Totals {
    pub fn new(engines: usize, pairings: usize) -> Self {
        Self {
            games: 0,
            unscored_pairs: 0,
            results: vec![Results::default(); pairings],
            histories: vec![Vec::new(); pairings],
            seats: [0; 3],
            double_seats: [0; 3],
            by_length: BTreeMap::new(),
            openings: OpeningCounts::default(),
            reasons: BTreeMap::new(),
            endings: BTreeMap::new(),
            forfeits: vec![BTreeMap::new(); engines],
        }
    }

    pub fn add(&mut self, pair: &Pair) {
        pair.iter().flatten().for_each(|game| self.add_ending(game));
        if !is_scored(pair) {
            self.unscored_pairs += 1;
            return;
        }
        add_results(&mut self.results, pair);
        for (game, seat) in pair.iter().flatten().filter_map(|game| Some((game, game.white_half_points()?))) {
            self.seats[seat] += 1;
            self.by_length.entry(game.plies).or_default()[seat] += 1;
            game.opening.iter().for_each(|opening| self.openings.add(opening, seat));
        }
        if let [Some(first), Some(second)] = pair {
            if let Some(seat) = first.white_half_points().filter(|_| first.result == second.result) {
                self.double_seats[seat] += 1;
            }
            self.take_snapshot(first.pairing);
        }
    }

    fn add_ending(&mut self, game: &Brief) {
        self.games += 1;
        *self.reasons.entry(game.reason).or_default() += 1;
        if let Some(ending) = &game.ending {
            let has_room = self.endings.len() < MAX_ENDINGS || self.endings.contains_key(ending);
            *self.endings.entry(if has_room { ending.clone() } else { "other".into() }).or_default() += 1;
        }
        let loser = match game.result {
            GameResult::P1Win => game.players[1],
            GameResult::P2Win => game.players[0],
            GameResult::Draw | GameResult::None => return,
        };
        if game.reason.is_forfeit() {
            *self.forfeits[loser].entry(game.reason).or_default() += 1;
        }
    }

    /// Whenever a history is full, it drops every other point and doubles its interval.
    fn take_snapshot(&mut self, pairing: usize) {
        let (history, pairs) = (&mut self.histories[pairing], self.results[pairing].scores.pairs);
        let interval = history.first().map_or(1, Pentanomial::pairs);
        if pairs.pairs().is_multiple_of(interval) {
            history.push(pairs);
        }
        if history.len() == MAX_SNAPSHOTS {
            history.retain(|snapshot| snapshot.pairs().is_multiple_of(2 * interval));
        }
    }
}
