//! The FEN, `board side`.
//!
//! A tile is `p` (plus), `s` (slash) or `b` (backslash), in capitals if white reaches its top side.

use super::frame::LINE_LENGTH;
use super::{Direction, Position, Rules, Tile};
use crate::rules::Side;
use crate::rules::grid::{Cell, read_layout, write_layout, wrong_field_count};
use std::collections::BTreeMap;

const LETTERS: &str = "PSBpsb";
const EMPTY_TABLE: &str = "-";

fn letter(tile: Tile) -> char {
    char::from(LETTERS.as_bytes()[3 * tile.top.index() + tile.shape as usize])
}

fn tile_of(letter: char) -> Option<Tile> {
    LETTERS.find(letter).map(|index| Tile::ALL[index])
}

impl Position {
    pub(super) fn write_fen(&self) -> String {
        // The board's ranks count upwards, and rows downwards.
        let tiles: Vec<_> = self.tiles().map(|(cell, tile)| (Cell::new(cell.file, -cell.rank), letter(tile))).collect();
        let board = if tiles.is_empty() { EMPTY_TABLE.into() } else { write_layout(&tiles) };
        format!("{board} {}", self.side.letter())
    }

    pub(super) fn read_fen(rules: Rules, fields: &[&str]) -> Result<Self, String> {
        let &[board, side] = fields else {
            return Err(wrong_field_count(fields.len(), "board side"));
        };
        let letters = if board == EMPTY_TABLE { Vec::new() } else { read_layout(board, LETTERS)? };
        let side = Side::from_field(side)?;
        let top_rank = letters.iter().map(|(cell, _)| cell.rank).max().unwrap_or(0);
        let named = |cell: Cell| Cell::new(cell.file - 1, top_rank + 1 - cell.rank);
        let tiles: BTreeMap<Cell, Tile> =
            letters.iter().filter_map(|&(cell, letter)| Some((named(cell), tile_of(letter)?))).collect();
        if tiles.is_empty() && side == Side::Black {
            return Err("White makes the first move, so on an empty table the side to move must be w".into());
        }
        if rules.is_eight_by_eight() && tiles.keys().any(|cell| cell.file.max(cell.rank) > LINE_LENGTH) {
            return Err("the layout of 8x8 Trax is at most 8 cells wide and 8 tall".into());
        }
        check_connected(&tiles)?;
        check_colours(&tiles)?;
        Ok(Self::new(rules, &Vec::from_iter(tiles), side))
    }
}

fn check_connected(tiles: &BTreeMap<Cell, Tile>) -> Result<(), String> {
    let mut unreached = tiles.clone();
    let mut pending = Vec::from_iter(unreached.pop_first().map(|(cell, _)| cell));
    while let Some(cell) = pending.pop() {
        let neighbours = Direction::ALL.map(|direction| cell.offset(direction.offset()));
        pending.extend(neighbours.into_iter().filter(|neighbour| unreached.remove(neighbour).is_some()));
    }
    unreached.into_keys().next().map_or(Ok(()), |cell| {
        Err(format!("the tiles must be connected through their sides, but {} lies apart", Position::cell_name(cell)))
    })
}

/// Checks that neighbours match, and that no forced play is outstanding.
fn check_colours(tiles: &BTreeMap<Cell, Tile>) -> Result<(), String> {
    let mut entering = BTreeMap::<Cell, [u8; 2]>::new();
    for (&cell, tile) in tiles {
        for direction in Direction::ALL {
            let colour = tile.colour(direction);
            let neighbour = cell.offset(direction.offset());
            match tiles.get(&neighbour) {
                Some(other) if other.colour(direction.opposite()) != colour => {
                    let [first, second] = [cell, neighbour].map(Position::cell_name);
                    return Err(format!("the tiles on {first} and {second} join a white track to a black one"));
                }
                Some(_) => {}
                None => entering.entry(neighbour).or_default()[colour.index()] += 1,
            }
        }
    }
    for (cell, counts) in entering {
        if let Some(colour) = Side::BOTH.into_iter().find(|colour| counts[colour.index()] > 1) {
            let count = counts[colour.index()];
            let fault = if count == 2 { "so its forced tile is missing" } else { "which no legal move allows" };
            return Err(format!(
                "{count} of {colour}'s tracks enter the empty cell {}, {fault}",
                Position::cell_name(cell)
            ));
        }
    }
    Ok(())
}
