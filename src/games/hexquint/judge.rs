//! Threats, forced replies and the hand evaluation, for the search.

use super::axes::around;
use super::threats::Threats;
use super::{Geometry, Move, Position, network};
use crate::nnue::{Design, Inputs};
use crate::search::{Candidate, Candidates, Judge, Stage, Tuning};

/// With this few counters in hand, every step is worth a look, since a step spends none.
const SHORT_HAND: u8 = 3;
const SWAP_PRIOR: i32 = 4000;

impl<B: Geometry> Judge for Position<B> {
    const TUNING: Tuning = Tuning { quiescence_depth: 2, null_move: true, ..Tuning::STANDARD };
    const NETWORK: Option<&'static Design> = Some(match (B::BOARD.is_hex, B::LINE) {
        (true, _) => &network::HEXQUINT,
        (false, 5) => &network::QUINT,
        (false, _) => &network::QUAD,
    });

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        // The side to move is a tempo ahead, so its lines count for more.
        let (own, enemy) = (self.prospects(), self.flipped().prospects());
        40 + own * 5 / 4 - enemy + 150 * (self.material() - self.flipped().material())
    }

    #[inline(always)]
    fn move_code(&self, mv: Move) -> u32 {
        u32::from(mv.from) << 6 | u32::from(mv.to)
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
        // The swap turns the evaluation round, so it is tried wherever a position is judged.
        if self.may_swap() && stage != Stage::Rest {
            candidates.push(Candidate::forcing(Move::SWAP, SWAP_PRIOR, [0, 0]));
        }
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
            Stage::Promising | Stage::Rest => self.add_ranked_moves(stage, captures, candidates),
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        Some(self.flipped())
    }

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        self.write_inputs(inputs);
    }
}

#[inline(always)]
fn place(mv: Move) -> usize {
    usize::from(mv.from) << 6 | usize::from(mv.to)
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

    #[inline(always)]
    fn add_ranked_moves(&self, stage: Stage, captures: u64, candidates: &mut Candidates<Move>) {
        let (own, enemy) = (Threats::find::<B>(self.own, self.enemy), Threats::find::<B>(self.enemy, self.own));
        let (enemy_captures, endangered) = (self.flipped().capture_targets(), self.flipped().catchable());
        let near = around::<B>(self.own | self.enemy);
        // Against an open three, only its own cells, a four or a capture can help.
        let is_pressed = enemy.double_four != 0 && self.enemy_hand > 0;
        let (mut drops, mut steps) = match is_pressed {
            true => (enemy.four | own.four, enemy.four | own.four | captures),
            false if self.own_hand <= SHORT_HAND => (u64::MAX, u64::MAX),
            false => (u64::MAX, captures | own.four | own.fork | enemy.fork | around::<B>(endangered)),
        };
        if stage == Stage::Rest {
            (drops, steps) = (!drops, !steps);
        }
        // Each cell's level of urgency for either side, in binary.
        let levels = |t: &Threats| {
            let top = t.double_four | t.fork;
            [
                (t.three & !t.open_three & !t.four) | (t.two_threes & t.open_three) | t.double_four,
                t.open_three | top,
                t.four | top,
            ]
        };
        let (own_levels, enemy_levels) = (levels(&own), levels(&enemy));
        self.for_moves_to(
            drops,
            steps,
            #[inline(always)]
            |mv| {
                const OWN_WORTH: [i32; 8] = [0, 700, 2000, 3000, 2400, 2800, 7000, 14_000];
                const ENEMY_WORTH: [i32; 8] = [0, 500, 1400, 2200, 1200, 1600, 3800, 6000];
                let level = |[ones, twos, fours]: [u64; 3]| weigh(mv, [(ones, 1), (twos, 2), (fours, 4)]) as usize % 8;
                let (own_level, enemy_level) = (level(own_levels), level(enemy_levels));
                let mut prior =
                    ENEMY_WORTH[enemy_level] + weigh(mv, [(near, 500), (B::BOARD.edge, -600), (enemy_captures, 1200)]);
                let mut kind = own_level * 8 + enemy_level;
                let mut is_forcing = own_level >= 6;
                if mv.is_drop() {
                    prior += OWN_WORTH[own_level];
                } else {
                    let at_start = |set: u64| (set >> mv.from & 1) as usize;
                    let (breaks_line, escapes, is_capture) =
                        (at_start(own.in_use), at_start(endangered), (captures >> mv.to & 1) as usize);
                    prior +=
                        (OWN_WORTH[own_level] >> (1 + breaks_line)) + 1000 * escapes as i32 + 6000 * is_capture as i32
                            - 1000;
                    kind += 64 * (1 + breaks_line + 2 * escapes + 4 * is_capture);
                    is_forcing = is_capture != 0;
                }
                candidates.push(Candidate { is_forcing, ..Candidate::quiet(mv, prior, [place(mv), kind]) });
            },
        );
    }
}
