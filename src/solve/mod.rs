//! Exact values.

use crate::game::History;
use crate::search::Judge;

pub trait Solvable {}
impl<G: Judge> Solvable for History<G> {}
