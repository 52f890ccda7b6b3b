//! Who leads on the upper levels, how high each piece in hand would fit, and what a move adds to a plateau.

use super::pentominoes::{Area, Forms, PENTOMINOES};
use super::rules::{LEVELS, PentUp, Position, for_forms};
use crate::games::kit::{Description, Mind, Move, Rules, Sheet, Sight};
use crate::rules::Side;
use crate::rules::layout::{Chart, Site, Squares, Tiling};
use crate::think::nnue::{Shipped, Tables, tables};
use crate::think::search::{Chances, Stage, Tuning};

/// Levels are seen from the top: one above it, the top itself, one below, two below, and lower still.
const RUNGS: usize = 5;
/// How many pieces the side to move has left, up to eight, with whether it will lay the last one.
const STAGES: usize = 2 * 8;
const LEADS: usize = 7;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.nnue"));

tables!(INPUTS {
    /// The lead on a level, and in the misère game the lead on the first and on the second.
    LEAD = [RUNGS, LEADS, STAGES];
    LOW_LEAD = [2, 2 * LEADS + 1, STAGES];
    /// The cells that are free on a level, in fives.
    ROOM = [RUNGS, 10, STAGES];
    /// A piece in hand: its variant and seat, its letter, and the rung on which it fits, or the table.
    HELD = [2 * 2, 12, RUNGS + 1];
    /// How many pieces of a seat fit on a rung.
    FITTING = [2 * 2, RUNGS + 1, 4, STAGES];
});

tables!(FEATURES {
    /// By variant with a move's rung or the table: the stage; the letter; the sides that it shares with cells of its
    /// new height; those that it shares with higher cells and with lower ones.
    TIMING = [2 * (RUNGS + 1), STAGES];
    LETTER = [2 * (RUNGS + 1), 12, 4];
    LEVEL_CONTACT = [2 * (RUNGS + 1), 8, STAGES];
    OTHER_CONTACT = [2 * (RUNGS + 1), 5, 8];
});

impl Position {
    #[inline(always)]
    fn top_level(&self) -> usize {
        self.state.levels.as_flattened().iter().copied().max().unwrap_or(0).into()
    }

    #[inline(always)]
    fn stage(&self) -> usize {
        2 * (usize::from(self.state.counts(self.side)[0]).min(8) - 1) + self.side.index()
    }

    #[inline(always)]
    fn lead_by_level(&self) -> [i32; LEVELS] {
        let [own, enemy] = [self.side, !self.side].map(|side| self.state.counts(side));
        std::array::from_fn(|level| i32::from(own[level]) - i32::from(enemy[level]))
    }
}

#[inline(always)]
fn rung(top: usize, level: usize) -> usize {
    if level == 1 { RUNGS } else { (top + 1 - level).min(RUNGS - 1) }
}

/// The empty cells with covered ones on two neighbouring sides.
#[inline(always)]
fn nooks(covered: &Area) -> Area {
    covered.border(0b0001_0001).and(&covered.border(0b0100_0100))
}

impl Mind for PentUp {
    const DESIGN: &str = "pentup-1";
    const SHIPPED: Option<&'static Shipped> = Some(&NETWORK);
    const TUNING: Tuning = Tuning { lmp_base: 12, lmp_scale: 16, expected_moves: 8, ..Tuning::STANDARD };
    const CHANCES: Chances = Chances {
        wins: [0, 1, 5, 15, 24, 30, 35, 35, 44, 12, 49, 46, 54, 61, 70, 77, 92, 99, 100],
        losses: [100, 99, 95, 83, 74, 68, 62, 63, 54, 19, 49, 52, 44, 37, 28, 20, 7, 1, 0],
    };
    const SIGHT: Sight = Sight::NONE;
    const INPUTS: Tables = INPUTS;
    const FEATURES: Tables = FEATURES;

