//! Which game comes when. It is all arithmetic on the id, so a schedule of any length takes no memory.
//!
//! A round gives each pairing one pair of games, all from one opening. A longer match only adds rounds.

use crate::referee::keys::MAX_GAMES;
use crate::referee::run::Fixture;
use crate::referee::{MatchInfo, Shard};

#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Tournament {
    /// Every engine meets every other
    #[value(alias = "round-robin")]
    Roundrobin,
    /// The first engine meets each of the others
    Gauntlet,
}

impl Tournament {
    pub fn pairings(self, engines: usize) -> Vec<[usize; 2]> {
        let hosts = if self == Self::Gauntlet { 1 } else { engines };
        (0..hosts).flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
    }
}

pub fn fixture(id: u64, pairings: &[[usize; 2]]) -> Fixture {
    let earlier_pairs = (id - 1) / 2;
    let per_round = pairings.len() as u64;
    let [first, second] = pairings[(earlier_pairs % per_round) as usize];
    let players = if id % 2 == 1 { [first, second] } else { [second, first] };
    Fixture { id, round: earlier_pairs / per_round, players }
}

/// The id of the first game of a match, or of its shard.
pub fn first_id(info: &MatchInfo) -> u64 {
    2 * info.shard.unwrap_or(Shard::WHOLE).index - 1
}

/// The id of the next game of the same shard. It may lie beyond [`last_id`].
pub fn id_after(info: &MatchInfo, id: u64) -> u64 {
    if id % 2 == 1 { id + 1 } else { id - 1 + 2 * info.shard.unwrap_or(Shard::WHOLE).count }
}

/// The last id of the whole match.
pub fn last_id(info: &MatchInfo) -> u64 {
    info.total_pairs().map_or(MAX_GAMES, |pairs| 2 * pairs)
}

/// How many games the match, or its shard, has; `None` if only the SPRT ends the match.
pub fn length(info: &MatchInfo) -> Option<u64> {
    info.total_pairs().map(|pairs| 2 * info.shard.unwrap_or(Shard::WHOLE).share_of(pairs))
}
