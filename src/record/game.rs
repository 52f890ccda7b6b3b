//! The record of one refereed game: a line of `games.jsonl`.

use crate::rules::{Side, Verdict};
use crate::talk::ugi::Score;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The version of the game record that this release writes, and the newest that it reads.
pub const RECORD_FORMAT: u32 = 1;

/// A finished game of a match.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    pub format: u32,
    /// The place in the schedule, from 1.
    pub id: u64,
    /// Games 2k−1 and 2k are pair k.
    pub pair: u64,
    pub game: String,
    pub white: String,
    pub black: String,
    /// The start, or `startpos` where a foreign game has no FEN.
    pub fen: String,
    /// Every move from `fen` on, the opening included.
    pub moves: Vec<String>,
    /// How many of the moves came from the opening.
    pub opening_plies: usize,
    /// How many of those came from a book, if there is one. The rest were random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book_plies: Option<usize>,
    pub result: GameResult,
    pub reason: Reason,
    /// The game's own word for the ending, such as `quint`, where the rules ended it.
    #[serde(default)]
    pub ending: Option<String>,
    /// One for each move after the opening.
    #[serde(default)]
    pub searches: Vec<SearchNote>,
    /// What the loser sent in place of a legal move. It is not in `moves`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<String>,
    /// More on a forfeit or a disagreement, for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// Who won, if anyone knows.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    P1Win,
    P2Win,
    Draw,
    #[default]
    None,
}

/// Why a game ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Rules,
    Repetition,
    MaxPlies,
    Adjudication,
    Time,
    IllegalMove,
    Crash,
    NoResponse,
    Disagreement,
    // The referee gives none of the rest. They are for the games of people and of other programs.
    Resignation,
    Agreement,
    Abandoned,
    Unfinished,
    Unknown,
}

/// What an engine spent on a move, and what it thought of it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchNote {
    pub time_ms: u64,
    pub depth: Option<u32>,
    /// From the side that moved.
    pub score: Option<Score>,
}

impl GameResult {
    /// `p1win`, `p2win`, `draw` or `none`.
    pub fn word(self) -> &'static str {
        self.verdict().map_or("none", Verdict::word)
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn pgn(self) -> &'static str {
        match self {
            GameResult::P1Win => "1-0",
            GameResult::P2Win => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::None => "*",
        }
    }

    pub fn verdict(self) -> Option<Verdict> {
        match self {
            GameResult::P1Win => Some(Verdict::Win(Side::White)),
            GameResult::P2Win => Some(Verdict::Win(Side::Black)),
            GameResult::Draw => Some(Verdict::Draw),
            GameResult::None => None,
        }
    }
}

impl From<Verdict> for GameResult {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win(Side::White) => GameResult::P1Win,
            Verdict::Win(Side::Black) => GameResult::P2Win,
            Verdict::Draw => GameResult::Draw,
        }
    }
}

impl Reason {
    pub fn word(self) -> &'static str {
        match self {
            Reason::Rules => "rules",
            Reason::Repetition => "repetition",
            Reason::MaxPlies => "max-plies",
            Reason::Adjudication => "adjudication",
            Reason::Time => "time",
            Reason::IllegalMove => "illegal-move",
            Reason::Crash => "crash",
            Reason::NoResponse => "no-response",
            Reason::Disagreement => "disagreement",
            Reason::Resignation => "resignation",
            Reason::Agreement => "agreement",
            Reason::Abandoned => "abandoned",
            Reason::Unfinished => "unfinished",
            Reason::Unknown => "unknown",
        }
    }

    /// Whether the loser failed, and was not beaten.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Reason::Time | Reason::IllegalMove | Reason::Crash | Reason::NoResponse | Reason::Abandoned)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl GameRecord {
    /// The record as one line of JSON, with its newline. Write it in one call, so that only the last line can tear.
    pub fn to_line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a record has only strings as keys");
        line.push(b'\n');
        line
    }

    /// Reads a line of `games.jsonl`.
    pub fn from_line(line: &[u8]) -> Result<Self, String> {
        super::check_one_record_a_line(line)?;
        // One check of the whole line is faster than one for each of its strings.
        let parsed: Result<Self, _> =
            str::from_utf8(line).map_or_else(|_| serde_json::from_slice(line), serde_json::from_str);
        let format = parsed.as_ref().map_or_else(|_| super::stated_format(line), |record| Some(record.format));
        super::check_format(format, RECORD_FORMAT)?;
        let record = parsed.map_err(|error| format!("not a game record: {}", super::json_cause(&error)))?;
        if record.id == 0 || record.id > super::MAX_ID || record.pair != record.id.div_ceil(2) {
            return Err(format!("game {} cannot belong to pair {}", record.id, record.pair));
        }
        if record.white == record.black {
            return Err("white and black have the same name".into());
        }
        if record.opening_plies > record.moves.len() {
            return Err("opening_plies is more than the number of moves".into());
        }
        Ok(record)
    }
}
