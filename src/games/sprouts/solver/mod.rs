//! Sprouts' own solver: depth-first proof-number search over lands beside Nim heaps.
//!
//! The lands, their spelling and the use of nimbers are from Julien Lemoine and Simon Viennot, *Computer analysis of
//! Sprouts with nimbers*. Proof numbers for sums of lands are from Tomáš Čížek, Martin Balko and Martin Schmid's SPOTS.
//!
//! A land is lost beside just one heap, whose size is its nimber. When a move leaves several lands, the nimbers of the
//! smaller ones are found and folded into the heap, so that of the largest only win or loss is asked.
//!
//! In misère play nimbers do not add up, so all the lands stay together as one. Only those with a single move left are
//! folded into the heap, since two of them cancel out.

mod land;
mod moves;
mod table;

pub use land::{BOUNDARY_END, FIRST_LETTER, REGION_END, TIP};

use crate::base::cpu;
use crate::base::rng::mix;
use crate::think::search::{Budget, Stay};
use land::{GONE, Land, Speller};
use smallvec::SmallVec;
use std::collections::HashMap;
use std::ops::ControlFlow;
use table::{Effort, Known, Table, heap_bit};

/// A child is left only when it seems this many times as hard as the next, and has grown harder by so much.
const PATIENCE: f32 = 1.35;
const LEAST_RISE: f32 = 1.1;
/// How much harder a child counts while another thread is working on it.
const CROWDING: f32 = 3.0;
/// Sums count a position once for each way to it, and so could overflow.
const MOST_EFFORT: f32 = 1e30;

fn lands_of(position: &[u8]) -> Vec<Land> {
    let mut lands = Vec::new();
    Box::<Speller>::default().split(position, [GONE; 2], &mut Vec::new(), |land| lands.push(land));
    lands
}

/// A hash that is equal only for positions which play alike, and nearly always for those that are mirror images.
pub fn key_of(position: &[u8]) -> u64 {
    lands_of(position).iter().fold(0, |key, land| key.wrapping_add(land.key))
}

/// Each move takes one life, and each land keeps its last.
pub fn most_plies(position: &[u8]) -> u32 {
    lands_of(position).iter().map(|land| u32::from(land.lives) - 1).sum()
}

/// A land whose nimber is not known yet.
#[derive(Clone, Copy)]
struct Part {
    land: Land,
    /// The heap beside which it is being tried.
    heap: u8,
    effort: Effort,
}

/// A position: some parts, the hardest first, beside a heap.
#[derive(Clone, Copy)]
struct Sum {
    /// A hash of the parts and the heap that it began with.
    key: u64,
    first_part: u32,
    parts: u8,
    heap: u8,
    effort: Effort,
}

