//! The kit for boardless games. A game gives its [`Rules`] and its [`Look`], and may tell the engine more as a [`Mind`].
//! Its [`Position`] then has every trait that the search, the solver, the trainer and the pictures need.

mod fen;
mod inputs;
mod look;
mod mind;
mod moves;
mod names;
mod ordering;
mod position;

pub use inputs::{Sheet, Sight};
pub use look::Look;
pub use mind::Mind;
pub use moves::Move;
pub use names::Names;
pub use ordering::Description;
pub use position::{Derived, Position, Rules};
