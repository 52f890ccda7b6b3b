//! The FEN: `board side white-hand black-hand`.

use super::{Geometry, MOST_COUNTERS, Position};
use crate::rules::Side;
use crate::rules::grid::{Cell, read_count, read_ranks, write_rank, wrong_field_count};

fn rank_cells<B: Geometry>(rank: i32) -> impl Iterator<Item = (Cell, usize)> {
    (1..=B::BOARD.size).map(move |file| Cell::new(file, rank)).filter_map(|cell| Some((cell, B::BOARD.index(cell)?)))
}

impl<B: Geometry> Position<B> {
    pub(super) fn write_fen(&self) -> String {
        let mut board = String::new();
        for rank in (1..=B::BOARD.size).rev() {
            write_rank(&mut board, rank_cells::<B>(rank).map(|(cell, _)| self.counter_at(cell).map(Side::letter)));
            board.push('/');
        }
        board.pop();
        format!("{board} {} {} {}", self.side.letter(), self.hand(Side::White), self.hand(Side::Black))
    }

    pub(super) fn read_fen(&self, fields: &[&str]) -> Result<Self, String> {
        let &[board, side, white_hand, black_hand] = fields else {
            return Err(wrong_field_count(fields.len(), "board side white-hand black-hand"));
        };
        let mut position = Self { has_swap_rule: self.has_swap_rule, ..Self::start(0, self.drop_all) };
        (position.own, position.enemy) = read_counters::<B>(board)?;
        position.own_hand = read_count(white_hand, "White's hand", MOST_COUNTERS)?;
        position.enemy_hand = read_count(black_hand, "Black's hand", MOST_COUNTERS)?;
        for view in [position, position.flipped()] {
            let total = view.own.count_ones() + u32::from(view.own_hand);
            if total > MOST_COUNTERS.into() {
                return Err(format!(
                    "{} has {total} counters on the board and in hand; the most is {MOST_COUNTERS}",
                    view.side
                ));
            }
        }
        if Side::from_field(side)? == Side::Black {
            position = position.flipped();
        }
        position.line_winner = position.find_line_winner(true);
        Ok(position)
    }
}

/// White's counters and Black's.
fn read_counters<B: Geometry>(board: &str) -> Result<(u64, u64), String> {
    let ranks = read_ranks(board, "wb")?;
    if ranks.len() != B::BOARD.size as usize {
        return Err(format!("the board must have {} ranks, not {}", B::BOARD.size, ranks.len()));
    }
    let (mut white, mut black) = (0, 0);
    for (letters, rank) in ranks.iter().zip(1..) {
        let width = rank_cells::<B>(rank).count();
        if letters.len() != width {
            return Err(format!("rank {rank} must have {width} cells, not {}", letters.len()));
        }
        for (&letter, (_, index)) in letters.iter().zip(rank_cells::<B>(rank)) {
            white |= u64::from(letter == Some('w')) << index;
            black |= u64::from(letter == Some('b')) << index;
        }
    }
    Ok((white, black))
}
