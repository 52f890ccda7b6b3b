//! One thread's state in a search, and its watch on the limits.

use super::candidates::{Candidates, Pick};
use super::claims::{Claims, Ticket};
use super::clock::TimePlan;
use super::evaluation::StaticEvaluator;
use super::history::MoveHistory;
use super::stall::Stall;
use super::table::TranspositionTable;
use super::value::MAX_PLY;
use super::{Evaluation, Judge, Tuning};
use crossbeam_utils::CachePadded;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How many nodes pass between two looks at the clock and at the other threads.
const NODES_PER_LOOK: u64 = 128;
/// The first iteration may take this many nodes, or this long, so that even a search with no time is not blind.
const LEAST_NODES: u64 = 2048;
const LEAST_TIME: Duration = Duration::from_millis(20);
/// A lower limit on nodes does not cut the first iteration short. It needs more only where threats go on and on.
const FIRST_ITERATION_NODES: u64 = 50_000;

/// What all threads of a search share.
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub claims: Option<Claims>,
    pub evaluation: &'a Evaluation,
    pub tuning: Tuning,
    pub time: TimePlan<'a>,
    pub node_limit: u64,
    pub stop: &'a AtomicBool,
    /// Raised when the main thread has ended.
    pub done: AtomicBool,
    /// On a cache line of its own, since it is written often and the other fields are read at every node.
    pub nodes: CachePadded<AtomicU64>,
    /// The sorted keys of the positions that already stood twice in the game.
    pub twice_seen: &'a [u64],
    pub stall: Stall,
    /// The ply at which the cap on the game's length draws it.
    pub last_ply: usize,
}

/// What is known about one node of the current line.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub repetition_key: u64,
    pub static_eval: i32,
    /// The traits of the move that led here.
    pub previous: [u16; 2],
    pub after_pass: bool,
    /// Whether it is expected to fail high.
    pub is_cut_node: bool,
    /// The tag of the last quiet move that refuted a sibling.
    pub killer: u32,
}

pub struct Worker<'a, G: Judge> {
    pub shared: &'a Shared<'a>,
    pub move_history: &'a MoveHistory,
    pub evaluator: StaticEvaluator,
    pub candidates: Candidates<G::Move>,
    /// The moves that the nodes of the current line have put off, since other threads were searching them.
    pub waiting: Vec<(Pick<G::Move>, Ticket)>,
    /// Room for the children of nodes, which are written over earlier ones.
    pub spare_positions: Vec<Box<G>>,
    pub frames: [Frame; MAX_PLY + 3],
    /// By ply: the best line from there, last move first.
    pub lines: Vec<Vec<G::Move>>,
    pub root_depth: i32,
    /// The ply after the last null move of the current line, or 0.
    pub null_move_ply: usize,
    /// Whether a root move has a score yet.
    pub has_move: bool,
    pub deepest_ply: usize,
    pub nodes: u64,
    /// The part of `nodes` that is already in the shared count.
    published: u64,
    next_look: u64,
    pub stopped: bool,
}

impl<'a, G: Judge> Worker<'a, G> {
    pub fn new(shared: &'a Shared<'a>, move_history: &'a MoveHistory) -> Self {
        let evaluator = StaticEvaluator::new::<G>(shared.evaluation);
        Self {
            shared,
            move_history,
            candidates: Candidates::ordered_by(evaluator.network()),
            evaluator,
            waiting: Vec::new(),
            spare_positions: Vec::new(),
            frames: [Frame::default(); MAX_PLY + 3],
            lines: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            null_move_ply: 0,
            has_move: false,
            deepest_ply: 0,
            nodes: 0,
            published: 0,
            next_look: 0,
            stopped: false,
        }
    }

    /// Constants to the compiler, but in a build for tuning.
    #[inline(always)]
    pub fn tuning(&self) -> &'a Tuning {
        if cfg!(feature = "tune") { &self.shared.tuning } else { const { &G::TUNING } }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_look {
            self.look_at_limits();
        }
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn look_at_limits(&mut self) {
        let shared = self.shared;
        let nodes_left = shared.node_limit.saturating_sub(self.publish_nodes());
        self.next_look = self.nodes + nodes_left.min(NODES_PER_LOOK);
        let is_due = || shared.stop.load(Relaxed) || shared.done.load(Relaxed) || shared.time.is_out();
        let had_enough = || self.nodes >= LEAST_NODES || self.nodes > 1 && shared.time.started.elapsed() >= LEAST_TIME;
        self.stopped = match self.root_depth {
            ..=1 => is_due() && had_enough() || nodes_left == 0 && self.nodes >= FIRST_ITERATION_NODES,
            _ => nodes_left == 0 || is_due(),
        };
    }

    /// Whether the position stood before on this line, or twice in the game. No repetition spans a null move.
    #[inline(always)]
    pub fn is_repetition(&self, key: u64, ply: usize) -> bool {
        let first = self.null_move_ply + (ply - self.null_move_ply) % 2;
        self.frames[first..ply].iter().step_by(2).any(|frame| frame.repetition_key == key)
            || (self.null_move_ply == 0 && self.shared.twice_seen.binary_search(&key).is_ok())
    }
}
