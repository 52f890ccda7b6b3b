//! What the search is told: its constants, the captures, and the hand evaluation.

use super::exposure::{Map, PAIRS, by_pair};
use super::layout::NO_TILE;
use super::ordering::place;
use super::{Move, Position};
use crate::rules::Side;
use crate::think::search::{Candidate, Candidates, Chances, OwnSolver, Stage, Tactics, Tuning, hashed_tag};

/// What the state of a line is worth to a piece of the side to move, and to one of the other side.
const MOVER_SAFETY: [i16; PAIRS] = by_pair([0, 5, -10, -16, -24, -60, -150, -5]);
const WAITER_SAFETY: [i16; PAIRS] = by_pair([0, 5, -10, -16, -24, -200, -250, -5]);

impl OwnSolver for Position {}

impl Tactics for Position {
    const TUNING: Tuning = Tuning {
        tempo: 18,
        correction_weight: 40,
        table_margin: 120,
        razor_margin: 150,
        rfp_margin: 85,
        futility_margin: 110,
        lmp_base: 7,
        lmp_scale: 8,
        lmp_ahead: 2,
        lmp_close: 3,
        lmr_cut_node: 50,
        nmp_margin: 80,
        history_bonus: 90,
        expected_moves: 28,
        null_move: true,
        ..Tuning::STANDARD
    };

    fn chances(&self) -> Chances {
        Chances {
            wins: [0, 0, 0, 5, 12, 12, 11, 4, 2, 1, 2, 5, 16, 29, 39, 63, 97, 100, 100],
            losses: [100, 100, 98, 66, 40, 30, 19, 6, 1, 1, 1, 4, 10, 13, 13, 5, 0, 0, 0],
        }
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        let map = Map::new(self);
        self.holdings(self.side) - self.holdings(!self.side) + self.exposure_worth(&map, 0, &MOVER_SAFETY)
            - self.exposure_worth(&map, 1, &WAITER_SAFETY)
    }

    /// By spots, since the numbers of tiles depend on the order in which they were laid.
    #[inline(always)]
    fn move_tag(&self, mv: Move) -> u32 {
        let from = self.layout.spot_or_none(mv.from).0.wrapping_mul(mv.path.0 as u16);
        let to = self.layout.spot_or_none(mv.to).0 + u16::from(mv.to == NO_TILE);
        hashed_tag(u32::from(mv.tile.0 ^ from) << 16 | u32::from(to))
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.can_jump()
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        let capture = |mv: Move| {
            let jumps = mv.path.directions().count() as i32;
            Candidate::forcing(mv, 8000 + 1500 * jumps, [place(mv.tile), 0])
        };
        if stage != Stage::Rest {
            candidates.push_generated(
                #[inline(always)]
                |moves| _ = self.push_captures(moves),
                capture,
            );
        }
        if matches!(stage, Stage::Promising | Stage::Rest) {
            self.offer_quiet_moves(stage, candidates);
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        self.is_first_phase().then(|| {
            let mut passed = *self;
            passed.side = !self.side;
            passed
        })
    }
}

impl Position {
    /// Pieces count, and those that the final count would include count more as it nears.
    #[inline(always)]
    fn holdings(&self, side: Side) -> i32 {
        let (hand, pieces) = (self.hand(side), self.pieces_of(side));
        let shut_in = (pieces & !self.open_tiles(side)).count_ones() as i32;
        let nearness =
            if hand.tiles > 0 { (200 - 30 * i32::from(hand.tiles)).max(40) } else { 250 + 2 * i32::from(self.steps) };
        350 * (pieces.count_ones() as i32 + i32::from(hand.pieces)) - nearness * shut_in
    }
}
