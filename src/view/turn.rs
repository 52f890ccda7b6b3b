//! A move as it is clicked, and what it does on the table.

use super::{Figure, Spot};
use crate::rules::grid;
use serde::{Deserialize, Serialize};

/// One step of entering a turn. In JSON it is `"end"`, `[x, y]` or a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Click {
    /// A button. Alone it makes a move such as a pass, and otherwise it ends a turn that could go on.
    End,
    #[serde(untagged)]
    Cell(Spot),
    /// A piece in hand, or one of the picture's `choices`, by the game's own number for it.
    #[serde(untagged)]
    Choice(u8),
}

impl Click {
    pub fn spot(self) -> Option<Spot> {
        match self {
            Click::Cell(spot) => Some(spot),
            Click::End | Click::Choice(_) => None,
        }
    }
}

impl From<grid::Cell> for Click {
    fn from(cell: grid::Cell) -> Self {
        Click::Cell(cell.into())
    }
}

/// A whole move. No turn's clicks are the start of another's.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Turn {
    /// The move as programs write it.
    pub name: String,
    /// The move as people write it.
    pub text: String,
    /// See [`Draw::remark`](super::Draw::remark).
    pub remark: Option<String>,
    pub clicks: Vec<Click>,
    pub effect: Effect,
}

/// What a move does: the marks of the last move, and the preview of the next.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
pub struct Effect {
    /// Where the player puts something new.
    pub placed: Vec<Spot>,
    /// Where the rules then put something more.
    pub forced: Vec<Spot>,
    /// The cells that the moving piece stands on, from first to last.
    pub path: Vec<Spot>,
    /// From where to where other pieces are carried along.
    pub carried: Vec<(Spot, Spot)>,
    pub captured: Vec<Spot>,
    /// What it adds to a [`Sketch`](super::Sketch).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stroke: Option<Figure>,
}

impl Effect {
    /// A click on one cell places something, and clicks on more move a piece along them.
    pub fn along(clicks: &[Click]) -> Self {
        let spots: Vec<Spot> = clicks.iter().filter_map(|click| click.spot()).collect();
        match spots[..] {
            [_] => Self { placed: spots, ..Self::default() },
            _ => Self { path: spots, ..Self::default() },
        }
    }

    /// The cells on which the move leaves something.
    pub fn arrivals(&self) -> impl Iterator<Item = Spot> {
        let carried = self.carried.iter().map(|(_, to)| to);
        self.placed.iter().chain(&self.forced).chain(self.path.last()).chain(carried).copied()
    }
}
