//! The goban in GoGui's terms: stones, and `gfx` lines for everything else.

use super::goban::Goban;
use super::protocol::{COLUMNS, Vertex, colour_letter, in_gtp_colours};
use super::window::{Action, Window};
use crate::rules::Side;
use crate::view::{Cell, Click, Piece, Scene, Shape, Spot, Surface, Turn};
use std::collections::{BTreeMap, BTreeSet};

/// GoGui blends each colour with its wooden board.
const TILE_COLOURS: [&str; 2] = ["#401800", "#ffffc8"];
const STONES: [char; 2] = ['X', 'O'];
const BUTTON_COLOUR: &str = "#40c0ff";
const WINNING_COLOUR: &str = "#00e040";

/// `9 hex` or `8`.
pub fn board_size(goban: &Goban) -> String {
    format!("{}{}", goban.window().size, if goban.scene().picture.shape == Shape::Hex { " hex" } else { "" })
}

/// The rows from the top: `X` and `O` are stones, `.` is empty and `?` is no cell.
pub fn board(goban: &Goban) -> String {
    let cells = cells_in_view(goban);
    let buttons = buttons(goban);
    let stones = stones(goban);
    // GoGui hides cells on hex boards only, and takes each `?` for its mirror image across the diagonal from A1.
    // So only mirrored pairs are hidden, and none round a boardless layout, which would get a ghostly twin.
    let picture = &goban.scene().picture;
    let can_hide = picture.shape == Shape::Hex && picture.layout != Surface::Boardless;
    let is_unused = |vertex: Vertex| !cells.contains_key(&vertex) && !buttons.contains_key(&vertex);
    let symbol = |vertex: Vertex| match stones.get(&vertex) {
        Some(side) => STONES[side.index()],
        None if can_hide && is_unused(vertex) && is_unused(Vertex { column: vertex.row, row: vertex.column }) => '?',
        None => '.',
    };
    let symbols: Vec<char> = goban.window().vertices().map(symbol).collect();
    symbols.chunks(goban.window().size as usize).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// The board for people, with vertices along its edges. `x` and `o` are empty tiles.
pub fn diagram(goban: &Goban) -> String {
    let scene = goban.scene();
    let window = goban.window();
    let mut symbols: BTreeMap<Vertex, String> = BTreeMap::new();
    for (vertex, cell) in cells_in_view(goban).into_iter().filter(|(_, cell)| cell.piece.is_none()) {
        symbols.insert(
            vertex,
            cell.tile().and_then(|tile| tile.owner).map_or(".", |side| ["x", "o"][side.index()]).into(),
        );
    }
    symbols.extend(stones(goban).into_iter().map(|(vertex, side)| (vertex, STONES[side.index()].into())));
    labels(goban).into_iter().for_each(|(vertex, label)| *symbols.entry(vertex).or_default() += &label);
    symbols.extend(buttons(goban));
    let symbol = |vertex: Vertex| symbols.get(&vertex).map_or("", String::as_str);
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
    let parts: Vec<String> = [Some(scene.status()), scene.piles(), scene.hands(), scene.picture.note.clone()]
        .into_iter()
        .flatten()
        .collect();
    in_gtp_colours(&parts.join(". "))
}

/// The pieces in hand, white's and then black's. GoGui shows them beside the board, where Go has prisoners.
pub fn pieces_in_hand(scene: &Scene) -> String {
    // Where there is no choice between kinds, the last hand holds the pieces, and those before it their ground.
    let count = |side: Side| {
        let own = scene.picture.hands.iter().filter(|hand| hand.side == side);
        own.fold(0, |earlier, hand| if hand.choice.is_some() { earlier + hand.count } else { hand.count })
    };
    format!("{} {}", count(Side::Black), count(Side::White))
}

/// Tiles, stacks, hands, buttons and marks.
pub fn graphics(goban: &Goban) -> String {
    let mut graphics = Graphics::of(goban);
    graphics.marks(goban);
    graphics.with_text(&summary(goban.scene()))
}

/// The board, with the clicks of a turn numbered in order.
pub fn suggestion(goban: &Goban, turn: Option<&Turn>, text: &str) -> String {
    let mut graphics = Graphics::of(goban);
    let clicks = turn.map_or(&[][..], |turn| &turn.clicks);
    graphics.mark_clicks("SQUARE", goban, clicks.iter().copied());
    for (spot, number) in clicks.iter().filter_map(|click| click.spot()).zip(1..) {
        graphics.lines.extend(graphics.window.vertex(spot).map(|vertex| format!("LABEL {vertex} {number}")));
    }
    graphics.with_text(text)
}

fn cells_in_view(goban: &Goban) -> BTreeMap<Vertex, &Cell> {
    goban.scene().picture.cells.iter().filter_map(|cell| Some((goban.window().vertex(cell.spot)?, cell))).collect()
}

/// The pieces on the cells in view and above them, each with whether it covers others.
fn pieces(goban: &Goban) -> impl Iterator<Item = (Vertex, &Piece, bool)> {
    let cells = cells_in_view(goban).into_iter();
    let laid = cells.filter_map(|(vertex, cell)| Some((vertex, cell.piece.as_ref()?, !cell.covered.is_empty())));
    laid.chain(goban.window().offers(goban.scene()).into_iter().map(|offer| (offer.vertex, offer.piece, false)))
}

/// A stone stands for a player's piece, or for a player's colour on the edge of a tile.
fn stones(goban: &Goban) -> BTreeMap<Vertex, Side> {
    let edges = goban.scene().picture.edges().into_iter();
    let edges = edges.filter_map(|(point, side)| Some((goban.window().vertex_at(point)?, side)));
    pieces(goban).filter_map(|(vertex, piece, _)| Some((vertex, piece.owner?))).chain(edges).collect()
}

/// What is written on the pieces. A `+` says that others lie below.
fn labels(goban: &Goban) -> BTreeMap<Vertex, String> {
    (pieces(goban).map(|(vertex, piece, covers)| (vertex, format!("{}{}", piece.label, if covers { "+" } else { "" }))))
        .filter(|(_, label)| !label.is_empty())
        .collect()
}

fn buttons(goban: &Goban) -> BTreeMap<Vertex, String> {
    let scene = goban.scene();
    let in_hand = scene.entered.last().and_then(|&click| goban.window().place_of(scene, click));
    let label = |(vertex, action): (Vertex, Action)| {
        let label = match action {
            Action::Click(Click::Cell(_) | Click::Choice(_)) => return None,
            Action::Cancel if in_hand == Some(vertex) => return None,
            Action::Click(Click::End) => scene.button_move().map_or("end", |turn| &turn.name),
            Action::Cancel => "esc",
            Action::Scroll(Spot { x: -1, .. }) => "<",
            Action::Scroll(Spot { x: 1, .. }) => ">",
            Action::Scroll(Spot { y: 1, .. }) => "^",
            Action::Scroll(_) => "v",
        };
        Some((vertex, label.to_owned()))
    };
    goban.controls().into_iter().filter_map(label).collect()
}

/// Such as `B:`, `20t`, `10p`, `W:`, `19t`, `9p`: a label has room for about three letters.
fn hand_labels(scene: &Scene) -> Vec<String> {
    let mut labels = Vec::new();
    for side in Side::BOTH {
        let hands: Vec<_> =
            scene.picture.hands.iter().filter(|hand| hand.side == side && hand.choice.is_none()).collect();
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
    fn of(goban: &Goban) -> Self {
        let scene = goban.scene();
        let window = goban.window();
        let mut colours: BTreeMap<&str, Vec<Vertex>> = BTreeMap::new();
        let mut labels = labels(goban);
        let spare = window.spare(&scene.picture);
        let hands = hand_labels(scene);
        if spare.len() >= hands.len() {
            labels.extend(spare.into_iter().zip(hands));
        }
        for (vertex, cell) in cells_in_view(goban) {
            if let Some(side) = cell.tile().and_then(|tile| tile.owner) {
                colours.entry(TILE_COLOURS[side.index()]).or_default().push(vertex);
            }
        }
        for (vertex, tint) in pieces(goban).filter_map(|(vertex, piece, _)| Some((vertex, piece.tint?))) {
            colours.entry(tint).or_default().push(vertex);
        }
        let mut graphics = Self { window, lines: Vec::new() };
        colours.into_iter().for_each(|(colour, vertices)| graphics.line(&format!("COLOR {colour}"), vertices));
        let buttons = buttons(goban);
        graphics.line(&format!("COLOR {BUTTON_COLOUR}"), buttons.keys().copied());
        labels.extend(buttons);
        graphics.line("LABEL", labels.into_iter().map(|(vertex, label)| format!("{vertex} {label}")));
        graphics
    }

    /// Within a turn: its clicks, the next ones, and what they would carry. Between turns: the last move.
    fn marks(&mut self, goban: &Goban) {
        let scene = goban.scene();
        // Without a board, it is not plain where a turn can even begin.
        if !scene.entered.is_empty() || scene.picture.layout == Surface::Boardless {
            self.mark_clicks("CIRCLE", goban, scene.targets.iter().map(|target| target.click));
        }
        if !scene.entered.is_empty() {
            self.mark_clicks("SQUARE", goban, scene.entered.iter().copied());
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
        let vertices: BTreeSet<Vertex> = spots.filter_map(|spot| self.window.vertex(spot)).collect();
        self.line(start, vertices);
    }

    fn mark_clicks(&mut self, start: &str, goban: &Goban, clicks: impl Iterator<Item = Click>) {
        let vertices: BTreeSet<Vertex> =
            clicks.filter_map(|click| self.window.place_of(goban.scene(), click)).collect();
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
