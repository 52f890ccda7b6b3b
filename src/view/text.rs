//! A scene as a diagram for a terminal.
//!
//! `W` and `B` are pieces, `w` and `b` empty tiles. The last move came from `(.)`, ended on `[W]` and captured on
//! `-.-`; `*W*` won the game. Colour only repeats what the letters say.

use super::{Cell, Ground, Layout, Piece, Scene, Shape, Spot, stack_colour};
use crate::game::Side;
use std::collections::BTreeMap;

/// Some text, with the terminal attributes that it has in a coloured diagram.
type Styled = (String, String);

const DIM: &str = "2";

impl Scene {
    /// Whole lines of ASCII, none of them blank.
    pub fn text(&self) -> String {
        self.diagram(false)
    }

    /// [`Scene::text`] with ANSI colours.
    pub fn coloured_text(&self) -> String {
        self.diagram(true)
    }

    fn diagram(&self, coloured: bool) -> String {
        let items = self.items();
        let width = items.values().map(|(text, _)| text.len()).max().unwrap_or(0).max(3);
        let half_step = (width as i32 + 2) / 2;
        let column = |spot: Spot| match self.picture.shape {
            Shape::Square => spot.x * (width as i32 + i32::from(self.picture.layout == Layout::Loose)),
            Shape::Hex => (2 * spot.x - spot.y) * half_step,
        };
        let left = items.keys().map(|&spot| column(spot)).min().unwrap_or(0);
        let (low, high) = Spot::bounds(items.keys().copied());
        let mut lines = Vec::new();
        for y in (low.y..=high.y).rev() {
            let (mut line, mut written) = (String::new(), 0);
            for (&spot, (text, style)) in items.iter().filter(|(spot, _)| spot.y == y) {
                let start = (column(spot) - left) as usize;
                line += &" ".repeat(start - written);
                line += &match coloured && !style.is_empty() {
                    true => format!("\x1b[{style}m{text:^width$}\x1b[0m"),
                    false => format!("{text:^width$}"),
                };
                written = start + width;
            }
            lines.push(line);
        }
        lines.extend(self.hands());
        lines.extend(self.picture.note.clone());
        lines.push(self.status());
        lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }

    fn items(&self) -> BTreeMap<Spot, Styled> {
        let mut picture = self.picture.clone();
        let mut items = BTreeMap::new();
        if picture.layout == Layout::Boardless {
            // Files are hard to follow across gaps, so the whole box is dotted.
            let (low, high) = picture.bounds();
            let spots = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Spot::new(x, y)));
            let gaps = spots.filter(|&spot| self.picture.cell(spot).is_none());
            picture.cells.extend(gaps.map(|spot| Cell {
                spot,
                name: String::new(),
                ground: Ground::Table,
                piece: None,
            }));
        }
        items.extend(picture.axes().into_iter().map(|(spot, text)| (spot, (text, DIM.to_owned()))));
        for cell in &picture.cells {
            let ((symbol, style), [before, after]) = (symbol(cell), self.brackets(cell.spot));
            items.insert(cell.spot, (format!("{before}{symbol}{after}"), style));
        }
        items
    }

    fn brackets(&self, spot: Spot) -> [char; 2] {
        match self.last.as_ref().map(|turn| &turn.effect) {
            _ if self.picture.winning.contains(&spot) => ['*', '*'],
            Some(effect) if effect.arrivals().any(|arrival| arrival == spot) => ['[', ']'],
            Some(effect) if effect.captured.contains(&spot) => ['-', '-'],
            Some(effect) if effect.path.contains(&spot) => ['(', ')'],
            _ => [' ', ' '],
        }
    }
}

fn symbol(cell: &Cell) -> Styled {
    let by_side = |side: Side, choices: [(&str, &str); 2]| {
        let (text, style) = choices[side.index()];
        (text.to_owned(), style.to_owned())
    };
    match (cell.piece, cell.ground) {
        (Some(Piece::Counter { side } | Piece::Tile { side }), _) => {
            by_side(side, [("W", "1;38;5;16;48;5;231"), ("B", "1;38;5;231;48;5;24")])
        }
        (Some(Piece::Stack { colour, .. }), _) => {
            let channel = |at: usize| u8::from_str_radix(&stack_colour(colour)[at..at + 2], 16).unwrap_or(0);
            let shade = [1, 3, 5].into_iter().fold(0, |shade, at| shade * 6 + channel(at).saturating_sub(35) / 40);
            (cell.name.clone(), format!("38;5;16;48;5;{}", 16 + shade))
        }
        (None, Ground::Tile { side }) => by_side(side, [("w", "38;5;94;48;5;180"), ("b", "38;5;153;48;5;67")]),
        (None, Ground::Board | Ground::Table) => (".".to_owned(), String::new()),
    }
}
