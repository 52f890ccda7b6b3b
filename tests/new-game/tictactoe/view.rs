//! The picture. A move is one click.

use super::Position;
use super::rules::cell;
use crate::view::{Cell, Click, Draw, Ground, Picture, Piece, Rule, Shape};

impl Draw for Position {
    fn rules(&self) -> Vec<Rule> {
        vec![
            Rule::new("Take turns to put a counter on an empty cell."),
            Rule::new("Three in a straight line win.").shown_by("startpos moves a1 a2 b2 a3 c3"),
        ]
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

    fn refusal(&self, _clicks: &[Click]) -> Option<String> {
        Some("a counter must go on an empty cell".into())
    }
}
