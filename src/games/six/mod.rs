//! Six (Steffen Mühlhäuser, 2003): make a row, a triangle or a circle of six hexagons.

mod look;
mod mind;
mod rules;

use super::{Family, Listing, Word, swap};
use rules::{MOST_EACH, Six};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "six",
        title: "Six",
        credit: "Steffen Mühlhäuser, Steffen Spiele, 2003",
        summary: "Make a row, a triangle or a circle of six hexagons.",
        words: &[&[Word::published("nosplit", "no splitting")], swap::WORDS],
        defaults: &[21],
        published: &[&[19]],
        numbers: "one number: the pieces of each side, 6 to 22",
        describe: |numbers| format!("{} pieces each", numbers[0]),
        start: |setup| Some(swap::start(Six::start(setup.number(6..=MOST_EACH)?, !setup.has("nosplit")), setup)),
        ..Listing::PLAIN
    }],
};
