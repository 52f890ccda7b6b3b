//! The settings of the search, and the hand evaluation.

use super::chain::WINNING_CHAIN;
use super::layout::is_one_run;
use super::{Move, Position};
use crate::rules::Side;
use crate::rules::layout::Site;
use crate::think::search::{Candidates, Chances, OwnSolver, Stage, Tactics, Tuning, hashed_tag};

impl OwnSolver for Position {}

impl Tactics for Position {
    const TUNING: Tuning = Tuning {
        aspiration_window: 30,
        tempo: 15,
        correction_weight: 36,
        rfp_margin: 30,
        futility_margin: 50,
        lmp_base: 3,
        lmp_scale: 4,
        lmr_base: 50,
        lmr_scale: 60,
        lmr_history: 24,
        lmr_cut_node: 30,
        history_bonus: 52,
        killer_bonus: 2400,
        prior_weight: 40,
        null_move: true,
        finds_wins_at_leaves: false,
        ..Tuning::STANDARD
    };

    fn chances(&self) -> Chances {
        match self.has_ko_rule {
            true => Chances {
                wins: [0, 0, 1, 5, 10, 24, 27, 40, 38, 8, 42, 42, 45, 72, 85, 92, 97, 100, 100],
                losses: [100, 100, 98, 94, 88, 71, 55, 43, 50, 8, 37, 40, 38, 22, 12, 7, 2, 0, 0],
            },
            false => Chances {
                wins: [0, 1, 2, 2, 2, 2, 2, 1, 3, 0, 6, 4, 6, 3, 15, 31, 47, 98, 98],
                losses: [100, 99, 51, 33, 17, 5, 7, 3, 6, 0, 5, 1, 2, 2, 2, 2, 2, 2, 0],
            },
        }
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        20 + self.prospects(self.side) - self.prospects(!self.side)
    }

    #[inline(always)]
    fn move_tag(&self, mv: Move) -> u32 {
        let (site, kind) = match mv {
            Move::Drop(site) => (site, 64),
            Move::Slide { tile, direction, pivot } => (self.layout.site(tile.into()), 8 * direction + pivot),
            Move::Pass => (Site::ZERO, 65),
        };
        hashed_tag(u32::from(site.to_bits()) * 128 + u32::from(kind))
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        self.finds_winning_move()
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        if stage == Stage::Promising {
            let (groups, mut weighing) = (self.groups(), candidates.weighing());
            self.for_moves(
                #[inline(always)]
                |mv| weighing.push(self.describe(mv, &groups)),
            );
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        Some(Self { side: !self.side, ..self.without_ko() })
    }
}

impl Position {
    /// Large groups count, less so for each dead end that no chain can use, and a tile in hand cannot yet.
    #[inline(always)]
    fn prospects(&self, side: Side) -> i32 {
        let layout = &self.layout;
        let mut worth = -30 * i32::from(self.hand(side));
        for group in layout.groups(layout.of(side)) {
            let chain = layout.usable_tiles(group).min(WINNING_CHAIN) as i32;
            worth += 6 * chain * chain + 4 * group.size().pow(2) as i32;
        }
        // A tile that splits the layout can carry the opponent's tiles away from each other.
        let splits = |tile| !is_one_run(layout.ring(tile).filled());
        worth + 15 * layout.of(side).keep(splits).size() as i32
    }
}
