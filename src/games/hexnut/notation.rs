//! The FEN, `board side white-hand black-hand`, and the names of moves.

use super::layout::{TILES, TILES_EACH, site_of, step};
use super::{Move, MoveCells, Position};
use crate::rules::grid::{Cell, read_count, read_layout, write_layout, wrong_field_count};
use crate::rules::{Game, Side};

impl Position {
    pub(super) fn write_fen(&self) -> String {
        let tiles: Vec<(Cell, char)> = self.tiles().map(|(cell, side)| (cell, side.letter())).collect();
        format!("{} {} {} {}", write_layout(&tiles), self.side.letter(), self.hands[0], self.hands[1])
    }

    pub(super) fn read_fen(fields: &[&str]) -> Result<Self, String> {
        let &[board, side, white_hand, black_hand] = fields else {
            return Err(wrong_field_count(fields.len(), "board side white-hand black-hand"));
        };
        let tiles = read_layout(board, "wb")?;
        let side = Side::from_field(side)?;
        let hands = [
            read_count(white_hand, "White's hand", TILES_EACH as u8)?,
            read_count(black_hand, "Black's hand", TILES_EACH as u8)?,
        ];
        for owner in Side::BOTH {
            let total = tiles.iter().filter(|&&(_, letter)| letter == owner.letter()).count()
                + usize::from(hands[owner.index()]);
            if total > TILES_EACH {
                return Err(format!("{owner} has {total} tiles on the table and in hand; the most is {TILES_EACH}"));
            }
        }
        if tiles.len() < 2 {
            return Err("the table must hold at least two tiles".into());
        }
        let owner = |letter| if letter == 'w' { Side::White } else { Side::Black };
        let within_reach = tiles.iter().all(|(cell, _)| cell.file.max(cell.rank) <= TILES as i32 + 1);
        within_reach
            .then(|| Self::new(tiles.iter().map(|&(cell, letter)| (cell, owner(letter))), hands, side))
            .filter(|position| position.layout.is_one_group(position.layout.pieces()))
            .ok_or_else(|| "the tiles must be connected".into())
    }

    pub(super) fn write_move(&self, mv: Move) -> String {
        match self.move_cells(mv) {
            MoveCells::Drop(cell) => cell.to_string(),
            MoveCells::Slide { from, to, carried, .. } if carried.is_empty() => format!("{from}{to}"),
            MoveCells::Slide { from, to, pivot, .. } => format!("{from}{to}:{pivot}"),
            MoveCells::Pass => "pass".into(),
        }
    }

    pub(super) fn read_move(&self, name: &str) -> Option<Move> {
        if name == "pass" {
            return self.legal_moves().into_iter().find(|&mv| mv == Move::Pass);
        }
        let layout = &self.layout;
        let (first, rest) = Cell::parse_prefix(name)?;
        let from = site_of(first)?;
        if rest.is_empty() {
            return self.may_drop(self.side, from).then_some(Move::Drop(from));
        }
        let (second, rest) = Cell::parse_prefix(rest)?;
        let to = site_of(second)?;
        let named_pivot: Option<_> = match rest {
            "" => None,
            _ => Some(site_of(Cell::parse(rest.strip_prefix(':')?)?)?),
        };
        let tile = (layout.on(from) & layout.of(self.side)).first()?;
        self.slides(tile, layout.has_hole()).find(|&mv| {
            let Move::Slide { direction, pivot, .. } = mv else { return false };
            let carries = || self.anchor(tile, pivot) != layout.pieces().without(tile);
            step(from, direction) == to && named_pivot == carries().then_some(step(from, pivot))
        })
    }
}
