//! PGN, for any game: `Variant` names the game, `FEN` gives its start, and `1-0` is a win for the first player.

mod comment;
mod read;
mod write;

pub(super) use read::{Parser, begins_pgn};
