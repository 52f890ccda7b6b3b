//! What the search is told: wins in one, the order of moves, and the hand evaluation.

use super::piece::{Bug, Piece, members, pieces_of};
use super::torus::{Hex, slides};
use super::{Move, Position};
use crate::game::Side;
use crate::search::{Candidate, Candidates, Judge, Stage, Tuning};

/// By bug: the worth of a piece that is free to move. One in hand has a part of it.
const FREE_WORTH: [i32; 8] = [90, 35, 65, 45, 110, 115, 70, 55];
/// By how many cells round the enemy queen are filled.
const SIEGE: [i32; 7] = [0, 0, 45, 110, 210, 380, 0];

impl Judge for Position {
    const TUNING: Tuning = Tuning { null_move: true, expected_moves: 24, ..Tuning::STANDARD };

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        40 + self.prospects(self.side) - self.prospects(!self.side)
    }

    /// Leaves out the numbers of like pieces, as the key does.
    #[inline(always)]
    fn move_code(&self, mv: Move) -> u32 {
        let piece = mv.piece();
        let source = match piece.is_in(self.layout.placed) {
            true => u32::from(self.layout.cell(piece).0),
            false => 1024 + u32::from(mv != Move::PASS) + piece.bug() as u32,
        };
        source << 10 | u32::from(mv.to().0)
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        self.could_win(self.side)
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        if stage == Stage::Promising {
            let mut is_stuck = true;
            let mut offer = |mv| {
                is_stuck = false;
                candidates.push(self.candidate(mv));
            };
            self.for_placements(&mut offer);
            self.for_movements(&mut offer);
            if is_stuck {
                candidates.push(Candidate::quiet(Move::PASS, 0, [0, 0]));
            }
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        Some(crate::game::Game::play(self, Move::PASS))
    }
}

impl Position {
    #[inline(always)]
    fn prospects(&self, side: Side) -> i32 {
        let layout = &self.layout;
        let mut worth = 0;
        for piece in members(self.in_hand(side) & !Bug::Queen.pieces()) {
            worth += FREE_WORTH[piece.bug() as usize] * 5 / 8;
        }
        let [own_queen, enemy_queen] = [side, !side].map(|owner| layout.cell(Piece::queen(owner)));
        let has_target = self.has_queen_down(!side);
        if has_target {
            worth += SIEGE[layout.at(enemy_queen).ring().count_ones() as usize];
        }
        if !self.has_queen_down(side) {
            return worth + 20 * (layout.placed & pieces_of(side)).count_ones() as i32;
        }
        for piece in members(layout.tops & pieces_of(side)) {
            let cell = layout.cell(piece);
            let powers = self.powers(piece);
            let climbs = powers & (Bug::Beetle.pieces() | Bug::Grasshopper.pieces() | Bug::Ladybug.pieces()) != 0;
            let is_free = !piece.is_in(layout.pinned) && (climbs || slides(layout.ring(piece)) != 0);
            let to_target = if has_target { i32::from(cell.distance(enemy_queen)) } else { 9 };
            let is_guard = cell.distance(own_queen) == 1;
            if piece.is_in(layout.raised) {
                worth += 100 + 25 * (4 - to_target).max(0);
            } else if is_free {
                // A piece at the enemy queen is already spent, and one at its own can make room for her.
                worth +=
                    FREE_WORTH[piece.bug() as usize] / if to_target == 1 { 4 } else { 1 } + 25 * i32::from(is_guard);
            }
            if is_guard && !piece.is_in(layout.raised) && powers & Bug::Pillbug.pieces() != 0 {
                worth += 30 * (6 - layout.ring(piece).count_ones() as i32).min(3);
            }
        }
        worth
    }

    #[inline(always)]
    fn candidate(&self, mv: Move) -> Candidate<Move> {
        let layout = &self.layout;
        let piece = mv.piece();
        let site = layout.at(mv.to());
        let is_placement = !piece.is_in(layout.placed);
        let at_queen =
            |cell: Hex, owner: Side| self.has_queen_down(owner) && cell.distance(layout.cell(Piece::queen(owner))) <= 1;
        let [arrives_at_own, arrives_at_enemy] = [self.side, !self.side].map(|owner| at_queen(mv.to(), owner));
        let [leaves_own, leaves_enemy] =
            [self.side, !self.side].map(|owner| !is_placement && at_queen(layout.cell(piece), owner));
        let attack = i32::from(arrives_at_enemy) - i32::from(leaves_enemy);
        let defence = i32::from(leaves_own) - i32::from(arrives_at_own);
        let is_pin = site.ring().is_power_of_two() && site.neighbours_of(self.side) == 0;
        let pattern = (piece.bug() as usize * 2 + usize::from(is_placement)) * 18
            + (attack + 1) as usize * 6
            + (defence + 1) as usize * 2
            + usize::from(is_pin);
        let place = (piece.index() * 131 + mv.to().index() * 4) % 4096;
        Candidate::quiet(mv, 900 * attack + 500 * defence + 400 * i32::from(is_pin), [place, pattern])
    }
}
