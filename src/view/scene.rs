//! Everything that a board on a screen shows at one moment of a game.

use super::picture::side_word;
use super::{Effect, Picture, Spot};
use crate::game::{Outcome, Side, Verdict};
use serde::{Deserialize, Serialize};

/// One step of entering a turn. In JSON it is `[x, y]` or `"end"`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Click {
    /// A button: as a turn's only click it passes, and otherwise it ends a turn that could go on.
    End,
    #[serde(untagged)]
    Cell(Spot),
}

impl Click {
    pub fn spot(self) -> Option<Spot> {
        match self {
            Click::Cell(spot) => Some(spot),
            Click::End => None,
        }
    }
}

/// A whole move. No turn's clicks are the start of another's.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Turn {
    pub name: String,
    pub clicks: Vec<Click>,
    pub effect: Effect,
}

/// A click that can be made next.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Target {
    pub click: Click,
    /// The move that it would complete.
    pub turn: Option<Turn>,
}

/// Its spots are those of the game's first position, however the cells' names have shifted since.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Scene {
    #[serde(flatten)]
    pub picture: Picture,
    #[serde(serialize_with = "side_word")]
    pub to_move: Side,
    /// How the game ended, as a sentence.
    pub result: Option<String>,
    /// The move that led here.
    pub last: Option<Turn>,
    /// The clicks of the turn that is being entered.
    pub entered: Vec<Click>,
    pub targets: Vec<Target>,
}

impl Scene {
    /// Whose turn it is, or the result.
    pub fn status(&self) -> String {
        self.result.clone().unwrap_or_else(|| format!("{} to move", self.to_move))
    }

    /// What a side has in hand, such as `19 tiles, 1 piece`; `None` in a game without hands.
    pub fn hand(&self, side: Side) -> Option<String> {
        let items: Vec<String> = (self.picture.hands.iter().filter(|hand| hand.side == side))
            .map(|hand| format!("{} {}{}", hand.count, hand.word, if hand.count == 1 { "" } else { "s" }))
            .collect();
        (!items.is_empty()).then(|| items.join(", "))
    }

    /// Both hands, in one line.
    pub fn hands(&self) -> Option<String> {
        Some(format!("In hand: White {}; Black {}", self.hand(Side::White)?, self.hand(Side::Black)?))
    }
}

pub(super) fn result_sentence(outcome: Outcome) -> String {
    let ending = outcome.ending.replace('-', " ");
    match outcome.verdict {
        Verdict::Win(side) => format!("{side} wins ({ending})"),
        Verdict::Draw => format!("Draw ({ending})"),
    }
}
