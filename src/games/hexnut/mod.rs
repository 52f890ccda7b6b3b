//! Hex Nut (Luke Miratrix, published under the name Luke Weisman by Pair-of-Dice Games, 2001).

mod chain;
mod drops;
mod exchange;
mod judge;
mod ko;
mod layout;
mod network;
mod notation;
mod ordering;
mod refusal;
mod rules;
mod view;
mod winning;

pub use rules::{Move, MoveCells, Position};

use super::{Family, Listing, Word, swap};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "hexnut",
        title: "Hex Nut",
        credit: "Luke Miratrix (as Luke Weisman), Pair-of-Dice Games, 2001",
        summary: "Drop and slide hexagons until eight of yours form a chain.",
        words: &[&[Word::ours("ko", "ko")], swap::WORDS],
        start: |setup| Some(swap::start(Position::start().with_ko_rule(setup.has("ko")), setup)),
        ..Listing::PLAIN
    }],
};
