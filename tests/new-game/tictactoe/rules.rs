//! Moves, the end of the game, and notation. Cells are numbered from 0 for `a1` to 8 for `c3`, rank by rank.

use crate::base::rng::mix;
use crate::rules::grid::{Cell, read_ranks, write_rank, wrong_field_count};
use crate::rules::{Game, Outcome, Side};

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone)]
pub struct Position {
    pub marks: [Option<Side>; 9],
    side: Side,
}

pub fn cell(index: usize) -> Cell {
    Cell::new(index as i32 % 3 + 1, index as i32 / 3 + 1)
}

impl Position {
    pub const START: Self = Self { marks: [None; 9], side: Side::White };

    /// A full line, and whose it is.
    pub fn line(&self) -> Option<(Side, [usize; 3])> {
        let line_of = |side: Side| LINES.into_iter().find(|line| line.iter().all(|&at| self.marks[at] == Some(side)));
        [!self.side, self.side].into_iter().find_map(|side| Some((side, line_of(side)?)))
    }
}

impl Game for Position {
    type Move = usize;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        let draw = (!self.marks.contains(&None)).then_some(Outcome::draw("full-board"));
        self.line().map(|(winner, _)| Outcome::win(winner, "line")).or(draw)
    }

    fn generate(&self, moves: &mut Vec<usize>) {
        moves.extend((0..9).filter(|&index| self.marks[index].is_none()));
    }

    fn play(&self, index: usize) -> Self {
        let mut marks = self.marks;
        marks[index] = Some(self.side);
        Self { marks, side: !self.side }
    }

    fn key(&self) -> u64 {
        let digit = |mark: &Option<Side>| mark.map_or(2, |side| side.index() as u64);
        mix(self.marks.iter().fold(1 + self.side.index() as u64, |key, mark| 3 * key + digit(mark)))
    }

    fn fen(&self) -> String {
        let mut fen = String::new();
        for (rank, separator) in self.marks.chunks(3).rev().zip(['/', '/', ' ']) {
            write_rank(&mut fen, rank.iter().map(|mark| mark.map(Side::letter)));
            fen.push(separator);
        }
        fen.push(self.side.letter());
        fen
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        let &[board, side] = fields else { return Err(wrong_field_count(fields.len(), "board side")) };
        let ranks = read_ranks(board, "wb")?;
        if ranks.len() != 3 || ranks.iter().any(|rank| rank.len() != 3) {
            return Err("the board must have 3 ranks of 3 cells".into());
        }
        let owner = |letter: char| if letter == 'w' { Side::White } else { Side::Black };
        let marks = std::array::from_fn(|index| ranks[index / 3][index % 3].map(owner));
        Ok(Self { marks, side: Side::from_field(side)? })
    }

    fn move_name(&self, index: usize) -> String {
        cell(index).to_string()
    }
}
