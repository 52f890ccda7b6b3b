//! The games of one file.

use crate::game::{Game, variant_named};
use crate::thinking::plain_score;
use crate::value_error;
use pyo3::prelude::*;
use quintile::Variant;
use quintile::internal::record::{Format, GameReader, ReadError, StoredGame};
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// After a `ValueError` for one game, the next can be asked for.
#[pyclass(module = "quintile._native", frozen)]
pub struct Reader {
    path: PathBuf,
    default: Variant,
    games: Mutex<GameReader<Box<dyn Read + Send>>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python, path: PathBuf, game: Option<&str>, format: Option<&str>) -> PyResult<Self> {
        let default = variant_named(game, "name any other game with game=")?;
        let format = format.map(format_named).transpose()?;
        let games = Mutex::new(py.detach(|| GameReader::open(&path, format))?);
        Ok(Self { path, default, games })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Game>> {
        let next = py.detach(|| {
            let stored = self.games.lock().unwrap_or_else(PoisonError::into_inner).next()?;
            Some(stored.and_then(|stored| self.replayed(stored)))
        });
        next.transpose()
            .map_err(|error| value_error(format!("{}, line {}: {error}", self.path.display(), error.line())))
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
        _ => Err(value_error(format!("format must be pgn, jsonl, positions or csv, not {name:?}"))),
    }
}
