//! DIY Draughts, or Dames en Kit (Walter Sanders, about 1890).

mod capture;
mod ending;
mod exposure;
mod judge;
mod layout;
mod network;
mod notation;
mod ordering;
mod refusal;
mod rules;
mod view;

pub use notation::MoveCells;
pub use rules::{Hand, Move, Position};

use super::{Family, Listing, Play, Setup, Word};

const MOST_TILES: u8 = 20;
const MOST_PIECES: u8 = 10;

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "diydraughts",
        title: "DIY Draughts",
        credit: "Walter Sanders, about 1890",
        summary: "Play draughts on a board that you both build as you go.",
        words: &[&[Word::published("strict", "strict")]],
        defaults: &[MOST_PIECES as u32, MOST_TILES as u32],
        numbers: "two numbers: each side's pieces, 1 to 10, and its tiles, from as many to 20",
        describe: |numbers| format!("{} pieces and {} tiles each", numbers[0], numbers[1]),
        start,
        ..Listing::PLAIN
    }],
};

fn start(setup: &Setup) -> Option<Play> {
    let [pieces, tiles] = setup.numbers[..] else { return None };
    let valid = (1..=MOST_PIECES.into()).contains(&pieces) && (pieces..=MOST_TILES.into()).contains(&tiles);
    valid.then(|| Play::new(Position::start(Hand { tiles: tiles as u8, pieces: pieces as u8 }, setup.has("strict"))))
}
