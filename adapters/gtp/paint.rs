//! The table in GoGui's terms: stones, and `gfx` lines for everything else.

use crate::protocol::{COLUMNS, Vertex, colour_letter, in_gtp_colours};
use crate::table::Table;
use crate::window::{Action, Window};
use quintile::Side;
use quintile::view::{Cell, Click, Ground, Layout, Piece, Scene, Shape, Spot, Turn, stack_colour};
use std::collections::BTreeMap;

/// GoGui blends each colour with its wooden board.
const TILE_COLOURS: [&str; 2] = ["#401800", "#ffffc8"];
const BUTTON_COLOUR: &str = "#40c0ff";
const WINNING_COLOUR: &str = "#00e040";

/// `9 hex` or `8`.
pub fn board_size(table: &Table) -> String {
    format!("{}{}", table.window().size, if table.scene().picture.shape == Shape::Hex { " hex" } else { "" })
}

/// The rows from the top: `X` and `O` are stones, `.` is empty and `?` is no cell.
pub fn board(table: &Table) -> String {
    let (cells, buttons) = (cells_in_view(table), buttons(table));
    // GoGui hides cells on hex boards only, and takes each `?` for its mirror image across the diagonal from A1.
    // So only mirrored pairs are hidden, and none round a boardless layout, which would get a ghostly twin.
    let picture = &table.scene().picture;
    let can_hide = picture.shape == Shape::Hex && picture.layout != Layout::Boardless;
    let is_unused = |vertex: Vertex| !cells.contains_key(&vertex) && !buttons.contains_key(&vertex);
    let symbol = |vertex: Vertex| match cells.get(&vertex) {
        Some(cell) => cell.piece.and_then(Piece::side).map_or('.', |side| ['X', 'O'][side.index()]),
        None if can_hide && is_unused(vertex) && is_unused(Vertex { column: vertex.row, row: vertex.column }) => '?',
        None => '.',
    };
    let symbols: Vec<char> = table.window().vertices().map(symbol).collect();
    symbols.chunks(table.window().size as usize).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// The board for people, with vertices along its edges. `x` and `o` are empty tiles.
pub fn diagram(table: &Table) -> String {
    let (scene, window, cells, buttons) = (table.scene(), table.window(), cells_in_view(table), buttons(table));
    let symbol = |vertex: Vertex| match (buttons.get(&vertex), cells.get(&vertex)) {
        (Some(label), _) => label,
        (_, Some(cell)) => match (cell.piece.map(Piece::side), cell.ground) {
            (Some(Some(side)), _) => ["X", "O"][side.index()],
            (Some(None), _) => cell.name.as_str(),
            (None, Ground::Tile { side }) => ["x", "o"][side.index()],
            (None, _) => ".",
        },
        _ => "",
    };
    let indent = |row: i32| if scene.picture.shape == Shape::Hex { 2 * (window.size - row) as usize } else { 0 };
    let line = |row: i32, label: String, items: Vec<&str>| {
        let items: String = items.iter().map(|item| format!("{item:^4}")).collect();
        format!("{:width$}{label:>2} {items}", "", width = indent(row)).trim_end().to_owned()
    };
    let columns = 0..window.size;
    let symbols = |row: i32| columns.clone().map(|column| symbol(Vertex { column, row })).collect();
    let mut lines: Vec<String> =
        (0..window.size).rev().map(|row| line(row, (row + 1).to_string(), symbols(row))).collect();
    lines.push(line(-1, String::new(), (0..window.size as usize).map(|column| &COLUMNS[column..=column]).collect()));
    format!("\n{}\n{}", lines.join("\n"), summary(scene))
}

/// The result or whose turn it is, the hands, and the game's note.
pub fn summary(scene: &Scene) -> String {
    let parts: Vec<String> =
        [Some(scene.status()), scene.hands(), scene.picture.note.clone()].into_iter().flatten().collect();
    in_gtp_colours(&parts.join(". "))
}

/// The pieces in hand, white's and then black's. GoGui shows them beside the board, where Go has prisoners.
pub fn pieces_in_hand(scene: &Scene) -> String {
    let count = |side: Side| scene.picture.hands.iter().rfind(|hand| hand.side == side).map_or(0, |hand| hand.count);
    format!("{} {}", count(Side::Black), count(Side::White))
}

/// Tiles, stacks, hands, buttons and marks.
pub fn graphics(table: &Table) -> String {
    let mut graphics = Graphics::of(table);
    graphics.marks(table.scene());
    graphics.with_text(&summary(table.scene()))
}

/// The board, with the clicks of a turn numbered in order.
pub fn suggestion(table: &Table, turn: Option<&Turn>, text: &str) -> String {
    let mut graphics = Graphics::of(table);
    let spots: Vec<Spot> = turn.iter().flat_map(|turn| &turn.clicks).filter_map(|click| click.spot()).collect();
    graphics.mark("SQUARE", spots.iter().copied());
    for (spot, number) in spots.into_iter().zip(1..) {
        graphics.lines.extend(graphics.window.vertex(spot).map(|vertex| format!("LABEL {vertex} {number}")));
    }
    graphics.with_text(text)
}

fn cells_in_view(table: &Table) -> BTreeMap<Vertex, &Cell> {
    table.scene().picture.cells.iter().filter_map(|cell| Some((table.window().vertex(cell.spot)?, cell))).collect()
}

fn buttons(table: &Table) -> BTreeMap<Vertex, &'static str> {
    let entered = &table.scene().entered;
    let in_hand = entered.last().and_then(|click| table.window().vertex(click.spot()?));
    let label = |(vertex, action): (Vertex, Action)| {
        let label = match action {
            Action::Click(Click::Cell(_)) => return None,
            Action::Cancel if in_hand == Some(vertex) => return None,
            Action::Click(Click::End) if entered.is_empty() => "pass",
            Action::Click(Click::End) => "end",
            Action::Cancel => "esc",
            Action::Scroll(Spot { x: -1, .. }) => "<",
            Action::Scroll(Spot { x: 1, .. }) => ">",
            Action::Scroll(Spot { y: 1, .. }) => "^",
            Action::Scroll(_) => "v",
        };
        Some((vertex, label))
    };
    table.controls().into_iter().filter_map(label).collect()
}

