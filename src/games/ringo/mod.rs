//! Ringo (Julien Griffon, 2018): line up four discs, or your four rings.

mod look;
mod mind;
mod rules;

use super::{Family, Listing, Play};
use rules::{MOST_DISCS, Ringo};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "ringo",
        title: "Ringo",
        credit: "Julien Griffon, Steffen Spiele, 2018",
        summary: "Drop a disc into a ring and move the ring on, until four line up.",
        defaults: &[MOST_DISCS as u32],
        numbers: "one number: the discs of each side, 4 to 10",
        describe: |numbers| format!("{} discs each", numbers[0]),
        start: |setup| Some(Play::new(Ringo::start(setup.number(4..=MOST_DISCS)?))),
        ..Listing::PLAIN
    }],
};
