//! The 28 pieces: a bug and a number on an ivory or a black hexagon.

use super::bugs;
use crate::games::hive::{Bug, Piece};
use crate::view::{self, Colour, Figure, Shape};
use std::sync::{Arc, OnceLock};

/// Each side's face, edge and rim.
const TILES: [[Colour; 3]; 2] = [["#f9f2de", "#c4b58f", "#8d8060"], ["#232226", "#0b0b0c", "#77757d"]];
const SURROUNDED: Colour = "#f0281e";

type Drawing = fn(Colour, Colour) -> Figure;

/// A bug's drawing and its usual colour: dark enough for ivory, and then light enough for black.
fn look(bug: Bug) -> (Drawing, [Colour; 2]) {
    match bug {
        Bug::Queen => (bugs::queen, ["#d49200", "#f7c524"]),
        Bug::Spider => (bugs::spider, ["#7d4520", "#c4834f"]),
        Bug::Beetle => (bugs::beetle, ["#7448ad", "#b08ae6"]),
        Bug::Grasshopper => (bugs::grasshopper, ["#2c8a35", "#5cc957"]),
        Bug::Ant => (bugs::ant, ["#1672c4", "#4fadf7"]),
        Bug::Mosquito => (bugs::mosquito, ["#666d75", "#b4bac1"]),
        Bug::Ladybug => (bugs::ladybug, ["#d0261f", "#f4554a"]),
        Bug::Pillbug => (bugs::pillbug, ["#0b9c9c", "#3ad6cd"]),
    }
}

pub fn tile(piece: Piece) -> view::Piece {
    static DRAWN: [OnceLock<view::Piece>; 32] = [const { OnceLock::new() }; 32];
    DRAWN[piece.index()].get_or_init(|| draw(piece)).clone()
}

/// The queen that has lost the game, ringed in red.
pub fn surrounded(queen: Piece) -> view::Piece {
    let plain = tile(queen);
    let ring = Figure::line(&Shape::Hex.outline(88.0), SURROUNDED, 9.0);
    view::Piece { figure: Arc::new(Figure::group([Figure::clone(&plain.figure), ring])), ..plain }
}

fn draw(piece: Piece) -> view::Piece {
    let side = piece.side();
    let [face, edge, rim] = TILES[side.index()];
    let (drawing, inks) = look(piece.bug());
    let ink = inks[side.index()];
    let hexagon = Shape::Hex.outline(91.0);
    let mut parts = vec![
        Figure::fill(&hexagon, edge).outlined(edge, 5.0).moved(0.0, 2.0),
        Figure::fill(&hexagon, face).outlined(rim, 1.6).moved(0.0, -1.0),
    ];
    match piece.number() {
        Some(number) => parts.extend([
            drawing(ink, face).scaled(0.88).moved(0.0, -7.0),
            Figure::text(&number.to_string(), ink, 20.0).moved(0.0, 37.0),
        ]),
        None => parts.push(drawing(ink, face)),
    }
    let name = piece.to_string();
    let title = format!("{side} {}", piece.bug().word()).to_lowercase();
    view::Piece {
        owner: Some(side),
        // GoGui swaps the colours, so its label leaves out the letter that names one.
        label: name[1..].into(),
        tint: Some(ink),
        ..view::Piece::new(&title, &name, Figure::group(parts))
    }
}
