//! Games from PGN, as the records of a match.

use super::distinct::fingerprint;
use crate::games::Variant;
use crate::record::{Format, GameReader, GameRecord, GameResult, RECORD_FORMAT, Reason, StoredGame};
use crate::referee::stats::Partners;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::Path;

/// Holds the [`fingerprint`] of a game whose PGN spells its moves otherwise than its record does.
pub const MOVES_HASH_TAG: &str = "MovesHash";

/// How many of the moves that are marked as the opening came from a book.
pub const BOOK_PLIES_TAG: &str = "BookPlies";

/// The same for a game's record and its PGN.
pub fn moves_hash(game: &StoredGame) -> u64 {
    let stated = game.tag(MOVES_HASH_TAG).and_then(|hash| u64::from_str_radix(hash, 16).ok());
    stated.unwrap_or_else(|| fingerprint(game.fen.as_deref().unwrap_or("startpos"), &game.moves))
}

/// The game that a file names. Our PGN of chess has no `Variant`, as chess programs expect.
pub fn named_game(game: &StoredGame) -> Option<&str> {
    match game.game.as_deref() {
        Some("Chess960") => Some("chess960"),
        None if game.tag(MOVES_HASH_TAG).is_some() => Some("chess"),
        named => named,
    }
}

/// Each record comes with its line. An error names the line, but not the file.
pub fn records(path: &Path) -> Result<impl Iterator<Item = Result<(u64, GameRecord)>> + use<>> {
    let mut numbering = Numbering::default();
    Ok(GameReader::open(path, Some(Format::Pgn))?.map(move |game| {
        let game = game.map_err(|error| anyhow!("line {}: {error}", error.line()))?;
        let line = game.line;
        Ok((line, record(game, &mut numbering).with_context(|| format!("line {line}"))?))
    }))
}

fn record(mut game: StoredGame, numbering: &mut Numbering) -> Result<GameRecord> {
    let (white, black) = game.white.clone().zip(game.black.clone()).context("the game does not name its players")?;
    ensure!(white != black, "White and Black have the same name");
    let own_reason = game.tag("Reason").and_then(|word| serde_json::from_value(word.into()).ok());
    let own_id = game.tag("GameId").and_then(|id| id.parse::<u32>().ok()).filter(|&id| id > 0 && own_reason.is_some());
    // Other programs write a move of Hive as two words, which only the rules can join.
    if let Some(variant) = game.game.as_deref().filter(|_| own_id.is_none()).and_then(|name| Variant::parse(name).ok())
    {
        game.replay(&variant)?;
    }
    let id = own_id.map_or_else(|| numbering.next(&game), u64::from);
    Ok(GameRecord {
        format: RECORD_FORMAT,
        id,
        pair: id.div_ceil(2),
        game: named_game(&game).unwrap_or("unknown").into(),
        white,
        black,
        opening_plies: game.opening_plies,
        book_plies: game.tag(BOOK_PLIES_TAG).and_then(|plies| plies.parse().ok()),
        result: game.result,
        reason: own_reason.unwrap_or_else(|| standard_reason(&game)),
        ending: game.tag("Ending").map(String::from),
        illegal_move: None,
        detail: None,
        searches: game.notes.into_iter().flatten().collect(),
        fen: game.fen.unwrap_or("startpos".into()),
        moves: game.moves,
    })
}

fn standard_reason(game: &StoredGame) -> Reason {
    match game.tag("Termination").unwrap_or_default().to_lowercase().as_str() {
        _ if game.result == GameResult::None => Reason::Disagreement,
        "adjudication" => Reason::Adjudication,
        "time forfeit" => Reason::Time,
        "rules infraction" | "illegal move" => Reason::IllegalMove,
        "abandoned" => Reason::Crash,
        "stalled connection" => Reason::NoResponse,
        _ => Reason::Rules,
    }
}

/// Numbers the games of another arbiter, so that games 2k−1 and 2k are partners.
#[derive(Default)]
struct Numbering {
    pairs: u64,
    partners: Partners<u64>,
}

impl Numbering {
    fn next(&mut self, game: &StoredGame) -> u64 {
        let opening = (&game.fen, &game.moves[..game.opening_plies]);
        if let Some(pair) = self.partners.pair([&game.white, &game.black], opening, self.pairs + 1) {
            return 2 * pair;
        }
        self.pairs += 1;
        2 * self.pairs - 1
    }
}
