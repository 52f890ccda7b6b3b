//! How near the steps of a side are to completing its best windows.
//!
//! Once the hands are empty, a line is worth only as much as the counters that can still walk into it, and an enemy
//! in it is no obstacle if it can be caught. The drops before that are a fight for such lines.

use super::axes::around;
use super::geometry::AXES;
use super::lines::nearly_complete_windows;
use super::{Geometry, Position};
use crate::rules::grid::bits;

/// The most windows that a board has.
pub const MOST_WINDOWS: usize = 80;

/// Hands of 0, 1, 2, up to 5, and more.
pub const PHASES: usize = 5;
/// For one missing counter and for two: how many can arrive in one step, and how many in two.
const SUPPLIES: usize = 3 + 6;
/// None, or one that is safe, flanked or catchable.
const BLOCKERS: usize = 4;
/// Whether a window is overlong, whether the enemy can step into it, and whether a counter of it can be caught.
const FLAWS: usize = 8;
const STATES: usize = SUPPLIES * BLOCKERS * FLAWS;

const MOST_CATCHABLE: usize = 3;
const MOST_FLANKED: usize = 4;
const EXPOSURES: usize = (MOST_CATCHABLE + 1) * (MOST_FLANKED + 1);

/// For each side and phase: the states of a window, and then how exposed the other side's counters are.
pub const PATTERNS_OF_PHASE: usize = STATES + EXPOSURES;
const PATTERNS: usize = 2 * PHASES * PATTERNS_OF_PHASE;

#[derive(Clone, Copy)]
struct Window {
    cells: u64,
    /// The cells just before and after it.
    ends: u64,
    slot: usize,
}

/// The enemy counters with an own one on one side and an empty cell on the other, and those of them that a step
/// could catch if the hand were empty.
#[derive(Clone, Copy)]
struct Prey {
    flanked: u64,
    catchable: u64,
}

impl<B: Geometry> Position<B> {
    /// By axis and first cell.
    const WINDOWS: [[Window; 64]; 3] = {
        let mut windows = [[Window { cells: 0, ends: 0, slot: 0 }; 64]; 3];
        let mut slot = 0;
        let mut index = 0;
        while index < 64 * B::BOARD.axes {
            let (file, rank) = AXES[index / 64];
            let window = &mut windows[index / 64][index % 64];
            let mut along = -1;
            while along <= B::LINE as i32 {
                if let Some(bit) = B::BOARD.index(B::BOARD.cell(index % 64).offset((file * along, rank * along))) {
                    *(if along < 0 || along == B::LINE as i32 { &mut window.ends } else { &mut window.cells }) |=
                        1 << bit;
                }
                along += 1;
            }
            window.slot = slot;
            slot += (window.cells.count_ones() as usize == B::LINE) as usize;
            index += 1;
        }
        assert!(slot <= MOST_WINDOWS);
        windows
    };

    /// Fills a slot for each window and then one for each side, with patterns that are numbered from `first`.
    #[inline(always)]
    pub(super) fn write_completion(&self, first: usize, slots: &mut [u16]) {
        let other = self.flipped();
        let own_prey = self.prey();
        let enemy_prey = other.prey();
        slots[MOST_WINDOWS] = self.write_windows(first, own_prey, enemy_prey, slots);
        slots[MOST_WINDOWS + 1] = other.write_windows(first + PATTERNS / 2, enemy_prey, own_prey, slots);
    }

    #[inline(always)]
    fn prey(&self) -> Prey {
        Prey {
            flanked: self.custodian_captures(self.empty()),
            catchable: self.custodian_captures(around::<B>(self.own) & self.empty()),
        }
    }

    /// Writes the windows of the side to move, and returns the pattern of its prey. No window is both sides'.
    #[inline(always)]
    fn write_windows(&self, first: usize, prey: Prey, enemy_prey: Prey, slots: &mut [u16]) -> u16 {
        let count = |cells: u64| cells.count_ones() as usize;
        let phase = usize::from(self.own_hand.min(3)) + usize::from(self.own_hand > 5);
        let first = first + phase * PATTERNS_OF_PHASE;
        let empty = self.empty();
        let beside_own = around::<B>(self.own) & empty;
        let nearly_complete = nearly_complete_windows::<B>(self.own, self.enemy);
        for (axis, windows) in const { &Self::WINDOWS }.iter().enumerate().take(B::BOARD.axes) {
            for cell in bits(nearly_complete.along(axis)) {
                let Window { cells, ends, slot } = windows[cell % 64];
                let meets = |set: u64| usize::from(cells & set != 0);
                let missing = cells & !self.own;
                let spare = self.own & !cells;
                let approaches = beside_own & !cells;
                let mut at_once = 0;
                let mut later = 0;
                let mut is_contested = false;
                // Always two turns, since a branch on how many counters are missing would be hard to predict.
                for gap in [missing & missing.wrapping_neg(), missing & missing.wrapping_sub(1)] {
                    let neighbours = if gap == 0 { 0 } else { B::BOARD.neighbours(gap.trailing_zeros() as usize) };
                    at_once += usize::from(neighbours & spare != 0);
                    later += usize::from(neighbours & (spare | approaches) != 0);
                    is_contested |= (gap & empty != 0) & (neighbours & self.enemy & !cells != 0);
                }
                let supply = 3 * (count(missing) / 2) + later * (later + 1) / 2 + at_once;
                let blocker = meets(self.enemy) + meets(prey.flanked) + meets(prey.catchable);
                let flaws =
                    usize::from(ends & self.own != 0) + 2 * usize::from(is_contested) + 4 * meets(enemy_prey.catchable);
                slots[slot] = (first + (supply * BLOCKERS + blocker) * FLAWS + flaws) as u16;
            }
        }
        let catchable = count(prey.catchable).min(MOST_CATCHABLE);
        let flanked = count(prey.flanked & !prey.catchable).min(MOST_FLANKED);
        (first + STATES + catchable * (MOST_FLANKED + 1) + flanked) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Hexagon, Square};
    use super::*;
    use crate::base::rng::Rng;
    use crate::rules::grid::Cell;

