//! Tic-tac-toe: the smallest example of a game's folder.

mod judge;
mod rules;
mod view;

use super::{Family, Listing, Play};
use rules::Position;

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "tictactoe",
        title: "Tic-tac-toe",
        credit: "traditional",
        start: |_| Some(Play::new(Position::START)),
        ..Listing::PLAIN
    }],
};
