//! Iterative deepening at the root, with aspiration windows and several best lines.

use super::Judge;
use super::candidates::Candidate;
use super::claims::{Claim, Ticket};
use super::value::{
    DECIDED, INFINITE, MAX_PLY, MAX_STATIC_EVAL, ending_ply, exhaustive_depth, is_decided, raised, win_at,
};
use super::window::Window;
use super::worker::Worker;
use crate::base::cpu;
use crate::rules::Verdict;
use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone)]
pub struct RootMove<M> {
    pub mv: M,
    traits: [u16; 2],
    /// The last score that raised alpha, and the depth and line that gave it.
    pub score: i32,
    pub depth: i32,
    /// Whether that score failed high, so that the true one may be better.
    pub is_lower_bound: bool,
    pub line: Vec<M>,
    /// What is added to its score in a game that has stalled.
    pub bonus: i32,
    /// The nodes that all threads have spent on it: clones share the count.
    effort: Arc<AtomicU64>,
    /// Among the moves that raised alpha in one pass over the root, the later the higher; else 0.
    promotion: usize,
}

impl<M: Copy> RootMove<M> {
    pub fn new(mv: M, score: i32) -> Self {
        Self {
            mv,
            traits: [0; 2],
            score,
            depth: 1,
            is_lower_bound: false,
            line: vec![mv],
            bonus: 0,
            effort: Arc::default(),
            promotion: 0,
        }
    }

    pub fn of(candidate: &Candidate<M>) -> Self {
        Self { traits: candidate.traits, ..Self::new(candidate.mv, 0) }
    }

    fn effort(&self) -> u64 {
        self.effort.load(Relaxed)
    }
}

fn is_winning<G: Judge>(position: &G, mv: G::Move) -> bool {
    position.play(mv).outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(position.side_to_move()))
}

/// Adds the last moves of a line that ends after `plies`, which the search sees coming and does not make.
#[cold]
fn finish_line<G: Judge>(root: &G, line: &mut Vec<G::Move>, plies: usize) {
    let win_in = |position: &G| position.legal_moves().into_iter().find(|&mv| is_winning(position, mv));
    let last = line.iter().fold(root.clone(), |position, &mv| position.play(mv));
    if plies == line.len() + 1 {
        line.extend(win_in(&last));
    } else if plies == line.len() + 2 {
        let ending = last.legal_moves().into_iter().find_map(|mv| Some([mv, win_in(&last.play(mv))?]));
        line.extend(ending.into_iter().flatten());
    }
}

