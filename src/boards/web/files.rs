//! Opening files of games. The page keeps them, and sends them again for each batch of games that it shows.
//!
//! They come as one bundle: a line with their sizes, and then the bytes of each.

use super::request::PageGame;
use crate::games::Variant;
use crate::record::{GameReader, ReadError, Source, StoredGame};
use serde_json::{Value, json};

pub const MAX_FILE_BYTES: usize = 64 << 20;

/// How many games one answer holds.
const BATCH: usize = 100;

/// The number of games, and those from `first` on. A bad one is listed with its cause, and the rest go on.
///
/// `variant` serves the games that name none.
pub fn read(bundle: &[u8], variant: &str, first: usize) -> Result<Value, String> {
    let default = default_game(variant)?;
    let (mut total, mut entries) = (0, Vec::new());
    for (file, game) in games(bundle)? {
        if total >= first && entries.len() < BATCH {
            let mut entry = match game {
                Ok(stored) => entry(stored.clone(), &default)
                    .unwrap_or_else(|cause| json!({ "line": stored.line, "error": cause, "fits": fitting(&stored) })),
                Err(error) => json!({ "line": error.line(), "error": error.to_string() }),
            };
            entry["file"] = file.into();
            entries.push(entry);
        }
        total += 1;
    }
    Ok(json!({ "total": total, "first": first, "batch": BATCH, "entries": entries }))
}

pub(super) fn default_game(variant: &str) -> Result<Variant, String> {
    Ok(Variant::parse(variant).map_err(|error| error.to_string())?.assumed("it is the game on the board"))
}

/// Each game, after the number of its file from 0.
pub(super) fn games(bundle: &[u8]) -> Result<impl Iterator<Item = (usize, Result<StoredGame, ReadError>)>, String> {
    let files = unbundled(bundle).ok_or("malformed request: the sizes do not fit the files")?;
    let games_of = |(file, bytes)| GameReader::new(bytes).map(move |game| (file, game));
    Ok(files.into_iter().enumerate().flat_map(games_of).filter(|(_, game)| !game.as_ref().is_ok_and(is_no_game)))
}

fn unbundled(bundle: &[u8]) -> Option<Vec<&[u8]>> {
    let (sizes, rest) = bundle.split_at(memchr::memchr(b'\n', bundle)?);
    let mut rest = &rest[1..];
    let sizes = str::from_utf8(sizes).ok()?.split(' ');
    let files = sizes.map(|size| rest.split_off(..size.parse::<usize>().ok()?)).collect::<Option<_>>()?;
    rest.is_empty().then_some(files)
}

/// Any text in square brackets, such as a heading of an INI file, reads as a PGN tag.
fn is_no_game(stored: &StoredGame) -> bool {
    let known = [&stored.game, &stored.fen, &stored.white, &stored.black];
    stored.source == Source::Pgn && stored.moves.is_empty() && known.iter().all(|field| field.is_none())
}

fn entry(mut stored: StoredGame, default: &Variant) -> Result<Value, String> {
    let (variant, play) = stored.replay(default).map_err(|error| error.to_string())?;
    let (tree, faults) = stored.tree(&play);
    Ok(json!({
        "line": stored.line,
        "game": PageGame::of(&variant, &play),
        "tags": stored.tags,
        "tree": tree,
        "faults": faults,
        "record": { "white": stored.white, "black": stored.black, "result": stored.result },
    }))
}

/// The games under whose rules a game that names none can be read, each with its first set of rules that will do.
fn fitting(stored: &StoredGame) -> Vec<Value> {
    let mut variants = stored.fitting_rules();
    variants.dedup_by_key(|variant| variant.listing().name);
    variants.iter().map(|variant| json!({ "name": variant.name(), "title": variant.title() })).collect()
}
