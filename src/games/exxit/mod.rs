//! Exxit (Vincent Everaert, 2006): sow stacks off the edge, and turn them into tiles of your colour.

mod look;
mod mind;
mod notation;
mod place;
mod rules;

use super::{Family, Listing, Play, Word};
use rules::{Exxit, MOST_TILES};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "exxit",
        title: "Exxit",
        credit: "Vincent Everaert, Jactalea, 2006",
        summary: "Sow stacks off the edge, and turn them into tiles of your colour.",
        words: &[&[Word::published("exnihilo", "ex nihilo")]],
        defaults: &[MOST_TILES as u32],
        published: &[&[29], &[19]],
        numbers: "one number: the tiles in all, 7 to 39",
        describe: |numbers| format!("{} tiles", numbers[0]),
        start: |setup| Some(Play::new(Exxit::start(setup.number(7..=MOST_TILES)?, setup.has("exnihilo")))),
        ..Listing::PLAIN
    }],
};
