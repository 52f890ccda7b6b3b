//! A scene as a diagram for a terminal.
//!
//! Each piece is shown by its symbol. The last move came from `(.)`, ended on `[W]`, forced `{+}` and captured on
//! `-.-`; `*W*` won the game. Colour only repeats what the letters say.

use super::{Cell, Colour, Ground, Piece, Scene, Shape, Spot, Surface};
use crate::rules::Side;
use std::collections::BTreeMap;

/// Some text, with the terminal attributes that it has in a coloured diagram.
type Styled = (String, String);

const DIM: &str = "2";
const PAGE_WIDTH: usize = 78;

/// Each side's colours among a terminal's 256, as (ink, paper): for pieces, and for the tiles under them.
const PIECE_COLOURS: [(u8, u8); 2] = [(16, 231), (231, 24)];
const TILE_COLOURS: [(u8, u8); 2] = [(94, 180), (153, 67)];
/// Tinted symbols need a darker paper than Black's plain pieces have.
const TINTED_PAPERS: [u8; 2] = [231, 235];

/// Two characters that differ at a glance, for the sides' colours on the edges of tiles.
const EDGE_SYMBOLS: [&str; 2] = ["o", "#"];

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
        let sketch = self.picture.sketch.as_ref();
        let placed = if sketch.is_some() { BTreeMap::new() } else { self.placed_items() };
        let left = placed.keys().map(|&(_, column)| column).min().unwrap_or(0);
        let mut rows: BTreeMap<i32, (String, usize)> = BTreeMap::new();
        for ((row, column), (text, style)) in placed {
            let (line, written) = rows.entry(row).or_default();
            let start = (column - left) as usize;
            *line += &" ".repeat(start.saturating_sub(*written));
            *line += &if coloured && !style.is_empty() { format!("\x1b[{style}m{text}\x1b[0m") } else { text.clone() };
            *written = start + text.len();
        }
        let lines: Vec<String> = rows.into_values().map(|(line, _)| line).chain(self.captions()).collect();
        lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }

    fn captions(&self) -> Vec<String> {
        let [white, black] = EDGE_SYMBOLS;
        let mut lines = self.picture.sketch.as_ref().map_or(Vec::new(), |sketch| sketch.words.clone());
        lines.extend(self.picture.has_edges.then(|| format!("White is {white}, Black is {black}")));
        lines.extend(self.piles());
        match self.hands() {
            Some(both) if both.len() > PAGE_WIDTH => {
                lines.extend(
                    Side::BOTH.into_iter().filter_map(|side| Some(format!("{side} holds {}", self.hand(side)?))),
                );
            }
            both => lines.extend(both),
        }
        lines.extend(self.picture.note.clone());
        lines.push(self.status());
        lines
    }

    /// All that the diagram shows, by row and first column.
    fn placed_items(&self) -> BTreeMap<(i32, i32), Styled> {
        let picture = &self.picture;
        let items = self.items();
        let width = items.values().map(|(text, _)| text.len()).max().unwrap_or(0).max(3);
        let half_step = (width as i32 + 2) / 2;
        let place = |spot: Spot| match picture.shape {
            Shape::Square if picture.has_edges => (-2 * spot.y, 2 * spot.x * half_step),
            Shape::Square | Shape::Round => {
                (-spot.y, spot.x * (width as i32 + i32::from(picture.layout == Surface::Loose)))
            }
            Shape::Hex => (-spot.y, (2 * spot.x - spot.y) * half_step),
        };
        let cells = items.into_iter().map(|(spot, (text, style))| (place(spot), (format!("{text:^width$}"), style)));
        let edges = picture.edges().into_iter().map(|(sum, side)| {
            let (ink, paper) = PIECE_COLOURS[side.index()];
            ((-sum.y, sum.x * half_step + width as i32 / 2), (EDGE_SYMBOLS[side.index()].into(), style(ink, paper)))
        });
        cells.chain(edges).collect()
    }

    fn items(&self) -> BTreeMap<Spot, Styled> {
        let mut picture = self.picture.clone();
        let mut items = BTreeMap::new();
        if picture.layout == Surface::Boardless && picture.naming.has_files_and_ranks() {
            // Files are hard to follow across gaps, so the whole box is dotted.
            let (low, high) = picture.bounds();
            let spots = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Spot::new(x, y)));
            let gaps = spots.filter(|&spot| self.picture.cell(spot).is_none());
            picture.cells.extend(gaps.map(|spot| Cell::named(spot, String::new(), Ground::Table, None)));
        }
        items.extend(picture.axes().into_iter().map(|axis| (axis.spot, (axis.name, DIM.to_owned()))));
        for cell in &picture.cells {
            let (symbol, style) = symbol(cell);
            let [before, after] = self.brackets(cell.spot);
            items.insert(cell.spot, (format!("{before}{symbol}{after}"), style));
        }
        items
    }

    fn brackets(&self, spot: Spot) -> [char; 2] {
        match self.last.as_ref().map(|turn| &turn.effect) {
            _ if self.picture.winning.contains(&spot) => ['*', '*'],
            Some(effect) if effect.forced.contains(&spot) => ['{', '}'],
            Some(effect) if effect.arrivals().any(|arrival| arrival == spot) => ['[', ']'],
            Some(effect) if effect.captured.contains(&spot) => ['-', '-'],
            Some(effect) if effect.path.contains(&spot) => ['(', ')'],
            _ => [' ', ' '],
        }
    }
}

fn symbol(cell: &Cell) -> Styled {
    let Some(Piece { symbol, owner, tint, .. }) = cell.uppermost() else { return (".".into(), String::new()) };
    let style = match (owner.map(Side::index), tint.map(nearest_colour)) {
        (Some(side), _) if cell.piece.is_none() => style(TILE_COLOURS[side].0, TILE_COLOURS[side].1),
        (Some(side), None) => format!("1;{}", style(PIECE_COLOURS[side].0, PIECE_COLOURS[side].1)),
        (Some(side), Some(ink)) => format!("1;{}", style(ink, TINTED_PAPERS[side])),
        (None, Some(paper)) => style(16, paper),
        (None, None) => String::new(),
    };
    (symbol.to_string(), style)
}

fn style(ink: u8, paper: u8) -> String {
    format!("38;5;{ink};48;5;{paper}")
}

/// The nearest in a terminal's cube of colours.
fn nearest_colour(colour: Colour) -> u8 {
    let channel = |at: usize| colour.get(at..at + 2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
    16 + [1, 3, 5].into_iter().fold(0, |shade, at| shade * 6 + channel(at).unwrap_or(0).saturating_sub(35) / 40)
}
