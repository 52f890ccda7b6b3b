//! The search of one node: principal variation search, which goes on with forcing moves beyond the nominal depth.
//!
//! A forced result is never a guess. No move is left out while all that were tried lose, and no estimate or
//! pass is ever returned as a win.

use super::Judge;
use super::candidates::{Candidate, Stage};
use super::table::{Bound, Entry, move_tag};
use super::value::{DECIDED, INFINITE, MAX_PLY, delayed, ending_ply, is_decided, win_at};
use super::worker::Worker;
use crate::cpu;
use crate::game::Verdict;

/// In place of the estimate of a forced position, which has none.
const NO_ESTIMATE: i32 = -INFINITE;
/// How many of the quiet moves that failed are marked down when a later one refutes.
const MOST_FAILURES: usize = 24;

/// `100 * ln(n)`, from whole numbers so that every CPU searches alike.
static LOGARITHMS: [i32; 64] = {
    let mut logarithms = [0; 64];
    let (mut n, mut millionths) = (2, 0);
    while n < 64 {
        millionths += 2_000_000 / (2 * n as i32 - 1);
        logarithms[n] = millionths / 10_000 + 3;
        n += 1;
    }
    logarithms
};

#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that asks only whether a score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A node whose moves are about to be tried.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    ply: usize,
    window: Window,
    stage: Stage,
    estimate: i32,
    /// The score that the side to move has without a move.
    floor: i32,
    table_move: u32,
}

