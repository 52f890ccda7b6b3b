//! The arguments of `go`.

use super::words::{integer, word, word_but};
use crate::base::text::{excerpt, suggestion};
use nom::Parser;
use nom::multi::many_m_n;
use std::fmt;

const KEYWORDS: &[&str] = &[
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "infinite",
    "ponder",
    "searchmoves",
];

/// More than any position has.
const MAX_SEARCH_MOVES: usize = 20_000;

/// Times are in milliseconds.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Go {
    pub p1time: Option<u64>,
    pub p2time: Option<u64>,
    pub p1inc: Option<u64>,
    pub p2inc: Option<u64>,
    pub movestogo: Option<u32>,
    pub movetime: Option<u64>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub infinite: bool,
    /// The limits on time wait for `ponderhit`, and so does the move.
    pub ponder: bool,
    pub searchmoves: Vec<String>,
}

impl Go {
    /// Reads what follows `go`.
    pub(super) fn parse(mut input: &str) -> Result<Self, String> {
        let mut go = Self::default();
        while let Ok((rest, name)) = word(input) {
            input = rest;
            let name = name.to_ascii_lowercase();
            let mut number = |least: i64| take_number(&mut input, &name, least);
            let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
            match name.as_str() {
                // An arbiter with a margin may report a clock that has run past zero.
                "p1time" => go.p1time = Some(number(i64::MIN)?),
                "p2time" => go.p2time = Some(number(i64::MIN)?),
                "p1inc" => go.p1inc = Some(number(0)?),
                "p2inc" => go.p2inc = Some(number(0)?),
                "movestogo" => go.movestogo = Some(narrow(number(0)?)),
                "movetime" => go.movetime = Some(number(0)?),
                "depth" => go.depth = Some(narrow(number(0)?)),
                "nodes" => go.nodes = Some(number(0)?),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    let moves = many_m_n(1, MAX_SEARCH_MOVES + 1, word_but(KEYWORDS).map(String::from)).parse(input);
                    let moves = moves.ok().filter(|(_, moves)| moves.len() <= MAX_SEARCH_MOVES);
                    (input, go.searchmoves) =
                        moves.ok_or_else(|| format!("go searchmoves needs from 1 to {MAX_SEARCH_MOVES} moves"))?;
                }
                _ => {
                    let advice = suggestion(&name, KEYWORDS.iter().copied());
                    return Err(format!("go has no argument '{}': {advice}", excerpt(&name)));
                }
            }
        }
        Ok(go)
    }

    /// Whether only `stop` ends the search, even after a `ponderhit`: it is `infinite`, or has no limit.
    pub fn is_endless(&self) -> bool {
        self.infinite || self.numbers().iter().all(Option::is_none)
    }

    /// In the order of [`KEYWORDS`].
    fn numbers(&self) -> [Option<u64>; 8] {
        let (movestogo, depth) = (self.movestogo.map(u64::from), self.depth.map(u64::from));
        [self.p1time, self.p2time, self.p1inc, self.p2inc, movestogo, self.movetime, depth, self.nodes]
    }
}

/// Takes a number of at least `least` off the input. A negative one counts as zero.
fn take_number(input: &mut &str, name: &str, least: i64) -> Result<u64, String> {
    match integer(input) {
        Ok((rest, number)) if number >= least => {
            *input = rest;
            Ok(number.max(0).unsigned_abs())
        }
        _ => Err(match word(input) {
            Ok((_, found)) => format!("go {name} needs a whole number from 0 up, not '{}'", excerpt(found)),
            Err(_) => format!("go {name} needs a number after it"),
        }),
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        for (name, number) in KEYWORDS.iter().zip(self.numbers()) {
            if let Some(number) = number {
                write!(f, " {name} {number}")?;
            }
        }
        if self.infinite {
            f.write_str(" infinite")?;
        }
        if !self.searchmoves.is_empty() {
            write!(f, " searchmoves {}", self.searchmoves.join(" "))?;
        }
        Ok(())
    }
}
