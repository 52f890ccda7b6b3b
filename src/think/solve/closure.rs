//! Proves that the attacker can never win, in a game where play may go round for ever.
//!
//! It builds a set of positions that the attacker cannot leave: all the attacker's moves, and one refuge for each of
//! the defender's turns. When a position turns out to be won, those that relied on it are looked at again. If nothing
//! is left to look at, the defender can stay in the set. (This is Liu and Smolka's local fixed-point algorithm.)

use super::answer::{Answer, EVER};
use super::meter::{Halt, Meter};
use super::past::Past;
use crate::rules::{Side, Verdict};
use crate::think::search::Judge;
use std::collections::{HashMap, VecDeque};

const LINKS_PER_NODE: usize = 8;
/// The index and the queue, at the moment when they grow.
const OVERHEAD_PER_NODE: usize = 72;
const ROOT: u32 = 0;
const NO_LINK: u32 = u32::MAX;

struct Node<G> {
    position: G,
    win_within: Option<u16>,
    /// The first link to a node that relies on this one not being won.
    dependants: u32,
}

struct Link {
    node: u32,
    next: u32,
}

pub struct Closure<G: Judge> {
    attacker: Side,
    past: Past,
    /// Neither of these two outgrows its first capacity.
    nodes: Vec<Node<G>>,
    links: Vec<Link>,
    index: HashMap<u64, u32>,
    waiting: VecDeque<u32>,
    root_move: Option<G::Move>,
}

/// What a move leads to. The defender likes the earlier kinds best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Escape,
    Known { node: u32 },
    New { attackers_score: i32, key: u64 },
    Won { within: std::cmp::Reverse<u16> },
}

impl<G: Judge> Closure<G> {
    /// `None` if the memory cannot be had.
    pub fn new(root: &G, attacker: Side, past: Past, bytes: usize) -> Option<Self> {
        let node_bytes = size_of::<Node<G>>() + LINKS_PER_NODE * size_of::<Link>() + OVERHEAD_PER_NODE;
        let most_nodes = (bytes / node_bytes).clamp(1, NO_LINK as usize / LINKS_PER_NODE);
        let (mut nodes, mut links) = (Vec::new(), Vec::new());
        nodes.try_reserve_exact(most_nodes).ok()?;
        links.try_reserve_exact(most_nodes * LINKS_PER_NODE).ok()?;
        let (index, waiting) = (HashMap::new(), VecDeque::new());
        let mut closure = Self { attacker, past, nodes, links, index, waiting, root_move: None };
        closure.add_node(root.clone(), closure.key(root))?;
        Some(closure)
    }

    /// The answer for the root and its best move, or `None` if the memory is full.
    pub fn run(&mut self, meter: &mut Meter) -> Result<Option<(Answer, G::Move)>, Halt> {
        let mut moves = Vec::new();
        while self.nodes[ROOT as usize].win_within.is_none() {
            meter.check()?;
            let Some(node) = self.waiting.pop_front() else { break };
            let Node { position, win_within: None, .. } = &self.nodes[node as usize] else { continue };
            moves.clear();
            position.generate(&mut moves);
            meter.nodes += moves.len() as u64;
            let target = |&mv: &G::Move| meter.look().map(|()| (self.target(&position.play(mv)), mv));
            let targets = moves.iter().map(target).collect::<Result<_, _>>()?;
            if self.examine(node, targets).is_none() {
                return Ok(None);
            }
        }
        let answer = self.nodes[ROOT as usize].win_within.map_or(Answer::NoWinWithin(EVER), Answer::WinWithin);
        Ok(self.root_move.map(|mv| (answer, mv)))
    }

    /// Whether most moves lead back into the set, which suggests that it is not going to grow without end.
    pub fn is_closing(&self) -> bool {
        self.waiting.len() * 2 < self.nodes.len() && self.links.len() > 2 * self.nodes.len()
    }

    fn key(&self, position: &G) -> u64 {
        if self.past.keeps_symmetry() { position.symmetry_key() } else { position.key() }
    }

    fn target(&self, position: &G) -> Target {
        if let Some(verdict) = self.past.verdict_on_entering(position) {
            let within = std::cmp::Reverse(0);
            return if verdict == Verdict::Win(self.attacker) { Target::Won { within } } else { Target::Escape };
        }
        let key = self.key(position);
        match self.index.get(&key).map(|&node| (node, self.nodes[node as usize].win_within)) {
            Some((node, None)) => Target::Known { node },
            Some((_, Some(plies))) => Target::Won { within: std::cmp::Reverse(plies) },
            None if position.side_to_move() == self.attacker => {
                Target::New { attackers_score: position.evaluate(), key }
            }
            None => Target::New { attackers_score: 0, key },
        }
    }

    /// Finds the node won, or links it to the positions that it relies on. `None` if the memory is full.
    fn examine(&mut self, node: u32, mut targets: Vec<(Target, G::Move)>) -> Option<()> {
        let position = self.nodes[node as usize].position.clone();
        let attacks = position.side_to_move() == self.attacker;
        let by_target = |&(target, _): &(Target, G::Move)| target;
        let choices = targets.iter().copied();
        let best = if attacks { choices.max_by_key(by_target) } else { choices.min_by_key(by_target) }?;
        if node == ROOT {
            self.root_move = Some(best.1);
        }
        if let Target::Won { within } = best.0 {
            self.nodes[node as usize].win_within = Some(within.0.checked_add(1).filter(|&plies| plies < EVER)?);
            self.wake_dependants(node);
            return Some(());
        }
        if !attacks {
            targets = vec![best];
        }
        for (target, mv) in targets {
            let child = match target {
                Target::Known { node } => node,
                Target::New { key, .. } => self.add_node(position.play(mv), key)?,
                Target::Escape | Target::Won { .. } => continue,
            };
            self.link(child, node)?;
        }
        Some(())
    }

    fn wake_dependants(&mut self, node: u32) {
        let mut link = self.nodes[node as usize].dependants;
        while link != NO_LINK {
            let Link { node, next } = self.links[link as usize];
            self.waiting.push_front(node);
            link = next;
        }
    }

    fn add_node(&mut self, position: G, key: u64) -> Option<u32> {
        if let Some(&twin) = self.index.get(&key) {
            return Some(twin);
        }
        let node = (self.nodes.len() < self.nodes.capacity()).then_some(self.nodes.len() as u32)?;
        self.index.try_reserve(1).ok()?;
        self.index.insert(key, node);
        self.nodes.push(Node { position, win_within: None, dependants: NO_LINK });
        self.waiting.push_back(node);
        Some(node)
    }

    fn link(&mut self, child: u32, dependant: u32) -> Option<()> {
        let link = (self.links.len() < self.links.capacity()).then_some(self.links.len() as u32)?;
        let next = std::mem::replace(&mut self.nodes[child as usize].dependants, link);
        self.links.push(Link { node: dependant, next });
        Some(())
    }
}
