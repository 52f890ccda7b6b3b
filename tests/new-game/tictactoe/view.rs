//! The picture. A move is one click.

use super::Position;
use super::rules::cell;
use crate::view::{Cell, Click, Draw, Ground, Picture, Piece, Shape};

impl Draw for Position {
    fn rules(&self) -> Vec<String> {
        vec!["Take turns to put a counter on an empty cell. Three in a straight line win.".into()]
    }

    fn picture(&self) -> Picture {
        let counter = |index: usize| self.marks[index].map(Piece::counter);
        let cells = (0..9).map(|index| Cell::new(cell(index).into(), Ground::Board, counter(index))).collect();
        let winning = self.line().into_iter().flat_map(|(_, line)| line).map(|index| cell(index).into()).collect();
        Picture { winning, ..Picture::new(Shape::Square, cells) }
    }

    fn clicks(&self, index: usize) -> Vec<Click> {
        vec![cell(index).into()]
    }
}
