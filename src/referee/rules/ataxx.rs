//! Ataxx, by the crate of that name. Its Black, `x`, moves first, and so sits in the seat that we call White.

use super::{Board, fen_fields, illegal};
use crate::base::text::excerpt;
use crate::rules::{Outcome, Side};
use ::ataxx::{File, Move, Piece, Position, Rank, Square};
use std::cmp::Ordering;

const START: &str = "x5o/7/7/7/7/7/o5x x 0 1";
const SIZE: usize = 7;
const FIFTY_MOVES: u8 = 100;
/// The crate counts plies in 16 bits, and a game may add many to those of its FEN.
const MAX_MOVE_NUMBER: u16 = 10_000;

pub struct Ataxx {
    current: Position,
    past: Vec<Position>,
}

impl Ataxx {
    pub fn new(fen: Option<&str>) -> Result<Self, String> {
        let text = fen.unwrap_or(START);
        let refuse = |cause: &str| format!("bad position '{}': {cause}", excerpt(text));
        let fields = fen_fields(text, 2);
        let [board, "x" | "o" | "b" | "w", halfmoves, moves] = fields[..] else {
            return Err(refuse("a FEN of Ataxx has the board, and then x or o for the side to move"));
        };
        let counters = halfmoves.parse::<u8>().ok().zip(moves.parse::<u16>().ok());
        if board.split('/').count() != SIZE {
            return Err(refuse("the board needs 7 ranks"));
        }
        if counters.is_none_or(|(_, moves)| !(1..=MAX_MOVE_NUMBER).contains(&moves)) {
            return Err(refuse("a move counter is out of range"));
        }
        let current = fields.join(" ").parse().map_err(|error| refuse(&format!("{error}")))?;
        Ok(Self { current, past: Vec::new() })
    }

    fn count(&self, piece: Piece) -> usize {
        self.current.bitboard(piece).cardinality()
    }

    /// The crate goes on passing when neither side can reach an empty square, where engines count the pieces.
    fn can_anyone_move(&self) -> bool {
        let can_move = |side_to_move| {
            let moves = Position { side_to_move, half_move_clock: 0, ..self.current }.generate_moves();
            moves.into_iter().any(|legal| legal != Move::PASS)
        };
        can_move(Piece::Black) || can_move(Piece::White)
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.outcome().is_none().then(|| self.current.generate_moves()).into_iter().flatten()
    }

    /// Reads `b2`, `a1c3` or the pass `0000`. A step to a neighbouring square may also name its origin, and some engines
    /// write a pass as a move that goes nowhere.
    fn read(&self, text: &str) -> Option<Move> {
        let on_board = |file: u8, rank: u8| square(file.checked_sub(b'a')?.into(), rank.checked_sub(b'1')?.into());
        match *text.to_ascii_lowercase().as_bytes() {
            [b'0', b'0', b'0', b'0'] | [b'a', b'1', b'a', b'1'] => Some(Move::PASS),
            [file, rank] => Some(Move::new_single(on_board(file, rank)?)),
            [from_file, from_rank, file, rank] => {
                let from =
                    on_board(from_file, from_rank).filter(|&at| self.current.at(at) == self.current.side_to_move)?;
                let is_step = from_file.abs_diff(file).max(from_rank.abs_diff(rank)) == 1;
                let to = on_board(file, rank)?;
                Some(if is_step { Move::new_single(to) } else { Move::new(from, to) })
            }
            _ => None,
        }
    }
}

fn square(file: usize, rank: usize) -> Option<Square> {
    Some(Square::new(File::try_from(file).ok()?, Rank::try_from(rank).ok()?))
}

fn letter(piece: Piece) -> char {
    match piece {
        Piece::Black => 'x',
        Piece::White => 'o',
        Piece::Block => '-',
        Piece::None => '1',
    }
}

impl Board for Ataxx {
    fn side_to_move(&self) -> Side {
        if self.current.side_to_move == Piece::Black { Side::White } else { Side::Black }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.can_anyone_move() {
            return (self.current.half_move_clock >= FIFTY_MOVES).then_some(Outcome::draw("fifty-moves"));
        }
        let counts = [Piece::Black, Piece::White].map(|piece| self.count(piece));
        let ending = if counts.contains(&0) { "no-pieces" } else { "count" };
        Some(match counts[0].cmp(&counts[1]) {
            Ordering::Greater => Outcome::win(Side::White, ending),
            Ordering::Less => Outcome::win(Side::Black, ending),
            Ordering::Equal => Outcome::draw(ending),
        })
    }

    fn fen(&self) -> String {
        let rank =
            |rank| (0..SIZE).filter_map(|file| square(file, rank)).map(|at| letter(self.current.at(at))).collect();
        let ranks: Vec<String> = (0..SIZE).rev().map(rank).collect();
        let join_gaps = |board: String, gap: usize| board.replace(&"1".repeat(gap), &gap.to_string());
        let board = (2..=SIZE).rev().fold(ranks.join("/"), join_gaps);
        let Position { side_to_move, half_move_clock, ply_count, .. } = self.current;
        format!("{board} {} {half_move_clock} {}", letter(side_to_move), ply_count / 2 + 1)
    }

    fn legal_moves(&self) -> Vec<String> {
        self.moves().map(|legal| legal.to_string()).collect()
    }

    fn play(&mut self, text: &str) -> Result<String, String> {
        let chosen = self.read(text).filter(|&read| self.moves().any(|legal| legal == read));
        let chosen = chosen.ok_or_else(|| illegal(text, self.past.len() + 1))?;
        self.past.push(self.current);
        self.current = self.current.after_move::<true>(chosen);
        Ok(chosen.to_string())
    }

    fn undo(&mut self) {
        self.current = self.past.pop().unwrap_or(self.current);
    }

    fn key(&self) -> u64 {
        self.current.checksum.into()
    }
}
