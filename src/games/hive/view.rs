//! Hive's picture. A move is a piece and then its new cell.

use super::{Move, Position};
use crate::view::{Cell, Draw, Ground, Picture, Piece, Shape, Spot};

impl Draw for Position {
    fn rules(&self) -> Vec<String> {
        vec!["Surround the other side's queen. On your turn, place a piece or move one.".into()]
    }

    fn picture(&self) -> Picture {
        let top = |stack: &super::Stack| stack.pieces.last().map(|piece| Piece::Tile { side: piece.side() });
        let cells = self.stacks().into_iter().map(|stack| Cell::new(stack.cell.into(), Ground::Table, top(&stack)));
        Picture::boardless(Shape::Hex, cells.collect())
    }

    fn clicks(&self, mv: Move) -> Vec<Spot> {
        self.move_cells(mv).iter().flat_map(|cells| cells.from.into_iter().chain([cells.to])).map(Spot::from).collect()
    }

    fn shift(&self, mv: Move) -> Spot {
        let (files, ranks) = self.name_shift(mv);
        Spot::new(files, ranks)
    }
}
