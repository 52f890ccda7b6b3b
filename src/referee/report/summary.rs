//! The summary of a match. Its JSON holds nothing that depends on timing or sharding, so equal games give equal bytes.

use super::Tally;
use super::openings::OpeningSummary;
use super::totals::{Results, Totals};
use crate::record::Reason;
use crate::referee::stats::{self, Fishtest, Lead, Meeting, Pentanomial, Rating, Share, Sprt, SprtVerdict};
use crate::referee::{MatchInfo, Shard};
use serde::Serialize;
use std::collections::BTreeMap;

/// The version of `summary.json`.
pub const SUMMARY_FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub format: u32,
    pub game: String,
    /// The games that count: all that were recorded, but for those after the SPRT's verdict.
    pub games: u64,
    /// Whether every scheduled game was played, or the SPRT has its verdict.
    pub finished: bool,
    pub seats: Seats<u64>,
    pub seat_shares: Seats<Option<Share>>,
    pub reasons: BTreeMap<Reason, u64>,
    pub endings: BTreeMap<String, u64>,
    pub plies: Option<Lengths>,
    pub distinct_games: u64,
    pub distinct_is_estimate: bool,
    pub moves_checked: bool,
    /// The pairs left out of every score because a game of theirs has no result.
    pub unscored_pairs: u64,
    pub pairings: Vec<PairingSummary>,
    /// The best first.
    pub ratings: Vec<EngineSummary>,
    /// Left out unless an opening of the book was used by two pairs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<OpeningSummary>,
    pub missing_shards: Vec<u64>,
    pub unfinished_shards: Vec<u64>,
    /// The games recorded after the SPRT's verdict.
    #[serde(skip)]
    pub uncounted_games: u64,
    #[serde(skip)]
    pub(super) shard_count: u64,
    /// Wins for Black, draws and wins for White, by the number of plies.
    #[serde(skip)]
    pub(super) by_length: BTreeMap<usize, [u64; 3]>,
    #[serde(skip)]
    pub(super) info: MatchInfo,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
pub struct Seats<T> {
    pub p1win: T,
    pub p2win: T,
    pub draw: T,
}

/// How long the games were, in plies, with their openings.
#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
pub struct Lengths {
    pub min: usize,
    pub median: f64,
    pub mean: f64,
    pub max: usize,
}

/// The games between two engines, from the side of the first.
#[derive(Clone, Debug, Serialize)]
pub struct PairingSummary {
    pub engines: [String; 2],
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The fraction of the points.
    pub score: Option<f64>,
    pub pentanomial: Pentanomial,
    /// `None` for a perfect score.
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    pub superiority: Option<f64>,
    #[serde(flatten)]
    pub fishtest: Fishtest,
    pub sprt: Option<SprtSummary>,
    #[serde(skip)]
    pub(super) lead: Option<Lead>,
    #[serde(skip)]
    pub(super) history: Vec<Pentanomial>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtSummary {
    pub llr: f64,
    pub verdict: SprtVerdict,
    /// How many pairs were tested.
    pub pairs: u64,
    pub lower_bound: f64,
    pub upper_bound: f64,
    #[serde(flatten)]
    pub test: Sprt,
}

#[derive(Clone, Debug, Serialize)]
pub struct EngineSummary {
    pub name: String,
    /// Above the mean of the engines whose intervals have both ends.
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: Option<f64>,
    pub forfeits: BTreeMap<Reason, u64>,
}

impl EngineSummary {
    pub(super) fn rating(&self) -> Option<Rating> {
        Some(Rating { elo: self.elo?, low: self.elo_low, high: self.elo_high })
    }
}

impl SprtSummary {
    pub(super) fn new(test: Sprt) -> Self {
        let (lower_bound, upper_bound) = test.bounds();
        Self { llr: 0.0, verdict: SprtVerdict::Inconclusive, pairs: 0, lower_bound, upper_bound, test }
    }

    pub(super) fn update(&mut self, pairs: Pentanomial) {
        self.pairs = pairs.pairs();
        self.llr = self.test.llr(&pairs);
        self.verdict = self.test.verdict(self.llr);
    }
}

impl Summary {
    pub(super) fn new(
        tally: &Tally,
        totals: Totals,
        sprt: Option<SprtSummary>,
        distinct: u64,
        is_estimate: bool,
    ) -> Self {
        let info = &tally.info;
        let distinct_games = distinct.min(totals.games);
        let whole_pairs = totals.results.iter().map(|results| results.scores.pairs.pairs()).sum();
        let share = |seat: usize| {
            let scored = totals.seats.iter().sum();
            Share::of_paired(totals.seats[seat], scored, totals.double_seats[seat], whole_pairs, distinct_games)
        };
        let lacks_games = |&(&index, &recorded): &(&u64, &u64)| {
            let due = |total| Shard { index, count: tally.shard_count }.share_of(total);
            !tally.is_decided() && info.total_pairs().is_none_or(|total| recorded / 2 < due(total))
        };
        let unfinished: Vec<u64> = tally.recorded.iter().filter(lacks_games).map(|(&index, _)| index).collect();
        let missing_shards: Vec<u64> = (1..=tally.shard_count).filter(|at| !tally.recorded.contains_key(at)).collect();
        Self {
            format: SUMMARY_FORMAT,
            game: info.game.clone(),
            games: totals.games,
            finished: tally.is_decided() || unfinished.is_empty() && missing_shards.is_empty(),
            seats: Seats { p1win: totals.seats[2], p2win: totals.seats[0], draw: totals.seats[1] },
            seat_shares: Seats { p1win: share(2), p2win: share(0), draw: share(1) },
            plies: lengths(&totals.by_length),
            distinct_games,
            distinct_is_estimate: is_estimate,
            moves_checked: info.moves_checked,
            unscored_pairs: totals.unscored_pairs,
            pairings: (0..info.pairings.len()).map(|pairing| pairing_summary(info, &totals, pairing, sprt)).collect(),
            ratings: engine_summaries(info, &totals.results, &totals.forfeits),
            openings: totals.openings.summaries(),
            missing_shards,
            unfinished_shards: if tally.shard_count > 1 { unfinished } else { Vec::new() },
            uncounted_games: tally.recorded() - totals.games,
            shard_count: tally.shard_count,
            reasons: totals.reasons,
            endings: totals.endings,
            by_length: totals.by_length,
            info: info.clone(),
        }
    }

