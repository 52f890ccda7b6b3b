//! What is found about a position or a move.

use crate::base::text::printable;
use crate::record::review::{BestLine, Judgement};
use crate::talk::ugi::Score;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Row {
    Bad {
        #[serde(flatten)]
        place: Place,
        error: String,
    },
    Good(Box<Analysis>),
}

/// Where a game begins.
#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Place {
    /// Only if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u64,
    /// Its place among the games of that file, from 1.
    #[serde(skip)]
    pub number: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}, ", printable(file)))?;
        write!(f, "line {}", self.line)
    }
}

#[derive(Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip)]
    pub is_copy: bool,
    pub fen: String,
    pub result: &'static str,
    pub bestmove: Option<String>,
    pub score: Option<Score>,
    pub wdl: Option<[u32; 3]>,
    pub depth: u32,
    pub nodes: u64,
    pub pv: Vec<String>,
    /// Only under `MultiPV`: the best lines, the best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<BestLine>>,
    pub game: String,
    /// The place of the game or position in its file, from 1.
    pub number: u64,
    pub white: Option<String>,
    pub black: Option<String>,
    #[serde(flatten)]
    pub played: Option<Played>,
}

#[derive(Serialize)]
pub struct Played {
    /// From 1.
    pub ply: usize,
    pub side: char,
    pub player: Option<String>,
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub judgement: Judgement,
}
