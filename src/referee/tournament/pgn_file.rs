//! `games.pgn`: the games in the order of the schedule, written as they come.

use super::schedule;
use crate::base::program::cannot_write;
use crate::record::{GameRecord, MOVES_HASH_TAG, StoredGame, moves_hash};
use crate::referee::MatchInfo;
use crate::referee::report::BOOK_PLIES_TAG;
use crate::referee::rules::{Rules, moves_as_san};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// How many games may wait for an earlier one. Beyond that, flat memory matters more than order.
const MAX_WAITING: usize = 1000;

pub struct PgnFile {
    path: PathBuf,
    file: BufWriter<File>,
    info: MatchInfo,
    next_id: u64,
    waiting: BTreeMap<u64, String>,
}

impl PgnFile {
    pub fn create(path: &Path, info: &MatchInfo) -> Result<Self> {
        let file = BufWriter::with_capacity(64 << 10, File::create(path).with_context(|| cannot_write(path))?);
        let next_id = schedule::first_id(info);
        Ok(Self { path: path.into(), file, info: info.clone(), next_id, waiting: BTreeMap::new() })
    }

    pub fn add(&mut self, record: GameRecord) -> Result<()> {
        self.waiting.insert(record.id, self.text_of(record));
        while self.waiting.len() > MAX_WAITING || self.waiting.keys().next().is_some_and(|&id| id <= self.next_id) {
            self.write_first()?;
        }
        Ok(())
    }

    /// Writes what is left; with `is_final`, also the games that wait for an earlier one.
    pub fn flush(&mut self, is_final: bool) -> Result<()> {
        while is_final && !self.waiting.is_empty() {
            self.write_first()?;
        }
        self.file.flush().with_context(|| cannot_write(&self.path))
    }

    fn write_first(&mut self) -> Result<()> {
        let Some((id, text)) = self.waiting.pop_first() else { return Ok(()) };
        self.next_id = self.next_id.max(schedule::id_after(&self.info, id));
        self.file.write_all(text.as_bytes()).with_context(|| cannot_write(&self.path))
    }

    fn text_of(&self, record: GameRecord) -> String {
        let [white, black] = [&record.white, &record.black].map(|name| {
            let place = self.info.engines.iter().position(|engine| engine == name)?;
            self.info.settings["engines"][place]["tc"].as_str().map(standard_time_control)
        });
        let book_plies = record.book_plies;
        let mut game = StoredGame::from(record);
        let is_chess = matches!(self.info.game.as_str(), "chess" | "chess960");
        if is_chess || self.info.game.starts_with("ugi:") {
            game.set_tag(MOVES_HASH_TAG, format!("{:016x}", moves_hash(&game)));
        }
        if is_chess {
            write_as_chess(&mut game, self.info.game == "chess960");
        }
        book_plies.into_iter().for_each(|plies| game.set_tag(BOOK_PLIES_TAG, plies.to_string()));
        game.set_tag("Event", "Quintile match");
        let clocks = match white == black {
            true => [("TimeControl", white), ("TimeControl", None)],
            false => [("WhiteTimeControl", white), ("BlackTimeControl", black)],
        };
        for (name, value) in [("Date", self.info.date.clone())].into_iter().chain(clocks) {
            value.into_iter().for_each(|value| game.set_tag(name, value));
        }
        game.to_pgn()
    }
}

/// A time control as PGN's `TimeControl` tag has it.
fn standard_time_control(tc: &str) -> String {
    match tc.strip_suffix("/move") {
        Some(seconds) => format!("1/{seconds}"),
        None if tc == "inf" => "-".into(),
        None => tc.strip_suffix("+0").unwrap_or(tc).into(),
    }
}

/// Puts the game as chess programs expect it: in SAN, and with no `Variant` or `FEN` unless it needs them.
fn write_as_chess(game: &mut StoredGame, is_960: bool) {
    if let Some(moves) = moves_as_san(game.fen.as_deref(), &game.moves, is_960) {
        game.moves = moves;
    }
    game.game = is_960.then(|| "Chess960".into());
    game.fen.take_if(|fen| !is_960 && Rules::Chess.board(None).is_ok_and(|start| start.fen() == *fen));
}
