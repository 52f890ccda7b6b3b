//! Everything that a board on a screen shows at one moment of a game.

use super::piece::side_word;
use super::{Cell, Click, Hand, MoveValue, Naming, Picture, Spot, Turn};
use crate::rules::{Outcome, Side, Verdict};
use serde::Serialize;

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
    /// Whether that move changed the names of the cells.
    #[serde(skip)]
    pub is_renamed: bool,
    /// The clicks of the turn that is being entered.
    pub entered: Vec<Click>,
    pub targets: Vec<Target>,
    /// In a map of moves: what the move to each of some cells is worth, and more lines for its caption.
    #[serde(skip)]
    pub values: Vec<(Spot, MoveValue)>,
    #[serde(skip)]
    pub remarks: Vec<String>,
}

impl Scene {
    /// Whose turn it is, or the result.
    pub fn status(&self) -> String {
        self.result.clone().unwrap_or_else(|| format!("{} to move", self.to_move))
    }

    /// Who made the last move, and the move. If the move has renamed its own cells, their new names follow.
    pub fn last_move(&self) -> Option<String> {
        let Turn { text, effect, .. } = self.last.as_ref()?;
        let sentence = format!("{} plays {text}", !self.to_move);
        Some(match self.picture.names_in(effect).filter(|_| self.is_renamed) {
            Some(names) => format!("{sentence} (now {names})"),
            None => sentence,
        })
    }

    /// The move that the button would make by itself, such as `pass`.
    pub fn button_move(&self) -> Option<&Turn> {
        let button = self.targets.iter().find(|target| target.click == Click::End)?;
        button.turn.as_ref().filter(|_| self.entered.is_empty())
    }

    /// What each pile holds, such as `Stacks: wB1 on bQ`; `None` if nothing is hidden. A piece that is alone on a
    /// tile of its own side hides nothing.
    pub fn piles(&self) -> Option<String> {
        let is_abroad = |cell: &Cell| cell.tile().zip(cell.piece.as_ref()).is_some_and(|(a, b)| a.owner != b.owner);
        let piles: Vec<String> = (self.picture.cells.iter().filter(|cell| !cell.covered.is_empty() || is_abroad(cell)))
            .map(|cell| {
                let pieces = cell.piece.iter().chain(cell.covered.iter().rev()).chain(cell.tile());
                let pile = pieces.map(|piece| &*piece.symbol).collect::<Vec<_>>().join(" on ");
                if self.picture.naming == Naming::Hidden { pile } else { format!("{pile} at {}", cell.name) }
            })
            .collect();
        (!piles.is_empty()).then(|| format!("Stacks: {}", piles.join("; ")))
    }

    /// What a side has in hand, such as `19 tiles, 1 piece`; `None` in a game without hands.
    pub fn hand(&self, side: Side) -> Option<String> {
        let hands = self.picture.hands.iter().filter(|hand| hand.side == side);
        let items: Vec<String> = hands.map(Hand::text).filter(|text| !text.is_empty()).collect();
        let text = if items.is_empty() { "nothing".into() } else { items.join(", ") };
        (!self.picture.hands.is_empty()).then_some(text)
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

/// The endings that several games share.
const COMMON_ENDINGS: [(&str, &str); 3] = [
    ("stalemate", "{loser} cannot move"),
    ("repetition", "the same position came up three times"),
    ("max-plies", "the game has reached its limit of moves"),
];

/// `endings` are the game's own: see [`Draw::ENDINGS`](super::Draw::ENDINGS).
pub(super) fn explained_result(outcome: Outcome, endings: &[(&str, &str)]) -> String {
    let known = endings.iter().chain(&COMMON_ENDINGS).find(|(word, _)| *word == outcome.ending);
    let reason = known.map_or(outcome.ending.replace('-', " "), |(_, meaning)| meaning.to_string());
    match outcome.verdict {
        Verdict::Win(side) => format!("{side} wins: {}", reason.replace("{loser}", &(!side).to_string())),
        Verdict::Draw => format!("Draw: {}", reason.replace("{loser}", "a player")),
    }
}
