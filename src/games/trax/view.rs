//! Trax's picture. A move is one, two or three clicks on its cell, for `+`, `/` and `\`.

use super::{Move, Position};
use crate::view::{Cell, Draw, Ground, Picture, Piece, Shape, Spot};

fn spot(cell: crate::grid::Cell) -> Spot {
    Spot::new(cell.file, -cell.rank)
}

impl Draw for Position {
    fn rules(&self) -> Vec<String> {
        vec!["Lay tiles so that the tracks match. A loop or a line of your colour wins.".into()]
    }

    fn picture(&self) -> Picture {
        let tiles =
            self.tiles().map(|(cell, tile)| Cell::new(spot(cell), Ground::Table, Some(Piece::Tile { side: tile.top })));
        Picture::boardless(Shape::Square, tiles.collect())
    }

    fn clicks(&self, mv: Move) -> Vec<Spot> {
        vec![spot(self.move_cell(mv)); 1 + mv.shape() as usize]
    }

    fn shift(&self, mv: Move) -> Spot {
        let (columns, rows) = self.name_shift(mv);
        Spot::new(columns, -rows)
    }
}
