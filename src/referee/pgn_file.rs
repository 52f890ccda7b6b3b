//! `games.pgn`: the games in the order of the schedule, written as they come.

use super::schedule;
use crate::record::{GameRecord, MatchInfo, StoredGame};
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
            self.info.settings["engines"][place]["tc"].as_str().map(|tc| if tc == "inf" { "-" } else { tc })
        });
        let mut game = StoredGame::from(record);
        game.set_tag("Event", "Quintile match");
        let clocks = match white == black {
            true => [("TimeControl", white), ("TimeControl", None)],
            false => [("WhiteTimeControl", white), ("BlackTimeControl", black)],
        };
        for (name, value) in [("Date", self.info.date.as_deref())].into_iter().chain(clocks) {
            value.into_iter().for_each(|value| game.set_tag(name, value));
        }
        game.to_pgn()
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
