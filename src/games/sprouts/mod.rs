//! Sprouts (John Conway and Michael Paterson, 1967): join spots by lines that never cross, until no move is left.

mod clicks;
mod drawing;
mod judge;
mod notation;
mod rules;
mod solver;
mod view;

pub use rules::{Move, Site, Sprouts};

use super::{Family, Listing, Play, Word};

/// With N spots a position can have N · 2^(N − 1) moves, and play must list them.
const MOST_PLAYED_SPOTS: u8 = 15;
/// A game of N spots makes up to 3N − 1 more, and a set of spots has 128 bits.
const MOST_SPOTS: u8 = 32;

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "sprouts",
        title: "Sprouts",
        credit: "John Conway and Michael Paterson, 1967",
        summary: "Join spots by lines that never cross, and draw the last one.",
        words: &[&[Word::published("misere", "misère")]],
        defaults: &[7],
        numbers: "the spots: 1 to 15, or up to 32 in 'quintile solve'",
        describe: |spots| format!("{} spot{}", spots[0], if spots == [1] { "" } else { "s" }),
        start: |setup| Some(Play::new(Sprouts::start(setup.number(1..=MOST_SPOTS)?, setup.has("misere")))),
        starts_of_size: |spots, colours| {
            Box::new((colours == 1 && spots <= MOST_SPOTS.into()).then(|| vec![spots]).into_iter())
        },
        ..Listing::PLAIN
    }],
};
