//! Drops, steps, custodian captures and the end of the game.

use super::Geometry;
use super::axes::Axes;
use super::lines::{cells_of, has_winning_line, winning_windows};
use crate::base::rng::mix;
use crate::rules::grid::{Cell, bits};
use crate::rules::{Game, Outcome, Refusal, Side, folded_name};
use std::marker::PhantomData;

/// A step between two bits of the board, or a drop if they are equal.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(from: usize, to: usize) -> Self {
        Self { from: from as u8, to: to as u8 }
    }

    #[inline(always)]
    pub fn is_drop(self) -> bool {
        self.from == self.to
    }
}

#[derive(Clone, Copy)]
pub struct Position<B> {
    /// The counters of the side to move, and of its opponent.
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) own_hand: u8,
    pub(super) enemy_hand: u8,
    pub(super) side: Side,
    pub(super) drop_all: bool,
    /// Under the swap rule either side may have started, and the hands tell which.
    pub(super) has_swap_rule: bool,
    /// The side that won with a line.
    pub(super) line_winner: Option<Side>,
    pub(super) geometry: PhantomData<B>,
}

impl<B: Geometry> Position<B> {
    pub fn start(counters: u8, drop_all: bool) -> Self {
        Self {
            own: 0,
            enemy: 0,
            own_hand: counters,
            enemy_hand: counters,
            side: Side::White,
            drop_all,
            has_swap_rule: false,
            line_winner: None,
            geometry: PhantomData,
        }
    }

    /// Every cell of the board.
    pub fn cells() -> impl Iterator<Item = Cell> {
        bits(B::BOARD.all).map(|index| B::BOARD.cell(index))
    }

    pub fn counter_at(&self, cell: Cell) -> Option<Side> {
        let bit = 1 << B::BOARD.index(cell)?;
        (self.own & bit != 0).then_some(self.side).or((self.enemy & bit != 0).then_some(!self.side))
    }

    pub fn hand(&self, side: Side) -> u8 {
        if side == self.side { self.own_hand } else { self.enemy_hand }
    }

    /// The cell that a step leaves, and the cell that the step or drop reaches.
    pub fn move_cells(mv: Move) -> (Option<Cell>, Cell) {
        ((!mv.is_drop()).then(|| B::BOARD.cell(mv.from.into())), B::BOARD.cell(mv.to.into()))
    }

    /// The cells of the lines that won the game.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let Some(winner) = self.line_winner else { return Vec::new() };
        let counters = if winner == self.side { self.own } else { self.enemy };
        let cells = cells_of(winning_windows::<B>(counters)).in_any() & counters;
        bits(cells).map(|index| B::BOARD.cell(index)).collect()
    }

    /// The same board with the other side to move.
    #[inline(always)]
    pub(super) fn flipped(&self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
            own_hand: self.enemy_hand,
            enemy_hand: self.own_hand,
            side: !self.side,
            ..*self
        }
    }

    pub(super) fn image(&self, symmetry: usize) -> Self {
        Self { own: B::BOARD.image(self.own, symmetry), enemy: B::BOARD.image(self.enemy, symmetry), ..*self }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        B::BOARD.all & !(self.own | self.enemy)
    }

    #[inline(always)]
    pub(super) fn drop_cells(&self) -> u64 {
        let has_started = if self.has_swap_rule { self.own_hand <= self.enemy_hand } else { self.side == Side::White };
        let edge_only = B::LINE == 4 && has_started && self.own.is_power_of_two();
        match (self.own_hand, edge_only) {
            (0, _) => 0,
            (_, true) => self.empty() & B::BOARD.edge,
            (_, false) => self.empty(),
        }
    }

    /// The counters that the rules allow to step, if they have room.
    #[inline(always)]
    pub(super) fn steppers(&self) -> u64 {
        if self.drop_all && self.own_hand > 0 { 0 } else { self.own }
    }

    /// The enemy counters that a counter arriving on `arrival` catches.
    #[inline(always)]
    pub(super) fn custodian_captures(&self, arrival: u64) -> u64 {
        let (arrival, own) = (Axes::<B>::splat(arrival), Axes::splat(self.own));
        let flanked = (arrival.turned(1) & own.turned(-1)) | (arrival.turned(-1) & own.turned(1));
        (flanked & Axes::reach(1) & Axes::reach(-1)).in_any() & self.enemy
    }

    /// The winner by a line, for a position with the mover's move already made.
    #[inline(always)]
    pub(super) fn find_line_winner(&self, own_may_have_one: bool) -> Option<Side> {
        if has_winning_line::<B>(self.enemy) {
            Some(!self.side)
        } else {
            (own_may_have_one && has_winning_line::<B>(self.own)).then_some(self.side)
        }
    }

    /// Calls `visit` with each legal move that drops on one of `drops` or steps to one of `steps`.
    #[inline(always)]
    pub(super) fn for_moves_to(&self, drops: u64, steps: u64, mut visit: impl FnMut(Move)) {
        for to in bits(self.drop_cells() & drops) {
            visit(Move::new(to, to));
        }
        let steppers = self.steppers();
        for to in bits(steps & self.step_targets()) {
            for from in bits(B::BOARD.neighbours(to) & steppers) {
                visit(Move::new(from, to));
            }
        }
    }
}

