//! One thread's running use of a network.

use super::{Block, Design, Inputs, Kernel, MAX_PLANES, MAX_SLOTS, Network};
use crate::rules::grid::bits;
use std::sync::Arc;
use wide::i16x16;

/// Room for every input to change at once, rounded up so that a mask can stand in for a bounds check.
const MOST_CHANGES: usize = (64 * MAX_PLANES + MAX_SLOTS + 1).next_power_of_two();

/// How many slots are compared into one word.
const GROUP: usize = 64;

/// Room for the rows by which two positions differ.
pub struct Changes {
    added: [u16; MOST_CHANGES],
    removed: [u16; MOST_CHANGES],
}

impl Default for Changes {
    fn default() -> Self {
        Self { added: [0; MOST_CHANGES], removed: [0; MOST_CHANGES] }
    }
}

impl Changes {
    /// Makes `last` equal to `inputs`, and returns the rows that this adds and those that it removes.
    #[inline(always)]
    pub fn between(&mut self, design: &Design, last: &mut Inputs, inputs: &Inputs) -> [&[u16]; 2] {
        let mut added = 0;
        for group in 0..design.slots.div_ceil(GROUP) {
            let old = &last.slots.as_chunks().0[group];
            let new = &inputs.slots.as_chunks().0[group];
            for slot in bits(differing_slots(design.slots - GROUP * group, old, new)) {
                self.added[added % MOST_CHANGES] = new[slot];
                self.removed[added % MOST_CHANGES] = old[slot];
                added += 1;
            }
        }
        last.slots[..design.slots].copy_from_slice(&inputs.slots[..design.slots]);
        // Each row is written to both lists and kept by a count, since a branch here would be unpredictable.
        let mut removed = added;
        for (plane, (old, &new)) in last.planes[..design.planes].iter_mut().zip(&inputs.planes).enumerate() {
            for bit in bits(*old ^ new) {
                let (row, is_new) = ((design.patterns.size() + 64 * plane + bit) as u16, (new >> bit) as usize & 1);
                (self.added[added % MOST_CHANGES], self.removed[removed % MOST_CHANGES]) = (row, row);
                (added, removed) = (added + is_new, removed + 1 - is_new);
            }
            *old = new;
        }
        [&self.added[..added], &self.removed[..removed]]
    }
}

/// A bit for each slot that differs.
#[inline(always)]
fn differing_slots(used: usize, old: &[u16; GROUP], new: &[u16; GROUP]) -> u64 {
    let mut differing = 0;
    for (part, (&old, &new)) in
        old.as_chunks::<16>().0.iter().zip(new.as_chunks::<16>().0).enumerate().take(used.div_ceil(16))
    {
        let [old, new] = [old, new].map(bytemuck::cast::<_, i16x16>);
        differing |= u64::from(!old.simd_eq(new).to_bitmask() as u16) << (16 * part);
    }
    differing
}

pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    /// By side to move: the last inputs, and the hidden layer that they gave.
    last: [(Inputs, Vec<Block>); 2],
    changes: Changes,
}

impl Evaluator {
    pub fn new(network: Arc<Network>, kernel: Kernel) -> Self {
        let blank = (Inputs::NONE, network.blank_hidden());
        Self { network, kernel, last: [blank.clone(), blank], changes: Changes::default() }
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// The hidden layer of the last position with this side to move.
    #[inline(always)]
    pub fn hidden(&self, side: usize) -> &[Block] {
        &self.last[side].1
    }

    /// The score for the side to move. `design` must be the network's; it is passed so that its sizes are constants.
    #[inline(always)]
    pub fn evaluate(&mut self, design: &Design, side: usize, inputs: &Inputs) -> i32 {
        let (last, hidden) = &mut self.last[side];
        let [added, removed] = self.changes.between(design, last, inputs);
        self.network.forward(self.kernel, hidden, added, removed)
    }
}
