//! One description of each game's picture and clicks.

use crate::game::{Game, History};

pub trait Draw: Game {}
impl<G: Game> Draw for G {}

pub trait Drawable {}
impl<G: Draw> Drawable for History<G> {}