/// Such as `B:`, `20t`, `10p`, `W:`, `19t`, `9p`: a label has room for about three letters.
fn hand_labels(scene: &Scene) -> Vec<String> {
    let mut labels = Vec::new();
    for side in Side::BOTH {
        let hands: Vec<_> = scene.picture.hands.iter().filter(|hand| hand.side == side).collect();
        labels.extend(hands.first().map(|_| format!("{}:", colour_letter(side))));
        let initials = usize::from(hands.len() > 1);
        labels.extend(hands.iter().map(|hand| format!("{}{:.initials$}", hand.count, hand.word)));
    }
    labels
}

struct Graphics {
    window: Window,
    lines: Vec<String>,
}

impl Graphics {
    /// All that a board shows besides its stones and marks.
    fn of(table: &Table) -> Self {
        let (scene, window) = (table.scene(), table.window());
        let mut colours: BTreeMap<&str, Vec<Vertex>> = BTreeMap::new();
        let mut labels = BTreeMap::new();
        let (spare, hands) = (window.spare(&scene.picture), hand_labels(scene));
        if spare.len() >= hands.len() {
            labels.extend(spare.into_iter().zip(hands));
        }
        for (vertex, cell) in cells_in_view(table) {
            if let Some(Piece::Stack { colour, .. }) = cell.piece {
                colours.entry(stack_colour(colour)).or_default().push(vertex);
                labels.insert(vertex, cell.name.clone());
            } else if let Ground::Tile { side } = cell.ground {
                colours.entry(TILE_COLOURS[side.index()]).or_default().push(vertex);
            }
        }
        let mut graphics = Self { window, lines: Vec::new() };
        colours.into_iter().for_each(|(colour, vertices)| graphics.line(&format!("COLOR {colour}"), vertices));
        let buttons = buttons(table);
        graphics.line(&format!("COLOR {BUTTON_COLOUR}"), buttons.keys().copied());
        labels.extend(buttons.into_iter().map(|(vertex, label)| (vertex, label.to_owned())));
        graphics.line("LABEL", labels.into_iter().map(|(vertex, label)| format!("{vertex} {label}")));
        graphics
    }

    /// Within a turn: its clicks, the next ones, and what they would carry. Between turns: the last move.
    fn marks(&mut self, scene: &Scene) {
        // Without a board, it is not plain where a turn can even begin.
        if !scene.entered.is_empty() || scene.picture.layout == Layout::Boardless {
            self.mark("CIRCLE", scene.targets.iter().filter_map(|target| target.click.spot()));
        }
        if !scene.entered.is_empty() {
            self.mark("SQUARE", scene.entered.iter().filter_map(|click| click.spot()));
            let effects = scene.targets.iter().filter_map(|target| target.turn.as_ref()).map(|turn| &turn.effect);
            self.mark("TRIANGLE", effects.flat_map(|effect| &effect.carried).map(|&(from, _)| from));
        } else if let Some(Turn { effect, .. }) = &scene.last {
            self.mark("TRIANGLE", effect.arrivals());
            self.mark("MARK", effect.captured.iter().copied());
        }
        self.mark(&format!("COLOR {WINNING_COLOUR}"), scene.picture.winning.iter().copied());
        self.mark("SQUARE", scene.picture.winning.iter().copied());
    }

    fn mark(&mut self, start: &str, spots: impl Iterator<Item = Spot>) {
        let mut vertices: Vec<Vertex> = spots.filter_map(|spot| self.window.vertex(spot)).collect();
        vertices.sort();
        vertices.dedup();
        self.line(start, vertices);
    }

    fn line(&mut self, start: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        self.lines.extend((!items.is_empty()).then(|| format!("{start} {}", items.join(" "))));
    }

    fn with_text(mut self, text: &str) -> String {
        self.lines.push(format!("TEXT {text}"));
        self.lines.join("\n")
    }
}