pub struct Solver<'a, 'b> {
    is_misere: bool,
    table: Table<'b>,
    speller: Box<Speller>,
    /// The children of each position on the current path, their parts, and the spellings of those.
    sums: Vec<Sum>,
    parts: Vec<Part>,
    text: Vec<u8>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Solver<'a, 'b> {
    pub fn new(is_misere: bool, budget: &'a mut Budget<'b>) -> Self {
        let (table, speller) = (Table::new(budget.memory), Box::default());
        Self { is_misere, table, speller, sums: Vec::new(), parts: Vec::new(), text: Vec::new(), budget }
    }

    /// Whether the side to move wins a position that is played beside a heap; `None` if the budget ran out.
    pub fn wins(&mut self, position: &[u8], heap: u8) -> Option<bool> {
        let mut sum = self.sum_of(position, [GONE; 2], heap);
        self.refresh(&mut sum);
        while !sum.effort.is_settled() {
            self.work_on(&sum, Effort::ANY)?;
            self.refresh(&mut sum);
        }
        Some(sum.effort.win == 0.0)
    }

    /// Works on the children of a position together, until one is lost or the budget runs out. Gives how good it seems
    /// to move to each, from 0 for a loss to infinity for a win. It may leave out the last ones.
    pub fn promises(&mut self, children: impl Iterator<Item = Vec<u8>>) -> Vec<f32> {
        for child in children {
            if self.sums.len().is_multiple_of(1024) && (self.budget.exhausted)(self.budget.nodes) {
                break;
            }
            let sum = self.sum_of(&child, [GONE; 2], 0);
            self.sums.push(sum);
        }
        let keys: Vec<u64> = self.sums.iter().map(|sum| sum.key).collect();
        self.drop_repeats(0);
        self.search(0, Effort::ANY);
        let open: HashMap<u64, f32> = self.sums.iter().map(|sum| (sum.key, sum.effort.win / sum.effort.loss)).collect();
        keys.iter().map(|key| open.get(key).copied().unwrap_or(0.0)).collect()
    }

    #[inline(always)]
    fn sum_of(&mut self, position: &[u8], dead: [u8; 2], mut heap: u8) -> Sum {
        self.budget.nodes += 1;
        let first_part = self.parts.len();
        let (parts, table, is_misere) = (&mut self.parts, &self.table, self.is_misere);
        let mut key = 0u64;
        self.speller.split(position, dead, &mut self.text, |land| {
            if land.lives == 2 {
                heap ^= 1;
            } else {
                key = key.wrapping_add(land.key);
                table.prefetch(land.key);
                parts.push(Part { land, heap: 0, effort: Effort::ANY });
            }
        });
        if is_misere && self.parts.len() > first_part {
            let land = self.unite(first_part, mix(key));
            self.parts.push(Part { land, heap: 0, effort: Effort::ANY });
        }
        let parts = &mut self.parts[first_part..];
        parts.sort_unstable_by_key(|part| std::cmp::Reverse((part.land.lives, part.land.moves)));
        let key = key.wrapping_add(heap.into());
        Sum { key, first_part: first_part as u32, parts: parts.len() as u8, heap, effort: Effort::ANY }
    }

    /// Takes the last parts, and spells them as one land.
    fn unite(&mut self, first_part: usize, key: u64) -> Land {
        let mut whole = Land { key, start: self.text.len() as u32, length: 0, lives: 0, moves: 0 };
        for Part { land, .. } in self.parts.drain(first_part..) {
            self.text.extend_from_within(land.start as usize..land.start as usize + usize::from(land.length));
            let bytes = self.text.iter_mut().rev().take(land.length.into());
            bytes.filter(|byte| (FIRST_LETTER..REGION_END).contains(*byte)).for_each(|letter| *letter += whole.lives);
            whole.length += land.length;
            whole.lives += land.lives;
            whole.moves += land.moves;
        }
        whole
    }

    /// Brings a sum up to date with the table.
    #[inline(always)]
    fn refresh(&mut self, sum: &mut Sum) {
        let parts = &mut self.parts[sum.first_part as usize..];
        let mut index = usize::from(sum.parts);
        while index > 0 {
            let is_alone = sum.parts == 1;
            let part = &mut parts[index - 1];
            if is_alone && part.heap != sum.heap {
                (part.heap, part.effort) = (sum.heap, Effort::ANY);
            }
            match self.table.look_up(part.land.key, part.heap) {
                Known::Nimber(nimber) => {
                    sum.heap ^= nimber ^ u8::from(self.is_misere);
                    parts.copy_within(index..sum.parts.into(), index - 1);
                    sum.parts -= 1;
                    index = if sum.parts == 1 { 2 } else { index };
                }
                Known::Effort(Effort::WON) if !is_alone => {
                    (part.heap, part.effort) = (part.heap + 1, Effort::ANY);
                    continue;
                }
                Known::Effort(effort) => part.effort = effort,
                Known::Nothing if part.effort == Effort::ANY => part.effort = guess(part),
                Known::Nothing => {}
            }
            index -= 1;
        }
        sum.effort = match &parts[..sum.parts.into()] {
            [] if sum.heap == u8::from(self.is_misere) => Effort::LOST,
            [] => Effort::WON,
            [only] => only.effort,
            [big, small @ ..] => {
                let easier = |part: &Part| part.effort.win.min(part.effort.loss);
                let win = easier(big) + 1.2 * small.iter().map(easier).sum::<f32>();
                Effort { win, loss: win + 0.45 * (big.effort.loss - easier(big)) }
            }
        };
    }

    /// Searches the smallest part of a sum, until one of the sum's efforts seems to have reached its limit.
    fn work_on(&mut self, sum: &Sum, limit: Effort) -> Option<()> {
        let Part { land, heap, effort } = self.parts[sum.first_part as usize + usize::from(sum.parts) - 1];
        let slack = (limit.win - sum.effort.win).min(limit.loss - sum.effort.loss);
        let limit = if sum.parts == 1 { limit } else { Effort { win: effort.win + slack, loss: effort.loss + slack } };
        let limit =
            Effort { win: limit.win.max(effort.win * LEAST_RISE), loss: limit.loss.max(effort.loss * LEAST_RISE) };
        if (self.budget.exhausted)(self.budget.nodes) {
            return None;
        }
        let (nodes, sums, parts, text) = (self.budget.nodes, self.sums.len(), self.parts.len(), self.text.len());
        let won_heaps = cpu::accelerated(
            #[inline(always)]
            || self.add_children(land, heap),
        );
        let (effort, is_cut_short) = match won_heaps & heap_bit(heap) {
            0 => self.search(sums, limit),
            _ => (Effort::WON, false),
        };
        self.table.store(land.key, heap, effort, won_heaps, self.budget.nodes - nodes);
        self.sums.truncate(sums);
        self.parts.truncate(parts);
        self.text.truncate(text);
        (!is_cut_short).then_some(())
    }

    /// Stops at a child that is lost. Returns some heaps beside which the land is won.
    #[inline(always)]
    fn add_children(&mut self, land: Land, heap: u8) -> u64 {
        let first = self.sums.len();
        let mut won_heaps = 0;
        let spelling = self.text[land.start as usize..][..land.length.into()].to_vec();
        let _ = moves::for_each_child(
            &spelling,
            #[inline(always)]
            |child, dead| {
                let mut sum = self.sum_of(child, dead, heap);
                self.refresh(&mut sum);
                if sum.parts == 0 {
                    won_heaps |= heap_bit(sum.heap ^ heap ^ u8::from(self.is_misere));
                }
                if sum.effort.win > 0.0 {
                    self.sums.push(sum);
                }
                if sum.effort.loss == 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        for heap in 0..heap {
            let key = land.key.wrapping_add(heap.into());
            self.sums.push(Sum { key, first_part: self.parts.len() as u32, parts: 1, heap, effort: Effort::ANY });
            self.parts.push(Part { land, heap, effort: Effort::ANY });
        }
        self.drop_repeats(first);
        won_heaps
    }

    fn drop_repeats(&mut self, first: usize) {
        self.sums[first..].sort_unstable_by_key(|sum| sum.key);
        let mut end = first;
        for index in first..self.sums.len() {
            self.sums[end] = self.sums[index];
            end += usize::from(end == first || self.sums[end - 1].key != self.sums[end].key);
        }
        self.sums.truncate(end);
    }

    /// Works on the last sums, which are one position's children, until an effort for that position reaches its limit.
    /// Also tells whether the budget ran out before that.
    fn search(&mut self, first: usize, limit: Effort) -> (Effort, bool) {
        loop {
            let effort = self.gather(first);
            if effort.is_settled() || effort.win >= limit.win || effort.loss >= limit.loss {
                return (effort, false);
            }
            let (sum, second_best, _stay) = self.choose(first);
            // The limit for a win binds only the easiest child, but a thread may have taken another.
            let loss = (limit.win * sum.effort.loss / effort.win).min(second_best * PATIENCE);
            if self.work_on(&sum, Effort { win: limit.loss - effort.loss + sum.effort.win, loss }).is_none() {
                return (effort, true);
            }
        }
    }

    /// The effort for a position, from its children. Those that are won are dropped.
    fn gather(&mut self, first: usize) -> Effort {
        let (mut effort, mut index) = (Effort::LOST, first);
        while let Some(mut sum) = self.sums.get(index).copied() {
            self.refresh(&mut sum);
            if sum.effort.win == 0.0 {
                self.sums.swap_remove(index);
            } else {
                effort = Effort { win: effort.win.min(sum.effort.loss), loss: effort.loss + sum.effort.win };
                self.sums[index] = sum;
                index += 1;
            }
        }
        if effort.win == 0.0 { Effort::WON } else { Effort { loss: effort.loss.min(MOST_EFFORT), ..effort } }
    }

    /// The child that seems easiest to show lost, and the effort for the next easiest. One that another thread is
    /// working on counts as harder.
    fn choose(&self, first: usize) -> (Sum, f32, Option<Stay<'b>>) {
        let mut taken: SmallVec<[u64; 8]> = SmallVec::new();
        loop {
            let (mut best, mut least, mut second) = (&self.sums[first], f32::INFINITY, f32::INFINITY);
            for sum in &self.sums[first..] {
                let effort = sum.effort.loss * if taken.contains(&sum.key) { CROWDING } else { 1.0 };
                second = second.min(effort.max(least));
                if effort < least {
                    (best, least) = (sum, effort);
                }
            }
            let stay = self.budget.busy.enter(best.key);
            if stay.is_some() || taken.contains(&best.key) {
                return (*best, second, stay);
            }
            taken.push(best.key);
        }
    }
}

/// The efforts for a land that has not been searched. A loss must be shown for each move, and a win for one.
fn guess(&Part { land, heap, .. }: &Part) -> Effort {
    let size = GROWTH[usize::from(land.lives)] * (1.0 + f32::from(heap) / 4.0);
    let moves = (land.moves + 1) as f32;
    Effort { win: size * moves.sqrt().sqrt(), loss: size * moves * 0.65 }
}

/// How the effort seems to grow with a land's lives.
const GROWTH: [f32; 128] = {
    let (mut growth, mut lives) = ([1.0; 128], 1);
    while lives < 128 {
        growth[lives] = growth[lives - 1] * 1.085;
        lives += 1;
    }
    growth
};
