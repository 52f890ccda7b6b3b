//! What is known of a move before it is searched: its features, whose weights a network learns, and a prior by hand.

use super::axes::{Axes, around};
use super::threats::Threats;
use super::{Geometry, Move, Position};
use crate::rules::grid::spread;
use crate::think::nnue::MoveFeatures;
use crate::think::search::{Candidate, Candidates, Stage};

/// With this few counters in hand, every step is worth a look, since a step spends none.
const SHORT_HAND: u8 = 3;

/// A drop, a step or a capture.
const MANNERS: usize = 3;
/// How urgent a cell is for one side: see [`LEVELS`].
const URGENCIES: usize = 8;
const SITUATIONS: usize = 12;

const OWN_LINES: usize = 0;
const ENEMY_LINES: usize = OWN_LINES + 4 * 256;
const URGENCY: usize = ENEMY_LINES + 4 * 256;
const SURROUNDINGS: usize = URGENCY + SITUATIONS * MANNERS * URGENCIES * URGENCIES;
const DROP: usize = SURROUNDINGS + 2 * 16 * 64;
const DEPARTURE: usize = DROP + 16;
pub const FEATURES: usize = DEPARTURE + 4 * 16 * 8;

/// By the bits of [`lines_by_cell`]: from 0 for nothing, through threes and fours, to 6 for a fork and 7 for a win.
static LEVELS: [u8; 256] = {
    let mut levels = [0; 256];
    let mut lines = 0;
    while lines < 256 {
        let (three, open_three, two_threes) = (lines & 1 != 0, lines & 2 != 0, lines & 4 != 0);
        let (four, fork, double_four) = (lines & 8 != 0, lines & 16 != 0, lines & 32 != 0);
        let is_decisive = fork || double_four;
        levels[lines] = ((three && !open_three && !four) || (two_threes && open_three) || double_four) as u8
            + 2 * (open_three || is_decisive) as u8
            + 4 * (four || is_decisive) as u8;
        lines += 1;
    }
    levels
};

/// For each cell, a byte with one bit from each set.
#[inline(always)]
fn by_cell<const N: usize>(sets: [u64; N]) -> [u8; 64] {
    let mut cells = [[0; 8]; 8];
    for (row, bytes) in cells.iter_mut().enumerate() {
        let mut word = 0;
        for (bit, set) in sets.iter().enumerate() {
            word |= spread((set >> (8 * row)) as u8) << bit;
        }
        *bytes = word.to_le_bytes();
    }
    bytemuck::cast(cells)
}

#[inline(always)]
fn lines_by_cell(threats: &Threats) -> [u8; 64] {
    let &Threats { three, open_three, two_threes, four, fork, double_four, open_two, two_twos, .. } = threats;
    by_cell([three, open_three, two_threes, four, fork, double_four, open_two, two_twos])
}

/// What all the moves of a position have in common.
pub struct Survey {
    own_lines: [u8; 64],
    enemy_lines: [u8; 64],
    surroundings: [u8; 64],
    /// The own counters that stand in a line, that could be caught, and that stand on the edge.
    departures: [u64; 3],
    captures: u64,
    situation: usize,
    /// The arrival cells of the drops and of the steps that are tried first.
    promising: [u64; 2],
}

#[inline(always)]
pub fn place(mv: Move) -> usize {
    usize::from(mv.from) << 6 | usize::from(mv.to)
}

impl<B: Geometry> Position<B> {
    #[inline(always)]
    pub(super) fn survey(&self) -> Survey {
        let own = Threats::find::<B>(self.own, self.enemy);
        let enemy = Threats::find::<B>(self.enemy, self.own);
        let captures = self.capture_targets();
        let endangered = self.flipped().catchable();
        let beside_endangered = around::<B>(endangered);
        // Against an open three, only its own cells, a four or a capture can help.
        let is_pressed = enemy.double_four != 0 && self.enemy_hand > 0;
        let promising = match is_pressed {
            true => [enemy.four | own.four, enemy.four | own.four | captures],
            false if self.own_hand <= SHORT_HAND => [u64::MAX; 2],
            false => [u64::MAX, captures | own.four | own.fork | enemy.fork | beside_endangered],
        };
        let pressure = if is_pressed { 2 } else { usize::from(enemy.fork != 0) };
        Survey {
            own_lines: lines_by_cell(&own),
            enemy_lines: lines_by_cell(&enemy),
            surroundings: by_cell([
                B::BOARD.edge,
                around::<B>(B::BOARD.edge),
                self.flipped().capture_targets(),
                beside_endangered,
                self.flanking(self.enemy),
                self.flanking(enemy.in_use),
            ]),
            departures: [own.in_use, endangered, B::BOARD.edge],
            captures,
            situation: 4 * pressure + 2 * usize::from(own.fork != 0) + usize::from(self.own_hand == 0),
            promising,
        }
    }

