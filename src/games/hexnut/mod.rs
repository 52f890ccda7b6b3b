//! Hex Nut (Luke Miratrix, published under the name Luke Weisman by Pair-of-Dice Games, 2001).

mod chain;
mod drops;
mod judge;
mod layout;
mod network;
mod notation;
mod rules;
mod view;
mod winning;

pub use rules::{Move, MoveCells, Position};

use super::{Family, Listing, Play};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "hexnut",
        title: "Hex Nut",
        credit: "Luke Miratrix (as Luke Weisman), Pair-of-Dice Games, 2001",
        start: |_| Some(Play::new(Position::start())),
        ..Listing::PLAIN
    }],
};
