//! Pent-Up (Néstor Romeral Andrés): stack pentominoes, and have the most on the highest level.

mod look;
mod mind;
mod pentominoes;
mod rules;

use super::{Family, Listing, Play, Word};
use rules::{PentUp, Position};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "pentup",
        title: "Pent-Up",
        credit: "Néstor Romeral Andrés, nestorgames, 2003",
        summary: "Stack pentominoes, and have the most on the highest level.",
        words: &[&[Word::published("misere", "misère")]],
        start: |setup| {
            Some(Play::new(Position::new(PentUp { levels: [[0; 12]; 2], is_misere: setup.has("misere") }, 0, [])))
        },
        ..Listing::PLAIN
    }],
};
