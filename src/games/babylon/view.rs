//! Babylon's picture: the stacks in rows. A move is a click on one stack, then on the one that it goes onto.

use super::{Babylon, Move, Stack};
use crate::view::{
    Cell, Click, Colour, Draw, Figure, Ground, Naming, Picture, Piece, Rule, Shape, Spot, Surface, rounded,
};

/// No row is longer, so that the biggest game still fits a screen.
const LONGEST_ROW: usize = 12;

/// All light enough for black writing.
const COLOURS: [Colour; 16] = [
    "#ee7a5f", "#6db7e8", "#f2d54e", "#5fc49a", "#cf94d8", "#f3a94f", "#f0ece0", "#a3aab5", "#b8d957", "#f5a9c0",
    "#8fe0dc", "#bf9b72", "#9a9cf0", "#a9ad62", "#ffd2a6", "#d9738f",
];

/// Higher stacks are drawn no higher, so that they keep to their cells.
const MOST_LAYERS: u8 = 7;

/// A stack bears its name, so that its colour need not be seen.
fn piece(stack: Stack) -> Piece {
    let name = stack.to_string();
    let colour = COLOURS[usize::from(stack.colour) % COLOURS.len()];
    let layers = stack.height.min(MOST_LAYERS);
    let rise = (22.0 / f64::from(layers)).min(6.0);
    let y = |level: u8| (f64::from(layers) / 2.0 - f64::from(level)) * rise;
    let outline = rounded(66.0, 62.0, 9.0);
    let slab = |level: u8| {
        let face = if level == layers { colour } else { "#d8cdb6" };
        Figure::fill(&outline, face).outlined("#2d2820", 1.2).moved(0.0, y(level))
    };
    let writing = Figure::text(&name, "#1c1a17", if name.len() > 3 { 21.0 } else { 26.0 }).moved(0.0, y(layers));
    let figure = Figure::group((0..=layers).map(slab).chain([writing]));
    Piece {
        tint: Some(colour),
        height: stack.height,
        ..Piece::new(&format!("stack of {}", stack.height), &name, figure)
    }
}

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
    fn rules(&self) -> Vec<Rule> {
        vec![
            Rule::new(
                "The tiles belong to no one. Each starts as a stack of height 1. A stack is named by its top colour \
                 and its height, so b3 is three tiles with colour b on top.",
            ),
            Rule::new("On your turn, put one whole stack on top of another of the same height or the same top colour.")
                .shown_by("a1,a3,b1,c2 w moves a1b1"),
            Rule::new("Whoever cannot move loses."),
        ]
    }

    fn picture(&self) -> Picture {
        let cell =
            |(spot, stack): (Spot, Stack)| Cell::named(spot, stack.to_string(), Ground::Table, Some(piece(stack)));
        let cells = self.laid_out().into_iter().map(cell).collect();
        Picture {
            layout: Surface::Loose,
            naming: Naming::Hidden,
            prompt: Some("Pick up a stack".into()),
            ..Picture::new(Shape::Square, cells)
        }
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        let places = self.laid_out();
        let place_of = |wanted: Stack| places.iter().find(|&&(_, stack)| stack == wanted).map(|&(spot, _)| spot);
        [mv.moved, mv.below].into_iter().filter_map(place_of).map(Click::Cell).collect()
    }

    fn partway(&self, _mv: Move, _made: usize) -> Picture {
        Picture { prompt: Some("Put it on a stack of the same height or colour".into()), ..self.picture() }
    }
}
