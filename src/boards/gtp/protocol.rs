//! GTP's words: commands, colours and vertices.
//!
//! GTP's first player is Black and ours is White, so the colours are swapped in all that is read and shown.

use crate::base::text::{excerpt, printable_lines};
use crate::rules::Side;
use anyhow::{Result, anyhow, bail};
use std::fmt;

/// GTP has no column I, and no board wider than this.
pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// `[id] name [arguments…]`.
#[derive(PartialEq, Eq, Debug)]
pub struct Command {
    /// Digits for the reply to repeat, or nothing.
    pub id: String,
    pub name: String,
    pub arguments: Vec<String>,
}

impl Command {
    /// Reads a line; `None` if it is blank or only a comment.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.split('#').next()?.replace(|letter: char| letter.is_control() && letter != '\t', "");
        let mut words = line.split_whitespace().map(String::from).peekable();
        words.peek()?;
        let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or_default();
        Some(Self { id, name: words.next().unwrap_or_default().to_ascii_lowercase(), arguments: words.collect() })
    }

    /// The arguments, if there are as many as `names`.
    pub fn arguments<const COUNT: usize>(&self, names: [&str; COUNT]) -> Result<[&str; COUNT]> {
        let given: Vec<&str> = self.arguments.iter().map(String::as_str).collect();
        given.try_into().map_err(|_| match COUNT {
            0 => anyhow!("syntax error: {} takes no arguments", self.name),
            _ => anyhow!("syntax error: write {} {}", self.name, names.join(" ")),
        })
    }
}

/// The failures whose text GTP fixes. Controllers compare it whole.
const FIXED_FAILURES: [&str; 4] = ["illegal move", "syntax error", "unacceptable size", "cannot score"];

/// The fixed text with which an error begins, if it says more than that.
pub fn fixed_failure(error: &anyhow::Error) -> Option<&'static str> {
    let text = error.to_string();
    FIXED_FAILURES.into_iter().find(|&fixed| text.split_once(':').is_some_and(|(start, _)| start == fixed))
}

/// A reply ends at its first blank line, so it may hold none.
pub fn reply(id: &str, answer: &Result<String>) -> String {
    let (sign, text) = match answer {
        Ok(text) => ('=', text.clone()),
        Err(error) => ('?', fixed_failure(error).map_or_else(|| printable_lines(&format!("{error:#}")), String::from)),
    };
    let mut lines = text.lines();
    let first = lines.next().unwrap_or("");
    let rest: String = lines.filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect();
    format!("{sign}{id} {first}\n{rest}\n")
}

pub fn parse_number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| anyhow!("syntax error: '{}' is not a valid number here", excerpt(word)))
}

pub fn parse_colour(word: &str) -> Result<Side> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Side::White),
        "w" | "white" => Ok(Side::Black),
        _ => bail!("syntax error: the colour must be black or white, not '{}'", excerpt(word)),
    }
}

pub fn colour_name(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// `B` or `W`.
pub fn colour_letter(side: Side) -> char {
    ['B', 'W'][side.index()]
}

/// A sentence of the view's, with the players called by their GTP colours.
pub fn in_gtp_colours(text: &str) -> String {
    text.split("White").map(|part| part.replace("Black", "White")).collect::<Vec<_>>().join("Black")
}

/// A point of the GTP board, counted from 0 at the lower left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Vertex {
    pub column: i32,
    pub row: i32,
}

impl Vertex {
    /// Reads a vertex of a board of this size; `None` for `pass`.
    pub fn parse(word: &str, size: i32) -> Result<Option<Self>> {
        if word.eq_ignore_ascii_case("pass") {
            return Ok(None);
        }
        let vertex = word.split_at_checked(1).and_then(|(letter, digits)| {
            let column = COLUMNS.find(&letter.to_ascii_uppercase())? as i32;
            let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
            Some(Self { column, row: digits.parse::<i32>().ok().filter(|_| is_number)? - 1 })
        });
        match vertex {
            Some(vertex) if vertex.column < size && (0..size).contains(&vertex.row) => Ok(Some(vertex)),
            Some(vertex) => bail!("illegal move: {vertex} is off the board of size {size}"),
            None => bail!("syntax error: '{}' is not a vertex, such as E5, or pass", excerpt(word)),
        }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(COLUMNS.as_bytes()[self.column as usize]), self.row + 1)
    }
}