impl<B: Geometry> Game for Position<B> {
    type Move = Move;

    const REPEATS: bool = true;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.line_winner {
            return Some(Outcome::win(winner, if B::LINE == 5 { "quint" } else { "quad" }));
        }
        let stuck = self.drop_cells() == 0 && self.step_targets() == 0;
        stuck.then_some(Outcome::win(!self.side, "stalemate"))
    }

    #[inline(always)]
    fn generate(&self, moves: &mut Vec<Move>) {
        self.for_moves_to(u64::MAX, u64::MAX, |mv| moves.push(mv));
    }

    #[inline(always)]
    fn count_moves(&self, _scratch: &mut Vec<Move>) -> u64 {
        let (steppers, empty) = (Axes::<B>::splat(self.steppers()), Axes::splat(self.empty()));
        u64::from(
            self.drop_cells().count_ones() + (steppers.seen(1) & empty).count() + (steppers.seen(-1) & empty).count(),
        )
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move, _scratch: &mut Vec<Move>) -> bool {
        let targets = match mv.is_drop() {
            true => self.drop_cells(),
            false if self.steppers() >> mv.from & 1 == 0 => 0,
            false => B::BOARD.neighbours(mv.from.into()) & self.empty(),
        };
        targets >> mv.to & 1 != 0
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        let mut after = *self;
        let mut captured = 0;
        if mv.is_drop() {
            after.own_hand -= 1;
        } else {
            after.own ^= 1 << mv.from;
            captured = after.custodian_captures(1 << mv.to);
            after.enemy ^= captured;
        }
        after.own |= 1 << mv.to;
        let mut next = after.flipped();
        next.line_winner = next.find_line_winner(captured != 0);
        next
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let rest = u64::from(self.own_hand) << 16 | u64::from(self.enemy_hand) << 8 | self.side.index() as u64;
        mix(mix(self.own ^ mix(!rest)).wrapping_add(self.enemy))
    }

    fn symmetry_key(&self) -> u64 {
        (0..B::BOARD.symmetries()).map(|symmetry| self.image(symmetry).key()).fold(u64::MAX, u64::min)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        self.read_fen(fields)
    }

    fn move_name(&self, mv: Move) -> String {
        match Self::move_cells(mv) {
            (Some(from), to) => format!("{from}{to}"),
            (None, to) => to.to_string(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        let name = folded_name(text);
        let (first, rest) = Cell::parse_prefix(&name).ok_or(Refusal::Unknown)?;
        let second = if rest.is_empty() { Some(first) } else { Cell::parse(rest).filter(|&to| to != first) };
        let index =
            |cell| B::BOARD.index(cell).ok_or_else(|| Refusal::Because(format!("the board has no cell {cell}")));
        let mv = Move::new(index(first)?, index(second.ok_or(Refusal::Unknown)?)?);
        if self.is_legal(mv, &mut Vec::new()) { Ok(mv) } else { Err(Refusal::Because(self.rule_broken_by(mv))) }
    }
}
