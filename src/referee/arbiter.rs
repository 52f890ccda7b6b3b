//! Who knows the rules: the library for a built-in game, and engines for any other.

use super::foreign::Witnesses;
use super::table::{Halt, Table};
use crate::game::{Outcome, Side, Verdict};
use crate::games::{Play, Variant};
use crate::record::Reason;
use crate::text::excerpt;
use anyhow::{Result, anyhow, ensure};

/// The game of a match.
#[derive(Clone, Debug)]
pub enum Rules {
    BuiltIn(Variant),
    /// Any other UGI game, by the name that follows `ugi:`.
    Foreign(String),
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self> {
        match text.trim().split_once(':') {
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("ugi") => {
                let name = name.trim();
                ensure!(!name.is_empty() && !name.contains(char::is_control), "ugi: must be followed by a game's name");
                Ok(Self::Foreign(name.into()))
            }
            _ => Variant::parse(text)
                .map(Self::BuiltIn)
                .map_err(|error| anyhow!("{error}; any other is written ugi:NAME")),
        }
    }

    /// The name in records.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(variant) => variant.name().into(),
            Self::Foreign(name) => format!("ugi:{name}"),
        }
    }

    /// The value of an engine's `Game` option.
    pub fn option_value(&self) -> &str {
        match self {
            Self::BuiltIn(variant) => variant.name(),
            Self::Foreign(name) => name,
        }
    }

    pub fn arbiter(&self, table: &Table) -> Box<dyn Arbiter + '_> {
        match self {
            Self::BuiltIn(variant) => Box::new(Library { variant, play: variant.start() }),
            Self::Foreign(_) => Box::new(Witnesses::at(table)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
    ToMove(Side),
    Over(Ending),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Ending {
    pub verdict: Verdict,
    pub reason: Reason,
    /// The game's own word for it.
    pub word: Option<&'static str>,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::REPETITION => Reason::Repetition,
            Outcome::MAX_PLIES => Reason::MaxPlies,
            _ => Reason::Rules,
        };
        Self { verdict: outcome.verdict, reason, word: Some(outcome.ending) }
    }
}

/// Whether a move or a position was accepted, and if not, why.
pub type Ruling = Result<(), String>;

pub trait Arbiter {
    fn consults_engines(&self) -> bool;

    /// Starts a game on the table, from a FEN or else from the start position.
    fn set_up(&mut self, table: &mut Table, fen: Option<&str>) -> Ruling;

    fn standing(&mut self, table: &mut Table) -> Result<Standing, Halt>;

    /// The moves of an unfinished position, in any order.
    fn legal_moves(&mut self, table: &mut Table) -> Result<Vec<String>, Halt>;

    /// Puts a move on the table, if it is legal.
    fn play(&mut self, table: &mut Table, text: &str) -> Result<Ruling, Halt>;
}

struct Library<'a> {
    variant: &'a Variant,
    play: Play,
}

impl Arbiter for Library<'_> {
    fn consults_engines(&self) -> bool {
        false
    }

    fn set_up(&mut self, table: &mut Table, fen: Option<&str>) -> Ruling {
        self.play = match fen {
            Some(fen) => self.variant.position(fen).map_err(|error| error.to_string())?,
            None => self.variant.start(),
        };
        // An engine with no `Game` option cannot know the numbers in a variant's name, but a FEN tells it.
        let is_usual_start = fen.is_none() && self.variant.name() == self.variant.rules_name();
        table.set_up((!is_usual_start).then(|| self.play.first_fen()).as_deref());
        Ok(())
    }

    fn standing(&mut self, _: &mut Table) -> Result<Standing, Halt> {
        Ok(self.play.outcome().map_or(Standing::ToMove(self.play.side_to_move()), |end| Standing::Over(end.into())))
    }

    fn legal_moves(&mut self, _: &mut Table) -> Result<Vec<String>, Halt> {
        Ok(self.play.legal_moves())
    }

    fn play(&mut self, table: &mut Table, text: &str) -> Result<Ruling, Halt> {
        Ok(self.play.play(text).map(|name| table.push(name)).map_err(|error| error.to_string()))
    }
}

/// Refuses what cannot be a move of any game: a move is one word of printable ASCII.
pub fn check_token(text: &str) -> Ruling {
    const MAX_BYTES: usize = 1000;
    let is_token = (1..=MAX_BYTES).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_token.then_some(()).ok_or_else(|| format!("'{}' is not a move", excerpt(text)))
}
