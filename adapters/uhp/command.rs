//! UHP's commands. Errors are causes, for people.

use quintile::internal::base::text::{excerpt, suggestion};
use std::time::Duration;

const WORDS: [&str; 11] =
    ["info", "help", "newgame", "play", "pass", "validmoves", "bestmove", "undo", "options", "perft", "exit"];
/// Deeper counts would not end in a lifetime.
const DEEPEST_PERFT: u32 = 20;

#[derive(Clone, PartialEq, Debug)]
pub enum Command {
    Info,
    Help,
    /// A GameTypeString or a GameString.
    NewGame(String),
    Play(String),
    ValidMoves,
    /// With neither limit the search runs until it is interrupted.
    BestMove {
        depth: Option<u32>,
        time: Option<Duration>,
    },
    Undo(usize),
    ListOptions,
    GetOption(String),
    SetOption {
        name: String,
        value: String,
    },
    Perft(u32),
    Exit,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, String> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let word = word.to_ascii_lowercase();
        let rest = rest.trim();
        let arguments: Vec<&str> = rest.split_whitespace().collect();
        match (word.as_str(), &arguments[..]) {
            ("info", []) => Ok(Self::Info),
            ("help", _) => Ok(Self::Help),
            ("newgame", []) => Ok(Self::NewGame("Base".into())),
            ("newgame", _) => Ok(Self::NewGame(rest.into())),
            ("play", [_, ..]) => Ok(Self::Play(rest.into())),
            ("play", []) => Err("play needs a move, such as: play wA1".into()),
            ("pass", []) => Ok(Self::Play("pass".into())),
            ("validmoves", []) => Ok(Self::ValidMoves),
            ("bestmove", _) => best_move(&arguments),
            ("undo", []) => Ok(Self::Undo(1)),
            ("undo", [plies]) => Ok(Self::Undo(number(plies, "the number of moves to undo")? as usize)),
            ("options", []) => Ok(Self::ListOptions),
            ("options", [verb, name]) if verb.eq_ignore_ascii_case("get") => Ok(Self::GetOption((*name).into())),
            ("options", [verb, name, value]) if verb.eq_ignore_ascii_case("set") => {
                Ok(Self::SetOption { name: (*name).into(), value: (*value).into() })
            }
            ("options", _) => Err("write 'options', 'options get NAME' or 'options set NAME VALUE'".into()),
            ("perft", [depth]) => match number(depth, "the depth")? {
                depth @ ..=DEEPEST_PERFT => Ok(Self::Perft(depth)),
                _ => Err(format!("the depth of perft may be at most {DEEPEST_PERFT}")),
            },
            ("exit", []) => Ok(Self::Exit),
            ("undo" | "perft", _) => Err(format!("{word} takes one number")),
            (known, _) if WORDS.contains(&known) => Err(format!("{word} takes no arguments")),
            _ => Err(format!("unknown command '{}': {}", excerpt(&word), suggestion(&word, WORDS))),
        }
    }
}

fn best_move(arguments: &[&str]) -> Result<Command, String> {
    let kind = arguments.first().map(|kind| kind.to_ascii_lowercase());
    let (depth, time) = match (kind.as_deref(), arguments) {
        (None, _) => (None, None),
        (Some("time"), [_, span]) => (None, Some(time_span(span)?)),
        (Some("depth"), [_, depth]) => (Some(number(depth, "the depth")?), None),
        (Some("seconds"), [_, time]) => (None, Some(seconds(time)?)),
        (Some("depthorseconds"), [_, depth, time]) => (Some(number(depth, "the depth")?), Some(seconds(time)?)),
        _ => return Err("bestmove takes 'time HH:MM:SS', 'depth N', 'seconds S' or 'depthorseconds N S'".into()),
    };
    Ok(Command::BestMove { depth, time })
}

fn number(text: &str, what: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("{what} must be a whole number, not '{}'", excerpt(text)))
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| time.as_secs() <= u32::MAX.into())
        .ok_or_else(|| format!("'{}' is not a number of seconds, such as 0.5", excerpt(text)))
}

/// A .NET TimeSpan: `[days.]hours:minutes:seconds[.fraction]`.
fn time_span(text: &str) -> Result<Duration, String> {
    let read = || {
        let [hours, minutes, rest] = text.split(':').collect::<Vec<_>>()[..] else { return None };
        let (days, hours) = hours.split_once('.').unwrap_or(("0", hours));
        let whole = |part: &str| part.parse::<u32>().ok().map(u64::from);
        let minutes = (whole(days)? * 24 + whole(hours)?) * 60 + whole(minutes)?;
        Some(Duration::from_secs(minutes * 60) + seconds(rest).ok()?)
    };
    read().ok_or_else(|| format!("'{}' is not a time such as 00:00:05 or 00:00:00.5", excerpt(text)))
}
