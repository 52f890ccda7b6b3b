//! Babylon's picture: the stacks in rows. A move is a click on one stack, then on the one that it goes onto.

use super::{Babylon, Move, Stack};
use crate::view::{Cell, Draw, Ground, Layout, Picture, Piece, Shape, Spot};

/// No row is longer, so that the biggest game still fits a screen.
const LONGEST_ROW: usize = 12;

impl Babylon {
    /// Each stack with its place: a row to a colour where that makes a compact table, and otherwise a square block.
    fn laid_out(&self) -> Vec<(Spot, Stack)> {
        let stacks: Vec<Stack> = self.stacks().collect();
        let mut rows: Vec<&[Stack]> = stacks.chunk_by(|one, other| one.colour == other.colour).collect();
        if rows.len() > LONGEST_ROW || rows.iter().any(|row| row.len() > LONGEST_ROW) {
            rows = stacks.chunks((stacks.len() - 1).isqrt() + 1).collect();
        }
        let row_of = |(row, y): (&[Stack], i32)| -> Vec<(Spot, Stack)> {
            row.iter().zip(0..).map(|(&stack, x)| (Spot::new(x, y), stack)).collect()
        };
        rows.into_iter().rev().zip(0..).flat_map(row_of).collect()
    }
}

impl Draw for Babylon {
    fn rules(&self) -> Vec<String> {
        [
            "The tiles belong to no one. Each starts as a stack of height 1. A stack is named by its top colour and \
             its height, so b3 is three tiles with colour b on top.",
            "On your turn, put one whole stack on top of another that has the same height or the same top colour.",
            "Whoever cannot move loses.",
        ]
        .map(String::from)
        .into()
    }

    fn picture(&self) -> Picture {
        let cell = |(spot, stack): (Spot, Stack)| Cell {
            spot,
            name: stack.to_string(),
            ground: Ground::Table,
            piece: Some(Piece::Stack { colour: stack.colour, height: stack.height }),
        };
        let cells = self.laid_out().into_iter().map(cell).collect();
        Picture { layout: Layout::Loose, prompt: Some("Pick up a stack"), ..Picture::new(Shape::Square, cells) }
    }

    fn clicks(&self, mv: Move) -> Vec<Spot> {
        let places = self.laid_out();
        let place_of = |wanted: Stack| places.iter().find(|&&(_, stack)| stack == wanted).map(|&(spot, _)| spot);
        [mv.moved, mv.below].into_iter().filter_map(place_of).collect()
    }

    fn partway(&self, _mv: Move, _made: usize) -> Picture {
        Picture { prompt: Some("Put it on a stack of the same height or colour"), ..self.picture() }
    }
}
