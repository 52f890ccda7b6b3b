//! The FEN: `board side game-type resting-piece`, as in `.bQ/wA1(wQbB1) w Base+MLP -`.

use super::moves::TURNS_BEFORE_QUEEN;
use super::piece::{Bug, Piece, members, next_to_enter, pieces_of};
use super::torus::Hex;
use super::{GameType, Position, Stack};
use crate::base::text::excerpt;
use crate::rules::Side;
use crate::rules::grid::{Cell, HEX_DIRECTIONS, wrong_field_count};
use std::collections::BTreeMap;
use std::fmt::Write;

impl Position {
    pub(super) fn write_fen(&self) -> String {
        let resting = self.resting_piece().map_or("-".into(), |piece| piece.to_string());
        format!("{} {} {} {resting}", write_board(&self.stacks()), self.side.letter(), self.game_type)
    }

    pub(super) fn read_fen(fields: &[&str]) -> Result<Self, String> {
        let (board, side, game_type, resting) = match *fields {
            [board, side, game_type] => (board, side, game_type, "-"),
            [board, side, game_type, resting] => (board, side, game_type, resting),
            _ => return Err(wrong_field_count(fields.len(), "board side game-type resting-piece")),
        };
        let stacks = read_board(board)?;
        let mut position = Self::start(GameType::parse(game_type)?);
        position.side = Side::from_field(side)?;
        position.lay_out(stacks)?;
        position.check_order_of_entry()?;
        if resting != "-" {
            let on_top = Piece::parse(resting).filter(|piece| piece.is_in(position.layout.tops));
            position.resting = on_top.ok_or_else(|| {
                format!("the resting piece must be '-' or a piece on top of the hive, not '{}'", excerpt(resting))
            })?;
        }
        Ok(position)
    }

    /// Each stack is put beside an earlier one, as the layout needs.
    fn lay_out(&mut self, mut stacks: BTreeMap<Cell, Vec<Piece>>) -> Result<(), String> {
        let mut pending: Vec<(Cell, Hex)> = stacks.keys().take(1).map(|&cell| (cell, Hex::ORIGIN)).collect();
        while let Some((cell, hex)) = pending.pop() {
            let Some(pieces) = stacks.remove(&cell) else { continue };
            for (level, piece) in pieces.into_iter().enumerate() {
                if !piece.is_in(self.game_type.pieces()) {
                    return Err(format!(
                        "{} has no {}, but {piece} is on the table",
                        self.game_type,
                        piece.bug().word()
                    ));
                } else if piece.is_in(self.layout.placed) {
                    return Err(format!("{piece} is on the table twice"));
                } else if level > 0 && !matches!(piece.bug(), Bug::Beetle | Bug::Mosquito) {
                    return Err(format!("{piece} lies on another piece, but only beetles and mosquitoes can climb"));
                }
                self.layout.put(piece, hex);
            }
            pending.extend(HEX_DIRECTIONS.map(|step| (cell.offset(step), hex.offset(step))));
        }
        self.layout.find_pins();
        match stacks.values().flatten().next() {
            Some(piece) => Err(format!("the pieces must form one hive, but {piece} is not connected to the others")),
            None => Ok(()),
        }
    }

    fn check_order_of_entry(&self) -> Result<(), String> {
        let placed = self.layout.placed;
        let count = |side: Side| (placed & pieces_of(side)).count_ones();
        for side in Side::BOTH {
            let overtaken = |piece: &Piece| piece.bug().pieces() & pieces_of(side) & placed > piece.bit();
            if let Some(piece) = members(next_to_enter(self.in_hand(side))).find(overtaken) {
                return Err(format!("like pieces enter in the order of their numbers, but {piece} is still in hand"));
            }
            if count(side) > TURNS_BEFORE_QUEEN && !self.has_queen_down(side) {
                return Err(format!("{side} has {} pieces on the table, so the queen must be one", count(side)));
            }
        }
        match (count(Side::White), count(Side::Black), self.side) {
            (0, 0, Side::White) | (1, 0, Side::Black) | (1.., 1.., _) => Ok(()),
            _ => Err("White places the first piece, and Black the second".into()),
        }
    }
}

fn write_board(stacks: &[Stack]) -> String {
    let Some(last_file) = stacks.iter().map(|stack| stack.cell.file).max() else { return "-".into() };
    let top_rank = stacks.iter().map(|stack| stack.cell.rank).max().unwrap_or(2);
    let mut board = String::new();
    for rank in (2..=top_rank).rev() {
        for file in 2..=last_file {
            let pieces = stacks.iter().find(|stack| stack.cell == Cell::new(file, rank)).map(|stack| &stack.pieces[..]);
            let _ = match pieces {
                None => write!(board, "."),
                Some([piece]) => write!(board, "{piece}"),
                Some(pieces) => write!(board, "({})", pieces.iter().map(Piece::to_string).collect::<String>()),
            };
        }
        board.push('/');
    }
    board.pop();
    board
}

/// A rank may leave out the empty cells at its end.
fn read_board(board: &str) -> Result<BTreeMap<Cell, Vec<Piece>>, String> {
    let mut stacks = BTreeMap::new();
    for (mut text, rank) in board.rsplit('/').zip(0..).filter(|_| board != "-") {
        let mut file = 0;
        while !text.is_empty() {
            let pieces;
            (pieces, text) = read_cell(text)?;
            if !pieces.is_empty() {
                stacks.insert(Cell::new(file, rank), pieces);
            }
            file += 1;
        }
    }
    Ok(stacks)
}

/// The pieces of the first cell, and the text after it.
fn read_cell(text: &str) -> Result<(Vec<Piece>, &str), String> {
    if let Some(rest) = text.strip_prefix('.') {
        return Ok((Vec::new(), rest));
    }
    let Some(rest) = text.strip_prefix('(') else { return read_piece(text).map(|(piece, rest)| (vec![piece], rest)) };
    let (mut inside, rest) = rest.split_once(')').ok_or("a stack's '(' has no ')'")?;
    let mut pieces = Vec::new();
    while !inside.is_empty() || pieces.is_empty() {
        let piece;
        (piece, inside) = read_piece(inside)?;
        pieces.push(piece);
    }
    Ok((pieces, rest))
}

fn read_piece(text: &str) -> Result<(Piece, &str), String> {
    let length = 2 + text.bytes().skip(2).take_while(u8::is_ascii_digit).count();
    let piece = text.split_at_checked(length).and_then(|(name, rest)| Some((Piece::parse(name)?, rest)));
    piece.ok_or_else(|| {
        format!("at '{}' the board needs a piece such as wQ or bA1, a stack such as (wQbB1), or '.'", excerpt(text))
    })
}
