//! One whole search: the root moves, the threads, and the reports.

use super::candidates::{Candidates, Stage};
use super::claims::Claims;
use super::clock::TimePlan;
use super::history::{MoveHistory, THREADS_PER_POOL};
use super::root::{RootMove, Task};
use super::stall::Stall;
use super::value::{DECIDED, MAX_STATIC_EVAL, raised, to_score};
use super::worker::{Shared, Worker};
use super::{Evaluation, Judge, Limits, Report, Searcher, Settings, exact, skill};
use crate::rules::History;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub fn search<G: Judge>(
    history: &History<G>,
    searcher: &mut Searcher,
    limits: &Limits,
    stop: &AtomicBool,
    on_report: &mut dyn FnMut(&Report),
) -> Option<Report> {
    if history.outcome().is_some() {
        return None;
    }
    let Searcher { settings, evaluation, table, move_history, helpers } = searcher;
    let position = history.current();
    let tuning = settings.tuning::<G>();
    let time = TimePlan::new(limits, settings.move_overhead, tuning.expected_moves as u32);
    let is_weakened = settings.is_weakened();
    helpers.keep(settings.helpers());
    let threads = 1 + helpers.count();
    table.begin_search(G::HAS_SOLVER);
    let shared = Shared {
        table,
        claims: Claims::new(threads),
        evaluation,
        tuning,
        time,
        node_limit: limits.nodes.into_iter().chain(skill::node_limit(settings.skill)).min().unwrap_or(u64::MAX),
        stop,
        done: AtomicBool::new(false),
        nodes: AtomicU64::new(0).into(),
        twice_seen: history.twice_seen(),
        stall: Stall::of(history, evaluation),
        last_ply: history.plies_left().unwrap_or(usize::MAX),
    };
    let mut reporter = Reporter { position, shared: &shared, is_weakened, on_report, best: None };
    let mut moves = root_moves(position, limits, settings, evaluation);
    let bonus_of = shared.stall.bonuses(history);
    moves.iter_mut().for_each(|root| root.bonus = bonus_of(root.mv));
    let lines = settings.multi_pv.max(1);
    if G::HAS_SOLVER && exact::solve_moves(position, &mut moves, lines, limits.depth.is_some(), is_weakened, &shared) {
        // An exact value holds at any depth that was asked for.
        let depth = limits.depth.map(|depth| depth.clamp(1, 1000) as i32);
        moves.iter_mut().for_each(|root| root.depth = depth.unwrap_or(root.depth));
        reporter.report(&moves[..lines.min(moves.len())], 0);
        return reporter.best;
    }

    move_history.resize_with(threads.div_ceil(THREADS_PER_POOL), Default::default);
    move_history.iter_mut().for_each(MoveHistory::begin_search);
    let depth = limits.depth.map_or(i32::MAX, |depth| depth.min(1000) as i32);
    let task = |thread| Task {
        position,
        depth,
        depth_is_wanted: limits.depth.is_some(),
        until_mate: limits.until_mate,
        lines,
        thread,
    };
    let mut main = Worker::<G>::new(&shared, &move_history[0]);
    let mut reported_nodes = 0;
    let mut last_whole_iteration = Vec::new();
    let unsearched = if threads > 1 { moves.clone() } else { Vec::new() };
    let help = |thread| {
        let (mut worker, mut moves) =
            (Worker::<G>::new(&shared, &move_history[thread / THREADS_PER_POOL]), unsearched.clone());
        worker.deepen(&task(thread), &mut moves, |_, _| {});
        worker.publish_nodes();
        moves.swap_remove(0)
    };
    let lead = || {
        main.deepen(&task(0), &mut moves, |worker, best| {
            reported_nodes = worker.publish_nodes();
            reporter.report(best, worker.deepest_ply);
            if lines > 1 {
                last_whole_iteration = best.to_vec();
            }
        });
        shared.done.store(true, Relaxed);
    };
    for found in helpers.run(help, lead) {
        if lines == 1 && outranks(&found, &moves[0]) {
            moves[0] = found;
        }
    }
    if main.publish_nodes() != reported_nodes || threads > 1 {
        // Several lines can be ranked only if one iteration gave them all.
        reporter.report(if lines > 1 { &last_whole_iteration } else { &moves[..1] }, main.deepest_ply);
    }
    reporter.best
}

/// Whether a helper's result is to be trusted over another.
fn outranks<M>(found: &RootMove<M>, held: &RootMove<M>) -> bool {
    match found.score > DECIDED || held.score > DECIDED {
        true => found.score > held.score,
        false => (found.depth, found.score) > (held.depth, held.score),
    }
}

fn root_moves<G: Judge>(
    position: &G,
    limits: &Limits,
    settings: &Settings,
    evaluation: &Evaluation,
) -> Vec<RootMove<G::Move>> {
    let mut moves: Vec<_> = if position.is_forced() {
        position.legal_moves().into_iter().map(|mv| RootMove::new(mv, 0)).collect()
    } else {
        let mut candidates = Candidates::ordered_by(evaluation.network::<G>());
        position.candidates(Stage::Promising, &mut candidates);
        candidates.list.sort_by_cached_key(|candidate| -i32::from(candidate.prior));
        position.candidates(Stage::Rest, &mut candidates);
        candidates.list.iter().map(RootMove::of).collect()
    };
    let asked: Vec<G::Move> = limits.only_moves.iter().filter_map(|name| position.parse_move(name).ok()).collect();
    if !asked.is_empty() {
        moves.retain(|root| asked.contains(&root.mv));
        // A game may allow moves that it does not list.
        for mv in asked {
            if moves.iter().all(|root| root.mv != mv) {
                moves.push(RootMove::new(mv, 0));
            }
        }
    }
    skill::overlook(&mut moves, settings, position.key());
    moves
}

struct Reporter<'a, G> {
    position: &'a G,
    shared: &'a Shared<'a>,
    is_weakened: bool,
    on_report: &'a mut dyn FnMut(&Report),
    best: Option<Report>,
}

impl<G: Judge> Reporter<'_, G> {
    fn report(&mut self, best: &[RootMove<G::Move>], deepest_ply: usize) {
        let (nodes, time) = (self.shared.nodes.load(Relaxed), self.shared.time.started.elapsed());
        for (root, rank) in best.iter().zip(1..) {
            let score = self.shared.stall.shown(raised(root.score, -root.bonus));
            let report = Report {
                depth: root.depth as u32,
                selective_depth: (deepest_ply as u32).max(root.depth as u32),
                rank,
                // A loss is not forced if moves were overlooked.
                score: to_score(if self.is_weakened { score.max(-MAX_STATIC_EVAL) } else { score }),
                is_lower_bound: root.is_lower_bound,
                nodes,
                time,
                hashfull: self.shared.table.fullness(),
                pv: self.position.line_names(&root.line),
            };
            (self.on_report)(&report);
            if rank == 1 {
                self.best = Some(report);
            }
        }
    }
}