    #[inline(always)]
    fn add_inputs(position: &Position, sheet: &mut Sheet) {
        let (state, top, stage, leads) =
            (&position.state, position.top_level(), position.stage(), position.lead_by_level());
        let centred = |lead: i32, values: usize| (lead + values as i32 / 2).max(0) as usize;
        let plateaus = position.plateaus();
        for level in (1..=top).rev().take(RUNGS - 1) {
            sheet.add(ROOM.at([top + 1 - level, plateaus[level].size() / 5, stage]));
            if !state.is_misere {
                sheet.add(LEAD.at([top + 1 - level, centred(leads[level], LEADS), stage]));
            }
        }
        if state.is_misere {
            (0..2).for_each(|low| sheet.add(LOW_LEAD.at([low, centred(leads[low + 1], 2 * LEADS + 1), stage])));
        }
        let mut by_rung: [Forms; RUNGS + 1] = [0; RUNGS + 1];
        let held = state.forms_in_hand(Side::White) | state.forms_in_hand(Side::Black);
        by_rung[RUNGS] = position.for_high_places(held, |level, _, forms| by_rung[rung(top, level)] |= forms);
        for side in Side::BOTH {
            let (view, mut counts) = (2 * usize::from(state.is_misere) + position.seat(side), [0; RUNGS + 1]);
            for letter in (0..12).filter(|&letter| state.levels[side.index()][letter] == 0) {
                let rung = by_rung.iter().position(|forms| forms & PENTOMINOES.of_letter[letter] != 0).unwrap_or(RUNGS);
                sheet.add(HELD.at([view, letter, rung]));
                counts[rung] += 1;
            }
            counts.into_iter().enumerate().for_each(|(rung, count)| sheet.add(FITTING.at([view, rung, count, stage])));
        }
    }

    #[inline(always)]
    fn describer(position: &Position) -> impl FnMut(Move) -> Description {
        let (all, top, stage) = (&*PENTOMINOES, position.top_level(), position.stage());
        // Cells 32 apart are mixed up, which only spoils the order.
        let mut heights = Chart::<u8, 32>::default();
        position.layout.cells().for_each(|(site, top)| heights[site] = top.level);
        #[inline(always)]
        move |mv| {
            let (form, level) = (&all.forms[usize::from(mv.detail)], heights[mv.to] + 1);
            let (mut even, mut higher, mut bare) = (0, 0, 0);
            for &step in &form.border {
                let height = heights[mv.to + step];
                (even, higher, bare) = (
                    even + usize::from(height == level),
                    higher + usize::from(height > level),
                    bare + usize::from(height + 1 < level),
                );
            }
            let place = (RUNGS + 1) * usize::from(position.state.is_misere) + rung(top, level.into());
            let features = [
                TIMING.at([place, stage]),
                LETTER.at([place, form.letter, stage / 4]),
                LEVEL_CONTACT.at([place, even, stage]),
                OTHER_CONTACT.at([place, higher, bare]),
                0,
            ];
            Description { prior: 1000 * i32::from(level), features }
        }
    }

    /// The count as it stands: each level is worth three times the one that it outranks.
    #[inline(always)]
    fn evaluate(position: &Position) -> i32 {
        let (leads, top) = (position.lead_by_level(), position.top_level());
        let worth = |rank: usize| 270 / 3_i32.pow(rank as u32);
        (1..=top)
            .map(|level| leads[level] * worth(if position.state.is_misere { level - 1 } else { top - level }))
            .sum()
    }

    /// Hundreds of moves on the table are nearly alike, so only those that fill a nook are tried early.
    #[inline(always)]
    fn for_stage(position: &Position, stage: Stage, mut visit: impl FnMut(Move)) {
        let (layout, is_early) = (&position.layout, stage == Stage::Promising);
        if stage == Stage::Forcing || layout.pieces().is_empty() {
            return if is_early {
                Self::for_moves(position, visit)
            };
        }
        let mut offer = |anchor: Site, forms| for_forms(anchor, forms, &mut visit);
        let hand = position.state.forms_in_hand(position.side);
        let low = position.for_high_places(hand, |_, anchor, forms| offer(anchor, if is_early { forms } else { 0 }));
        if low != 0 {
            let covered = layout.wide_area(layout.pieces());
            let (nooks, frontier) = (nooks(&covered), covered.border(Squares::SIDES));
            let (blocked, beside) = if is_early { (covered, nooks) } else { (covered.or(&nooks), frontier) };
            position.for_low_places(low, &blocked, &beside, offer);
        }
    }
}
