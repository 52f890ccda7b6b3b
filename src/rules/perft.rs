//! Counting move sequences, the standard check of a move generator.

use super::Game;
use crate::base::cpu;
use std::sync::atomic::{AtomicBool, Ordering};

/// The number of sequences of exactly `depth` moves, ignoring repetition; `None` if `stop` was raised first.
pub fn perft<G: Game>(position: &G, depth: u32, stop: &AtomicBool) -> Option<u64> {
    let total = count(position, depth, &mut Vec::new(), stop);
    (!stop.load(Ordering::Relaxed)).then_some(total)
}

fn count<G: Game>(position: &G, depth: u32, moves: &mut Vec<G::Move>, stop: &AtomicBool) -> u64 {
    if depth == 0 {
        return 1;
    }
    if position.outcome().is_some() || stop.load(Ordering::Relaxed) {
        return 0;
    }
    if depth == 1 {
        return position.count_moves(moves);
    }
    let start = moves.len();
    position.generate(moves);
    let indices = start..moves.len();
    let total = match depth {
        2 => cpu::accelerated(
            #[inline(always)]
            || {
                let (mut total, mut child) = (0, position.clone());
                for index in indices {
                    position.play_into(moves[index], &mut child);
                    if child.outcome().is_none() {
                        total += child.count_moves(moves);
                    }
                }
                total
            },
        ),
        _ => indices.map(|index| count(&position.play(moves[index]), depth - 1, moves, stop)).sum(),
    };
    moves.truncate(start);
    total
}
