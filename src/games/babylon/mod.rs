//! Babylon (Bruno Faidutti, 2003): stack the tiles by height or by colour, and make the last move.

mod judge;
mod notation;
mod rules;
mod solver;
mod starts;
mod view;

pub use rules::{Babylon, MAX_COLOURS, MAX_TILES, Move, Stack};

use super::{Family, Listing, Play};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "babylon",
        title: "Babylon",
        credit: "Bruno Faidutti, 2003",
        summary: "Pile up stacks of the same height or colour, and make the last move.",
        defaults: &[3, 3, 3, 3],
        numbers: "the tiles of each colour: 1 to 16 numbers, each at least 1, and at most 128 in all",
        describe: |tiles| format!("{} tiles in {} colours", tiles.iter().sum::<u32>(), tiles.len()),
        start: |setup| Babylon::start(&setup.numbers).map(Play::new),
        starts_of_size: |tiles, colours| Box::new(starts::shares(tiles, colours)),
        ..Listing::PLAIN
    }],
};
