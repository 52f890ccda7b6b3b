//! Reading what the page sends.

use crate::base::text::printable;
use crate::games::{Play, Variant};
use crate::record::{Form, GameResult, MoveTree};
use crate::rules::Side;
use crate::talk::ugi::Go;
use crate::think::search::FULL_SKILL;
use crate::view::Click;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The longest request or socket message. The longest game fits, with its clicks.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;
pub const MAX_LINES: u32 = 5;
const MAX_MOVETIME_MS: u32 = 600_000;
const MAX_CLOCK_MS: u32 = 2_000_000_000;

/// A game as the page holds it.
#[derive(Serialize, Deserialize, Debug)]
pub struct PageGame {
    pub variant: String,
    /// `None` for the start position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// The clicks that made each move, where they are known.
    #[serde(default, skip_serializing)]
    pub clicks: Vec<Vec<Click>>,
    /// Whether the last move is new. The others may come from a record, and so break a tournament rule.
    #[serde(default, skip_serializing)]
    pub typed: bool,
    /// Whether more moves were played, or someone won, so that a repetition here was no draw.
    #[serde(default, skip_serializing, rename = "goesOn")]
    pub goes_on: bool,
}

/// Asks how the board looks after `ply` moves and the clicks `entered`.
#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct View {
    pub game: PageGame,
    pub ply: usize,
    #[serde(default)]
    pub entered: Vec<Click>,
}

/// Asks whether the side that moved first can still win a game within `plies` of its start.
#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub game: PageGame,
    pub plies: u8,
}

/// Asks what was played after a game's last move, in the files that were indexed under this name.
#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct Explore {
    pub index: String,
    pub game: PageGame,
    pub player: Option<String>,
    /// The letter of the side that this player had.
    pub side: Option<char>,
}

/// Asks for a game as a file.
#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct Export {
    pub game: PageGame,
    #[serde(default)]
    pub form: Form,
    /// `?` is no one.
    pub white: String,
    pub black: String,
    /// If none is given, it is that of the rules.
    #[serde(default)]
    pub result: GameResult,
    #[serde(default)]
    pub tags: Vec<(String, String)>,
    /// The moves with their side lines and annotations.
    pub tree: Option<MoveTree>,
}

/// A message on an engine's socket. Each ends the search before it.
#[derive(Deserialize, Debug)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Search(Search),
    Review(Review),
    Stop,
}

#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Comes back in every report, so that the page can drop those of older searches.
    pub id: u32,
    pub game: PageGame,
    pub skill: u32,
    pub lines: u32,
    pub movetime: u32,
    /// A limit beside the time, under which engines can be compared.
    pub nodes: Option<u64>,
    /// If given, the engine plays by the clock and not by `movetime`.
    pub clock: Option<Clock>,
    /// Whether someone is waiting for its first line, which must then come within the time-out.
    #[serde(default)]
    pub watched: bool,
}

/// Asks for a judgement of the move after `ply` others. The whole game tells which rules it was played by.
#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct Review {
    pub id: u32,
    pub game: PageGame,
    pub ply: usize,
    /// Whether the move came from the opening of a match.
    #[serde(default)]
    pub book: bool,
}

/// In milliseconds.
#[derive(Deserialize, Clone, Copy, Debug)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    white: u32,
    black: u32,
    increment: u32,
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    serde_json::from_slice(bytes).map_err(|error| {
        let cause: String = error.to_string().chars().take(200).collect();
        format!("malformed request: {}", printable(&cause))
    })
}

impl PageGame {
    /// A checked game, in its standard spelling.
    pub fn of(variant: &Variant, play: &Play) -> Self {
        let fen = Some(play.first_fen()).filter(|fen| *fen != variant.start().fen());
        Self {
            variant: variant.to_string(),
            fen,
            moves: play.moves(),
            clicks: Vec::new(),
            typed: false,
            goes_on: false,
        }
    }

    /// Checks the game against its rules. Only what the rules then print may be sent to an engine.
    pub fn replay(&self) -> Result<(Variant, Play), String> {
        let variant = Variant::parse(&self.variant).map_err(|error| error.to_string())?;
        let mut play = variant.start();
        play.begin_record();
        if let Some(fen) = &self.fen {
            let fields: Vec<&str> = fen.split_whitespace().collect();
            play = play.restart_from(&fields).map_err(|error| format!("{error} (read as {variant})"))?;
        }
        let (recorded, typed) = self.moves.split_at(self.moves.len().saturating_sub(self.typed.into()));
        play.play_all(recorded).map_err(|error| error.to_string())?;
        play.end_record(self.goes_on && !self.typed);
        play.play_all(typed).map_err(|error| error.to_string())?;
        Ok((variant, play))
    }
}

impl Review {
    /// The game up to the move, and the move's name.
    pub fn check(&self) -> Result<(Variant, Play, String), String> {
        let (variant, mut play) = self.game.replay()?;
        let name = play.moves().into_iter().nth(self.ply).ok_or("the game has no such move")?;
        play.truncate(self.ply);
        Ok((variant, play, name))
    }
}

impl Search {
    /// The position to search, if the limits are in range and the game is not over.
    pub fn check(&self) -> Result<(Variant, Play), String> {
        require("skill", self.skill, 0..=FULL_SKILL.into())?;
        require("lines", self.lines, 1..=MAX_LINES)?;
        require("movetime", self.movetime, 1..=MAX_MOVETIME_MS)?;
        if let Some(Clock { white, black, increment }) = self.clock {
            require("a clock", white.max(black).max(increment), 1..=MAX_CLOCK_MS)?;
        }
        let (variant, play) = self.game.replay()?;
        let play = play.under_tournament_rules().map_err(|error| error.to_string())?;
        Some((variant, play)).filter(|(_, play)| play.outcome().is_none()).ok_or_else(|| "the game is over".into())
    }

    pub fn go(&self) -> Go {
        let Some(Clock { white, black, increment }) = self.clock else {
            return Go { movetime: Some(self.movetime.into()), nodes: self.nodes, ..Go::default() };
        };
        let [p1time, p2time, p1inc, p2inc] = [white, black, increment, increment].map(|ms| Some(ms.into()));
        Go { p1time, p2time, p1inc, p2inc, nodes: self.nodes, ..Go::default() }
    }

    /// The longest that the engine may take.
    pub fn most_time(&self, mover: Side) -> Duration {
        let ms = self.clock.map_or(self.movetime, |clock| [clock.white, clock.black][mover.index()]);
        Duration::from_millis(ms.into())
    }
}

fn require(name: &str, value: u32, range: RangeInclusive<u32>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())),
    }
}
