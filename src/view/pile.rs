//! Pieces that stand on one another, drawn so that each of them can be told.

use super::{Figure, Piece};
use serde::Serialize;

/// How far each piece of a pile stands out from the one below it.
const RISE: f64 = 5.0;
const TOP_SCALE: f64 = 0.8;
const CHIP_SCALE: f64 = 0.36;

/// The two halves of a pile's drawing. Only `top` moves when a piece climbs.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Pile {
    pub base: Figure,
    /// The top piece, and beside it a small copy of each one that it covers, the lowest at the bottom.
    pub top: Figure,
}

impl Pile {
    /// `covered` starts with the lowest piece, and is not empty.
    pub(super) fn new(covered: &[Piece], top: &Piece) -> Self {
        let copy = |piece: &Piece| Figure::clone(&piece.figure);
        let count = covered.len() as f64;
        let rise = RISE.min(3.0 * RISE / count);
        let raised =
            |piece: &Piece, level: f64| copy(piece).scaled(TOP_SCALE).moved(level * rise * 0.6 + 3.0, -level * rise);
        let between = covered.iter().zip(0..).skip(1).map(|(piece, level)| raised(piece, f64::from(level)));
        let spacing = (100.0 * CHIP_SCALE).min(72.0 / (count - 1.0).max(1.0));
        let chips = (covered.iter().zip(0..))
            .map(|(piece, level)| copy(piece).scaled(CHIP_SCALE).moved(-31.0, 27.0 - spacing * f64::from(level)));
        Self {
            base: Figure::group([copy(&covered[0])].into_iter().chain(between)),
            top: Figure::group([raised(top, count)].into_iter().chain(chips)),
        }
    }
}
