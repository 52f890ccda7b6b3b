//! The formats that hold a game on each line: position lines, with EPD and GameStrings, and JSON Lines.

use super::stored::custom_fen;
use super::{GameRecord, GameResult, RECORD_FORMAT, Score, SearchNote, Source, StoredGame};
use crate::base::text::{excerpt, unquoted};
use crate::games::Variant;
use crate::rules::{PositionLine, move_tokens};

/// The operations of EPD whose operand is not in quotes. `D1` begins a list of perft counts.
const OPCODES: [&str; 16] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "fmvn", "hmvc", "id", "noop", "pm", "pv", "rc", "sm", "D1"];

impl StoredGame {
    /// Reads a position line, an EPD line or a GameString.
    pub fn from_position_line(text: &str) -> Result<Self, String> {
        let text = unquoted(text);
        let (position, operations) = split_epd(text);
        let line = PositionLine::parse(position).map_err(|error| error.to_string())?;
        let fen = line.fen.map(|fields| fields.join(" "));
        let operations = operations.split(';').filter_map(|operation| operation.trim().split_once(char::is_whitespace));
        Ok(Self {
            game: fen.as_deref().and_then(game_of_game_string),
            fen,
            moves: line.moves.into_iter().map(String::from).collect(),
            tags: operations.map(|(code, operand)| (code.into(), unquoted(operand).into())).collect(),
            ..Self::default()
        })
    }
}

/// The game that a line such as `Base+M;InProgress;White[2];wG1;bM wG1/` begins with.
pub(super) fn game_of_game_string(text: &str) -> Option<String> {
    let (name, _) = text.split_once(';').filter(|(_, rest)| rest.contains('['))?;
    Variant::parse(name).ok().map(|variant| variant.to_string())
}

/// The position of an EPD line, and its operations. Any other line is all position.
fn split_epd(text: &str) -> (&str, &str) {
    let mut unquoted_words = text.split('"').step_by(2).flat_map(str::split_whitespace);
    if !text.contains(';')
        || game_of_game_string(text).is_some()
        || unquoted_words.any(|word| word.eq_ignore_ascii_case("moves"))
    {
        return (text.trim_end_matches(';'), "");
    }
    let is_gap = |sign: char| sign.is_whitespace() || sign == ';';
    let begins_operation = |&at: &usize| {
        let (word, rest) = text[at..].split_once(is_gap).unwrap_or_default();
        OPCODES.contains(&word) || word.starts_with(char::is_alphabetic) && rest.trim_start().starts_with('"')
    };
    let mut word_starts = text.match_indices(is_gap).map(|(at, gap)| at + gap.len());
    let (position, operations) = text.split_at(word_starts.find(begins_operation).unwrap_or(text.len()));
    (position.trim_end_matches(is_gap), operations)
}

/// What is left of a record that went through `jq`, a line of `quintile analyze`, or a game of a training round.
#[derive(serde::Deserialize)]
struct PartialRecord {
    format: Option<u32>,
    #[serde(alias = "Game")]
    game: Option<String>,
    #[serde(alias = "Fen", alias = "FEN")]
    fen: Option<String>,
    #[serde(alias = "Moves")]
    moves: Option<Moves>,
    white: Option<String>,
    black: Option<String>,
    result: Option<GameResult>,
    /// Only training's games have these, and they begin at the usual start.
    scores: Option<serde_json::Value>,
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "moves must be a list of strings, or one string")]
enum Moves {
    List(Vec<String>),
    Text(String),
}

fn training_notes(scores: &serde_json::Value) -> Vec<Option<SearchNote>> {
    let note = |score: &serde_json::Value| {
        let score = Score::Cp(score.as_i64()?.try_into().ok()?);
        Some(SearchNote { score: Some(score), ..SearchNote::default() })
    };
    scores.as_array().into_iter().flatten().map(note).collect()
}

pub(super) fn from_json(line: &[u8]) -> Result<StoredGame, String> {
    let game = match GameRecord::from_line(line) {
        Ok(record) => record.into(),
        Err(cause) => {
            let part: PartialRecord = serde_json::from_slice(line)
                .map_err(|error| format!("not a game record: {}", super::json_cause(&error)))?;
            let is_training = part.scores.is_some();
            super::check_format(part.format.filter(|_| !is_training), RECORD_FORMAT)?;
            // A record that has lost its start must not be taken to begin at the usual one.
            if part.fen.is_none() && (part.moves.is_none() || part.format.is_some() && !is_training) {
                return Err(cause);
            }
            let mut game = StoredGame {
                source: Source::Json,
                game: part.game.or_else(|| game_of_game_string(part.fen.as_deref()?)),
                fen: part.fen.and_then(custom_fen),
                moves: part.moves.map_or_else(Vec::new, |moves| match moves {
                    Moves::List(names) => names,
                    Moves::Text(text) => move_tokens(&text).map(String::from).collect(),
                }),
                white: part.white,
                black: part.black,
                // Training's format 1 called a game that it gave up a draw, so only the rules are believed.
                result: part.result.filter(|_| !is_training).unwrap_or_default(),
                notes: part.scores.as_ref().map_or_else(Vec::new, training_notes),
                ..StoredGame::default()
            };
            // The solution of `quintile puzzles` stays hidden, and only its length is kept.
            let solution = part.others.get("line").and_then(serde_json::Value::as_array);
            if let Some(line) = solution.filter(|_| part.format.is_some()) {
                game.set_tag("Puzzle", line.len().to_string());
            }
            part.others.iter().for_each(|(key, value)| game.read_synonym(key, value.as_str().unwrap_or_default()));
            game
        }
    };
    match game
        .moves
        .iter()
        .find(|name| name.trim().is_empty() || name.contains(|sign: char| sign.is_whitespace() && sign != ' '))
    {
        Some(name) => Err(format!("'{}' is not one move", excerpt(name))),
        None => Ok(game),
    }
}
