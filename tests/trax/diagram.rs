//! Layouts drawn as text: each tile is its shape, with the colours of its sides round it. A dot is an empty cell.

use quintile::Play;
use quintile::internal::games::trax::{Direction, Position, Rules};
use quintile::internal::rules::Game;
use quintile::internal::rules::grid::{Cell, write_layout};

/// The position of a diagram. Only the colour above each tile is read; [`assert_shows`] checks the others.
pub fn drawn(game: &str, side: char, diagram: &str) -> Play {
    let rows = rows_of(diagram);
    let mut letters = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.char_indices() {
            let Some(shape) = r"+/\".find(mark) else { continue };
            let names = if rows[y - 1].as_bytes()[x] == b'w' { b"PSB" } else { b"psb" };
            letters.push((Cell::new(x as i32 / 4, -(y as i32 / 2)), char::from(names[shape])));
        }
    }
    let play = crate::position(game, &format!("{} {side}", write_layout(&letters))).unwrap();
    assert_shows(&play, diagram);
    play
}

pub fn assert_shows(play: &Play, diagram: &str) {
    let position = Position::start(Rules::Unlimited).parse_fen(&Vec::from_iter(play.fen().split(' '))).unwrap();
    let (width, height) = position.size();
    let mut marks = vec![vec![' '; 4 * width as usize + 1]; 2 * height as usize + 1];
    let mut put = |cell: Cell, (x, y): (i32, i32), mark| {
        marks[(2 * cell.rank - 1 + y) as usize][(4 * cell.file - 2 + 2 * x) as usize] = mark;
    };
    for cell in (1..=width).flat_map(|column| (1..=height).map(move |row| Cell::new(column, row))) {
        let tile = position.tile_at(cell);
        put(cell, (0, 0), tile.map_or('.', |tile| tile.shape.symbol()));
        for (tile, side) in tile.into_iter().flat_map(|tile| Direction::ALL.map(|side| (tile, side))) {
            put(cell, side.offset(), tile.colour(side).letter());
        }
    }
    let shown = marks.iter().map(|row| String::from_iter(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n");
    assert_eq!(rows_of(&shown), rows_of(diagram), "the layout is\n{shown}");
}

/// The rows of a diagram, without their common indentation.
fn rows_of(diagram: &str) -> Vec<&str> {
    let rows = diagram.lines().map(str::trim_end).filter(|row| !row.is_empty());
    let indentation = rows.clone().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    rows.map(|row| &row[indentation..]).collect()
}
