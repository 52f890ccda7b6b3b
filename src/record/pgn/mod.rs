//! PGN, for any game: `Variant` names the game, `FEN` gives its start, and `1-0` is a win for the first player.

mod comment;
mod draft;
mod grammar;
mod mark;
mod read;
mod tree;
mod variations;
mod write;

pub(super) use draft::MAX_GAME_BYTES;
pub(super) use grammar::token;
pub use grammar::{Token, is_en_passant, without_marks};
pub(super) use read::Parser;
pub use tree::{Eval, MoveTree, Node};
pub(super) use write::{comments_on_lines, write_tag};
