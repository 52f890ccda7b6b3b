//! Mambo (Cameron Browne, 2007): lay two-coloured tiles, and close off a group of your opponent's colour.

mod groups;
mod look;
mod mind;
mod rules;
mod tile;

use super::kit::Derived;
use super::{Family, Listing, Word, swap};
use rules::{LARGEST_POOL, Mambo, Position};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "mambo",
        title: "Mambo",
        credit: "Cameron Browne, 2007",
        summary: "Lay two-coloured tiles, and close off a group of the other colour.",
        words: &[&[Word::published("mamba", "Mamba"), Word::published("mamboa", "Mamboa")], swap::WORDS],
        defaults: &[48],
        numbers: "one number: the tiles in the pool, 2 to 56",
        describe: |numbers| format!("{} tiles", numbers[0]),
        start: |setup| {
            let (kills_win, loops_win) = (!setup.has("mamba"), setup.has("mamba") || setup.has("mamboa"));
            let mambo = Mambo {
                pool: setup.number(2..=LARGEST_POOL)?,
                kills_win,
                loops_win,
                groups: Derived(groups::Groups::NONE),
            };
            Some(swap::start(Position::new(mambo, 0, []), setup))
        },
        ..Listing::PLAIN
    }],
};