    /// The contents of `summary.json`, with a final newline.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a summary has only strings as keys") + "\n"
    }
}

fn score([losses, draws, wins]: [u64; 3]) -> Option<f64> {
    let games = losses + draws + wins;
    (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64)
}

fn pairing_summary(info: &MatchInfo, totals: &Totals, pairing: usize, sprt: Option<SprtSummary>) -> PairingSummary {
    let Results { games: games @ [losses, draws, wins], scores } = totals.results[pairing];
    let (pairs, lead) = (scores.pairs, scores.lead());
    let mut history = totals.histories[pairing].clone();
    if pairs.pairs() > 0 && history.last() != Some(&pairs) {
        history.push(pairs);
    }
    PairingSummary {
        engines: info.pairings[pairing].map(|engine| info.engines[engine].clone()),
        wins,
        draws,
        losses,
        score: score(games),
        pentanomial: pairs,
        elo: score(games).and_then(stats::elo_of_score),
        elo_low: lead.and_then(|lead| lead.elo.low),
        elo_high: lead.and_then(|lead| lead.elo.high),
        superiority: lead.map(|lead| lead.superiority),
        fishtest: pairs.fishtest(),
        sprt,
        lead,
        history,
    }
}

/// Each engine's losses, draws and wins over all its pairings.
pub(super) fn games_by_engine(info: &MatchInfo, results: &[Results]) -> Vec<[u64; 3]> {
    let mut games = vec![[0; 3]; info.engines.len()];
    for (&[first, second], results) in info.pairings.iter().zip(results) {
        for (half_points, count) in results.games.into_iter().enumerate() {
            games[first][half_points] += count;
            games[second][2 - half_points] += count;
        }
    }
    games
}

/// The engine with the greatest share of its points, and that share.
pub(super) fn leader<'a>(info: &'a MatchInfo, results: &[Results]) -> Option<(&'a str, f64)> {
    let scores = info.engines.iter().zip(games_by_engine(info, results));
    scores.filter_map(|(name, games)| Some((name.as_str(), score(games)?))).max_by(|a, b| a.1.total_cmp(&b.1))
}

fn engine_summaries(info: &MatchInfo, results: &[Results], forfeits: &[BTreeMap<Reason, u64>]) -> Vec<EngineSummary> {
    let meeting = |(&engines, results): (_, &Results)| Meeting { engines, scores: results.scores };
    let meetings: Vec<Meeting> = info.pairings.iter().zip(results).map(meeting).collect();
    let ratings = stats::ratings(info.engines.len(), &meetings, None).unwrap_or_else(|unsettled| {
        log::warn!("{unsettled}");
        vec![None; info.engines.len()]
    });
    let summary = |(engine, games @ [losses, draws, wins]): (usize, [u64; 3])| EngineSummary {
        name: info.engines[engine].clone(),
        elo: ratings[engine].map(|rating| rating.elo),
        elo_error: ratings[engine].map(Rating::error),
        elo_low: ratings[engine].and_then(|rating| rating.low),
        elo_high: ratings[engine].and_then(|rating| rating.high),
        wins,
        draws,
        losses,
        score: score(games),
        forfeits: forfeits[engine].clone(),
    };
    let mut engines: Vec<EngineSummary> = games_by_engine(info, results).into_iter().enumerate().map(summary).collect();
    engines.sort_by(|a, b| Rating::best_first(a.rating(), b.rating()));
    engines
}

fn lengths(by_length: &BTreeMap<usize, [u64; 3]>) -> Option<Lengths> {
    let counts = || by_length.iter().map(|(&plies, seats)| (plies, seats.iter().sum::<u64>()));
    let games: u64 = counts().map(|(_, count)| count).sum();
    let ranked = |rank: u64| {
        let mut seen = 0;
        counts().find_map(|(plies, count)| {
            seen += count;
            (seen > rank).then_some(plies)
        })
    };
    Some(Lengths {
        min: ranked(0)?,
        median: (ranked((games - 1) / 2)? + ranked(games / 2)?) as f64 / 2.0,
        mean: counts().map(|(plies, count)| plies as f64 * count as f64).sum::<f64>() / games as f64,
        max: ranked(games - 1)?,
    })
}
