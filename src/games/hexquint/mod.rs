//! HexQuint, Quint and Quad (Mats Winther, 2005): one rule set over two geometries.

mod axes;
mod completion;
mod exchange;
mod geometry;
mod judge;
mod lines;
mod network;
mod notation;
mod ordering;
mod refusal;
mod rules;
mod threats;
mod view;

pub use geometry::{Geometry, Hexagon, Square};
pub use rules::{Move, Position};

use super::{Family, Listing, Play, Setup, Word, swap};

/// The most counters that a side may have.
const MOST_COUNTERS: u8 = 30;

const HEXQUINT: Listing = Listing {
    name: "hexquint",
    title: "HexQuint",
    credit: "Mats Winther, 2005",
    summary: "Make five in a row, with counters that also move and capture.",
    words: &[&[Word::published("dropall", "drop-all")], swap::WORDS],
    defaults: &[15],
    published: &[&[17], &[20], &[22]],
    numbers: "one number: the counters of each side, 5 to 30",
    describe: |numbers| format!("{} counters each", numbers[0]),
    start: |setup| start::<Hexagon>(setup, setup.has("dropall")),
    ..Listing::PLAIN
};

pub const FAMILY: Family = Family {
    listings: &[
        HEXQUINT,
        Listing {
            name: "quint",
            title: "Quint",
            summary: "Make five in a row on squares. Once all counters are down, they move and capture.",
            words: &[swap::WORDS],
            defaults: &[20],
            published: &[&[15], &[17], &[25]],
            start: |setup| start::<Square<5>>(setup, true),
            ..HEXQUINT
        },
        Listing {
            name: "quad",
            title: "Quad",
            summary: "Make four in a row on squares, with no diagonals and a first player who is held back.",
            words: &[swap::WORDS],
            published: &[&[12], &[20], &[25]],
            numbers: "one number: the counters of each side, 4 to 30",
            start: |setup| start::<Square<4>>(setup, true),
            ..HEXQUINT
        },
    ],
};

fn start<B: Geometry>(setup: &Setup, drop_all: bool) -> Option<Play> {
    let game = Position::<B>::start(setup.number(B::LINE as u8..=MOST_COUNTERS)?, drop_all);
    Some(swap::start(Position { has_swap_rule: swap::is_named(setup), ..game }, setup))
}
