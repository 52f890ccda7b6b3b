//! Threats, forced replies and the hand evaluation, for the search.

use super::axes::around;
use super::ordering::place;
use super::threats::Threats;
use super::{Geometry, Move, Position};
use crate::think::search::{Candidate, Candidates, Chances, OwnSolver, Stage, Tactics, Tuning, hashed_tag};

const FIVE_IN_A_ROW: Tuning = Tuning {
    aspiration_window: 94,
    tempo: 20,
    correction_weight: 36,
    rfp_margin: 86,
    futility_margin: 144,
    lmp_base: 2,
    lmp_scale: 4,
    lmr_base: 141,
    lmr_scale: 60,
    lmr_history: 40,
    lmr_cut_node: 62,
    iir_depth: Tuning::NEVER,
    singular_depth: 5,
    singular_margin: 8,
    nmp_margin: 40,
    history_bonus: 90,
    history_malus: 22,
    unrefuted_bonus: 30,
    evaluation_bonus: 30,
    killer_bonus: 5000,
    prior_weight: 17,
    few_replies: 11,
    quiescence_depth: 1,
    null_move: true,
    ..Tuning::STANDARD
};

/// Threats come at nearly every move, so the static evaluation is less to be trusted.
const FOUR_IN_A_ROW: Tuning = Tuning {
    rfp_margin: 200,
    futility_margin: 350,
    nmp_margin: 150,
    prior_weight: 35,
    quiescence_depth: 4,
    ..FIVE_IN_A_ROW
};

impl<B: Geometry> OwnSolver for Position<B> {}

impl<B: Geometry> Tactics for Position<B> {
    const TUNING: Tuning = if B::LINE == 5 { FIVE_IN_A_ROW } else { FOUR_IN_A_ROW };

    fn chances(&self) -> Chances {
        match (B::BOARD.is_hex, B::LINE) {
            (true, _) => Chances {
                wins: [0, 0, 8, 21, 31, 39, 41, 37, 36, 11, 37, 40, 46, 53, 57, 66, 86, 98, 100],
                losses: [100, 99, 90, 70, 61, 59, 48, 44, 42, 12, 39, 42, 45, 44, 36, 26, 12, 1, 0],
            },
            (false, 5) => Chances {
                wins: [0, 1, 8, 26, 38, 45, 47, 46, 49, 22, 48, 52, 51, 53, 59, 70, 87, 98, 100],
                losses: [100, 99, 91, 73, 61, 54, 52, 53, 49, 22, 50, 47, 48, 46, 39, 29, 13, 2, 0],
            },
            _ => Chances {
                wins: [0, 1, 9, 21, 33, 40, 39, 46, 47, 29, 47, 47, 51, 50, 60, 71, 86, 98, 100],
                losses: [100, 99, 90, 79, 66, 60, 61, 54, 53, 26, 53, 53, 48, 49, 40, 29, 14, 2, 0],
            },
        }
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        // The side to move is a tempo ahead, so its lines count for more.
        let (own, enemy) = (self.prospects(), self.flipped().prospects());
        40 + own * 5 / 4 - enemy + 150 * (self.material() - self.flipped().material())
    }

    #[inline(always)]
    fn move_tag(&self, mv: Move) -> u32 {
        hashed_tag(u32::from(mv.from) << 6 | u32::from(mv.to))
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        self.winning_targets() != 0
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.flipped().winning_targets() != 0
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        let captures = self.capture_targets();
        match stage {
            // Whoever completes a line wins, whatever else happens, so only a block or a capture can help.
            Stage::Replies => {
                let blocks = self.flipped().winning_targets();
                self.for_moves_to(blocks, blocks | captures, |mv| {
                    let prior = 2000 * i32::from(mv.is_drop()) + 4000 * (captures >> mv.to & 1) as i32;
                    candidates.push(Candidate::forcing(mv, prior, [place(mv), 0]));
                });
            }
            Stage::Forcing => {
                let own = Threats::find::<B>(self.own, self.enemy);
                let steps = if self.own_hand == 0 { own.double_four | captures } else { captures };
                // A four that makes nothing else only spends a counter.
                let fours = own.double_four | (own.four & own.two_threes);
                self.for_moves_to(fours, steps, |mv| {
                    let prior = weigh(
                        mv,
                        [(own.double_four, 8000), (own.fork, 4000), (captures, 2000), (own.two_threes, 1000)],
                    );
                    candidates.push(Candidate::forcing(mv, prior, [place(mv), 0]));
                });
            }
            Stage::Promising | Stage::Rest => self.offer_ranked_moves(stage, candidates),
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        Some(self.flipped())
    }
}

/// The sum of the weights of the sets that hold the move's arrival cell.
#[inline(always)]
fn weigh<const N: usize>(mv: Move, sets: [(u64, i32); N]) -> i32 {
    sets.iter().map(|&(set, weight)| (set >> mv.to & 1) as i32 * weight).sum()
}

impl<B: Geometry> Position<B> {
    #[inline(always)]
    fn material(&self) -> i32 {
        self.own.count_ones() as i32 + i32::from(self.own_hand)
    }

    /// What the lines of the side to move are worth. Without counters in hand they are slow to finish.
    #[inline(always)]
    fn prospects(&self) -> i32 {
        let threats = Threats::find::<B>(self.own, self.enemy);
        let count = |cells: u64| cells.count_ones() as i32;
        let lines = 4 * count(threats.three)
            + 12 * count(threats.open_three)
            + 14 * count(threats.two_threes)
            + 16 * count(threats.four)
            + 50 * count(threats.fork)
            + 50 * count(threats.double_four);
        let centre = 12 * count(self.own & !B::BOARD.edge) + 8 * count(self.own & !around::<B>(B::BOARD.edge));
        lines * (3 + i32::from(self.own_hand.min(3))) / 6 + centre + 20 * i32::from(self.own_hand)
    }
}
