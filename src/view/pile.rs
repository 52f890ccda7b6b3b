//! Pieces that stand on one another, drawn so that each of them can be told.

use super::{Figure, Piece, oval};
use crate::rules::Side;
use serde::Serialize;

/// How far each piece of a pile stands out from the one below it.
const RISE: f64 = 5.0;
const TOP_SCALE: f64 = 0.86;
const CHIP_SCALE: f64 = 0.39;
/// A chip lies on a disc, which sets it off from pieces of either colour.
const CHIP_RADIUS: f64 = 23.0;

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
        if top.is_round {
            return Self::of_counters(covered, top);
        }
        let copy = |piece: &Piece| Figure::clone(&piece.figure);
        let count = covered.len() as f64;
        let rise = RISE.min(2.0 * RISE / count);
        let raised = |piece: &Piece, level: f64| copy(piece).scaled(TOP_SCALE).moved(3.0, (count - level) * rise - 1.0);
        let between = covered.iter().zip(0..).skip(1).map(|(piece, level)| raised(piece, f64::from(level)));
        let spacing = (1.8 * CHIP_RADIUS).min(64.0 / (count - 1.0).max(1.0));
        let disc = Figure::fill(&oval(0.0, 0.0, CHIP_RADIUS, CHIP_RADIUS), "#dfe5e1").outlined("#39423e", 1.5);
        let chips = covered.iter().zip(0..).map(|(piece, level)| {
            let chip = Figure::group([disc.clone(), copy(piece).scaled(CHIP_SCALE)]);
            chip.moved(-31.0, 26.0 - spacing * f64::from(level))
        });
        Self {
            base: Figure::group([copy(&covered[0])].into_iter().chain(between)),
            top: Figure::group([raised(top, count)].into_iter().chain(chips)),
        }
    }

    /// Counters differ only in colour, so they are seen from the side, where each one shows.
    fn of_counters(covered: &[Piece], top: &Piece) -> Self {
        let count = covered.len() as f64 + 1.0;
        let thickness = (60.0 / count).min(17.0);
        let edge = format!("M-30 0v{thickness:.1}a30 12 0 0 0 60 0V0Z");
        let counter = |(level, piece): (usize, &Piece)| {
            let (paint, rim) =
                if piece.owner == Some(Side::Black) { ("#1f1d1b", "#c9c3b8") } else { ("#fffcf2", "#4a4232") };
            let parts = [&edge, &oval(0.0, 0.0, 30.0, 12.0)].map(|path| Figure::fill(path, paint).outlined(rim, 1.8));
            Figure::group(parts).moved(0.0, (count / 2.0 - 1.0 - level as f64) * thickness)
        };
        Self { base: Figure::group(covered.iter().enumerate().map(counter)), top: counter((covered.len(), top)) }
    }
}
