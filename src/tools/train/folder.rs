//! The training folder: the recipe, and each round's games, record and network.

use super::data::{FORMAT, Recipe, Round, TrainingGame, check_format};
use crate::base::text::LineReader;
use crate::record::{TornLine, open_log_for_append};
use crate::referee::Shard;
use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
struct StoredRecipe {
    format: u32,
    #[serde(flatten)]
    recipe: Recipe,
}

pub struct Folder(PathBuf);

impl Folder {
    /// Begins a folder, or reopens one that has the same recipe.
    pub fn open(path: &Path, recipe: &Recipe) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {path:?}"))?;
        let folder = Self(path.into());
        let file = path.join("train.json");
        if !file.exists() {
            folder
                .write(&file, &serde_json::to_vec_pretty(&StoredRecipe { format: FORMAT, recipe: recipe.clone() })?)?;
        }
        let stored = read_json(&file, |stored: &StoredRecipe| stored.format)?;
        if stored.recipe != *recipe {
            bail!(
                "{path:?} was begun with other settings, {}; repeat those or choose another --out",
                serde_json::to_string(&stored.recipe)?
            );
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn network(&self, round: u32) -> PathBuf {
        self.0.join(format!("round-{round}.nnue"))
    }

    fn record(&self, round: u32) -> PathBuf {
        self.0.join(format!("round-{round}.json"))
    }

    /// `None` for a round of format 1, which has no record.
    pub fn read_record(&self, round: u32) -> Result<Option<Round>> {
        let path = self.record(round);
        path.exists().then(|| read_json(&path, |record: &Round| record.format)).transpose()
    }

    /// The network comes last, since it marks the round as done.
    pub fn finish_round(&self, record: &Round, network: &[u8]) -> Result<()> {
        self.write(&self.record(record.round), &serde_json::to_vec_pretty(record)?)?;
        self.write(&self.network(record.round), network)
    }

    /// Writes a whole file or nothing, even while other shards write the same one.
    pub fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            // Made like any other file, so that others may read it as the user's settings allow.
            let mut draft =
                tempfile::Builder::new().prefix(".draft-").make_in(&self.0, |path| File::create_new(path))?;
            draft.write_all(content)?;
            draft.persist(path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {path:?}"))
    }

    /// Locks a shard's games for appending, and drops a last line that was cut short.
    pub fn open_games(&self, round: u32, shard: Shard) -> Result<GameLog> {
        let path = self.0.join(format!("round-{round}.{}-of-{}.jsonl", shard.index, shard.count));
        let open = || -> Result<GameLog> {
            let lock = File::create(path.with_extension("lock"))?;
            ensure!(!matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)), "another run is using it");
            let mut torn = None;
            if path.exists() {
                for entry in read_log(&path)? {
                    torn = entry?.err();
                }
            }
            Ok(GameLog { file: open_log_for_append(&path, torn)?, path: path.clone(), _lock: lock })
        };
        open().with_context(|| format!("cannot add to {path:?}"))
    }

    /// The games of all shards of a round.
    pub fn games(&self, round: u32) -> Result<impl Iterator<Item = Result<TrainingGame>> + use<>> {
        let prefix = format!("round-{round}.");
        let mut paths = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(&prefix) && name.ends_with(".jsonl") {
                paths.push(path);
            }
        }
        Ok(paths.into_iter().flat_map(|path| {
            let (log, failure) = read_log(&path).map_or_else(|error| (None, Some(Err(error))), |log| (Some(log), None));
            let games = log.into_iter().flatten().filter_map(|entry| entry.map(Result::ok).transpose());
            games.chain(failure).map(move |game| game.with_context(|| format!("cannot read {path:?}")))
        }))
    }
}

fn read_json<T: DeserializeOwned>(path: &Path, format_of: fn(&T) -> u32) -> Result<T> {
    let read = || -> Result<T> {
        let mut reader = LineReader::open(path)?;
        let lines: Result<Vec<String>, _> =
            std::iter::from_fn(|| Some(reader.next_text()?.map(|line| line.text))).collect();
        let value = serde_json::from_str(&lines?.join("\n"))?;
        check_format(format_of(&value)).map(|()| value)
    };
    read().with_context(|| format!("cannot read {path:?}"))
}

/// A last line that is cut short is no error: it is still being written, or never will be.
fn read_log(path: &Path) -> Result<impl Iterator<Item = Result<Result<TrainingGame, TornLine>>> + use<>> {
    let is_cut_short = |error: &anyhow::Error| error.downcast_ref().is_some_and(serde_json::Error::is_eof);
    let mut lines = LineReader::open(path)?.peekable();
    Ok(std::iter::from_fn(move || {
        Some(lines.next()?.map_err(anyhow::Error::from).and_then(|line| {
            match TrainingGame::from_line(line.text.as_bytes()) {
                Err(error) if is_cut_short(&error) && lines.peek().is_none() => Ok(Err(TornLine { line: line.number })),
                game => game.map(Ok).with_context(|| format!("line {}", line.number)),
            }
        }))
    }))
}

pub struct GameLog {
    file: File,
    path: PathBuf,
    _lock: File,
}

impl GameLog {
    pub fn append(&mut self, game: &TrainingGame) -> Result<()> {
        let mut line = serde_json::to_vec(game)?;
        line.push(b'\n');
        self.file.write_all(&line).with_context(|| format!("cannot add a game to {:?}", self.path))
    }
}
