//! Scenes as SVG: one diagram, or a sheet of them.

mod board;
mod canvas;
#[cfg(feature = "programs")]
mod png;

#[cfg(feature = "programs")]
pub use png::{png, png_size};

use super::{Click, Naming, Scene};
use crate::rules::Side;
use ::svg::Node;
use ::svg::node::element::{Group, Rectangle, SVG};
use board::Board;
use canvas::{Library, label};

const LINE_HEIGHT: f64 = 20.0;
/// A generous mean width of a caption's letters.
const LETTER_WIDTH: f64 = 7.6;
const PADDING: f64 = 10.0;
/// Every common system has one of these. A PNG is drawn without the browser's knowledge of what `sans-serif` is.
const FONTS: &str = "Arial, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif";

/// A scene, with the line to write above it.
pub struct Diagram {
    pub title: String,
    pub scene: Scene,
}

/// A whole SVG file: the diagrams in rows of `columns`, all to one scale.
pub fn svg(diagrams: &[Diagram], columns: usize) -> String {
    let columns = columns.clamp(1, diagrams.len().max(1));
    let largest = |measure: &dyn Fn(&Diagram) -> f64| diagrams.iter().map(measure).fold(0.0, f64::max);
    let longest_line = |diagram: &Diagram| {
        captions(&diagram.scene).iter().chain([&diagram.title]).map(|line| line.chars().count()).max().unwrap_or(0)
    };
    let boards: Vec<Board> = diagrams.iter().map(|diagram| Board::new(&diagram.scene)).collect();
    let board_width = boards.iter().map(Board::width).fold(0.0, f64::max);
    let board_height = boards.iter().map(Board::height).fold(0.0, f64::max);
    let above = largest(&|diagram| if diagram.title.is_empty() { 0.0 } else { LINE_HEIGHT }) + PADDING;
    let below = largest(&|diagram| captions(&diagram.scene).len() as f64 * LINE_HEIGHT) + PADDING;
    let text_width = largest(&|diagram| longest_line(diagram) as f64 * LETTER_WIDTH);
    let width = (board_width.max(text_width) + 2.0 * PADDING).ceil();
    let height = (above + board_height + below).ceil();

    let mut library = Library::default();
    let mut drawn = Vec::new();
    for (index, (Diagram { title, scene }, board)) in diagrams.iter().zip(&boards).enumerate() {
        let middle = ((index % columns) as f64 + 0.5) * width;
        let top = (index / columns) as f64 * height + above;
        let mut group = Group::new().set("class", "diagram");
        if !title.is_empty() {
            group.append(label((middle, top - 5.0), "title", title));
        }
        group.append(board.draw(&mut library, (middle, top), board_height));
        for (line, caption) in captions(scene).iter().enumerate() {
            group.append(label((middle, top + board_height + (line as f64 + 0.75) * LINE_HEIGHT), "caption", caption));
        }
        drawn.push(group);
    }

    sheet(library, drawn, width * columns as f64, height * diagrams.len().div_ceil(columns) as f64)
}

/// A whole SVG file of a scene's cells alone, to stand beside a rule. Of the hands it shows only a piece that is picked.
pub fn illustration(mut scene: Scene) -> String {
    let picked = scene.entered.first().copied();
    scene.picture.naming = Naming::Hidden;
    scene.picture.hands.retain(|hand| hand.choice.is_some());
    for hand in &mut scene.picture.hands {
        hand.count = u32::from(hand.side == scene.to_move && hand.choice.map(Click::Choice) == picked);
    }
    let board = Board::new(&scene);
    let (width, height) = ((board.width() + PADDING).ceil(), (board.height() + PADDING).ceil());
    let mut library = Library::default();
    let drawn = board.draw(&mut library, (width / 2.0, PADDING / 2.0), board.height());
    sheet(library, vec![drawn], width, height)
}

fn sheet(library: Library, drawn: Vec<Group>, width: f64, height: f64) -> String {
    let paper = Rectangle::new().set("width", "100%").set("height", "100%").set("rx", 8).set("fill", "#f8f3e8");
    let sheet = (SVG::new().set("width", width).set("height", height))
        .set("viewBox", (0.0, 0.0, width, height))
        .set("role", "img")
        .set("font-family", FONTS)
        .add(library.into_definitions())
        .add(paper);
    format!("{}\n", drawn.into_iter().fold(sheet, SVG::add))
}

/// Hands from which a player chooses are drawn, not written.
fn captions(scene: &Scene) -> Vec<String> {
    let is_written = scene.picture.hands.iter().all(|hand| hand.choice.is_none());
    let sides = Side::BOTH.into_iter().filter(|_| is_written);
    let hands = sides.filter_map(|side| Some(format!("{side} holds {}", scene.hand(side)?)));
    let note = scene.picture.note.iter().flat_map(|note| note.split(". ")).map(String::from);
    [scene.status()].into_iter().chain(hands).chain(note).chain(scene.remarks.clone()).collect()
}
