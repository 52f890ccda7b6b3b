//! `quintile._native`: the library's rules, search, solver and reader, for the Python package to wrap.

mod background;
mod game;
mod planes;
mod reader;
mod thinking;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use quintile::Variant;

/// With `{:#}`, an error that has causes names them all.
fn value_error(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

/// The names of all games, with their variants.
#[pyfunction]
fn games() -> Vec<String> {
    let rule_sets: Vec<Variant> = Variant::rule_sets().collect();
    rule_sets.iter().flat_map(Variant::with_published_numbers).map(|variant| variant.to_string()).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        game::Game,
        games,
        planes::Planes,
        reader::Reader,
        thinking::{search, solve},
    };
}
