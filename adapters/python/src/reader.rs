//! The games of files and folders.

use crate::game::{Game, variant_named};
use crate::thinking::plain_score;
use crate::value_error;
use pyo3::prelude::*;
use quintile::Variant;
use quintile::internal::record::{Collection, Entry, Format, ReadError, StoredGame, game_files};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// After a `ValueError` for one game, the next can be asked for.
#[pyclass(module = "quintile._native", frozen)]
pub struct Reader {
    default: Variant,
    games: Mutex<Collection>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python, paths: Vec<PathBuf>, game: Option<&str>, format: Option<&str>) -> PyResult<Self> {
        let default = variant_named(game, "name any other game with game=")?;
        let format = format.map(format_named).transpose()?;
        let files = py.detach(|| game_files(&paths)).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput => value_error(error),
            _ => error.into(),
        })?;
        Ok(Self { default, games: Mutex::new(Collection::new(files, format)) })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Game>> {
        let next = py.detach(|| {
            let Entry { file, game, .. } = self.games.lock().unwrap_or_else(PoisonError::into_inner).next()?;
            Some(
                game.and_then(|stored| self.replayed(stored))
                    .map_err(|error| format!("{file}, line {}: {error}", error.line())),
            )
        });
        next.transpose().map_err(value_error)
    }
}

impl Reader {
    fn replayed(&self, mut stored: StoredGame) -> Result<Game, ReadError> {
        let (variant, play) = stored.replay(&self.default)?;
        let players = [("White", stored.white), ("Black", stored.black)];
        let mut tags = stored.tags;
        tags.extend(players.into_iter().filter_map(|(tag, name)| Some((tag.into(), name?))));
        let recorded_result = stored.result.verdict().filter(|_| play.outcome().is_none());
        let scores = stored.notes.iter().map(|note| note.as_ref()?.score.map(plain_score)).collect();
        Ok(Game { variant, play, recorded_result: recorded_result.map(|verdict| verdict.word().into()), tags, scores })
    }
}

fn format_named(name: &str) -> PyResult<Format> {
    match name {
        "pgn" => Ok(Format::Pgn),
        "jsonl" => Ok(Format::Jsonl),
        "positions" => Ok(Format::Positions),
        "csv" => Ok(Format::Table),
        "sgf" => Ok(Format::Sgf),
        "trx" => Ok(Format::Trx),
        _ => Err(value_error(format!("format must be pgn, jsonl, positions, csv, sgf or trx, not {name:?}"))),
    }
}
