//! `match.json`: what a folder's games are a part of.

use crate::referee::stats::Sprt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

/// The version of `match.json` that this release writes, and the newest that it reads.
pub const MATCH_FORMAT: u32 = 1;

/// The settings of a match. All but `games`, `shard`, `date` and `started` make up its identity.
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
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the settings have only strings as keys") + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        crate::record::check_format(crate::record::stated_format(text.as_bytes()), MATCH_FORMAT)?;
        let info: Self = serde_json::from_str(text).map_err(|error| format!("not the settings of a match: {error}"))?;
        let count = info.engines.len();
        if info.engines.iter().collect::<BTreeSet<_>>().len() < count {
            return Err("two engines have the same name".into());
        }
        if info.pairings.iter().any(|&[first, second]| first == second || first.max(second) >= count) {
            return Err("a pairing does not name two of the engines".into());
        }
        if info.sprt.is_some() && info.pairings.len() != 1 {
            return Err("an SPRT needs exactly two engines".into());
        }
        info.sprt.as_ref().map_or(Ok(()), Sprt::validate)?;
        info.shard.map_or(Ok(()), Shard::validate)?;
        Ok(info)
    }

    /// The pairs of the whole schedule, over all pairings and shards.
    pub fn total_pairs(&self) -> Option<u64> {
        self.games.map(|games| (games / 2).saturating_mul(self.pairings.len() as u64))
    }

    /// The first setting in which two matches differ, as `NAME: OURS against THEIRS`; `None` if they are one match.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let identity = |info: &Self| {
            serde_json::to_value(Self { games: None, shard: None, date: None, started: None, ..info.clone() })
                .unwrap_or_default()
        };
        first_difference("", &identity(self), &identity(other))
    }
}

/// The first place at which two values differ, as `PATH: OURS against THEIRS`.
pub fn first_difference(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Object(our_keys), Value::Object(their_keys)) => {
            // Whatever else differs usually changes a hash too, and says more.
            let mut keys: Vec<&String> = our_keys.keys().chain(their_keys.keys()).collect();
            keys.sort_by_key(|key| *key == "hashes");
            keys.into_iter().find_map(|key| first_difference(&format!("{path}.{key}"), &ours[key], &theirs[key]))
        }
        (Value::Array(our_items), Value::Array(their_items)) if our_items.len() == their_items.len() => {
            (0..our_items.len()).find_map(|at| first_difference(&format!("{path}[{at}]"), &ours[at], &theirs[at]))
        }
        _ => Some(format!("{}: {ours} against {theirs}", path.trim_start_matches('.').escape_debug())),
    }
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