impl<G: Judge> Worker<'_, G> {
    /// The score of `child`, at `ply`, for the side that has just moved and in that side's window.
    #[inline(always)]
    pub fn search_child(&mut self, child: &G, depth: i32, ply: usize, window: Window) -> i32 {
        -self.search(child, depth, ply, Window { alpha: -window.beta, beta: -window.alpha })
    }

    #[inline(never)]
    fn search(&mut self, position: &G, depth: i32, ply: usize, window: Window) -> i32 {
        cpu::accelerated(
            #[inline(always)]
            || self.search_node(position, depth, ply, window),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, position: &G, mut depth: i32, ply: usize, window: Window) -> i32 {
        let (shared, side, Window { alpha, beta }) = (self.shared, position.side_to_move(), window);
        self.lines[ply].clear();
        self.deepest_ply = self.deepest_ply.max(ply);

        // 1. The end of the game.
        if let Some(outcome) = position.outcome() {
            return match outcome.verdict {
                Verdict::Win(winner) if winner == side => win_at(ply),
                Verdict::Win(_) => -win_at(ply),
                Verdict::Draw => 0,
            };
        }
        let key = position.key();
        // Beyond the depth, a look in the table costs more than it saves.
        let uses_table = depth > 0;
        if uses_table {
            shared.table.prefetch(key);
        }
        if G::REPEATS && self.is_repetition(key, ply) {
            return 0;
        }
        if ply >= shared.last_ply {
            return 0;
        }

        // 2. No line from here can beat a shorter win that is already known.
        if win_at(ply + 1) <= alpha {
            return win_at(ply + 1);
        }

        // 3. A win in one, which no position in the table has, and then the table.
        let is_forced = position.is_forced() && ply + 2 <= shared.last_ply;
        let entry = if uses_table { shared.table.probe(key) } else { None };
        if entry.is_none() && (depth > 0 || G::TUNING.finds_wins_at_leaves) && position.wins_at_once() {
            return win_at(ply + 1);
        }
        if ply >= MAX_PLY {
            return 0;
        }
        if let Some(entry) = entry.filter(|_| !window.is_principal()) {
            let score = delayed(entry.score, ply as i32);
            let holds = if is_decided(score) {
                ending_ply(score) <= shared.last_ply && (entry.depth >= depth || is_proof(entry))
            } else {
                entry.depth >= depth
            };
            if holds && entry.cuts(score, alpha, beta) {
                return score;
            }
        }

        // 4. The estimate, unless a threat or a compulsory capture makes it meaningless.
        let estimate = match entry {
            _ if is_forced => NO_ESTIMATE,
            // A window that asks only for a forced result is answered alike by every estimate.
            _ if depth <= 0 && (alpha >= DECIDED || beta <= -DECIDED) => 0,
            Some(entry) if entry.estimate != NO_ESTIMATE => entry.estimate,
            _ => self.estimator.estimate(position),
        };
        (self.frames[ply].key, self.frames[ply].estimate) = (key, estimate);
        let table_move = entry.map_or(0, |entry| entry.move_tag);
        let mut node = Node { depth, ply, window, stage: Stage::Replies, estimate, floor: -INFINITE, table_move };

        if !is_forced && depth <= 0 {
            // 5. Beyond the depth, the side to move may rest on the estimate.
            if estimate >= beta || depth <= -G::TUNING.forcing_depth {
                return estimate;
            }
            (node.stage, node.floor) = (Stage::Forcing, estimate);
        } else if !is_forced {
            // 6. A node that stands far above the window, or stays above it after a pass, needs no search.
            if !window.is_principal() && !is_decided(beta) {
                if depth <= 6 && estimate - G::TUNING.margin_per_ply * depth >= beta {
                    return (estimate + beta) / 2;
                }
                if G::TUNING.null_move
                    && depth >= 2
                    && estimate >= beta
                    && self.holds_after_pass(position, depth, ply, beta)
                {
                    return beta;
                }
            }
            // 7. With no move from the table the ordering is poor, and a shallower search will supply one.
            depth -= i32::from(depth >= 4 && table_move == 0);
            (node.stage, node.depth) = (Stage::Promising, depth);
        }

        // 8. The moves.
        let first = self.candidates.list.len();
        let (score, best_move) = self.search_moves(position, node, first);
        self.candidates.truncate(first);
        if uses_table && !self.stopped {
            let bound = if score >= beta {
                Bound::Lower
            } else if score > alpha {
                Bound::Exact
            } else {
                Bound::Upper
            };
            shared.table.store(
                key,
                Entry { move_tag: best_move, score: delayed(score, -(ply as i32)), estimate, depth, bound },
            );
        }
        score
    }

    #[inline(always)]
    fn holds_after_pass(&mut self, position: &G, depth: i32, ply: usize, beta: i32) -> bool {
        if self.frames[ply].after_pass {
            return false;
        }
        let Some(child) = position.after_pass() else { return false };
        (self.frames[ply + 1].previous, self.frames[ply + 1].after_pass) = (0, true);
        let score = self.search_child(&child, (depth - 3 - depth / 4).max(0), ply + 1, Window::above(beta - 1));
        self.frames[ply + 1].after_pass = false;
        score >= beta || self.stopped
    }

    /// Adds one stage's moves to the candidates. Returns whether the table's move is among them.
    #[inline(always)]
    fn add_candidates(&mut self, position: &G, stage: Stage, node: &Node) -> bool {
        position.candidates(stage, &mut self.candidates);
        let (frame, side, statistics) = (self.frames[node.ply], position.side_to_move(), &*self.statistics);
        let mut has_table_move = false;
        self.candidates.rank_new(
            #[inline(always)]
            |candidate| {
                let tag = move_tag(position.move_code(candidate.mv));
                has_table_move |= tag == node.table_move;
                i32::from(candidate.prior)
                    + statistics.score(side, frame.previous, candidate.traits)
                    + (i32::from(tag == node.table_move) << 20)
                    + 3000 * i32::from(tag == frame.killer)
            },
        );
        has_table_move
    }

    /// The node's score, and the tag of the move that raised alpha last.
    #[inline(always)]
    fn search_moves(&mut self, position: &G, node: Node, first: usize) -> (i32, u32) {
        let Node { depth, ply, estimate, .. } = node;
        let (tuning, side) = (G::TUNING, position.side_to_move());
        let mut window = Window { alpha: node.window.alpha.max(node.floor), ..node.window };
        let (mut best, mut best_move, mut tried) = (node.floor, 0, 0);
        let mut failures = [[0; 2]; MOST_FAILURES];
        let mut failure_count = 0;
        let is_improving = ply < 2 || estimate > self.frames[ply - 2].estimate;
        let most_moves = tuning.least_moves + tuning.moves_per_depth * depth * depth / if is_improving { 4 } else { 6 };
        self.frames[ply + 2].killer = 0;

        let mut next_stage = Some(node.stage);
        let mut adds_stage = true;
        loop {
            let skips_quiet = node.stage == Stage::Promising
                && best > -DECIDED
                && (tried >= most_moves
                    || (depth <= 4 && estimate + tuning.margin_per_ply * (depth + 1) <= window.alpha));
            if adds_stage {
                let Some(stage) = next_stage.filter(|_| !skips_quiet) else { break };
                let has_table_move = self.add_candidates(position, stage, &node);
                next_stage = (stage == Stage::Promising).then_some(Stage::Rest);
                adds_stage = next_stage.is_some() && node.table_move != 0 && !has_table_move;
                continue;
            }
            let Some(candidate) = self.candidates.take_best(first) else {
                adds_stage = true;
                continue;
            };
            if skips_quiet && !candidate.is_forcing {
                break;
            }

            let is_only_reply = node.stage == Stage::Replies && self.candidates.list.len() - first <= 2;
            let is_free =
                node.stage == Stage::Replies && (depth <= 0 || (is_only_reply && (ply as i32) < 2 * self.root_depth));
            let child_depth = depth - i32::from(!is_free);
            let reduction = self.reduction(&node, &candidate, side, tried, is_improving).min(child_depth - 1).max(0);
            let child = position.play(candidate.mv);
            self.count_node();
            self.frames[ply + 1].previous = candidate.traits[0];
            let score = self.search_move(&child, child_depth, reduction, ply + 1, window, tried == 0);
            if self.stopped {
                return (0, 0);
            }
            tried += 1;

            best = best.max(score);
            if score > window.alpha {
                best_move = move_tag(position.move_code(candidate.mv));
                if node.window.is_principal() {
                    self.extend_line(ply, candidate.mv);
                }
                if score >= window.beta {
                    if depth > 0 {
                        self.learn(side, &node, &candidate, best_move, &failures[..failure_count]);
                    }
                    break;
                }
                window.alpha = score;
            }
            if failure_count < MOST_FAILURES {
                failures[failure_count] = candidate.traits;
                failure_count += 1;
            }
        }
        // Replies leave out the moves that lose to the next one.
        (if node.stage == Stage::Replies && tried == 0 { -win_at(ply + 2) } else { best }, best_move)
    }

    /// Searches a move in full if it is the first. A later one must first show, cheaply, that it is better.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        child: &G,
        depth: i32,
        reduction: i32,
        ply: usize,
        window: Window,
        is_first: bool,
    ) -> i32 {
        if !is_first {
            let scout = Window::above(window.alpha);
            let mut score = self.search_child(child, depth - reduction, ply, scout);
            if score > window.alpha && reduction > 0 && !self.stopped {
                score = self.search_child(child, depth, ply, scout);
            }
            if score <= window.alpha || score >= window.beta || self.stopped {
                return score;
            }
        }
        self.search_child(child, depth, ply, window)
    }

    #[inline(always)]
    fn reduction(
        &self,
        node: &Node,
        candidate: &Candidate<G::Move>,
        side: crate::game::Side,
        tried: i32,
        is_improving: bool,
    ) -> i32 {
        if node.depth < 3 || tried == 0 {
            return 0;
        }
        let hundredths = self.late_move_reduction(node.depth, tried as usize + 1) + 50 + 50 * i32::from(!is_improving)
            - 100 * i32::from(node.window.is_principal())
            - 100 * i32::from(candidate.is_forcing)
            - self.statistics.score(side, self.frames[node.ply].previous, candidate.traits) / 32;
        hundredths / 100
    }

    /// In hundredths of a ply.
    #[inline(always)]
    pub fn late_move_reduction(&self, depth: i32, rank: usize) -> i32 {
        LOGARITHMS[(depth as usize).min(63)] * LOGARITHMS[rank.min(63)] * G::TUNING.reduction / 10_000
    }

    #[inline(always)]
    fn learn(
        &mut self,
        side: crate::game::Side,
        node: &Node,
        refutation: &Candidate<G::Move>,
        tag: u32,
        failures: &[[u16; 2]],
    ) {
        let (previous, bonus) = (self.frames[node.ply].previous, (40 * node.depth - 20).min(400));
        self.statistics.reward(side, previous, refutation.traits, bonus);
        for &traits in failures {
            self.statistics.reward(side, previous, traits, -bonus);
        }
        if !refutation.is_forcing {
            self.frames[node.ply].killer = tag;
        }
    }

    /// Makes the best line at `ply` this move and then the child's.
    pub fn extend_line(&mut self, ply: usize, mv: G::Move) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv);
    }
}

/// Whether a decided entry proves its result, and so holds at any depth.
#[inline(always)]
fn is_proof(entry: Entry) -> bool {
    entry.bound != if entry.score > 0 { Bound::Upper } else { Bound::Lower }
}
