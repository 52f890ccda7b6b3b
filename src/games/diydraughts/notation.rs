//! The FEN, and the names of moves.

use super::ending::STEP_LIMIT;
use super::layout::{NO_TILE, Spot};
use super::{Hand, MOST_PIECES, MOST_TILES, Move, Position};
use crate::rules::grid::{Cell, bits, read_count, read_layout, write_layout, wrong_field_count};
use crate::rules::{Game, Side};
use std::fmt;

const FEN_FORM: &str = "board side white-tiles white-pieces black-tiles black-pieces steps";

/// A turn in the cell names of the position before it. A pass has no part.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct MoveCells {
    pub tile: Option<Cell>,
    /// Where a piece from the hand is placed.
    pub piece: Option<Cell>,
    /// A moving piece's start, and every cell on which it lands.
    pub path: Vec<Cell>,
    /// The pieces that each jump takes; empty for a step.
    pub captured: Vec<Vec<Cell>>,
}

impl MoveCells {
    /// The cells that a lower-case name holds, legal or not. It does not tell what is captured.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let mut cells = Self::default();
        let mut rest = if name == "pass" { "" } else { Some(name).filter(|name| !name.is_empty())? };
        for (prefix, part) in [("t@", &mut cells.tile), ("p@", &mut cells.piece)] {
            if let Some((cell, after)) = rest.strip_prefix(prefix).and_then(Cell::parse_prefix) {
                (*part, rest) = (Some(cell), after.trim_start_matches('+'));
            }
        }
        while !rest.is_empty() {
            let (cell, after) = Cell::parse_prefix(rest)?;
            cells.path.push(cell);
            rest = after.trim_start_matches(':');
        }
        Some(cells)
    }
}

impl fmt::Display for MoveCells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut joint = "";
        if let Some(tile) = self.tile {
            write!(f, "T@{tile}")?;
            joint = "+";
        }
        if let Some(piece) = self.piece {
            write!(f, "{joint}P@{piece}")?;
        }
        for cell in &self.path {
            write!(f, "{joint}{cell}")?;
            joint = if self.captured.is_empty() { "" } else { ":" };
        }
        if *self == Self::default() { f.write_str("pass") } else { Ok(()) }
    }
}

impl Position {
    pub fn move_cells(&self, mv: Move) -> MoveCells {
        let layout = &self.layout;
        let cell = |tile: usize| layout.cell(if tile == layout.count() { mv.tile } else { layout.spot(tile) });
        let mut cells =
            MoveCells { tile: (mv.tile != Spot::NONE).then(|| layout.cell(mv.tile)), ..MoveCells::default() };
        if mv.is_capture() {
            cells.path.push(cell(mv.from.into()));
            self.for_jumps(mv, |leap| {
                cells.path.push(layout.cell(leap.landing));
                cells.captured.push(bits(leap.over).map(cell).collect());
            });
        } else if mv.from != NO_TILE {
            cells.path = vec![cell(mv.from.into()), cell(mv.to.into())];
        } else if mv.to != NO_TILE {
            cells.piece = Some(cell(mv.to.into()));
        }
        cells
    }

    /// Narrows the turns down by their tile and their last cell, as there are hundreds, then compares names.
    pub(super) fn read_move(&self, name: &str) -> Option<Move> {
        let tile = match name.strip_prefix("t@") {
            Some(rest) => self.layout.spot_of(Cell::parse_prefix(rest)?.0)?,
            None => Spot::NONE,
        };
        let piece = match name.split_once("p@") {
            Some((_, cell)) => Some(self.layout.spot_of(Cell::parse(cell)?)?),
            None => None,
        };
        let to = piece.map(|spot| bits(self.layout.at(spot)).next().unwrap_or(self.layout.count()));
        let mut moves = Vec::with_capacity(256);
        self.generate(&mut moves);
        (moves.into_iter())
            .filter(|mv| mv.tile == tile && to.is_none_or(|to| to == usize::from(mv.to)))
            .find(|&mv| self.move_name(mv).eq_ignore_ascii_case(name))
    }

    pub(super) fn write_fen(&self) -> String {
        let letter = |side: Side, has_piece| if has_piece { side.letter().to_ascii_uppercase() } else { side.letter() };
        let tiles: Vec<(Cell, char)> =
            self.tiles().map(|(cell, side, has_piece)| (cell, letter(side, has_piece))).collect();
        let board = if tiles.is_empty() { "-".into() } else { write_layout(&tiles) };
        let ([white, black], side) = (self.hands, self.side.letter());
        format!("{board} {side} {} {} {} {} {}", white.tiles, white.pieces, black.tiles, black.pieces, self.steps)
    }

    pub(super) fn read_fen(&self, fields: &[&str]) -> Result<Self, String> {
        let (&[board, side, white_tiles, white_pieces, black_tiles, black_pieces], steps @ ([] | [_])) =
            fields.split_first_chunk().ok_or_else(|| wrong_field_count(fields.len(), FEN_FORM))?
        else {
            return Err(wrong_field_count(fields.len(), FEN_FORM));
        };
        let letters = if board == "-" { Vec::new() } else { read_layout(board, "wbWB")? };
        let owner = |letter: char| if letter.eq_ignore_ascii_case(&'w') { Side::White } else { Side::Black };
        let tiles: Vec<_> =
            letters.into_iter().map(|(cell, letter)| (cell, owner(letter), letter.is_ascii_uppercase())).collect();

        let mut counts = *self;
        counts.side = Side::from_field(side)?;
        counts.hands =
            [read_hand(Side::White, white_tiles, white_pieces)?, read_hand(Side::Black, black_tiles, black_pieces)?];
        counts.steps = steps.first().map_or(Ok(0), |steps| read_count(steps, "the steps in a row", STEP_LIMIT))?;
        if count_pieces(Side::White, &tiles, counts.hands[0])? + count_pieces(Side::Black, &tiles, counts.hands[1])?
            == 0
        {
            return Err("neither side has a piece on the table or in hand".into());
        }
        counts.with_tiles(tiles.into_iter()).ok_or_else(|| "the tiles must be connected through their sides".into())
    }
}

fn read_hand(side: Side, tiles: &str, pieces: &str) -> Result<Hand, String> {
    Ok(Hand {
        tiles: read_count(tiles, &format!("{side}'s tiles in hand"), MOST_TILES)?,
        pieces: read_count(pieces, &format!("{side}'s pieces in hand"), MOST_PIECES)?,
    })
}

/// A side's pieces on the table and in hand, once its material is found valid.
fn count_pieces(side: Side, table: &[(Cell, Side, bool)], hand: Hand) -> Result<usize, String> {
    let own = table.iter().filter(|&&(_, owner, _)| owner == side);
    let tiles = own.clone().count() + usize::from(hand.tiles);
    let pieces = own.filter(|&&(.., has_piece)| has_piece).count() + usize::from(hand.pieces);
    if tiles > MOST_TILES.into() {
        Err(format!("{side} has {tiles} tiles on the table and in hand; the most is {MOST_TILES}"))
    } else if pieces > MOST_PIECES.into() {
        Err(format!("{side} has {pieces} pieces on the table and in hand; the most is {MOST_PIECES}"))
    } else if pieces > tiles {
        Err(format!("{side} has more pieces ({pieces}) than tiles ({tiles})"))
    } else {
        Ok(pieces)
    }
}
