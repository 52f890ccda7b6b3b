//! Iterative deepening at the root, with aspiration windows and several best lines.

use super::Judge;
use super::node::Window;
use super::value::{INFINITE, MAX_PLY, ending_ply, is_decided};
use super::worker::Worker;
use crate::cpu;

const FIRST_WINDOW: i32 = 40;

#[derive(Clone)]
pub struct RootMove<M> {
    pub mv: M,
    /// The last score that raised alpha, and the depth and line that gave it.
    pub score: i32,
    pub depth: i32,
    pub line: Vec<M>,
    nodes: u64,
}

impl<M: Copy> RootMove<M> {
    pub fn new(mv: M, score: i32) -> Self {
        Self { mv, score, depth: 1, line: vec![mv], nodes: 0 }
    }
}

/// What one thread is to search.
pub struct Task<'a, G: Judge> {
    pub position: &'a G,
    pub depth: i32,
    /// Whether `depth` was asked for, and so must be reached even when the result is known.
    pub depth_is_wanted: bool,
    pub lines: usize,
    /// 0 for the main thread, which alone keeps the time.
    pub thread: usize,
}

impl<G: Judge> Worker<'_, G> {
    /// Deepens until a limit is reached, keeping `moves` sorted, and shows the best after each whole iteration.
    pub fn deepen(
        &mut self,
        task: &Task<G>,
        moves: &mut [RootMove<G::Move>],
        mut show: impl FnMut(&mut Self, &[RootMove<G::Move>]),
    ) {
        let lines = task.lines.min(moves.len());
        self.frames[0].key = task.position.key();
        self.frames[0].estimate = self.estimator.estimate(task.position);
        for depth in 1..=task.depth.clamp(1, MAX_PLY as i32) {
            self.root_depth = depth;
            self.look_at_limits();
            for line in 0..lines {
                if self.stopped {
                    return;
                }
                self.aspire(task, &mut moves[line..]);
            }
            if self.stopped {
                return;
            }
            moves[..lines].sort_by_key(|root| -root.score);
            show(self, &moves[..lines]);

            let is_settled =
                |root: &RootMove<G::Move>| is_decided(root.score) && ending_ply(root.score) as i32 <= depth;
            let (time, best_effort) = (self.shared.time, moves[0].nodes as f64 / self.nodes as f64);
            let is_over = (!task.depth_is_wanted && moves[..lines].iter().all(is_settled))
                || (time.saves_time() && moves.len() == 1 && depth >= 4)
                || !time.allows_iteration(best_effort);
            if is_over && task.thread == 0 {
                return;
            }
        }
    }

    /// Brings the best of `moves` to the front, widening a window round its last score until the new one fits.
    fn aspire(&mut self, task: &Task<G>, moves: &mut [RootMove<G::Move>]) {
        let (guess, mut reach) = (moves[0].score, FIRST_WINDOW + 8 * (task.thread % 4) as i32);
        let mut window = match self.root_depth < 4 || is_decided(guess) {
            true => Window { alpha: -INFINITE, beta: INFINITE },
            false => Window { alpha: guess - reach, beta: guess + reach },
        };
        loop {
            let score = self.search_root(task, moves, window);
            reach = if is_decided(score) { 2 * INFINITE } else { (reach * 2).min(INFINITE) };
            if self.stopped || (window.alpha < score && score < window.beta) {
                return;
            } else if score <= window.alpha {
                window.alpha = (score - reach).max(-INFINITE);
            } else {
                window.beta = (score + reach).min(INFINITE);
            }
        }
    }

    /// A move that raises alpha goes to the front at once, so an unfinished iteration still counts.
    fn search_root(&mut self, task: &Task<G>, moves: &mut [RootMove<G::Move>], mut window: Window) -> i32 {
        let (depth, mut best) = (self.root_depth, -INFINITE);
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].mv, self.nodes);
            let child = cpu::accelerated(
                #[inline(always)]
                || task.position.play(mv),
            );
            self.count_node();
            let reduction = ((self.late_move_reduction(depth, index + 1) - 50) / 100).min(depth - 2).max(0);
            let score = self.search_move(&child, depth - 1, reduction, 1, window, index == 0);
            if self.stopped {
                return best;
            }
            moves[index].nodes += self.nodes - nodes_before;
            best = best.max(score);
            if score > window.alpha {
                self.extend_line(0, mv);
                let root = &mut moves[index];
                (root.score, root.depth) = (score, depth);
                root.line.clear();
                root.line.extend(self.lines[0].iter().rev());
                moves[..=index].rotate_right(1);
                if score >= window.beta {
                    return score;
                }
                window.alpha = score;
            }
        }
        // A move that was hard to refute is likely to be the next best.
        moves[1..].sort_by_key(|root| std::cmp::Reverse(root.nodes));
        best
    }
}
