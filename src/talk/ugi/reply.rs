//! What an engine sends. Other people's engines are read leniently.

use super::words::{keyword, word};
use super::{Info, OptionSpec};
use nom::Parser;
use nom::combinator::rest;
use nom::sequence::preceded;
use std::borrow::Cow;
use std::fmt;

/// The `bestmove` of an engine that has no move to give.
pub const NULL_MOVE: &str = "0000";

#[derive(Clone, PartialEq, Debug)]
pub enum Reply {
    IdName(String),
    IdAuthor(String),
    Option(OptionSpec),
    UgiOk,
    ReadyOk,
    Info(Info),
    BestMove {
        /// The word after `bestmove`; empty if there is none.
        name: String,
        /// The answer that the engine expects.
        ponder: Option<String>,
    },
    /// All that follows `response`.
    Response(String),
}

impl Reply {
    /// Reads a line in any letter case, spacing and colour. `None` is a line that UGI does not know, to be ignored.
    pub fn parse(line: &str) -> Option<Self> {
        let line = without_colour(line);
        let (arguments, name) = word(&line).ok()?;
        let arguments = arguments.trim();
        match name.to_ascii_lowercase().as_str() {
            "id" => {
                let name = (keyword("name"), rest).map(|(_, name): (_, &str)| Self::IdName(name.trim().into()));
                let author = (keyword("author"), rest).map(|(_, name): (_, &str)| Self::IdAuthor(name.trim().into()));
                name.or(author).parse(arguments).ok().map(|(_, reply)| reply)
            }
            "option" => OptionSpec::parse(arguments).map(Self::Option),
            "ugiok" => Some(Self::UgiOk),
            "readyok" => Some(Self::ReadyOk),
            "info" => Some(Self::Info(Info::parse(arguments))),
            "bestmove" => {
                let (after, name) = word(arguments).unwrap_or_default();
                let ponder = preceded(keyword("ponder"), word).parse(after).ok().map(|(_, answer)| answer.into());
                Some(Self::BestMove { name: name.into(), ponder })
            }
            "response" => Some(Self::Response(arguments.into())),
            _ => None,
        }
    }

    /// `info string error: CAUSE`, on one line whatever the cause holds.
    pub fn error(cause: &str) -> Self {
        Self::Info(Info { string: Some(format!("error: {}", crate::base::text::printable(cause))), ..Info::default() })
    }
}

/// Reads a `response` or an option's value as true or false.
pub fn parse_bool(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Some(true),
        "false" | "0" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Drops a terminal's control sequences.
pub fn without_colour(line: &str) -> Cow<'_, str> {
    match line.contains('\x1B') {
        // The crate drops tabs too, which part words.
        true => strip_ansi_escapes::strip_str(line.replace('\t', " ")).into(),
        false => line.into(),
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IdName(name) => write!(f, "id name {name}"),
            Self::IdAuthor(name) => write!(f, "id author {name}"),
            Self::Option(option) => option.fmt(f),
            Self::UgiOk => f.write_str("ugiok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::BestMove { name, ponder: None } => write!(f, "bestmove {name}"),
            Self::BestMove { name, ponder: Some(answer) } => write!(f, "bestmove {name} ponder {answer}"),
            Self::Response(answer) if answer.is_empty() => f.write_str("response"),
            Self::Response(answer) => write!(f, "response {answer}"),
        }
    }
}