    /// The states of the windows of the side to move, found cell by cell.
    fn plain_states<B: Geometry>(position: &Position<B>) -> Vec<usize> {
        let is_in = |set: u64, cell: Cell| B::BOARD.index(cell).is_some_and(|bit| set >> bit & 1 == 1);
        let axes = &AXES[..B::BOARD.axes];
        let directions = || axes.iter().flat_map(|&(file, rank)| [(file, rank), (-file, -rank)]);
        let round = |cell: Cell| directions().map(move |way| cell.offset(way));
        let (own, enemy, empty) = (position.own, position.enemy, position.empty());
        // 0 if safe, 1 if flanked, and 2 if catchable.
        let danger = |hunters: u64, cell: Cell| {
            let from = |(file, rank): (i32, i32)| {
                let arrival = cell.offset((file, rank));
                let is_flanked = is_in(empty, arrival) && is_in(hunters, cell.offset((-file, -rank)));
                usize::from(is_flanked) * (1 + usize::from(round(arrival).any(|cell| is_in(hunters, cell))))
            };
            directions().map(from).max().unwrap()
        };
        let mut states = Vec::new();
        for (first, &(file, rank)) in Position::<B>::cells().flat_map(|cell| axes.iter().map(move |axis| (cell, axis)))
        {
            let at = |along: i32| first.offset((file * along, rank * along));
            let cells: Vec<Cell> = (0..B::LINE as i32).map(at).collect();
            let among = |set: u64| cells.iter().copied().filter(move |&cell| is_in(set, cell));
            let missing: Vec<Cell> = among(!own).collect();
            if among(B::BOARD.all).count() < B::LINE || missing.len() > 2 || among(enemy).count() > 1 {
                continue;
            }
            let outside = |gap: Cell| round(gap).filter(|cell| !cells.contains(cell));
            let is_approach = |cell: Cell| is_in(empty, cell) && round(cell).any(|cell| is_in(own, cell));
            let filled_by =
                |feeds: &dyn Fn(Cell) -> bool| missing.iter().filter(|&&gap| outside(gap).any(feeds)).count();
            let at_once = filled_by(&|cell| is_in(own, cell));
            let later = filled_by(&|cell| is_in(own, cell) || is_approach(cell));
            let supply = if missing.len() == 2 { 3 } else { 0 } + [0, 1, 3][later] + at_once;
            let blocker = among(enemy).next().map_or(0, |cell| 1 + danger(own, cell));
            let flaws = usize::from(is_in(own, at(-1)) || is_in(own, at(B::LINE as i32)))
                + 2 * usize::from(among(empty).flat_map(outside).any(|cell| is_in(enemy, cell)))
                + 4 * usize::from(among(own).any(|cell| danger(enemy, cell) == 2));
            states.push((supply * BLOCKERS + blocker) * FLAWS + flaws);
        }
        states
    }

    fn check<B: Geometry>() {
        let mut rng = Rng::new(1);
        let mut seen = std::collections::HashSet::new();
        for _ in 0..500 {
            let own = rng.bits() & (rng.bits() | rng.bits()) & B::BOARD.all;
            let enemy = rng.bits() & !own & B::BOARD.all;
            let position = Position::<B> { own, enemy, ..Position::start(0, true) };
            let mut slots = [0; MOST_WINDOWS + 2];
            position.write_completion(1, &mut slots);
            let mut found: Vec<usize> =
                slots[..MOST_WINDOWS].iter().filter_map(|&pattern| usize::from(pattern).checked_sub(1)).collect();
            let mut expected = plain_states(&position);
            expected.extend(plain_states(&position.flipped()).iter().map(|state| PATTERNS / 2 + state));
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!(found, expected, "{own:#x} against {enemy:#x}");
            seen.extend(found);
        }
        assert!(seen.len() > 100);
    }

    #[test]
    fn the_windows_are_those_that_a_walk_over_the_cells_finds() {
        check::<Hexagon>();
        check::<Square<5>>();
        check::<Square<4>>();
    }
}
