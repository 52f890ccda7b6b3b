//! The standard notation, such as `B3/`, and the rule that an illegal move breaks.

use super::tile::Edges;
use super::{Move, Position, Shape};
use crate::rules::grid::Cell;

const FORM: &str = r"a Trax move is a column, a row and one of + / \, such as B3/";
pub(super) const FIRST_MOVES: &str = "the first move must be @0+ or @0/";

/// Reads a column and a row, in capitals.
pub(super) fn read_cell(text: &str) -> Option<Cell> {
    let (column, row) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    let is_letters = (1..=2).contains(&column.len()) && column.bytes().all(|byte| byte.is_ascii_uppercase());
    let number = || column.bytes().fold(0, |number, letter| 26 * number + i32::from(letter - b'@'));
    Some(Cell::new((column == "@" || is_letters).then(number)?, row.parse::<u8>().ok()?.into()))
}

impl Position {
    /// `@0`, `A1`, `AA12` and so on.
    pub fn cell_name(cell: Cell) -> String {
        let column = if cell.file == 0 { "@".into() } else { Cell::file_name(cell.file).to_ascii_uppercase() };
        format!("{column}{}", cell.rank)
    }

    /// Reads either notation, in either letter case. The error is the cause, for people.
    pub(super) fn read_move(&self, text: &str) -> Result<Move, String> {
        let mut place = text.to_ascii_uppercase();
        let last = place.pop().ok_or(FORM)?;
        let (cell, shape) = match Shape::ALL.into_iter().find(|shape| shape.symbol() == last) {
            Some(shape) => (read_cell(&place).ok_or(FORM)?, shape),
            None => self.read_old_move(&place, last).ok_or(FORM)??,
        };
        self.checked_move(cell, shape)
    }

    /// The edges of a cell on which a tile may go, or why none may.
    pub(super) fn open_edges(&self, cell: Cell) -> Result<Edges, String> {
        let frame = self.layout.frame;
        let is_near = cell.file <= frame.width + 1 && cell.rank <= frame.height + 1;
        match if is_near { self.layout.at(frame.spot(cell)) } else { Edges::NONE } {
            Edges::NONE => Err(format!("a tile must touch another, and {} is beside none", Self::cell_name(cell))),
            edges if edges.is_open() => Ok(edges),
            _ => Err(format!("there is a tile on {} already", Self::cell_name(cell))),
        }
    }

    /// Why a tile whose colours match its neighbours may not go on a cell, if there is such a tile.
    pub(super) fn rule_against_a_fitting_tile(&self, cell: Cell) -> Option<String> {
        let edges = self.open_edges(cell).ok()?;
        let mut fitting = Shape::ALL.into_iter().filter(|&shape| edges.fitting(shape) != Edges::NONE);
        fitting.find_map(|shape| self.checked_move(cell, shape).err())
    }

    fn checked_move(&self, cell: Cell, shape: Shape) -> Result<Move, String> {
        let frame = self.layout.frame;
        let mv = Move::new(frame.spot(cell), shape as usize);
        if frame.width == 0 {
            return if cell == Cell::new(0, 0) && shape != Shape::Backslash { Ok(mv) } else { Err(FIRST_MOVES.into()) };
        }
        if self.open_edges(cell)?.fitting(shape) == Edges::NONE {
            return Err("that tile would join a white track to a black one".into());
        }
        if !self.has_room_at(mv.spot()) {
            let way = if cell.file == 0 || cell.file > frame.width { "wide" } else { "tall" };
            return Err(format!("that would make the layout more than 8 cells {way}"));
        }
        self.layout.preview(mv, |_, _| {}).map(|()| mv).map_err(|overfilled| {
            let colour = overfilled.colour();
            format!(
                "the forced plays would lead three of {colour}'s tracks into {}",
                Self::cell_name(frame.cell(overfilled.spot))
            )
        })
    }
}
