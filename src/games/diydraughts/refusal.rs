//! Which rule an illegal turn breaks, in the players' words.

use super::{MoveCells, Position};
use crate::rules::grid::Cell;
use crate::rules::{Game, Side};

impl Position {
    /// `wanted` may be a whole turn, or only the start of one.
    pub(super) fn rule_broken_by(&self, wanted: &MoveCells) -> String {
        let MoveCells { tile, piece, path, .. } = wanted;
        let (side, hand) = (self.side, self.hand(self.side));
        let turns = self.legal_moves().into_iter().map(|mv| self.move_cells(mv));
        let turns: Vec<MoveCells> = turns.filter(|turn| turn.tile == *tile).collect();
        let must_capture = turns.iter().any(|turn| !turn.captured.is_empty());
        let at = |cell: Cell| if Some(cell) == *tile { Some((side, false)) } else { self.tile_at(cell) };
        if let Some(turn) = turns.iter().find(|turn| turn.piece == *piece && turn.path == *path) {
            return format!("that turn is written {turn}");
        }
        match (*tile, *piece, path.first()) {
            (Some(_), ..) | (_, Some(_), _) | (.., None) if self.can_jump() => {
                "a player who can capture must do so".into()
            }
            (Some(_), ..) if hand.tiles == 0 => format!("{side} has no tile left to lay"),
            (Some(tile), ..) if self.tile_at(tile).is_some() => format!("there is a tile on {tile} already"),
            (Some(_), ..) if turns.is_empty() && self.layout.count() == 0 => "the first tile goes on b2".into(),
            (Some(_), ..) if turns.is_empty() => "a new tile must share a side with another".into(),
            (_, Some(_), _) | (.., None) if must_capture => "a tile that opens a capture must be followed by it".into(),
            (_, Some(_), Some(_)) => "no piece moves in a turn in which one is placed".into(),
            (_, Some(_), _) if hand.pieces == 0 => format!("{side} has no piece left to place"),
            (_, Some(piece), _) if at(piece) == Some((side, true)) => format!("there is a piece on {piece} already"),
            (_, Some(_), _) => "a piece may stand only on a tile of its own colour".into(),
            (.., None) => "a player may pass only with an empty hand, while the other still builds".into(),
            (.., Some(&from)) => match at(from) {
                Some((owner, true)) if owner != side => {
                    format!("{from} holds {owner}'s piece, and it is {side}'s turn")
                }
                Some((_, true)) => self.rule_broken_by_path(path, &turns, must_capture).into(),
                _ if path.len() == 1 => format!("write T@{from} to lay a tile there, or P@{from} to place a piece"),
                _ => format!("there is no piece on {from}"),
            },
        }
    }

    /// `turns` are the legal ones that lay the same tile, or none.
    fn rule_broken_by_path(&self, path: &[Cell], turns: &[MoveCells], must_capture: bool) -> &'static str {
        let begins = |cells: &[Cell]| turns.iter().any(|turn| turn.path.starts_with(cells));
        match (must_capture, begins(&path[..1])) {
            (true, false) => "a player who can capture must do so, and that piece has no jump",
            (true, true) if path.len() > 1 && begins(path) => "a piece must jump again for as long as it can",
            (true, true) => {
                "the piece must capture: it jumps a line of enemy pieces, onto an empty tile of its colour just behind"
            }
            (false, _) if self.is_first_phase() => {
                "that piece has no jump, and none may step until both hands are empty"
            }
            (false, false) => "that piece has no empty tile of its colour beside it",
            (false, true) => "a piece steps to an empty tile of its colour on one of the eight cells round it",
        }
    }

    /// The colour of the tile on a cell, and whether it holds a piece.
    pub(super) fn tile_at(&self, cell: Cell) -> Option<(Side, bool)> {
        self.tiles().find(|&(other, ..)| other == cell).map(|(_, owner, has_piece)| (owner, has_piece))
    }
}