    /// The cells next to one of `targets` that have an empty cell on its other side, and so prepare its capture.
    #[inline(always)]
    fn flanking(&self, targets: u64) -> u64 {
        let targets = Axes::<B>::splat(targets);
        let empty = Axes::splat(self.empty());
        ((targets.turned(1) & empty.seen(2)) | (targets.turned(-1) & empty.seen(-2))).in_any()
    }

    #[inline(always)]
    pub(super) fn offer_ranked_moves(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        let survey = self.survey();
        let [drops, steps] = survey.promising.map(|cells| if stage == Stage::Rest { !cells } else { cells });
        let mut offer = candidates.weighing();
        self.for_moves_to(
            drops,
            steps,
            #[inline(always)]
            |mv| offer.push(self.describe(mv, &survey)),
        );
    }

    /// How many own and enemy counters stand round a cell, each counted to three.
    #[inline(always)]
    fn crowd(&self, cell: usize) -> usize {
        let count = |counters: u64| (B::BOARD.neighbours(cell) & counters).count_ones().min(3) as usize;
        4 * count(self.own) + count(self.enemy)
    }

    #[inline(always)]
    pub(super) fn describe(&self, mv: Move, survey: &Survey) -> (Candidate<Move>, MoveFeatures) {
        const OWN_WORTH: [i32; URGENCIES] = [0, 700, 2000, 3000, 2400, 2800, 7000, 14_000];
        const ENEMY_WORTH: [i32; URGENCIES] = [0, 500, 1400, 2200, 1200, 1600, 3800, 6000];
        let from = usize::from(mv.from) % 64;
        let to = usize::from(mv.to) % 64;
        let own_lines = usize::from(survey.own_lines[to]);
        let enemy_lines = usize::from(survey.enemy_lines[to]);
        let own_level = usize::from(LEVELS[own_lines]) % URGENCIES;
        let enemy_level = usize::from(LEVELS[enemy_lines]) % URGENCIES;
        let crowd = self.crowd(to);
        let is_step = usize::from(!mv.is_drop());
        let is_capture = is_step & (survey.captures >> to) as usize;

        let mut prior = ENEMY_WORTH[enemy_level] + 500 * i32::from(crowd != 0);
        let mut kind = own_level * URGENCIES + enemy_level;
        let mut departure = DROP + usize::from(self.own_hand).min(15);
        if mv.is_drop() {
            prior += OWN_WORTH[own_level];
        } else {
            let [breaks_line, escapes, leaves_edge] = survey.departures.map(|cells| (cells >> from) as usize & 1);
            prior += (OWN_WORTH[own_level] >> (1 + breaks_line)) + 1000 * (escapes + 6 * is_capture) as i32 - 1000;
            kind += 64 * (1 + breaks_line + 2 * escapes + 4 * is_capture);
            let hand = usize::from(self.own_hand).div_ceil(3).min(3);
            departure = DEPARTURE + (hand * 16 + self.crowd(from)) * 8 + breaks_line + 2 * escapes + 4 * leaves_edge;
        }
        let lines = |hand: u8, lines: usize| (2 * is_step + usize::from(hand <= SHORT_HAND)) * 256 + lines;
        let manner = survey.situation * MANNERS + is_step + is_capture;
        let features = [
            OWN_LINES + lines(self.own_hand, own_lines),
            ENEMY_LINES + lines(self.enemy_hand, enemy_lines),
            URGENCY + (manner * URGENCIES + own_level) * URGENCIES + enemy_level,
            SURROUNDINGS + (is_step * 16 + crowd) * 64 + usize::from(survey.surroundings[to]),
            departure,
        ];
        let is_forcing = if mv.is_drop() { own_level >= 6 } else { is_capture != 0 };
        (Candidate { is_forcing, ..Candidate::quiet(mv, prior, [place(mv), kind]) }, features.map(|index| index as u16))
    }
}
