//! The hive unrolled from the torus onto files and ranks, for FENs, symmetries and pictures.
//!
//! As in the other boardless games, the leftmost file that holds a piece is `b`, and the lowest such rank is 2.

use super::piece::{Piece, members};
use super::torus::Hex;
use super::{Move, Position};
use crate::base::rng::mix;
use crate::rules::Game;
use crate::rules::grid::{Cell, HEX_DIRECTIONS};

/// The pieces on one cell, from the ground up.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Stack {
    pub cell: Cell,
    pub pieces: Vec<Piece>,
}

/// A move other than a pass, in the cells of the position before it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MoveCells {
    pub piece: Piece,
    /// `None` for a piece from the hand.
    pub from: Option<Cell>,
    pub to: Cell,
}

impl Position {
    /// The cell of the torus that is named (0, 0).
    fn corner(&self) -> Hex {
        let layout = &self.layout;
        let Some(first) = members(layout.tops).next() else { return Hex::ORIGIN.offset((-2, -2)) };
        let origin = layout.cell(first);
        let mut found = vec![Cell::new(0, 0)];
        let mut unfound = layout.tops & !first.bit();
        let mut next = 0;
        while let Some(&cell) = found.get(next) {
            for neighbour in HEX_DIRECTIONS.map(|step| cell.offset(step)) {
                let top = layout.at(origin.offset((neighbour.file, neighbour.rank))).top();
                if top.is_in(unfound) {
                    unfound &= !top.bit();
                    found.push(neighbour);
                }
            }
            next += 1;
        }
        let (files, ranks) = Cell::shift_to_b2(found.into_iter());
        origin.offset((-files, -ranks))
    }

    pub fn stacks(&self) -> Vec<Stack> {
        let corner = self.corner();
        let stack = |top: Piece| {
            let below = |&piece: &Piece| Some(self.layout.below(piece)).filter(|&below| below != Piece::NONE);
            let mut pieces: Vec<Piece> = std::iter::successors(Some(top), below).collect();
            pieces.reverse();
            Stack { cell: named(self.layout.cell(top), corner), pieces }
        };
        members(self.layout.tops).map(stack).collect()
    }

    /// `None` for a pass.
    pub fn move_cells(&self, mv: Move) -> Option<MoveCells> {
        let corner = self.corner();
        let piece = mv.piece();
        let from = piece.is_in(self.layout.placed).then(|| named(self.layout.cell(piece), corner));
        (mv != Move::PASS).then(|| MoveCells { piece, from, to: named(mv.to(), corner) })
    }

    /// What a move adds to the file and rank of every piece that stays where it is.
    pub fn name_shift(&self, mv: Move) -> (i32, i32) {
        if mv == Move::PASS {
            return (0, 0);
        }
        let before = named(mv.to(), self.corner());
        let after = named(mv.to(), self.play(mv).corner());
        (after.file - before.file, after.rank - before.rank)
    }

    pub(super) fn key_of_least_image(&self) -> u64 {
        let layout = &self.layout;
        let corner = self.corner();
        let resting = self.resting_piece();
        let describe = |piece: Piece| {
            let kind = 4 * piece.bug() as u64 + 2 * piece.side() as u64 + u64::from(resting == Some(piece));
            (named(layout.cell(piece), corner), kind << 8 | u64::from(layout.level(piece)))
        };
        let pieces: Vec<(Cell, u64)> = members(layout.placed).map(describe).collect();
        let image_key = |symmetry: usize| {
            let shift = Cell::shift_to_b2(pieces.iter().map(|(cell, _)| cell.hex_image(symmetry)));
            pieces.iter().fold(0, |key, &(cell, kind)| {
                let Cell { file, rank } = cell.hex_image(symmetry).offset(shift);
                key ^ mix(kind << 16 | (file as u64) << 8 | rank as u64)
            })
        };
        (0..12).map(image_key).min().unwrap_or(0) ^ self.repetition_key() ^ layout.key
    }
}

fn named(cell: Hex, corner: Hex) -> Cell {
    let (file, rank) = cell.beyond(corner);
    Cell::new(file, rank)
}
