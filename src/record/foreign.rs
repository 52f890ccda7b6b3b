//! Saying what a file is, when it is no file of games.

use super::{JSON_ARRAY, JSON_SPREAD};

/// Our other JSON files, each by a key that no game has. The first that fits is right.
const JSON_FILES: [(&str, &str); 7] = [
    ("seat_shares", "the summary of a match; its games are in the games.jsonl beside it"),
    ("cross_table", "a rating list"),
    ("pairings", "the settings of a match; its games are in the games.jsonl beside it"),
    ("parameters", "a file of a tuning run"),
    ("step", "a file of a tuning run"),
    ("mean_loss", "the totals of an analysis"),
    ("settings", "the settings of a run"),
];

const BEGINNINGS: [(&[u8], &str); 6] = [
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"QUINTNET", "a network, for the option EvalFile"),
    (b"{\\rtf", "a document in RTF; save it as plain text"),
    (b"<", "a web page or a picture, in HTML or XML"),
];

pub fn not_games(what: &str) -> String {
    format!("this is not a file of games, but {what}")
}

/// By how its first line begins.
pub fn of_first_line(line: &[u8]) -> Option<String> {
    BEGINNINGS.iter().find(|(start, _)| line.starts_with(start)).map(|(_, what)| not_games(what))
}

/// Whether JSON is as `jq` leaves it unless told otherwise, which spoils the whole file.
pub fn is_json_not_in_lines(line: &str) -> bool {
    let is_member =
        line.strip_prefix('"').and_then(|rest| rest.split_once('"')).is_some_and(|(_, rest)| rest.starts_with(':'));
    is_member || line.starts_with("[{")
}

/// By the keys in some of its JSON.
pub fn of_json(text: &str) -> Option<String> {
    JSON_FILES.iter().find(|(key, _)| has_key(text, key)).map(|(_, what)| not_games(what))
}

/// What is wrong with JSON that [`is_json_not_in_lines`].
pub fn of_spread_json(text: &str) -> String {
    of_json(text).unwrap_or_else(|| match text {
        _ if !["moves", "fen", "white"].iter().any(|key| has_key(text, key)) => {
            not_games("JSON with no moves and no fen")
        }
        _ if text.starts_with("[{") => JSON_ARRAY.into(),
        _ => JSON_SPREAD.into(),
    })
}

fn has_key(json: &str, key: &str) -> bool {
    json.to_ascii_lowercase().contains(&format!("\"{key}\":"))
}

/// Whether lines are sentences, as in a letter. Even the FEN of a game that we do not know has few plain words.
pub fn is_prose(text: &str) -> bool {
    let is_plain = |word: &&str| {
        let word = word.trim_end_matches(['.', ',', ':', ';', '!', '?']);
        word.starts_with(char::is_alphabetic)
            && word.chars().skip(1).all(|sign| sign.is_lowercase() || "'’-".contains(sign))
    };
    let plain = text.split_whitespace().filter(is_plain).filter(|word| word.len() > 1).count();
    plain >= 3 && 2 * plain > text.split_whitespace().count()
}
