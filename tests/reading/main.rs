//! Reading files of games: each is read as its writer meant it, or refused.

mod assumed;
mod casual;
mod collections;
mod converting;
mod counting;
mod disturbed;
mod exploring;
mod formats;
mod pgn;
mod programs;
mod records;
mod tables;
mod trees;

use quintile::Variant;
use quintile::internal::record::{Format, GameReader, ReadError, StoredGame};

/// HexQuint after `e5`.
const FEN: &str = "5/6/7/8/4w4/8/7/6/5 b 14 15";

const SGF: &str = include_str!("../data/boardspace.sgf");
const TRX: &str = include_str!("../data/records.trx");

fn replayed(game: &str, format: Option<Format>, text: impl AsRef<[u8]>) -> Vec<Result<StoredGame, ReadError>> {
    let default = Variant::parse(game).unwrap();
    let replay = |mut stored: StoredGame| {
        stored.game = Some(stored.replay(&default)?.0.to_string());
        Ok(stored)
    };
    GameReader::new(text.as_ref()).with_format(format).map(|stored| stored.and_then(replay)).collect()
}

/// Each game as its position line without `startpos moves`, and each error as `LINE! CAUSE`.
fn outline_as(game: &str, format: Option<Format>, text: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |game: Result<StoredGame, ReadError>| match game {
        Ok(game) => game.position_line().replace("startpos moves ", ""),
        Err(error) => format!("{}! {error}", error.line()),
    };
    replayed(game, format, text).into_iter().map(describe).collect()
}

fn outline(game: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    outline_as(game, None, text)
}

#[track_caller]
fn only_game(game: &str, text: impl AsRef<[u8]>) -> StoredGame {
    let mut games = replayed(game, None, text);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

/// The last entry is an error on this line, and says all these things.
#[track_caller]
fn assert_refused(read: &[String], line: u64, phrases: &[&str]) {
    let last = read.last().unwrap();
    assert!(last.starts_with(&format!("{line}! ")) && phrases.iter().all(|phrase| last.contains(phrase)), "{read:?}");
}