/// What one thread is to search.
pub struct Task<'a, G: Judge> {
    pub position: &'a G,
    pub depth: i32,
    /// Whether `depth` was asked for, and so must be reached even when the result is known.
    pub depth_is_wanted: bool,
    pub until_mate: bool,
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
        self.frames[0].repetition_key = task.position.repetition_key();
        self.frames[0].static_eval = self.evaluator.evaluate(task.position, task.position.key());
        for depth in 1..=task.depth.clamp(1, MAX_PLY as i32) {
            self.root_depth = depth;
            self.look_at_limits();
            for line in 0..lines {
                if !self.stopped {
                    self.aspire(task, &mut moves[line..]);
                }
                if self.stopped {
                    // There is no earlier iteration to fall back on.
                    if depth == 1 {
                        if line == 0 {
                            self.make_do(task.position, moves);
                        }
                        moves[..line].sort_by_cached_key(|root| -root.score);
                        show(self, &moves[..line.max(1)]);
                    }
                    return;
                }
            }
            moves[..lines].sort_by_cached_key(|root| -root.score);
            show(self, &moves[..lines]);

            let is_settled = |root: &RootMove<G::Move>| {
                is_decided(root.score) && (task.until_mate || depth >= exhaustive_depth(root.score, 0))
            };
            let (time, all_effort) = (self.shared.time, moves.iter().map(RootMove::effort).sum::<u64>());
            let best_effort = moves[0].effort() as f64 / all_effort as f64;
            let is_over = (!task.depth_is_wanted && moves[..lines].iter().all(is_settled))
                || (time.saves_time() && moves.len() == 1 && depth >= 4)
                || !time.allows_iteration(best_effort);
            if is_over && task.thread == 0 {
                return;
            }
        }
    }

    /// After a first iteration that was cut short, takes a win in one that it did not reach, and scores an untried move.
    fn make_do(&self, position: &G, moves: &mut [RootMove<G::Move>]) {
        let wins = |root: &RootMove<G::Move>| is_winning(position, root.mv);
        if let Some(win) = position.wins_at_once().then(|| moves.iter().position(wins)).flatten() {
            moves[..=win].rotate_right(1);
            moves[0] = RootMove::new(moves[0].mv, win_at(1));
        } else if !self.has_move {
            moves[0].score = self.frames[0].static_eval;
        }
    }

    /// Brings the best of `moves` to the front, widening a window round its last score until the new one fits.
    fn aspire(&mut self, task: &Task<G>, moves: &mut [RootMove<G::Move>]) {
        let guess = moves[0].score;
        let mut reach = self.tuning().aspiration_window;
        let mut window = match self.root_depth < 4 || is_decided(guess) {
            true => Window { alpha: -INFINITE, beta: INFINITE },
            false => Window { alpha: guess - reach, beta: guess + reach },
        };
        loop {
            let score = self.search_root(task, moves, window);
            if self.stopped && moves[0].score < -DECIDED && guess >= -DECIDED {
                // The moves that were not reached may hold, so the loss is no more than a lower bound.
                (moves[0].score, moves[0].is_lower_bound) = (-MAX_STATIC_EVAL, true);
            }
            reach = if is_decided(score) { 2 * INFINITE } else { (reach * 2).min(INFINITE) };
            if self.stopped || (window.alpha < score && (score < window.beta || task.until_mate && score > DECIDED)) {
                return;
            } else if score <= window.alpha {
                window.alpha = (score - reach).max(-INFINITE);
            } else {
                window.beta = (score + reach).min(INFINITE);
            }
        }
    }

    /// The moves that raised alpha go to the front even if the search was stopped, so an unfinished iteration counts.
    fn search_root(&mut self, task: &Task<G>, moves: &mut [RootMove<G::Move>], window: Window) -> i32 {
        let best = self.try_root_moves(task.position, moves, window);
        moves.sort_by_cached_key(|root| Reverse(root.promotion));
        moves.iter_mut().for_each(|root| root.promotion = 0);
        if !self.stopped && best < window.beta {
            // A move that was hard to refute is likely to be the next best. The counts may grow during the sort.
            moves[1..].sort_by_cached_key(|root| Reverse(root.effort()));
        }
        best
    }

    /// Divides the moves with the other threads as `search_moves` does.
    fn try_root_moves(&mut self, position: &G, moves: &mut [RootMove<G::Move>], mut window: Window) -> i32 {
        let (depth, claims) = (self.root_depth, self.shared.claims.as_ref());
        let (mut best, mut promotions) = (-INFINITE, 0);
        let (mut untried, mut waiting) = (0..moves.len(), Vec::new());
        while best < window.beta {
            let released = claims.and_then(|claims| claims.first_released(&waiting));
            let fresh = if released.is_none() { untried.next() } else { None };
            let index = match fresh {
                Some(index) => index,
                None if waiting.is_empty() => break,
                None => waiting.remove(released.unwrap_or(0)).0,
            };
            let root = &mut moves[index];
            let child = cpu::accelerated(
                #[inline(always)]
                || position.play(root.mv),
            );
            let claim = claims.filter(|_| index > 0).map(|claims| {
                let ticket = Ticket::new(child.key(), depth - 1, 1);
                (claims.claim(ticket, window, true), ticket)
            });
            let score = match claim {
                Some((Claim::Taken, ticket)) if fresh.is_some() => {
                    waiting.push((index, ticket));
                    continue;
                }
                Some((Claim::Settled(score), _)) => score,
                _ => self.search_root_move(&child, root, index, window),
            };
            if self.stopped {
                break;
            }
            if let (Some(claims), Some((Claim::Granted | Claim::Taken, ticket))) = (claims, claim) {
                claims.post(ticket, score, window);
            }

            best = best.max(score);
            if score > window.alpha {
                self.extend_line(0, root.mv);
                promotions += 1;
                root.score = score;
                root.depth = depth;
                root.is_lower_bound = score >= window.beta;
                root.promotion = promotions;
                self.has_move = true;
                root.line.clear();
                root.line.extend(self.lines[0].iter().rev());
                if is_decided(score) {
                    finish_line(position, &mut root.line, ending_ply(score));
                }
                window.alpha = score;
            }
        }
        best
    }

    fn search_root_move(&mut self, child: &G, root: &RootMove<G::Move>, index: usize, window: Window) -> i32 {
        let (depth, nodes_before) = (self.root_depth, self.nodes);
        self.count_node();
        if self.stopped {
            return 0;
        }
        (self.frames[1].previous, self.frames[1].is_cut_node) = (root.traits, index > 0);
        let is_exhaustive = window.alpha > DECIDED && depth >= exhaustive_depth(window.alpha, 0);
        let hundredths = if is_exhaustive { 0 } else { self.late_move_reduction(depth, index + 1) - 50 };
        let reduction = (hundredths / 100).min(depth - 2).max(0);
        let window = Window { alpha: raised(window.alpha, -root.bonus), beta: raised(window.beta, -root.bonus) };
        let score = raised(self.search_move(child, depth - 1, reduction, 1, window, index == 0), root.bonus);
        root.effort.fetch_add(self.nodes - nodes_before, Relaxed);
        score
    }
}
