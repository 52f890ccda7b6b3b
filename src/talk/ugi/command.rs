//! What is sent to an engine.

use super::Go;
use super::words::{integer, keyword, text_before, word};
use crate::base::text::{excerpt, nearest};
use nom::Parser;
use nom::combinator::{all_consuming, eof, opt, rest};
use nom::sequence::preceded;
use std::fmt;

/// Deeper counts would never end, and would first overflow the stack.
pub const MAX_PERFT_DEPTH: u32 = 255;

const NAMES: &str = "ugi options isready setoption uginewgame position moves go stop ponderhit query perft split movelist print eval \
     help quit";

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Command {
    Ugi,
    Options,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// What follows `position`: `startpos` or `fen …`, then perhaps `moves …`. Only a game's rules can check it.
    Position(String),
    /// The list that follows a bare `moves`.
    Moves(String),
    Go(Go),
    Stop,
    PonderHit,
    Query(Query),
    Perft(u32),
    Split(u32),
    MoveList,
    Print,
    Eval,
    Help,
    Quit,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Query {
    P1Turn,
    GameOver,
    Result,
    Fen,
    Moves,
    Game,
    IsLegal(String),
    Other(String),
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum CommandError {
    #[error("unknown command '{name}'; the nearest is {nearest}, and help lists them all")]
    Unknown { name: String, nearest: &'static str },
    #[error("{0}")]
    Malformed(String),
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, CommandError> {
        let (arguments, name) = word(line).unwrap_or_default();
        let arguments = arguments.trim();
        let bare = |command: Self| match arguments {
            "" => Ok(command),
            _ => Err(format!("{command} takes no arguments, but got '{}'", excerpt(arguments))),
        };
        let parsed = match name.to_ascii_lowercase().as_str() {
            "ugi" => bare(Self::Ugi),
            "options" => bare(Self::Options),
            "isready" => bare(Self::IsReady),
            "setoption" => set_option(arguments),
            "uginewgame" => bare(Self::NewGame),
            "position" => Ok(Self::Position(arguments.into())),
            "moves" => Ok(Self::Moves(arguments.into())),
            "go" => Go::parse(arguments).map(Self::Go),
            "stop" => bare(Self::Stop),
            "ponderhit" => bare(Self::PonderHit),
            "query" => Query::parse(arguments).map(Self::Query),
            "perft" => perft_depth("perft", arguments).map(Self::Perft),
            "split" => perft_depth("split", arguments).map(Self::Split),
            "movelist" => bare(Self::MoveList),
            "print" => bare(Self::Print),
            "eval" => bare(Self::Eval),
            "help" => bare(Self::Help),
            "quit" => bare(Self::Quit),
            _ => {
                let nearest = nearest(name, NAMES.split(' ')).unwrap_or_default();
                return Err(CommandError::Unknown { name: excerpt(name), nearest });
            }
        };
        parsed.map_err(CommandError::Malformed)
    }

    /// `position` for a FEN, or for `startpos` if there is none, and the moves from there.
    pub fn position(fen: Option<&str>, moves: &[impl AsRef<str>]) -> Self {
        let mut line = fen.map_or_else(|| "startpos".into(), |fen| format!("fen {fen}"));
        if !moves.is_empty() {
            line.push_str(" moves");
            line.extend(moves.iter().flat_map(|name| [" ", name.as_ref()]));
        }
        Self::Position(line)
    }
}

fn set_option(arguments: &str) -> Result<Command, String> {
    let name = preceded(keyword("name"), text_before(&["value"]));
    match (name, opt(preceded(keyword("value"), rest))).parse(arguments) {
        Ok((_, (name, value))) if !name.is_empty() => {
            Ok(Command::SetOption { name: name.into(), value: value.unwrap_or_default().trim().into() })
        }
        _ => Err("write setoption name NAME value VALUE".into()),
    }
}

fn perft_depth(command: &str, arguments: &str) -> Result<u32, String> {
    let depth = all_consuming(preceded(opt(keyword("depth")), integer)).parse(arguments).ok();
    (depth.and_then(|(_, depth)| u32::try_from(depth).ok()).filter(|&depth| depth <= MAX_PERFT_DEPTH))
        .ok_or_else(|| format!("{command} needs a depth from 0 to {MAX_PERFT_DEPTH}, not '{}'", excerpt(arguments)))
}

impl Query {
    fn parse(arguments: &str) -> Result<Self, String> {
        let (rest, name) = word(arguments).map_err(|_| "query needs a question, such as p1turn, gameover or result")?;
        Ok(match (name.to_ascii_lowercase().as_str(), rest) {
            ("p1turn", "") => Self::P1Turn,
            ("gameover", "") => Self::GameOver,
            ("result", "") => Self::Result,
            ("fen", "") => Self::Fen,
            ("moves", "") => Self::Moves,
            ("game", "") => Self::Game,
            ("islegal", _) => {
                let (_, (name, _)) = (word, eof).parse(rest).map_err(|_| "query islegal needs one move")?;
                Self::IsLegal(name.into())
            }
            _ => Self::Other(arguments.into()),
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ugi => f.write_str("ugi"),
            Self::Options => f.write_str("options"),
            Self::IsReady => f.write_str("isready"),
            Self::SetOption { name, value } if value.is_empty() => write!(f, "setoption name {name} value"),
            Self::SetOption { name, value } => write!(f, "setoption name {name} value {value}"),
            Self::NewGame => f.write_str("uginewgame"),
            Self::Position(line) => write!(f, "position {line}"),
            Self::Moves(list) => write!(f, "moves {list}"),
            Self::Go(go) => go.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Query(query) => write!(f, "query {query}"),
            Self::Perft(depth) => write!(f, "perft {depth}"),
            Self::Split(depth) => write!(f, "split {depth}"),
            Self::MoveList => f.write_str("movelist"),
            Self::Print => f.write_str("print"),
            Self::Eval => f.write_str("eval"),
            Self::Help => f.write_str("help"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::P1Turn => f.write_str("p1turn"),
            Self::GameOver => f.write_str("gameover"),
            Self::Result => f.write_str("result"),
            Self::Fen => f.write_str("fen"),
            Self::Moves => f.write_str("moves"),
            Self::Game => f.write_str("game"),
            Self::IsLegal(name) => write!(f, "islegal {name}"),
            Self::Other(question) => f.write_str(question),
        }
    }
}
