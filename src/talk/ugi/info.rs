//! `info` lines: what an engine tells of its search.

use super::words::{Parsed, keyword, rough_integer, word, word_but};
use nom::Parser;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The words that end a `pv`. Those after `string` are UCI's, which some UGI engines also send.
const KEYWORDS: &[&str] = &[
    "depth",
    "seldepth",
    "multipv",
    "score",
    "wdl",
    "nodes",
    "time",
    "nps",
    "hashfull",
    "pv",
    "string",
    "currmove",
    "currmovenumber",
    "tbhits",
    "cpuload",
];

/// A value for the side to move. In JSON it is `{"cp":…}` or `{"mate":…}`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// An estimate, in centipoints.
    Cp(i32),
    /// A forced end in this many plies: positive for a win, negative for a loss.
    Mate(i32),
}

impl Score {
    /// From 0 for a loss to 1 for a win.
    #[doc(hidden)]
    pub fn expected_result(self) -> f64 {
        match self {
            Self::Cp(value) => 1.0 / (1.0 + libm::exp(-f64::from(value) / 400.0)),
            Self::Mate(plies) => f64::from(plies > 0),
        }
    }
}

/// On which side of the true value a score lies.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bound {
    Lower,
    Upper,
}

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Info {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub multipv: Option<u32>,
    pub score: Option<Score>,
    pub bound: Option<Bound>,
    /// The chances of a win, a draw and a loss, in thousandths.
    pub wdl: Option<[u32; 3]>,
    pub nodes: Option<u64>,
    /// In milliseconds.
    pub time: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub pv: Vec<String>,
    /// The free text after `string`.
    pub string: Option<String>,
}

impl Info {
    /// Reads what follows `info`, skipping whatever it does not understand.
    pub(super) fn parse(mut input: &str) -> Self {
        let mut info = Self::default();
        while let Ok((rest, name)) = word(input) {
            input = rest;
            match name.to_ascii_lowercase().as_str() {
                "depth" => info.depth = take(&mut input, count),
                "seldepth" => info.seldepth = take(&mut input, count),
                "multipv" => info.multipv = take(&mut input, count),
                "score" => info.score = take(&mut input, score),
                "lowerbound" => info.bound = Some(Bound::Lower),
                "upperbound" => info.bound = Some(Bound::Upper),
                "wdl" => info.wdl = take(&mut input, |input| (count, count, count).map(Into::into).parse(input)),
                "nodes" => info.nodes = take(&mut input, count),
                "time" => info.time = take(&mut input, count),
                "nps" => info.nps = take(&mut input, count),
                "hashfull" => info.hashfull = take(&mut input, count),
                "pv" => info.pv = take(&mut input, moves).unwrap_or_default(),
                "string" => info.string = Some(std::mem::take(&mut input).trim().into()),
                _ => {}
            }
        }
        info
    }

    /// The cause, if this is `info string error: …`.
    pub fn error(&self) -> Option<&str> {
        self.string.as_ref()?.strip_prefix("error:").map(str::trim)
    }
}

fn take<'a, T>(input: &mut &'a str, parser: fn(&'a str) -> Parsed<'a, T>) -> Option<T> {
    let (rest, value) = parser(input).ok()?;
    *input = rest;
    Some(value)
}

fn count<T: TryFrom<i64>>(input: &str) -> Parsed<'_, T> {
    rough_integer.map_opt(|number| T::try_from(number).ok()).parse(input)
}

fn moves(input: &str) -> Parsed<'_, Vec<String>> {
    many0(word_but(KEYWORDS).map(String::from)).parse(input)
}

fn score(input: &str) -> Parsed<'_, Score> {
    // The range is symmetric, so that a score can be turned to the other side's view.
    let value = || rough_integer.map(|number| number.clamp((-i32::MAX).into(), i32::MAX.into()) as i32);
    let mate = preceded(keyword("mate"), value()).map(Score::Mate);
    mate.or(preceded(opt(keyword("cp")), value()).map(Score::Cp)).parse(input)
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cp(value) => write!(f, "cp {value}"),
            Self::Mate(plies) => write!(f, "mate {plies}"),
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn field(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
            value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
        }
        f.write_str("info")?;
        field(f, "depth", self.depth)?;
        field(f, "seldepth", self.seldepth)?;
        field(f, "multipv", self.multipv)?;
        field(f, "score", self.score)?;
        f.write_str(match self.bound {
            Some(Bound::Lower) => " lowerbound",
            Some(Bound::Upper) => " upperbound",
            None => "",
        })?;
        field(f, "wdl", self.wdl.map(|[win, draw, loss]| format!("{win} {draw} {loss}")))?;
        field(f, "nodes", self.nodes)?;
        field(f, "time", self.time)?;
        field(f, "nps", self.nps)?;
        field(f, "hashfull", self.hashfull)?;
        field(f, "pv", (!self.pv.is_empty()).then(|| self.pv.join(" ")))?;
        field(f, "string", self.string.as_ref())
    }
}
