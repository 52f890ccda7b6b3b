//! `quintile.Game`.

use crate::value_error;
use pyo3::prelude::*;
use pyo3::types::PyType;
use quintile::internal::record::StoredGame;
use quintile::internal::view::{Diagram, svg};
use quintile::{Play, Side, Variant};

/// What a file says of a game besides its moves: the result, the tags, and a score for each move.
type Record = (Option<String>, Vec<(String, String)>, Vec<Option<i32>>);

/// A game in progress. Every move is checked.
///
/// The game is HexQuint unless `name` says otherwise. `position` is `startpos` or a FEN, optionally followed by `moves ...`.
/// In Hive it may also be a GameString.
#[pyclass(module = "quintile")]
#[derive(Clone)]
pub struct Game {
    pub variant: Variant,
    pub play: Play,
    /// It holds only until the moves change.
    pub recorded_result: Option<String>,
    pub tags: Vec<(String, String)>,
    /// It may be shorter than the moves.
    pub scores: Vec<Option<i32>>,
}

/// HexQuint, if there is no name.
pub fn variant_named(name: Option<&str>, way_out: &str) -> PyResult<Variant> {
    name.map_or_else(|| Ok(Variant::default().assumed(way_out)), Variant::parse).map_err(value_error)
}

impl Game {
    fn position_line(&self) -> String {
        let first_fen = self.play.first_fen();
        let start = if first_fen == self.variant.start().fen() { "startpos".into() } else { first_fen };
        if self.play.plies() == 0 { start } else { format!("{start} moves {}", self.play.moves().join(" ")) }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (name = None, position = "startpos"))]
    fn new(name: Option<&str>, position: &str) -> PyResult<Self> {
        let variant = variant_named(name, "give any other game's name as the first argument")?;
        let play = variant.position(position).map_err(value_error)?;
        Ok(Self { variant, play, recorded_result: None, tags: Vec::new(), scores: Vec::new() })
    }

    /// The game and its variant, in the standard spelling.
    #[getter]
    fn name(&self) -> &str {
        self.variant.name()
    }

    /// The current position.
    #[getter]
    fn fen(&self) -> String {
        self.play.fen()
    }

    /// The position before the first move.
    #[getter]
    fn first_fen(&self) -> String {
        self.play.first_fen()
    }

    /// The moves made so far.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.play.moves()
    }

    /// "white" or "black".
    #[getter]
    fn to_move(&self) -> &'static str {
        if self.play.side_to_move() == Side::White { "white" } else { "black" }
    }

    /// "p1win", "p2win", "draw" or "none". A game from a file may have been resigned, or lost on time.
    #[getter]
    fn result(&self) -> &str {
        let by_rules = || self.play.outcome().map_or("none", |outcome| outcome.verdict.word());
        self.recorded_result.as_deref().unwrap_or_else(by_rules)
    }

    /// The rule that ended the game, such as "repetition", or None.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.play.outcome().map(|outcome| outcome.ending)
    }

    /// The tags of a game from a file, such as "White" and "Black".
    #[getter]
    fn tags(&self) -> std::collections::BTreeMap<String, String> {
        self.tags.iter().cloned().collect()
    }

    /// For each move of a game from a file, the mover's score, or None.
    #[getter]
    fn scores(&self) -> Vec<Option<i32>> {
        (0..self.play.plies()).map(|ply| self.scores.get(ply).copied().flatten()).collect()
    }

    /// The legal moves: none when the rules have ended the game.
    fn legal_moves(&self) -> Vec<String> {
        self.play.legal_moves()
    }

    /// Makes a move and returns its standard name. An illegal one raises ValueError and changes nothing.
    #[pyo3(signature = (r#move, /))]
    fn play(&mut self, r#move: &str) -> PyResult<String> {
        let name = self.play.play(r#move).map_err(value_error)?;
        self.recorded_result = None;
        Ok(name)
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let name = self.play.last_move().ok_or_else(|| value_error("there is no move to take back"))?;
        self.play.truncate(self.play.plies() - 1);
        self.scores.truncate(self.play.plies());
        self.recorded_result = None;
        Ok(name)
    }

    /// An independent game with the same moves.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The picture of the current position, as an SVG document.
    fn svg(&self) -> String {
        svg(&[Diagram { title: String::new(), scene: self.play.drawable().scene() }], 1)
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.play.drawable().scene().text()
    }

    fn __repr__(&self) -> String {
        format!("Game({:?}, {:?})", self.name(), self.position_line())
    }

    /// A pickled game, which may have come from a record.
    #[classmethod]
    fn _as_played(_: &Bound<'_, PyType>, name: &str, position: &str) -> PyResult<Self> {
        let mut stored = StoredGame::from_position_line(position).map_err(value_error)?;
        let (variant, play) = stored.replay(&Variant::parse(name).map_err(value_error)?).map_err(value_error)?;
        Ok(Self { variant, play, recorded_result: None, tags: Vec::new(), scores: Vec::new() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, String), Record)> {
        let record = (self.recorded_result.clone(), self.tags.clone(), self.scores.clone());
        Ok((py.get_type::<Self>().getattr("_as_played")?, (self.name().into(), self.position_line()), record))
    }

    fn __setstate__(&mut self, record: Record) {
        (self.recorded_result, self.tags, self.scores) = record;
        self.play.end_record(self.recorded_result.is_some());
    }
}
