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
        let game = fen.as_deref().and_then(game_of_game_string);
        let state =
            fen.as_deref().filter(|_| game.is_some() && line.moves.is_empty()).and_then(|fen| fen.split(';').nth(1));
        Ok(Self {
            game,
            result: state.and_then(GameResult::from_words).unwrap_or_default(),
            fen,
            moves: line.moves.into_iter().map(String::from).collect(),
            tags: operations.map(|(code, operand)| (code.into(), unquoted(operand).into())).collect(),
            ..Self::default()
        })
    }
}

/// The game that a line such as `Base+M;InProgress;White[2];wG1;bM wG1/` begins with.
pub(super) fn game_of_game_string(text: &str) -> Option<String> {
    let (name, _) = text.split_once(';').filter(|_| is_like_game_string(text))?;
    Variant::parse(name).ok().map(|variant| variant.to_string())
}

pub(super) fn is_like_game_string(text: &str) -> bool {
    text.split_once(';').is_some_and(|(_, rest)| rest.contains('['))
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
    #[serde(alias = "Game", alias = "GAME")]
    game: Option<String>,
    #[serde(alias = "Fen", alias = "FEN")]
    fen: Option<String>,
    #[serde(alias = "Moves", alias = "MOVES")]
    moves: Option<Moves>,
    #[serde(alias = "White", alias = "WHITE")]
    white: Option<String>,
    #[serde(alias = "Black", alias = "BLACK")]
    black: Option<String>,
    #[serde(alias = "Result", alias = "RESULT")]
    result: Option<String>,
    /// Only training's games have these, and they begin at the usual start.
    scores: Option<serde_json::Value>,
    /// These three are what `convert` keeps of the rest.
    #[serde(default)]
    tags: serde_json::Value,
    #[serde(default)]
    notes: serde_json::Value,
    #[serde(default)]
    book_moves: usize,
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

impl PartialRecord {
    /// `None` if it holds no game.
    fn into_game(self) -> Result<Option<StoredGame>, String> {
        let is_training = self.scores.is_some();
        super::check_format(self.format.filter(|_| !is_training), RECORD_FORMAT)?;
        let has_players = self.white.is_some() && self.black.is_some();
        let has = |key| self.others.contains_key(key);
        let source = match (&self.fen, &self.moves) {
            // A record that has lost its start must not be taken to begin at the usual one.
            (None, Some(_)) if self.format.is_some() && !is_training => return Ok(None),
            (None, None) if !has_players => return Ok(None),
            (None, None) => Source::Results,
            (_, None) if !has_players || has("bestmove") || has("line") => Source::Analysis,
            _ => Source::Json,
        };
        // Training's format 1 called a game that it gave up a draw, so only the rules are believed.
        let result = self.result.filter(|_| !is_training).unwrap_or_default();
        let tags = self.tags.as_object().into_iter().flatten();
        let mut game = StoredGame {
            source,
            game: self.game.or_else(|| game_of_game_string(self.fen.as_deref()?)),
            fen: self.fen.and_then(custom_fen),
            moves: self.moves.map_or_else(Vec::new, |moves| match moves {
                Moves::List(names) => names,
                Moves::Text(text) => move_tokens(&text).map(String::from).collect(),
            }),
            white: self.white,
            black: self.black,
            result: result_beside(&result, has_players)?,
            notes: self
                .scores
                .as_ref()
                .map_or_else(|| serde_json::from_value(self.notes).unwrap_or_default(), training_notes),
            opening_plies: self.book_moves,
            tags: tags.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.into()))).collect(),
            ..StoredGame::default()
        };
        game.opening_plies = game.opening_plies.min(game.moves.len());
        // The solution of `quintile puzzles` stays hidden, and only its length is kept.
        let solution = self.others.get("line").and_then(serde_json::Value::as_array);
        if let Some(line) = solution.filter(|_| self.format.is_some()) {
            game.set_tag("Puzzle", line.len().to_string());
        }
        self.others.iter().for_each(|(key, value)| game.read_other(key, value.as_str().unwrap_or_default()));
        game.settle_players(false).map(|()| Some(game))
    }
}

/// Beside a position and no players, a key or column named `result` may hold anything.
pub(super) fn result_beside(text: &str, has_players: bool) -> Result<GameResult, String> {
    let result = GameResult::from_words(text).or((!has_players).then_some(GameResult::None));
    result.ok_or_else(|| format!("'{}' is not a result; write 1-0, 0-1, 1/2-1/2 or *", excerpt(text)))
}

pub(super) fn from_json(line: &[u8]) -> Result<StoredGame, String> {
    let game = match GameRecord::from_line(line) {
        Ok(record) => record.into(),
        Err(cause) => {
            let part: PartialRecord = serde_json::from_slice(line)
                .map_err(|error| format!("not a game record: {}", super::json_cause(&error)))?;
            part.into_game()?.ok_or(cause)?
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
