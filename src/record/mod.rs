//! Played games on disk: the referee's records, PGN, and one reader for every file that holds games.

mod collection;
mod convert;
#[cfg(feature = "programs")]
pub mod durable;
mod explorer;
mod foreign;
mod game;
mod line;
mod log;
mod pgn;
mod reader;
mod repeats;
mod replay;
mod result;
pub mod review;
mod sgf;
mod shape;
mod stored;
mod table;
mod trx;

pub use crate::talk::ugi::Score;
pub use collection::{Collection, Entry, GameFile, POSITION_ENDINGS, game_files, input_name};
pub use convert::Form;
pub use explorer::{Continuation, Course, Explorer, first_side};
pub use game::{GameRecord, GameResult, RECORD_FORMAT, Reason, SearchNote};
pub use log::{LogError, LogReader, TornLine};
pub use pgn::{Eval, MoveTree, Node, Token, is_en_passant, without_marks};
pub use reader::{Format, GameReader, ReadError};
pub use repeats::{Copies, Evidence, MOVES_HASH_TAG, Repeats, fingerprint, identity, moves_hash};
pub use replay::Examiner;
pub use sgf::NAME_TAG as SGF_NAME_TAG;
pub use stored::{Source, StoredGame};

/// The settings, in a match's folder.
pub const MATCH_FILE: &str = "match.json";
/// The game records, in a match's folder.
pub const GAMES_FILE: &str = "games.jsonl";

/// The same games as PGN, in a match's folder.
pub const PGN_FILE: &str = "games.pgn";

/// The greatest id that every JSON reader holds exactly.
const MAX_ID: u64 = 1 << 53;

const JSON_ARRAY: &str = "this is a JSON array; write one record a line, as jq -c '.[]' does";
const JSON_SPREAD: &str =
    "this JSON is spread over lines; write one record a line, as jq -c does (for an array, jq -c '.[]')";

/// Refuses the first line of JSON that is an array, or is spread over lines, as `jq` leaves it unless told otherwise.
fn check_one_record_a_line(line: &[u8]) -> Result<(), String> {
    match line.trim_ascii() {
        b"[" | [b'[', b'{', ..] => Err(JSON_ARRAY.into()),
        b"{" => Err(JSON_SPREAD.into()),
        _ => Ok(()),
    }
}

/// The `format` of a JSON object, whatever else it holds.
pub(crate) fn stated_format(json: &[u8]) -> Option<u32> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    serde_json::from_slice(json).ok().map(|object: Versioned| object.format)
}

pub(crate) fn check_format(stated: Option<u32>, newest: u32) -> Result<(), String> {
    match stated {
        Some(0) => Err("format 0 does not exist".into()),
        Some(format) if format > newest => {
            Err(format!("format {format} is newer than this release reads ({newest}); upgrade Quintile"))
        }
        _ => Ok(()),
    }
}

/// Why one line of JSON was refused, short and printable, and without the parser's own count of lines.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().filter(|letter| !letter.is_control()).take(240).collect();
    format!("{cause} at column {}", error.column())
}
