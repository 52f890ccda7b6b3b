//! The pieces on BoardSpace's table, which turns its cells into moves.
//!
//! A record also names a neighbour for each move, but that is only for people, and is often left out.

use crate::games::hive::Position;

/// The table wraps round after so many columns and rows.
const SIZE: i32 = 26;

/// A column and a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(i32, i32);

impl Cell {
    pub fn parse(column: &str, row: &str) -> Option<Self> {
        let &[letter @ b'a'..=b'z'] = column.as_bytes() else { return None };
        Some(Self(i32::from(letter - b'a'), row.parse::<i32>().ok()?.rem_euclid(SIZE)))
    }

    /// The cells from which this one lies to the east, and so on anticlockwise.
    fn neighbours(self) -> [Self; 6] {
        [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]
            .map(|(columns, rows)| Self((self.0 - columns).rem_euclid(SIZE), (self.1 - rows).rem_euclid(SIZE)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub is_white: bool,
    bug: u8,
    number: u8,
}

impl Piece {
    /// Reads a name in small letters. Older records leave out the colour, and any may leave out the number 1.
    pub fn parse(name: &str, is_white: bool) -> Option<Self> {
        let (is_white, rest) = match name.as_bytes() {
            [colour @ (b'w' | b'b'), rest @ ..] if rest.first().is_some_and(u8::is_ascii_alphabetic) => {
                (*colour == b'w', rest)
            }
            rest => (is_white, rest),
        };
        let (bug, number) = match *rest {
            [bug] => (bug, 1),
            [bug, digit @ b'1'..=b'3'] => (bug, digit - b'0'),
            _ => return None,
        };
        b"qsbgamlp".contains(&bug).then_some(Self { is_white, bug, number })
    }
}

struct Placed {
    piece: Piece,
    /// Ours: the first player's pieces are white, and like ones are numbered as they enter.
    name: String,
    cell: Cell,
}

#[derive(Default)]
pub struct PlacedPieces {
    /// In the order in which they last moved, so that the top of a stack comes last.
    placed: Vec<Placed>,
    does_black_begin: bool,
}

impl PlacedPieces {
    fn top(&self, cell: Cell) -> Option<&Placed> {
        self.placed.iter().rfind(|placed| placed.cell == cell)
    }

    /// Moves a piece, and gives the name of that move.
    pub fn play(&mut self, piece: Piece, cell: Cell) -> Result<String, String> {
        let is_first = self.placed.is_empty();
        self.does_black_begin |= is_first && !piece.is_white;
        let name = match self.placed.iter().position(|placed| placed.piece == piece) {
            Some(at) => self.placed.remove(at).name,
            None => self.new_name(piece),
        };
        let beside = |(direction, neighbour)| Some(Position::place_beside(&self.top(neighbour)?.name, direction));
        let place = self.top(cell).map(|top| top.name.clone());
        let text = match place.or_else(|| cell.neighbours().into_iter().enumerate().find_map(beside)) {
            Some(place) => format!("{name},{place}"),
            None if is_first => name.clone(),
            None => return Err(format!("{name} is put on a cell that touches no other piece")),
        };
        self.placed.push(Placed { piece, name, cell });
        Ok(text)
    }

    fn new_name(&self, piece: Piece) -> String {
        let is_like = |other: &&Placed| (other.piece.is_white, other.piece.bug) == (piece.is_white, piece.bug);
        let number = 1 + self.placed.iter().filter(is_like).count();
        let colour = if piece.is_white != self.does_black_begin { 'w' } else { 'b' };
        let name = format!("{colour}{}", char::from(piece.bug.to_ascii_uppercase()));
        if number == 1 && b"qmlp".contains(&piece.bug) { name } else { format!("{name}{number}") }
    }
}
