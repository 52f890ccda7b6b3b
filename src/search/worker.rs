//! One thread's state in a search, and its watch on the limits.

use super::candidates::Candidates;
use super::claims::{Claims, Ticket};
use super::clock::TimePlan;
use super::evaluation::Estimator;
use super::picker::Pick;
use super::statistics::Statistics;
use super::table::Table;
use super::value::MAX_PLY;
use super::{Evaluation, Judge};
use crossbeam_utils::CachePadded;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How many nodes pass between two looks at the clock and at the other threads.
const NODES_PER_LOOK: u64 = 128;

/// What all threads of a search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub claims: Option<Claims>,
    pub evaluation: &'a Evaluation,
    pub time: TimePlan,
    pub node_limit: u64,
    pub stop: &'a AtomicBool,
    /// Raised when the main thread has ended.
    pub done: AtomicBool,
    /// On a cache line of its own, since it is written often and the other fields are read at every node.
    pub nodes: CachePadded<AtomicU64>,
    /// The sorted keys of the positions that already stood twice in the game.
    pub twice_seen: Vec<u64>,
    /// The ply at which the cap on the game's length draws it.
    pub last_ply: usize,
}

/// What is known about one node of the current line.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub key: u64,
    pub estimate: i32,
    /// The first trait of the move that led here.
    pub previous: u16,
    pub after_pass: bool,
    /// The tag of the last quiet move that refuted a sibling.
    pub killer: u32,
}

pub struct Worker<'a, G: Judge> {
    pub shared: &'a Shared<'a>,
    pub statistics: &'a Statistics,
    pub estimator: Estimator,
    pub candidates: Candidates<G::Move>,
    /// The moves that the nodes of the current line have put off, since other threads were searching them.
    pub waiting: Vec<(Pick<G::Move>, Ticket)>,
    pub frames: [Frame; MAX_PLY + 3],
    /// By ply: the best line from there, last move first.
    pub lines: Vec<Vec<G::Move>>,
    pub root_depth: i32,
    pub deepest_ply: usize,
    pub nodes: u64,
    /// The part of `nodes` that is already in the shared count.
    published: u64,
    next_look: u64,
    pub stopped: bool,
}

impl<'a, G: Judge> Worker<'a, G> {
    pub fn new(shared: &'a Shared<'a>, statistics: &'a Statistics) -> Self {
        Self {
            shared,
            statistics,
            estimator: Estimator::new::<G>(shared.evaluation),
            candidates: Candidates::default(),
            waiting: Vec::new(),
            frames: [Frame::default(); MAX_PLY + 3],
            lines: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            deepest_ply: 0,
            nodes: 0,
            published: 0,
            next_look: 0,
            stopped: false,
        }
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

    /// The first iteration always ends, so that there is a move to give.
    #[cold]
    pub fn look_at_limits(&mut self) {
        let shared = self.shared;
        let nodes_left = shared.node_limit.saturating_sub(self.publish_nodes());
        self.next_look = self.nodes + nodes_left.min(NODES_PER_LOOK);
        self.stopped = self.root_depth > 1
            && (nodes_left == 0 || shared.stop.load(Relaxed) || shared.done.load(Relaxed) || shared.time.is_out());
    }

    /// Whether the position stood before on this line, or twice in the game.
    #[inline(always)]
    pub fn is_repetition(&self, key: u64, ply: usize) -> bool {
        self.frames[ply % 2..ply].iter().step_by(2).any(|frame| frame.key == key)
            || self.shared.twice_seen.binary_search(&key).is_ok()
    }
}
