//! What the search is told: its constants, the threats, and the moves to try.
//!
//! The quiescence search answers attacks but makes none. Most positions offer several, and nearly all come to nothing.

use super::ordering::MOVES_AT_ONCE;
use super::replies::Replies;
use super::threat::Threat;
use super::{Move, Position, Rules};
use crate::rules::grid::bits;
use crate::think::search::{Candidate, Candidates, Chances, OwnSolver, Stage, Tactics, Tuning};
use smallvec::SmallVec;

/// For a reply that fills a cell of the winning move.
const PARRY_PRIOR: i32 = 8000;

impl OwnSolver for Position {}

impl Tactics for Position {
    const TUNING: Tuning = Tuning {
        tempo: 20,
        correction_weight: 40,
        table_margin: 120,
        razor_margin: 125,
        rfp_margin: 95,
        futility_margin: 100,
        lmp_scale: 10,
        lmp_ahead: 2,
        lmp_close: 3,
        lmr_base: 70,
        lmr_scale: 68,
        lmr_cut_node: 40,
        singular_depth: 5,
        history_bonus: 50,
        unrefuted_bonus: 20,
        killer_bonus: 2400,
        prior_weight: 12,
        few_replies: 7,
        quiescence_depth: 0,
        ..Tuning::STANDARD
    };

    fn chances(&self) -> Chances {
        match self.rules {
            Rules::EightByEight => Chances {
                wins: [0, 0, 1, 1, 6, 11, 11, 5, 17, 1, 13, 7, 18, 19, 31, 45, 77, 93, 99],
                losses: [100, 94, 81, 54, 36, 22, 19, 10, 14, 1, 18, 6, 12, 12, 7, 2, 2, 0, 0],
            },
            _ => Chances {
                wins: [0, 4, 16, 30, 39, 44, 48, 46, 48, 48, 50, 50, 51, 54, 58, 68, 82, 95, 100],
                losses: [100, 96, 84, 70, 61, 56, 52, 54, 52, 52, 50, 50, 49, 46, 42, 32, 18, 5, 0],
            },
        }
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.hand_value()
    }

    #[inline(always)]
    fn move_tag(&self, mv: Move) -> u32 {
        1 + mv.number() as u32
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        self.threat() == Threat::Win
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        matches!(self.threat(), Threat::Attack(_))
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        match (stage, self.threat()) {
            (Stage::Replies, Threat::Attack(attack)) => self.offer_replies(attack, candidates),
            (Stage::Replies | Stage::Promising, _) => self.offer_all(candidates),
            (Stage::Forcing | Stage::Rest, _) => {}
        }
    }
}

impl Position {
    #[inline(always)]
    fn offer_replies(&self, attack: Move, candidates: &mut Candidates<Move>) {
        let mut replies = Replies::default();
        self.find_replies(attack, &mut replies);
        for &(spot, shapes) in replies.all.cells() {
            let direct = replies.direct.shapes_at(spot);
            for shape in bits(shapes) {
                let mv = Move::new(spot, shape);
                let prior = PARRY_PRIOR * i32::from(direct >> shape & 1);
                candidates.push(Candidate::quiet(mv, prior, [mv.number(), 4 * self.layout.at(spot).index() + shape]));
            }
        }
    }

    #[inline(always)]
    fn offer_all(&self, candidates: &mut Candidates<Move>) {
        let mut moves = SmallVec::<[Move; 256]>::new();
        self.for_open_cells(
            #[inline(always)]
            |spot, shapes| bits(shapes).for_each(|shape| moves.push(Move::new(spot, shape))),
        );
        if let Some(win) = self.layout.has_cave().then(|| self.win_through_cave()).flatten() {
            moves.retain(|mv| *mv != win);
            candidates.push(Candidate::forcing(win, i16::MAX.into(), [0; 2]));
        }
        let survey = self.survey();
        for batch in moves.chunks(MOVES_AT_ONCE) {
            let described = self.describe(batch, &survey);
            let mut index = 0;
            candidates.push_with_features(
                #[inline(always)]
                |moves| moves.extend_from_slice(batch),
                #[inline(always)]
                |_| {
                    index += 1;
                    described(index - 1)
                },
            );
        }
    }
}
