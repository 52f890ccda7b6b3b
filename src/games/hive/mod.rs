//! Hive (John Yianni, Gen42 Games, 2001), with the mosquito, the ladybug and the pillbug.

mod contact;
mod fen;
mod game_type;
mod judge;
mod layout;
mod moves;
mod network;
mod notation;
mod ordering;
mod piece;
mod piece_inputs;
mod plane;
mod queen_inputs;
mod refusal;
mod rules;
#[cfg(test)]
mod tests;
mod torus;
mod view;
mod winning;

pub use game_type::GameType;
pub use piece::{Bug, Piece};
pub use plane::{MoveCells, Stack};
pub use rules::{Move, Position};

use super::{Family, Listing, Play, Setup, Word};

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "hive",
        other_names: &["base"],
        title: "Hive",
        credit: "John Yianni, Gen42 Games, 2001",
        summary: "Bring your bugs into the hive, and surround the other queen.",
        words: &[&[
            Word::published("m", "mosquito"),
            Word::published("l", "ladybug"),
            Word::published("p", "pillbug"),
            Word::published("ml", "mosquito, ladybug"),
            Word::published("mp", "mosquito, pillbug"),
            Word::published("lp", "ladybug, pillbug"),
            Word::published("mlp", "mosquito, ladybug, pillbug"),
        ]],
        start,
        ..Listing::PLAIN
    }],
};

fn start(setup: &Setup) -> Option<Play> {
    let game_type = GameType::with_expansions(setup.words.first().map_or("", |word| word.name))?;
    Some(Play::new(Position::start(game_type)))
}
