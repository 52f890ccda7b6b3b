//! Telling a game that was given twice from another game that only looks like it.

use super::{SGF_NAME_TAG, Score, SearchNote, StoredGame};
use crate::base::rng::mix;
use crate::games::Variant;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Holds the [`fingerprint`] of a game whose PGN spells its moves otherwise than its record does.
pub const MOVES_HASH_TAG: &str = "MovesHash";

/// Tags that no two games of a tournament share.
const NAMING_TAGS: [&str; 4] = ["GameId", "GameStartTime", "UTCTime", SGF_NAME_TAG];

/// A shorter game, with no such tag, may well be played twice.
const TELLING_PLIES: usize = 10;

/// How far a game's contents show which game it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// It has a number or a time of its own.
    Named,
    /// The same game in another file is a copy. In the same file it was played again.
    Moves,
    /// Only a copy of the whole file shows that it was given twice.
    Scant,
}

/// A hash of a game's start and moves, whoever played them. It is the same on every platform.
pub fn fingerprint(fen: &str, moves: &[String]) -> u64 {
    let absorb = |hash: u64, word: &str| {
        mix(word.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    };
    moves.iter().map(String::as_str).fold(absorb(1, fen), absorb)
}

/// The same for a game's record and its PGN.
pub fn moves_hash(game: &StoredGame) -> u64 {
    let stated = game.tag(MOVES_HASH_TAG).and_then(|hash| u64::from_str_radix(hash, 16).ok());
    stated.unwrap_or_else(|| fingerprint(game.fen.as_deref().unwrap_or("startpos"), &game.moves))
}

pub fn identity(game: &StoredGame) -> (u64, Evidence) {
    let mut hasher = DefaultHasher::new();
    (&game.white, &game.black, game.result.word(), moves_hash(game)).hash(&mut hasher);
    game.notes.iter().flatten().fold(0, |hash, note| mix(hash ^ packed(note))).hash(&mut hasher);
    // Our own PGN has tags that the records lack, such as the date, and so has PGN that was made from SGF.
    match game.tag("GameId").filter(|_| game.tag("Reason").is_some()).or(game.tag(SGF_NAME_TAG)) {
        Some(id) => id.hash(&mut hasher),
        None => telling_tags(game).hash(&mut hasher),
    }
    let evidence = match game.moves.len() {
        _ if NAMING_TAGS.iter().any(|name| game.tag(name).is_some()) => Evidence::Named,
        TELLING_PLIES.. => Evidence::Moves,
        _ => Evidence::Scant,
    };
    (hasher.finish(), evidence)
}

/// The tags, apart from what differs in a copy that was reviewed or converted: their order, and those that it adds.
fn telling_tags(game: &StoredGame) -> Vec<(String, &str)> {
    let is_telling = |(name, value): &&(String, String)| {
        !["Annotator", "GameType"].contains(&&**name) && value.contains(char::is_alphanumeric)
    };
    let spelling =
        |name: &str| name.matches(|sign: char| sign.is_ascii_alphanumeric()).collect::<String>().to_lowercase();
    let mut tags: Vec<_> =
        game.tags.iter().filter(is_telling).map(|(name, value)| (spelling(name), value.trim())).collect();
    tags.sort();
    tags
}

/// The figures of a search in one word, since there may be hundreds of millions to hash.
fn packed(note: &SearchNote) -> u64 {
    let score = note.score.map_or(0, |(Score::Cp(value) | Score::Mate(value))| value as u64);
    note.time_ms ^ (u64::from(note.depth.unwrap_or(0)) << 24) ^ (score << 32)
}

#[derive(Default)]
struct Sighting {
    /// The last file that had the game, how often it had it, and the most that any file had.
    file: u32,
    in_that_file: u32,
    counted: u32,
    /// The run of the referee that played it, or 0 if that is unknown.
    run: u32,
}

#[derive(Default)]
pub struct Repeats {
    seen: HashMap<u64, Sighting>,
    runs: HashMap<String, u32>,
    file: u32,
    run: u32,
}

impl Repeats {
    pub fn begin_file(&mut self, run: Option<&str>) {
        let next = self.runs.len() as u32 + 1;
        self.file += 1;
        self.run = run.map_or(0, |run| *self.runs.entry(run.into()).or_insert(next));
    }

    /// Notes a game, and says whether it is surely a copy of an earlier one.
    pub fn is_copy(&mut self, game: &StoredGame) -> bool {
        let (hash, evidence) = identity(game);
        evidence != Evidence::Scant && game.white.is_some() && !self.is_new(hash, evidence)
    }

    /// Notes a game, and says whether it is a new one.
    pub fn is_new(&mut self, hash: u64, evidence: Evidence) -> bool {
        let sighting = match self.seen.entry(hash) {
            // Two runs of one command can play the very same game.
            Entry::Occupied(seen) if self.run != 0 && ![0, self.run].contains(&seen.get().run) => {
                self.seen.entry(hash ^ mix(self.run.into())).or_default()
            }
            entry => entry.or_default(),
        };
        let is_played_again = sighting.file == self.file && evidence == Evidence::Moves;
        sighting.in_that_file = if is_played_again { sighting.in_that_file + 1 } else { 1 };
        sighting.file = self.file;
        sighting.run = sighting.run.max(self.run);
        let is_new = sighting.in_that_file > sighting.counted;
        sighting.counted += u32::from(is_new);
        is_new
    }
}

/// Keeps a sum over games from counting one twice, as when a folder also holds its reviewed copy.
#[derive(Default)]
pub struct Copies {
    repeats: Repeats,
    file: Option<Arc<str>>,
    has_warned: bool,
}

impl Copies {
    /// `game` has been replayed under `variant`.
    pub fn is_copy(&mut self, file: &Arc<str>, game: &mut StoredGame, variant: &Variant) -> bool {
        if self.file.replace(file.clone()).is_none_or(|last| !Arc::ptr_eq(&last, file)) {
            self.repeats.begin_file(None);
        }
        game.fen.take_if(|fen| *fen == variant.start().fen());
        let is_copy = self.repeats.is_copy(game);
        if is_copy && !std::mem::replace(&mut self.has_warned, true) {
            log::warn!("{file}, line {}: this game was given before; each such game counts once", game.line);
        }
        is_copy
    }
}
