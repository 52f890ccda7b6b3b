//! Opening a file of games. The page keeps the file, and sends it again for each batch of games that it shows.

use crate::request::Game;
use quintile::Variant;
use quintile::internal::base::text::printable;
use quintile::internal::record::{GameReader, Source, StoredGame};
use serde_json::{Value, json};

pub const MAX_FILE_BYTES: usize = 64 << 20;

/// How many games one answer holds.
const BATCH: usize = 100;

/// The number of games, and those from `first` on. A bad one is listed with its cause, and the rest go on.
///
/// `variant` serves the games that name none.
pub fn read(bytes: &[u8], variant: &str, first: usize) -> Value {
    let (mut total, mut entries) = (0, Vec::new());
    for item in GameReader::new(bytes).filter(|item| !item.as_ref().is_ok_and(is_no_game)) {
        if total >= first && entries.len() < BATCH {
            entries.push(match item {
                Ok(stored) => entry(stored.clone(), variant)
                    .unwrap_or_else(|cause| json!({ "line": stored.line, "error": cause, "fits": fitting(&stored) })),
                Err(error) => json!({ "line": error.line(), "error": error.to_string() }),
            });
        }
        total += 1;
    }
    json!({ "total": total, "first": first, "batch": BATCH, "entries": entries })
}

/// Any text in square brackets, such as a heading of an INI file, reads as a PGN tag.
fn is_no_game(stored: &StoredGame) -> bool {
    let known = [&stored.game, &stored.fen, &stored.white, &stored.black];
    stored.source == Source::Pgn && stored.moves.is_empty() && known.iter().all(|field| field.is_none())
}

fn entry(mut stored: StoredGame, variant: &str) -> Result<Value, String> {
    let default = Variant::parse(variant).map_err(|error| error.to_string())?;
    let default = default.assumed("it is the game on the board");
    let (variant, play) = stored.replay(&default).map_err(|error| error.to_string())?;
    let (tree, faults) = stored.tree(&play);
    let remark = stored.last_comment.map(|remark| printable(&remark).chars().take(500).collect::<String>());
    let scores: Vec<_> = stored.notes.iter().map(|note| note.and_then(|note| note.score)).collect();
    Ok(json!({
        "line": stored.line,
        "game": Game::of(&variant, &play),
        "tags": stored.tags,
        "tree": tree,
        "faults": faults,
        "record": {
            "white": stored.white,
            "black": stored.black,
            "result": stored.result,
            "remark": remark,
            "scores": scores,
        },
    }))
}

/// The games under whose rules a game that names none can be read, each with its first set of rules that will do.
fn fitting(stored: &StoredGame) -> Vec<Value> {
    let mut variants = stored.fitting_rules();
    variants.dedup_by_key(|variant| variant.listing().name);
    variants.iter().map(|variant| json!({ "name": variant.name(), "title": variant.title() })).collect()
}
