//! The notation that was used until 1997, such as `B3U`. It is read, and never written.
//!
//! It names a cell as it will be once the tile is laid, so it has no column `@` and no row 0.

use super::notation::read_cell;
use super::{Direction, Position, Shape};
use crate::rules::Side;
use crate::rules::grid::{Cell, bits};

/// What the last letter says of the tile.
#[derive(Clone, Copy)]
enum Kind {
    Straight,
    Curve,
    /// The side by which the extended track leaves.
    Exit(Direction),
}

impl Position {
    /// The cell and shape that a move names, or the cause if it is ambiguous. `None` if it is not in this notation.
    pub(super) fn read_old_move(&self, place: &str, last: char) -> Option<Result<(Cell, Shape), String>> {
        let kind = match last {
            'S' => Kind::Straight,
            'C' => Kind::Curve,
            _ => Kind::Exit(Direction::ALL["URDL".find(last)?]),
        };
        let is_above_corner = place == "1A";
        let named =
            read_cell(if is_above_corner { "A1" } else { place }).filter(|cell| cell.file.min(cell.rank) > 0)?;
        if self.layout.frame.width == 0 {
            return Some(match (place, kind) {
                ("A1", Kind::Straight) => Ok((Cell::new(0, 0), Shape::Plus)),
                ("A1", Kind::Curve) => Ok((Cell::new(0, 0), Shape::Slash)),
                _ => Err("in the old notation, the first move must be A1S or A1C".into()),
            });
        }
        let is_taken = self.tile_at(named).is_some();
        let cell = if is_taken && named.file == 1 && !is_above_corner {
            Cell::new(0, named.rank)
        } else if is_above_corner || (is_taken && named.rank == 1) {
            Cell::new(named.file, 0)
        } else {
            named
        };
        Some(self.old_shape(cell, kind).map(|shape| (cell, shape)))
    }

    fn old_shape(&self, cell: Cell, kind: Kind) -> Result<Shape, String> {
        let edges = self.open_edges(cell)?;
        let name = Self::cell_name(cell);
        let curves: Vec<Shape> = bits(edges.shapes() & !1).map(|shape| Shape::ALL[shape]).collect();
        match (kind, &curves[..]) {
            (Kind::Straight, _) => Ok(Shape::Plus),
            (Kind::Curve, &[only]) => Ok(only),
            (Kind::Curve, _) => Err(format!("two curves fit on {name}, so write U, D, L or R in place of C")),
            (Kind::Exit(_), [_]) => Err(format!("a tile on {name} extends two tracks, so write S or C")),
            (Kind::Exit(exit), _) => {
                // Between two opposite neighbours, the letter follows the white track.
                let colour = if edges.sides(Side::White) != 0 { Side::White } else { Side::Black };
                let entry = Direction::from_index(edges.sides(colour).trailing_zeros() as usize);
                let shape = Shape::ALL.into_iter().find(|shape| shape.exit(entry) == exit);
                shape.ok_or_else(|| format!("the track cannot leave {name} by the side on which it enters"))
            }
        }
    }
}
