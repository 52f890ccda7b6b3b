//! One description of each game's picture and clicks, from which every diagram and board is made.
//!
//! A game implements [`Draw`] for single positions, in the coordinates of its own cell names. [`Drawable`] turns that
//! into a [`Scene`] of a whole game, in a frame that stays put when those names shift. The game describes each
//! [`Piece`] both as a [`Figure`] and as a few characters, so no display needs to know any game's pieces.

mod figure;
mod frame;
mod instructions;
mod move_map;
#[cfg(feature = "programs")]
pub mod page;
mod picture;
mod piece;
mod pile;
mod rule;
mod scene;
mod spot;
mod stage;
mod stepwise;
mod svg;
mod text;
mod turn;

pub use figure::{Colour, Figure, oval, rounded};
pub use instructions::{instructions, placements};
pub use move_map::{MoveValue, move_map};
pub use picture::{Axis, Cell, Ground, Hand, Naming, Picture, Sketch, Surface, margin};
pub use piece::Piece;
pub use pile::Pile;
pub use rule::Rule;
pub use scene::{Scene, Target};
pub use spot::{Shape, Spot};
pub use stage::{Drawable, Stage, move_list};
pub use stepwise::Entry;
pub use svg::{Diagram, illustration, svg};
#[cfg(feature = "programs")]
pub use svg::{png, png_size};
pub use turn::{Click, Effect, Turn};

use crate::rules::Game;

/// How a game looks, and how its moves are made with a mouse.
pub trait Draw: Game {
    /// Each of the game's own words for an ending, and what it means to a newcomer. `{loser}` stands for that side.
    const ENDINGS: &[(&str, &str)] = &[];

    /// The rules of this position's variant, to stand beside a board.
    fn rules(&self) -> Vec<Rule>;

    fn picture(&self) -> Picture;

    /// The cells and choices to click for a legal move. No two moves may have the same clicks.
    ///
    /// A move with none, such as a pass, gets a button that bears its name. Where they are the start of another
    /// move's, the same button ends the turn.
    fn clicks(&self, mv: Self::Move) -> Vec<Click>;

    /// What some clicks amount to, in a game that has too many ways to click for them to be listed. Such a game needs
    /// no `last_cells`, `refusal` or `partway`.
    fn entry(&self, _clicks: &[Click]) -> Option<Entry<Self::Move>> {
        None
    }

    /// Cells that do as well as the last of a move's clicks, such as the other members of a group.
    fn last_cells(&self, _mv: Self::Move) -> Vec<Spot> {
        Vec::new()
    }

    /// The rule that the last of `clicks` breaks, as a clause. Those before it begin a legal move.
    ///
    /// By default, the names of the clicked cells are joined and refused as if they had been typed.
    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        let picture = self.picture();
        let cells = clicks.iter().filter_map(|click| picture.cell(click.spot()?));
        self.parse_move(&cells.map(|cell| cell.name.as_str()).collect::<String>()).err()?.cause()
    }

    /// A sentence about a legal move whose marks would not tell what it did, such as a swap.
    fn remark(&self, _mv: Self::Move) -> Option<String> {
        None
    }

    /// What a legal move does, in this position's coordinates.
    fn effect(&self, mv: Self::Move) -> Effect {
        Effect::along(&self.clicks(mv))
    }

    /// The picture after the first `made` clicks of a move, in this position's coordinates. It is asked of any one
    /// move that starts with those clicks, so it must not give the rest away.
    fn partway(&self, _mv: Self::Move, _made: usize) -> Picture {
        self.picture()
    }

    /// What a move adds to the coordinates of whatever stays where it is. Only boardless games need it.
    fn shift(&self, _mv: Self::Move) -> Spot {
        Spot::default()
    }
}
