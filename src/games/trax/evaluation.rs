//! The hand evaluation: each open track is worth something for its bend, and something for its stretch.

use super::features::{BEND_INDICES, Bend, STRETCH_INDICES, Stretch, bend_index, stretch_index};
use super::layout::Layout;
use super::rules::Rules;
use super::spot::End;
use crate::game::Side;

/// A worth for the track's owner: if it is the owner's turn, and if it is not.
pub type Worth = [i16; 2];

/// The weights are rounded from a fit to short searches of self-play positions.
const fn bend_worth(bend: Bend) -> Worth {
    match bend {
        // A corner, as a lone curve has, and one with a longer leg.
        Bend::Square(-1, -1) => [170, 75],
        Bend::Square(-1, -2) => [90, 35],
        Bend::Square(-2, -2) => [35, -30],
        // Ends that one straight brings level, and those that two do.
        Bend::Parallel { apart: 1, ahead: 1 } => [205, 70],
        Bend::Parallel { apart: 2, ahead: 1 } => [230, 0],
        Bend::Parallel { apart: 1, ahead: 2 } => [90, 55],
        Bend::Parallel { apart: 2, ahead: 2 } => [75, 0],
        Bend::Parallel { apart: 3, ahead: 0 } => [90, 20],
        _ => [0, 0],
    }
}

const fn stretch_worth(Stretch { missing, outward }: Stretch) -> Worth {
    match (missing, outward) {
        (..=2, 2) => [480, 330],
        (..=2, _) => [350, 180],
        (3, 1..) => [200, 70],
        (4, 1..) => [60, 0],
        (5, 1..) => [10, 0],
        _ => [0, 0],
    }
}

/// What some tracks of one colour promise.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Prospect {
    pub worth: Worth,
    /// How many look one move short of a loop or a line.
    pub attacks: i16,
    /// How many look two moves short.
    pub openings: i16,
}

impl Prospect {
    const NONE: Prospect = Prospect { worth: [0, 0], attacks: 0, openings: 0 };

    #[inline(always)]
    fn plus(self, other: Prospect) -> Prospect {
        Prospect {
            worth: [self.worth[0].saturating_add(other.worth[0]), self.worth[1].saturating_add(other.worth[1])],
            attacks: self.attacks.saturating_add(other.attacks),
            openings: self.openings.saturating_add(other.openings),
        }
    }
}

static BENDS: [Prospect; BEND_INDICES] = {
    let mut prospects = [Prospect::NONE; BEND_INDICES];
    let mut index = 0;
    while index < BEND_INDICES {
        if let Some(bend) = Bend::from_index(index) {
            let is_opening = matches!(
                bend,
                Bend::Square(-1, -2 | -1)
                    | Bend::Parallel { apart: 1 | 2, ahead: 1 }
                    | Bend::Parallel { apart: 3, ahead: 0 }
            );
            prospects[index] = Prospect {
                worth: bend_worth(bend),
                attacks: matches!(bend, Bend::Parallel { apart: 1 | 2, ahead: 0 }) as i16,
                openings: is_opening as i16,
            };
        }
        index += 1;
    }
    prospects
};

static STRETCHES: [Prospect; STRETCH_INDICES] = {
    let mut prospects = [Prospect::NONE; STRETCH_INDICES];
    let mut index = 0;
    while index < STRETCH_INDICES {
        let stretch @ Stretch { missing, outward } = Stretch::from_index(index);
        let attacks = (missing <= 1) as i16;
        prospects[index] = Prospect {
            worth: stretch_worth(stretch),
            attacks,
            openings: (missing == 2 || (missing == 3 && outward == 2)) as i16,
        };
        index += 1;
    }
    prospects
};

/// Calls `visit` with the ends and the prospect of each track.
#[inline(always)]
pub fn for_prospects(layout: &Layout, rules: Rules, mut visit: impl FnMut([End; 2], Prospect)) {
    let frame = layout.frame;
    let nearest_stretch = if rules.has_lines() { 0 } else { STRETCH_INDICES as u16 - 1 };
    layout.measure_tracks(
        #[inline(always)]
        |one, other| bend_index(one, other) << 5 | stretch_index(one, other, frame).max(nearest_stretch),
        #[inline(always)]
        |tracks, indices| {
            for (&track, &index) in tracks.iter().zip(indices) {
                visit(track, BENDS[usize::from(index >> 5)].plus(STRETCHES[usize::from(index & 31)]));
            }
        },
    );
}

/// The prospects of `side`, and those of its opponent.
#[inline(always)]
pub fn prospects(layout: &Layout, rules: Rules, side: Side) -> [Prospect; 2] {
    let mut sums = [Prospect::NONE; 2];
    for_prospects(
        layout,
        rules,
        #[inline(always)]
        |[end, _], prospect| {
            let sum = &mut sums[usize::from(end.colour() != side)];
            *sum = sum.plus(prospect);
        },
    );
    sums
}

/// The value for the side to move, given its prospects and the opponent's.
#[inline(always)]
pub fn value([own, other]: [Prospect; 2]) -> i32 {
    i32::from(own.worth[0]) - i32::from(other.worth[1])
}
