//! Playing from a game's own solver.

use super::root::RootMove;
use super::value::win_at;
use super::worker::Shared;
use super::{Budget, Busy, Judge, Proof};
use crate::rules::Verdict;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// What the solver may take when only a depth bounds the search. Far more than a small game needs.
const NODES_UNDER_DEPTH_LIMIT: u64 = 2_000_000;

/// Scores the moves exactly, until `wanted` of them win, and sorts them. Returns false if it ran out of
/// budget first; the moves proven to lose are then taken out. A quarter of the budget is left for the search.
pub fn solve_moves<G: Judge>(
    position: &G,
    moves: &mut Vec<RootMove<G::Move>>,
    wanted: usize,
    has_depth_limit: bool,
    is_weakened: bool,
    shared: &Shared,
) -> bool {
    let node_limit = (shared.node_limit / 4 * 3).min(if has_depth_limit { NODES_UNDER_DEPTH_LIMIT } else { u64::MAX });
    let time_limit = shared.time.solver_share().unwrap_or(Duration::MAX);
    let least_nodes = if is_weakened { 0 } else { G::LEAST_NODES };
    let exhausted = |nodes| {
        nodes >= least_nodes
            && (nodes >= node_limit || shared.stop.load(Relaxed) || shared.time.started.elapsed() >= time_limit)
    };
    let mut budget = Budget { memory: shared.table.lent_words(), busy: &Busy::new(1), nodes: 0, exhausted: &exhausted };

    let mut order: Vec<G::Move> = moves.iter().map(|root| root.mv).collect();
    position.order(&mut order, &mut budget);
    *moves = order.into_iter().map(|mv| RootMove::new(mv, 0)).collect();

    let (mut solved, mut wins) = (0, 0);
    while solved < moves.len() && wins < wanted {
        let child = position.play(moves[solved].mv);
        budget.nodes += 1;
        let ended = child.outcome().map(|outcome| Proof { verdict: outcome.verdict, within_plies: 0 });
        let Some(proof) = ended.or_else(|| child.solve(&mut budget)) else { break };
        let plies = proof.within_plies as usize + 1;
        moves[solved].depth = plies as i32;
        moves[solved].score = match proof.verdict {
            Verdict::Win(winner) if winner == position.side_to_move() => win_at(plies),
            Verdict::Win(_) => -win_at(plies),
            Verdict::Draw => 0,
        };
        wins += usize::from(moves[solved].score > 0);
        solved += 1;
    }
    shared.nodes.fetch_add(budget.nodes, Relaxed);

    let fits_the_cap = moves[..solved].iter().all(|root| root.depth as usize <= shared.last_ply);
    if fits_the_cap && (wins > 0 || solved == moves.len()) {
        moves.truncate(solved);
        moves.sort_by_key(|root| -root.score);
        return true;
    }
    if fits_the_cap {
        moves.retain(|root| root.score >= 0);
    }
    false
}
