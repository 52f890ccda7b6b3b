//! Babylon's own solver: a depth-first search of wins and losses, over positions whose colours have no names.
//!
//! A position is won as soon as one move leads to a known loss, so every move is looked up before any is searched.
//! The moves are then tried in one fixed order. That beats cleverer orders, because it keeps bringing the winner back
//! to the same few lost positions.

mod cache;
mod stacks;

use super::Babylon;
use crate::think::search::Budget;
use cache::Cache;
use stacks::{Key, Stacks, Step};

const NODES_BETWEEN_CHECKS: u64 = 1024;
/// With fewer, a move is searched sooner than the threads could agree on it.
const LEAST_SHARED_STACKS: u32 = 14;

/// Whether the side to move wins; `None` if the budget ran out.
pub fn mover_wins(position: &Babylon, budget: &mut Budget) -> Option<bool> {
    Solver::new(position, 1, budget).wins_beside(0)
}

/// A position's Grundy value is the size of the one Nim heap beside which it is lost.
pub fn grundy_value(position: &Babylon, budget: &mut Budget) -> Option<u32> {
    const USUAL_HEAPS: usize = 4;
    let mut solver = Solver::new(position, USUAL_HEAPS, budget);
    let mut heap = 0;
    while solver.wins_beside(heap)? {
        heap += 1;
    }
    Some(heap)
}

struct Solver<'a, 'b> {
    stacks: Stacks,
    cache: Cache<'b>,
    /// The moves of each position on the current path.
    steps: Vec<Step>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Solver<'a, 'b> {
    fn new(position: &Babylon, heaps: usize, budget: &'a mut Budget<'b>) -> Self {
        let stacks = Stacks::new(position);
        let tiles = position.stacks().map(|stack| u32::from(stack.height)).sum();
        let cache = Cache::new(budget.memory, words_wanted(tiles, stacks.colours_left()).saturating_mul(heaps));
        Self { stacks, cache, steps: Vec::new(), budget }
    }

    fn wins_beside(&mut self, heap: u32) -> Option<bool> {
        self.look_up_or_search(self.stacks.key() + Key::of_heap(heap), heap)
    }

    fn look_up_or_search(&mut self, key: Key, heap: u32) -> Option<bool> {
        if self.cache.lost.contains(key) {
            Some(false)
        } else if self.cache.won.contains(key) {
            Some(true)
        } else {
            self.search(key, heap)
        }
    }

    /// Whether the side to move wins the stacks played beside a Nim heap. `key` stands for the two together.
    fn search(&mut self, key: Key, heap: u32) -> Option<bool> {
        let nodes_before = self.budget.nodes;
        self.budget.nodes += 1;
        if self.budget.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.budget.exhausted)(self.budget.nodes) {
            return None;
        }
        let wins = if self.stacks.colours_left() == 1 {
            // However they play, the stacks end as one.
            (self.stacks.stacks_left() - 1) % 2 != heap
        } else {
            let first = self.steps.len();
            let wins =
                self.list_steps_until_known_win(key) || self.heap_wins(key, heap)? || self.step_wins(first, heap)?;
            self.steps.truncate(first);
            wins
        };
        let set = if wins { &self.cache.won } else { &self.cache.lost };
        set.insert(key, self.budget.nodes - nodes_before);
        Some(wins)
    }

    #[inline(always)]
    fn list_steps_until_known_win(&mut self, key: Key) -> bool {
        self.stacks.distinct_colours().any(|colour| {
            let first = self.steps.len();
            self.stacks.list_steps(colour, key, &mut self.steps);
            self.steps[first..].iter().for_each(|step| self.cache.lost.prefetch(step.key));
            self.steps[first..].iter().any(|step| self.cache.lost.contains(step.key))
        })
    }

    #[inline(always)]
    fn heap_wins(&mut self, key: Key, heap: u32) -> Option<bool> {
        for smaller in 0..heap {
            if !self.look_up_or_search(key - Key::of_heap(heap) + Key::of_heap(smaller), smaller)? {
                return Some(true);
            }
        }
        Some(false)
    }

    #[inline(always)]
    fn step_wins(&mut self, first: usize, heap: u32) -> Option<bool> {
        // Known wins for the opponent go in one sweep, so that the reads from memory overlap.
        self.steps[first..].iter().for_each(|step| self.cache.won.prefetch(step.key));
        let mut end = first;
        for index in first..self.steps.len() {
            let step = self.steps[index];
            self.steps[end] = step;
            end += usize::from(!self.cache.won.contains(step.key));
        }
        self.steps.truncate(end);
        // All threads follow the first move. Of the others, one that is busy goes to the end.
        let shared = first + 1..if self.stacks.stacks_left() >= LEAST_SHARED_STACKS { end } else { 0 };
        let busy = self.budget.busy;
        let mut index = first;
        while let Some(&step) = self.steps.get(index) {
            let stay = shared.contains(&index).then(|| busy.enter(step.key.check));
            index += 1;
            if let Some(None) = stay {
                self.steps.push(step);
                continue;
            }
            self.stacks.make(step);
            let opponent_wins = self.look_up_or_search(step.key, heap)?;
            self.stacks.unmake(step);
            if !opponent_wins {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// A few times the positions that such a game takes, as fitted to measured runs.
fn words_wanted(tiles: u32, colours: u32) -> usize {
    let bits = tiles * 3 * colours / (3 * colours + 4) + 1;
    1 << bits.clamp(12, usize::BITS - 1)
}
