//! The loop over the moves of one node, which other threads may be running at the same time.

use super::Judge;
use super::candidates::Stage;
use super::claims::{Claim, LEAST_SHARED_DEPTH, Ticket};
use super::value::win_at;
use super::window::{Node, Window};
use super::worker::Worker;

/// How many of the quiet moves that failed are marked down when a later one refutes.
const MOST_FAILURES: usize = 24;

#[cold]
fn boxed<G: Clone>(position: &G) -> Box<G> {
    Box::new(position.clone())
}

impl<G: Judge> Worker<'_, G> {
    /// The node's score, and the tag of the move that raised alpha last.
    #[inline(always)]
    pub fn search_moves(&mut self, position: &G, node: Node) -> (i32, u32) {
        let first_candidate = self.candidates.list.len();
        let first_waiting = self.waiting.len();
        let mut child = self.spare_positions.pop().unwrap_or_else(|| boxed(position));
        let best = self.try_moves(position, &mut child, node);
        self.spare_positions.push(child);
        self.candidates.truncate(first_candidate);
        self.waiting.truncate(first_waiting);
        best
    }

    #[inline(always)]
    fn try_moves(&mut self, position: &G, child: &mut G, node: Node) -> (i32, u32) {
        let Node { depth, ply, .. } = node;
        let mut window = Window { alpha: node.window.alpha.max(node.floor), ..node.window };
        let (mut best, mut best_move) = (node.floor, 0);
        let (mut failures, mut failure_count) = ([[0; 2]; MOST_FAILURES], 0);
        let (mut picker, first_waiting) = (self.picker(&node), self.waiting.len());
        let claims = self.shared.claims.as_ref().filter(|_| depth >= LEAST_SHARED_DEPTH);
        self.frames[ply + 2].killer = 0;

        loop {
            let released = claims.and_then(|claims| claims.first_released(&self.waiting[first_waiting..]));
            let fresh =
                if released.is_none() { self.pick(&mut picker, position, &node, window.alpha, best) } else { None };
            // With nothing else left, a move that is still claimed is joined: the threads then divide its subtree.
            let pick = match fresh {
                Some(candidate) => self.with_depth(candidate, &picker, &node, position.side_to_move(), window.alpha),
                None if self.waiting.len() == first_waiting => break,
                None => self.waiting.remove(first_waiting + released.unwrap_or(0)).0,
            };
            let candidate = pick.candidate;
            if pick.depth > 0
                && let Some(key) = position.likely_key_after(candidate.mv)
            {
                self.shared.table.prefetch(key);
            }
            position.play_into(candidate.mv, child);

            // The first move mostly settles the node, so every thread follows it.
            let claim = claims.filter(|_| !pick.is_first).map(|claims| {
                let ticket = Ticket::new(child.key(), pick.depth, ply + 1);
                (claims.claim(ticket, window, node.window.is_pv()), ticket)
            });
            let score = match claim {
                Some((Claim::Taken, ticket)) if fresh.is_some() => {
                    self.waiting.push((pick, ticket));
                    continue;
                }
                Some((Claim::Settled(score), _)) => score,
                _ => {
                    self.count_node();
                    if self.stopped {
                        return (0, 0);
                    }
                    self.frames[ply + 1].previous = candidate.traits;
                    self.frames[ply + 1].is_cut_node =
                        !pick.is_first || !(self.frames[ply].is_cut_node || node.window.is_pv());
                    self.search_move(child, pick.depth, pick.reduction, ply + 1, window, pick.is_first)
                }
            };
            if self.stopped {
                return (0, 0);
            }
            if let (Some(claims), Some((Claim::Granted | Claim::Taken, ticket))) = (claims, claim) {
                claims.post(ticket, score, window);
            }

            best = best.max(score);
            if score > window.alpha {
                best_move = position.move_tag(candidate.mv);
                if node.window.is_pv() {
                    self.extend_line(ply, candidate.mv);
                }
                if score >= window.beta {
                    if depth > 0 {
                        self.learn_from_cutoff(
                            position.side_to_move(),
                            &node,
                            &candidate,
                            best_move,
                            &failures[..failure_count],
                        );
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
        (if node.stage == Stage::Replies && picker.picked == 0 { -win_at(ply + 2) } else { best }, best_move)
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

    /// Makes the best line at `ply` this move and then the child's.
    pub fn extend_line(&mut self, ply: usize, mv: G::Move) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv);
    }
}
