//! The training folder: the recipe, and each round's games and network.

use super::data::{FORMAT, TrainingGame};
use crate::record::{Shard, TornLine, open_log_for_append};
use crate::text::LineReader;
use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Everything that decides the networks.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// Played in turn.
    pub variants: Vec<String>,
    pub seed: u64,
    /// In each round.
    pub games: u64,
    /// For each move.
    pub nodes: u64,
    pub epochs: u32,
    /// How much a position's target is the game's result rather than the search's score, in per cent.
    pub result_weight: u8,
}

#[derive(Serialize, Deserialize)]
struct StoredRecipe {
    format: u32,
    #[serde(flatten)]
    recipe: Recipe,
}

pub struct Folder(PathBuf);

impl Folder {
    /// Begins a folder, or reopens one that has the same recipe.
    pub fn open(path: &Path, recipe: &Recipe) -> anyhow::Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {path:?}"))?;
        let (folder, file) = (Self(path.into()), path.join("train.json"));
        if !file.exists() {
            folder
                .write(&file, &serde_json::to_vec_pretty(&StoredRecipe { format: FORMAT, recipe: recipe.clone() })?)?;
        }
        let read = || -> anyhow::Result<StoredRecipe> {
            let mut reader = LineReader::open(&file)?;
            let lines: Result<Vec<String>, _> =
                std::iter::from_fn(|| Some(reader.next_text()?.map(|line| line.text))).collect();
            Ok(serde_json::from_str(&lines?.join("\n"))?)
        };
        let stored = read().with_context(|| format!("cannot read {file:?}"))?;
        ensure!(
            stored.format == FORMAT,
            "{file:?} has format {}, and this version reads format {FORMAT}",
            stored.format
        );
        if stored.recipe != *recipe {
            bail!(
                "{path:?} was begun with other settings, {}; repeat those or choose another --out",
                serde_json::to_string(&stored.recipe)?
            );
        }
        Ok(folder)
    }

    pub fn network(&self, round: u32) -> PathBuf {
        self.0.join(format!("round-{round}.nnue"))
    }

    /// Writes a whole file or nothing, even while other shards write the same one.
    pub fn write(&self, path: &Path, content: &[u8]) -> anyhow::Result<()> {
        let unique = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), std::process::id());
        let draft = self.0.join(format!(".draft-{unique:x}"));
        fs::write(&draft, content)
            .and_then(|()| fs::rename(&draft, path))
            .with_context(|| format!("cannot write {path:?}"))
    }

    /// Locks a shard's games for appending, and drops a last line that was cut short.
    pub fn open_games(&self, round: u32, shard: Shard) -> anyhow::Result<GameLog> {
        let path = self.0.join(format!("round-{round}.{}-of-{}.jsonl", shard.index, shard.count));
        let open = || -> anyhow::Result<GameLog> {
            let lock = File::create(path.with_extension("lock"))?;
            ensure!(!matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)), "another run is using it");
            let torn = if path.exists() { read_log(&path, &mut |_| Ok(()))? } else { None };
            Ok(GameLog { file: open_log_for_append(&path, torn)?, _lock: lock })
        };
        open().with_context(|| format!("cannot add to {path:?}"))
    }

    /// Visits the games of all shards of a round.
    pub fn read_games(
        &self,
        round: u32,
        mut visit: impl FnMut(TrainingGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let prefix = format!("round-{round}.");
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(&prefix) && name.ends_with(".jsonl") {
                read_log(&path, &mut visit).with_context(|| format!("cannot read {path:?}"))?;
            }
        }
        Ok(())
    }
}

/// Passes over a last line that is cut short: it is still being written, or never will be.
fn read_log(
    path: &Path,
    visit: &mut dyn FnMut(TrainingGame) -> anyhow::Result<()>,
) -> anyhow::Result<Option<TornLine>> {
    let is_cut_short = |error: &anyhow::Error| error.downcast_ref().is_some_and(serde_json::Error::is_eof);
    let mut lines = LineReader::open(path)?.peekable();
    while let Some(line) = lines.next().transpose()? {
        let game = TrainingGame::from_line(line.text.as_bytes());
        if game.as_ref().is_err_and(is_cut_short) && lines.peek().is_none() {
            return Ok(Some(TornLine { line: line.number }));
        }
        game.and_then(&mut *visit).with_context(|| format!("line {}", line.number))?;
    }
    Ok(None)
}

pub struct GameLog {
    file: File,
    _lock: File,
}

impl GameLog {
    pub fn append(&mut self, game: &TrainingGame) -> anyhow::Result<()> {
        let mut line = serde_json::to_vec(game)?;
        line.push(b'\n');
        std::io::Write::write_all(&mut self.file, &line).context("cannot record a game")
    }
}
