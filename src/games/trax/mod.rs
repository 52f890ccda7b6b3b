//! Trax (David Smith, 1980), with Loop Trax and 8x8 Trax.

mod evaluation;
mod fen;
mod form;
mod frame;
mod grid;
mod hash;
mod inspect;
mod judge;
mod layout;
mod network;
mod notation;
mod old_notation;
mod ordering;
mod placement;
mod reach;
mod replies;
mod rules;
mod spot;
mod threat;
mod tile;
mod tips;
mod tracks;
mod view;
mod wins;

pub use rules::{Position, Rules, SIZE_LIMIT};
pub use spot::Move;
pub use tile::{Direction, Shape, Tile};

use super::{Family, Listing, Play, Setup, Word};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "trax",
        title: "Trax",
        credit: "David Smith, 1980",
        summary: "Lay tiles until a track of your colour makes a loop or a long line.",
        words: &[&[
            Word::published("loop", "loops only"),
            Word::published("8x8", "8x8"),
            Word::published("8x8-lastloses", "8x8, last move loses"),
        ]],
        start: |setup| Some(Play::new(Position::start(rules_of(setup)))),
        ..Listing::PLAIN
    }],
};

fn rules_of(setup: &Setup) -> Rules {
    let words = [("loop", Rules::Loop), ("8x8", Rules::EightByEight), ("8x8-lastloses", Rules::LastLoses)];
    words.into_iter().find(|(word, _)| setup.has(word)).map_or(Rules::Unlimited, |(_, rules)| rules)
}
