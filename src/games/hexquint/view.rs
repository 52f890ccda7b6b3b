//! The picture of HexQuint, Quint and Quad. A drop is one click, and a step is two.

use super::{Geometry, Move, Position};
use crate::rules::grid;
use crate::rules::{Game, Side};
use crate::view::{Cell, Click, Draw, Effect, Ground, Hand, Picture, Piece, Rule, Shape, Spot};

impl<B: Geometry> Position<B> {
    /// One of the lines that won the game, from end to end.
    fn winning_line(&self) -> Vec<Spot> {
        let cells = self.winning_cells();
        let line_from = |first: grid::Cell, (files, ranks): (i32, i32)| {
            let along = |steps: i32| first.offset((files * steps, ranks * steps));
            let is_own = |steps: i32| self.counter_at(along(steps)) == self.line_winner;
            let length = B::LINE as i32;
            let is_exact = (0..length).all(is_own) && !is_own(-1) && !is_own(length);
            is_exact.then(|| (0..length).map(|steps| along(steps).into()).collect())
        };
        let axes = &[(1, 0), (0, 1), (1, 1)][..B::BOARD.axes];
        cells.into_iter().find_map(|first| axes.iter().find_map(|&axis| line_from(first, axis))).unwrap_or_default()
    }
}

impl<B: Geometry> Draw for Position<B> {
    const ENDINGS: &[(&str, &str)] = &[("quint", "five in a row"), ("quad", "four in a row")];

    fn rules(&self) -> Vec<Rule> {
        let (length, longer) = if B::LINE == 5 { ("five", "Six") } else { ("four", "Five") };
        let directions = if B::BOARD.is_hex { "" } else { " Diagonals never count: not for lines, steps or captures." };
        let win = match (B::BOARD.is_hex, B::LINE) {
            (true, _) => "5/6/3b3/2b1w3/2bww4/3wb3/1bw4/6/5 w 10 10 moves g7",
            (false, 5) => "8/8/8/2bb4/1bww1ww1/3bb3/8/8 w 11 10 moves e4",
            (false, _) => "8/8/8/2bb4/1bww1w2/3b4/8/w7 w 11 11 moves e4",
        };
        let capture = match B::BOARD.is_hex {
            true => "5/6/2w4/3b4/2wb1bbw1/4w3/7/6/5 w 0 0 moves e4e5",
            false => "8/8/3w4/3b4/wbb1bw2/3w4/8/8 w 0 0 moves d3d4",
        };
        let turn = match self.drop_all {
            true => "Drop a counter on an empty cell. Once your hand is empty, step one to an empty neighbour instead.",
            false => "On your turn, drop a counter on an empty cell, or step one to an empty neighbour.",
        };
        let edge = "While White has just one counter on the board, White may drop only on the edge.";
        let rules = [
            Some(
                Rule::new(format!(
                    "Make a line of exactly {length} counters. {longer} or more count for nothing.{directions}"
                ))
                .shown_by(win),
            ),
            Some(Rule::new(turn)),
            (B::LINE == 4).then(|| Rule::new(edge)),
            Some(
                Rule::new(
                    "A step captures each single enemy counter that it traps against another of yours. A drop \
                     captures nothing, and moving between two enemies is safe.",
                )
                .shown_by(capture),
            ),
            Some(Rule::new("Whoever cannot move loses. A position that comes up for the third time is a draw.")),
        ];
        rules.into_iter().flatten().collect()
    }

    fn picture(&self) -> Picture {
        let cells =
            Self::cells().map(|cell| Cell::new(cell.into(), Ground::Board, self.counter_at(cell).map(Piece::counter)));
        let hand = |side: Side| Hand::new(side, "counter", Piece::counter(side), self.hand(side).into());
        let prompt = match (self.drop_cells() != 0, self.steppers() != 0) {
            (true, true) => "Drop a counter, or pick one to step",
            (true, false) if self.drop_cells() != self.empty() => {
                "Drop a counter on the edge: the starter's second must go there"
            }
            (true, false) => "Drop a counter",
            (false, _) => "Pick a counter to step",
        };
        Picture {
            hands: Side::BOTH.map(hand).into(),
            winning: self.winning_line(),
            prompt: Some(prompt.into()),
            ..Picture::new(if B::BOARD.is_hex { Shape::Hex } else { Shape::Square }, cells.collect())
        }
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        let (from, to) = Self::move_cells(mv);
        from.into_iter().chain([to]).map(Click::from).collect()
    }

    fn effect(&self, mv: Move) -> Effect {
        let captured = grid::bits(self.enemy & !self.play(mv).own).map(|index| B::BOARD.cell(index).into()).collect();
        Effect { captured, ..Effect::along(&self.clicks(mv)) }
    }

    fn partway(&self, _mv: Move, _made: usize) -> Picture {
        Picture { prompt: Some("Step to an empty neighbour".into()), ..self.picture() }
    }
}
