//! What the search is told: its constants, the moves to try, and the hand evaluation.

use super::piece::{Bug, Piece, members, pieces_of};
use super::torus::{Hex, slides};
use super::{GameType, Move, Position};
use crate::rules::{Game, Side};
use crate::think::search::{Candidate, Candidates, Chances, OwnSolver, Stage, Tactics, Tuning};

/// By bug: the worth of a piece that is free to move. One in hand has a part of it.
const FREE_WORTH: [i32; 8] = [90, 35, 65, 45, 110, 115, 70, 55];
/// By how many cells round the enemy queen are filled.
const SIEGE: [i32; 7] = [0, 0, 45, 110, 210, 380, 0];

/// In a move's tag, these eight offsets from its end stand for the bugs in hand. Only a move of 16 cells or more
/// could have one too, and a clash would cost no more than a poorer order.
const FROM_HAND: usize = 32 * 16 + 12;

impl OwnSolver for Position {}

impl Tactics for Position {
    const TUNING: Tuning = Tuning {
        tempo: 25,
        correction_weight: 32,
        table_margin: 110,
        razor_margin: 115,
        rfp_margin: 85,
        futility_margin: 65,
        lmp_base: 2,
        lmp_scale: 3,
        lmp_ahead: 2,
        lmp_close: 2,
        lmr_base: 51,
        lmr_scale: 80,
        lmr_cut_node: 57,
        singular_depth: 6,
        nmp_margin: 65,
        history_bonus: 135,
        history_malus: 20,
        unrefuted_bonus: 25,
        evaluation_bonus: 60,
        killer_bonus: 3200,
        killer_first_depth: 2,
        prior_weight: 38,
        expected_moves: 24,
        null_move: true,
        ..Tuning::STANDARD
    };

    const PATIENCE: Option<usize> = Some(150);

    fn chances(&self) -> Chances {
        match self.game_type == GameType::BASE {
            true => Chances {
                wins: [0, 0, 0, 1, 2, 3, 4, 4, 7, 1, 6, 6, 7, 8, 12, 20, 40, 50, 100],
                losses: [100, 49, 41, 20, 12, 9, 8, 7, 8, 1, 6, 6, 5, 4, 3, 1, 0, 0, 0],
            },
            false => Chances {
                wins: [0, 0, 2, 6, 11, 15, 15, 17, 19, 4, 19, 19, 20, 23, 27, 34, 55, 72, 97],
                losses: [93, 71, 57, 36, 28, 24, 21, 20, 21, 5, 20, 18, 16, 16, 12, 7, 3, 0, 0],
            },
        }
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        40 + self.prospects(self.side) - self.prospects(!self.side)
    }

    /// The pieces that nothing holds, and those that lie on others.
    #[inline(always)]
    fn outlines(&self) -> Option<[u64; 2]> {
        let layout = &self.layout;
        let outline = |own: u32| u64::from(layout.raised & own) << 32 | u64::from(layout.tops & !layout.pinned & own);
        Some([outline(pieces_of(self.side)), outline(pieces_of(!self.side))])
    }

    /// Leaves out the numbers of like pieces, as the key does.
    #[inline(always)]
    fn move_tag(&self, mv: Move) -> u32 {
        let piece = mv.piece();
        let source = match piece.is_in(self.layout.placed) {
            true => self.layout.cell(piece).minus(mv.to()),
            false => FROM_HAND + piece.bug() as usize,
        };
        (source as u32) << 10 | u32::from(mv.to().0)
    }

    /// A pass may be taken to have any tag. That changes no order, since it is then the only move.
    #[inline(always)]
    fn has_tag(&self, tag: u32) -> impl Fn(Move) -> bool {
        let tagged = self.move_with_tag(tag).unwrap_or(Move::PASS);
        #[inline(always)]
        move |mv| mv == tagged
    }

    #[inline(always)]
    fn candidate_with_tag(&self, tag: u32) -> Option<Candidate<Move>> {
        let mv = self.move_with_tag(tag)?;
        if self.is_legal(mv, &mut Vec::new()) { Some(self.describe_move(mv).0) } else { None }
    }

    /// It is right unless the piece must then rest.
    #[inline(always)]
    fn likely_key_after(&self, mv: Move) -> Option<u64> {
        Some(self.layout.key_after(mv.piece(), mv.to()) ^ self.key_of_turn(!self.side))
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        self.could_win(self.side)
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        if matches!(stage, Stage::Promising | Stage::Replies) {
            self.offer_moves(candidates);
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        Some(self.play(Move::PASS))
    }
}

impl Position {
    /// The move need not be legal, and is never a pass.
    #[inline(always)]
    fn move_with_tag(&self, tag: u32) -> Option<Move> {
        let to = Hex(tag as u16 % 1024);
        let source = tag as usize >> 10;
        let piece = match Bug::ALL.get(source.wrapping_sub(FROM_HAND)) {
            Some(bug) => members(self.placeable_pieces() & bug.pieces()).next()?,
            None => self.layout.at(to.offset((source as i32, 0))).top(),
        };
        (piece != Piece::NONE).then_some(Move::new(piece, to))
    }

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
}
