//! One description of each game's picture and clicks, from which every diagram and board is made.
//!
//! A game implements [`Draw`] for single positions, in the coordinates of its own cell names. [`Drawable`] turns that
//! into a [`Scene`] of a whole game, in a frame that stays put when those names shift.

mod frame;
mod picture;
mod scene;
mod stage;
mod svg;
mod text;

pub use picture::{Cell, Effect, Ground, Hand, Layout, Picture, Piece, Shape, Spot, stack_colour};
pub use scene::{Click, Scene, Target, Turn};
pub use stage::{Drawable, Stage};
pub use svg::{Diagram, svg};

use crate::game::Game;

/// How a game looks, and how its moves are made with a mouse.
pub trait Draw: Game {
    /// The rules in a few short paragraphs of plain text, to stand beside a board.
    fn rules(&self) -> Vec<String>;

    fn picture(&self) -> Picture;

    /// The cells to click for a legal move: none for a pass. No two moves may have the same clicks.
    ///
    /// Where these are none, or the start of another move's, the view adds [`Click::End`].
    fn clicks(&self, mv: Self::Move) -> Vec<Spot>;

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
