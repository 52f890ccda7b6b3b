//! `match.json`: what a folder's games are a part of.

use crate::record::durable::{Settings, WAY_OUT, settings_from_json};
use crate::record::{GAMES_FILE, MATCH_FILE, PGN_FILE};
use crate::referee::Invocation;
use crate::referee::stats::Sprt;
use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

/// The version of `match.json` that this release writes, and the newest that it reads.
pub const MATCH_FORMAT: u32 = 1;

pub const SUMMARY_FILE: &str = "summary.json";

/// The settings of a match.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct MatchInfo {
    pub format: u32,
    pub game: String,
    /// The engines' names, all different, in the order given.
    pub engines: Vec<String>,
    /// Who meets whom, as places in `engines`. Results are given from the side of the first.
    pub pairings: Vec<[usize; 2]>,
    /// The games for each pairing, over all shards; `None` if only the SPRT ends the match.
    pub games: Option<u64>,
    pub sprt: Option<Sprt>,
    #[serde(default)]
    pub shard: Option<Shard>,
    /// Whether anyone checked that the moves were legal.
    pub moves_checked: bool,
    /// The day on which the match began, as PGN writes it: `2026.12.25`.
    #[serde(default)]
    pub date: Option<String>,
    /// The moment at which the folder was begun. It tells a second run of a command from a copy of the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<String>,
    /// Whatever else decides the games, in the referee's own words. Reports show it as it is.
    #[serde(default)]
    pub settings: Value,
    /// The SHA-256 of each executable and book, by its role.
    #[serde(default)]
    pub hashes: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<Invocation>,
}

/// Shard `index` of `count`, from 1, plays pairs `index`, `index + count`, …
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl MatchInfo {
    /// A round robin with no limit, no SPRT and no further settings.
    pub fn new(game: &str, engines: Vec<String>) -> Self {
        let count = engines.len();
        Self {
            format: MATCH_FORMAT,
            game: game.to_owned(),
            engines,
            pairings: (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect(),
            games: None,
            sprt: None,
            shard: None,
            moves_checked: true,
            date: None,
            started: None,
            settings: Value::Null,
            hashes: BTreeMap::new(),
            command: None,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the settings have only strings as keys") + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        settings_from_json(text)
    }

    /// The pairs of the whole schedule, over all pairings and shards.
    pub fn total_pairs(&self) -> Option<u64> {
        self.games.map(|games| (games / 2).saturating_mul(self.pairings.len() as u64))
    }
}

impl Settings for MatchInfo {
    const FILE: &str = MATCH_FILE;
    const FORMAT: u32 = MATCH_FORMAT;
    const NOUN: &str = "a match";
    const MAY_DIFFER: &[&str] = &["games", "shard", "date", "started", "command"];

    // A tuning run would write the same summary.
    fn owns(name: &str) -> bool {
        [GAMES_FILE, PGN_FILE, SUMMARY_FILE, "tune.json"].contains(&name)
    }

    fn validate(&self) -> Result<(), String> {
        let count = self.engines.len();
        if self.engines.iter().collect::<BTreeSet<_>>().len() < count {
            return Err("two engines have the same name".into());
        }
        if self.pairings.iter().any(|&[first, second]| first == second || first.max(second) >= count) {
            return Err("a pairing does not name two of the engines".into());
        }
        if self.sprt.is_some() && self.pairings.len() != 1 {
            return Err("an SPRT needs exactly two engines".into());
        }
        self.sprt.as_ref().map_or(Ok(()), Sprt::validate)?;
        self.shard.map_or(Ok(()), Shard::validate)
    }

    fn follow(&mut self, earlier: &Self) -> anyhow::Result<()> {
        let part = |info: &Self| info.shard.map_or("the whole match".into(), |shard| format!("shard {shard}"));
        ensure!(earlier.shard == self.shard, "it holds {}, not {}; {WAY_OUT}", part(earlier), part(self));
        (self.date, self.started) = (earlier.date.clone(), earlier.started.clone());
        match (earlier.games, self.games) {
            (Some(before), Some(games)) => check_not_lowered(before, games),
            (None, Some(_)) => bail!("its test has no limit on games, and --games cannot add one; {WAY_OUT}"),
            (_, None) => Ok(()),
        }
    }
}

pub fn check_not_lowered(before: u64, games: u64) -> anyhow::Result<()> {
    ensure!(games >= before, "--games may be raised from {before}, but not lowered");
    Ok(())
}

impl Shard {
    /// The one shard of a match that is not split.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };
    pub const MAX_COUNT: u64 = 1_000_000;

    fn validate(self) -> Result<(), String> {
        if 1 <= self.index && self.index <= self.count && self.count <= Self::MAX_COUNT {
            return Ok(());
        }
        Err(format!("shard {self} does not exist: I/N needs 1 ≤ I ≤ N ≤ {}", Self::MAX_COUNT))
    }

    pub fn has_pair(self, pair: u64) -> bool {
        pair % self.count == self.index % self.count
    }

    /// How many of the first `total` pairs are this shard's.
    pub fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index - 1).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(numbers).ok_or("a shard is written I/N, such as 2/8")?;
        shard.validate().map(|()| shard)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
