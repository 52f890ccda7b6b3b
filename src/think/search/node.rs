//! The search of one node: principal variation search, which turns into a quiescence search at depth 0.
//!
//! A forced result is never a guess. No move is left out while all that were tried lose, and no static
//! evaluation or null move is ever returned as a win.

use super::candidates::Stage;
use super::table::{Bound, Entry};
use super::value::{DECIDED, INFINITE, MAX_PLY, NO_STATIC_EVAL, delayed, ending_ply, is_decided, win_at};
use super::window::{Node, TtMoveRole, Window};
use super::worker::Worker;
use super::{Judge, Tuning};
use crate::base::cpu;
use crate::rules::Verdict;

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
        let tuning = self.tuning();
        debug_assert!(-INFINITE <= alpha && alpha < beta && beta <= INFINITE && (1..=MAX_PLY).contains(&ply));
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
        // In the quiescence search, a look in the table costs more than it saves.
        let mut uses_table = depth > 0;
        if uses_table {
            shared.table.prefetch(key);
        }
        if G::REPEATS && self.is_repetition(position.repetition_key(), ply) {
            return shared.stall.repetition_score(ply);
        }
        if ply >= shared.last_ply {
            return 0;
        }

        // 2. Mate distance pruning: no line from here can beat a shorter win that is already known.
        if win_at(ply + 1) <= alpha {
            return win_at(ply + 1);
        }

        // 3. A win in one, which no position in the table has, and then the transposition table.
        let is_forced = position.is_forced() && ply + 2 <= shared.last_ply;
        let entry = if uses_table { shared.table.probe(key) } else { None };
        if entry.is_none() && (depth > 0 || G::TUNING.finds_wins_at_leaves) && position.wins_at_once() {
            return win_at(ply + 1);
        }
        if ply >= MAX_PLY {
            return 0;
        }
        if let Some(entry) = entry.filter(|_| !window.is_pv()) {
            let score = delayed(entry.score, ply as i32);
            let holds = if is_decided(score) {
                ending_ply(score) <= shared.last_ply && (entry.depth >= depth || is_proof(entry))
            } else {
                entry.depth >= depth
            };
            // An entry that is a little too shallow will do, if it is far enough from the window.
            let margin = tuning.table_margin * (depth - entry.depth);
            let nearly_holds = (1..=2).contains(&(depth - entry.depth))
                && !(is_decided(score) || is_decided(alpha) || is_decided(beta))
                && (score <= alpha - margin || score >= beta + margin);
            if (holds || nearly_holds) && entry.cuts(score, alpha, beta) {
                return score;
            }
        }

        // 4. Static evaluation, unless a threat or a compulsory capture makes it meaningless.
        let raw_eval = match entry {
            _ if is_forced => NO_STATIC_EVAL,
            // A window that asks only for a forced result is answered alike by every evaluation.
            _ if depth <= 0 && (alpha >= DECIDED || beta <= -DECIDED) => 0,
            Some(entry) if entry.static_eval != NO_STATIC_EVAL => entry.static_eval,
            _ => self.evaluator.evaluate(position, key),
        };
        let static_eval = if is_forced { raw_eval } else { self.corrected(raw_eval, position, ply) };
        self.frames[ply].repetition_key = position.repetition_key();
        self.frames[ply].static_eval = static_eval;
        if entry.is_none() {
            self.learn_from_evaluation(side, ply);
        }

        // 5. Razoring: far below alpha and near the leaves, only forcing moves can help.
        let is_hopeless = depth <= 3 && static_eval + tuning.razor_margin * (depth + 1) <= alpha;
        if !is_forced && depth > 0 && is_hopeless && !window.is_pv() && !is_decided(alpha) {
            (depth, uses_table) = (0, false);
        }
        let tt_move = entry.map_or(0, |entry| entry.move_tag);
        let mut node = Node {
            depth,
            ply,
            window,
            stage: Stage::Replies,
            static_eval,
            is_improving: ply < 2 || static_eval > self.frames[ply - 2].static_eval,
            floor: -INFINITE,
            tt_move,
            tt_move_role: TtMoveRole::Usual,
        };

        if !is_forced && depth <= 0 {
            // 6. Quiescence search: stand pat, or try the forcing moves.
            if static_eval >= beta || depth <= -tuning.quiescence_depth {
                return static_eval;
            }
            (node.stage, node.floor) = (Stage::Forcing, static_eval);
        } else if !is_forced {
            // 7. Reverse futility pruning, and null move pruning.
            if !window.is_pv() && !is_decided(beta) {
                if depth <= 6 && static_eval - tuning.rfp_margin * depth >= beta {
                    return (static_eval + beta) / 2;
                }
                if G::TUNING.null_move
                    && depth >= 2
                    && static_eval >= beta + tuning.nmp_margin
                    && self.null_move_cuts(position, depth, ply, beta)
                {
                    return beta;
                }
            }
            // 8. Internal iterative reduction: with no TT move the ordering is poor, and this search will supply one.
            depth -= i32::from(depth >= tuning.iir_depth && tt_move == 0 && !node.is_exhaustive(alpha));
            (node.stage, node.depth) = (Stage::Promising, depth);

            // 9. Singular extension, or a multi-cut if another move beats beta too.
            if let Some(entry) = entry.filter(|&entry| self.may_be_singular(entry, &node)) {
                let singular_beta = entry.score - tuning.singular_margin * depth;
                let has_rival = self.another_move_reaches(position, node, singular_beta);
                if self.stopped {
                    return 0;
                } else if !has_rival {
                    node.tt_move_role = TtMoveRole::Singular;
                } else if singular_beta >= beta && !is_decided(beta) {
                    return singular_beta;
                }
            }
        }

        // 10. The moves.
        let (score, best_move) = self.search_moves(position, node);
        if uses_table && !self.stopped {
            let bound = if score >= beta {
                Bound::Lower
            } else if score > alpha {
                Bound::Exact
            } else {
                Bound::Upper
            };
            self.learn_from_search(position, &node, score, bound);
            shared.table.store(
                key,
                Entry {
                    move_tag: best_move,
                    score: delayed(score, -(ply as i32)),
                    static_eval: raw_eval,
                    depth,
                    bound,
                },
            );
        }
        score
    }

    #[inline(always)]
    fn may_be_singular(&self, entry: Entry, node: &Node) -> bool {
        self.tuning().singular_depth < Tuning::NEVER
            && node.depth >= self.tuning().singular_depth
            && (node.ply as i32) < 2 * self.root_depth
            && entry.move_tag != 0
            && entry.bound != Bound::Upper
            && entry.depth >= node.depth - 3
            && !is_decided(entry.score)
    }

    /// Whether a shallow search finds a move other than the TT move that scores this much.
    #[inline(never)]
    fn another_move_reaches(&mut self, position: &G, node: Node, score: i32) -> bool {
        let others = Node {
            depth: (node.depth - 1) / 2,
            window: Window::above(score - 1),
            tt_move_role: TtMoveRole::Excluded,
            ..node
        };
        cpu::accelerated(
            #[inline(always)]
            || self.search_moves(position, others).0 >= score,
        )
    }

    #[inline(always)]
    fn null_move_cuts(&mut self, position: &G, depth: i32, ply: usize, beta: i32) -> bool {
        if self.frames[ply].after_pass {
            return false;
        }
        let Some(child) = position.after_pass() else { return false };
        (self.frames[ply + 1].previous, self.frames[ply + 1].after_pass) = ([0; 2], true);
        let depth = (depth - self.tuning().nmp_reduction - depth / 4).max(0);
        self.frames[ply + 1].is_cut_node = false;
        let earlier_null_move = std::mem::replace(&mut self.null_move_ply, ply + 1);
        let score = self.search_child(&child, depth, ply + 1, Window::above(beta - 1));
        self.null_move_ply = earlier_null_move;
        self.frames[ply + 1].after_pass = false;
        score >= beta || self.stopped
    }
}

/// Whether a decided entry proves its result, and so holds at any depth.
#[inline(always)]
fn is_proof(entry: Entry) -> bool {
    entry.bound != if entry.score > 0 { Bound::Upper } else { Bound::Lower }
}
