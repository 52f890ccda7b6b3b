//! The general solver: its methods take turns of growing length, since no one can tell which will succeed.
//!
//! Each side in turn is the attacker. One that can force a win wins, and if neither can, the game is drawn.

use super::closure::Closure;
use super::guide::{self, Guide, LEAST_TRUSTED_NODES, WINNING_SCORE, plies_left};
use super::meter::{Limit, Meter};
use super::notes::{Notes, table_key};
use super::past::Past;
use super::prover::{Prover, Question};
use super::table::{Answer, EVER, move_tag};
use crate::rules::{History, Side, Verdict};
use crate::think::search::{Judge, Score, Searcher};
use parking_lot::Mutex;

const FIRST_TURN_NODES: u64 = 1 << 11;
/// Nodes of the engine and of a closure take longer than the prover's, so their turns have fewer.
const ENGINE_NODE_COST: u64 = 4;
const CLOSURE_NODE_COST: u64 = 16;
/// While the engine sees a side this far ahead, it gets most of the time.
const PROMISING_SCORE: i32 = 400;
const PROMISING_TURNS: u64 = 32;
/// A win that the engine sees is almost always there, so proving it gets more time than finding it.
const PROOF_TURNS: u64 = 16;
/// A win that it only expects is proved in parts, each by a search of this share of its turn, or of so many nodes.
const PARTS: u64 = 16;
const MOST_NODES_OF_PART: u64 = 2_000_000;
const DEEPEST: u16 = 200;
const MOST_ORACLE_MIB: usize = 256;
const MOST_GUIDE_MIB: usize = 16;
const NODES_PER_MIB: u64 = 1 << 17;

/// The verdict, a move that achieves it, and the most plies that a winner needs.
pub type Settled<G> = (Verdict, <G as crate::rules::Game>::Move, u16);

/// The memory and the threads with which a position is solved, and then any that follow it.
pub struct Tools {
    pub notes: Notes,
    pub threads: usize,
    /// Searches the first position. Its table grows with its searches, so that a short solve is quick to start.
    oracle: Searcher,
    oracle_mib: usize,
    most_oracle_mib: usize,
    /// One for each thread of a guided proof.
    searchers: Vec<Mutex<Searcher>>,
    closure_bytes: usize,
}

impl Tools {
    pub fn new<G: Judge>(history: &History<G>, mib: usize, threads: usize) -> Result<Self, Limit> {
        let most_oracle_mib = (mib / 8).clamp(1, MOST_ORACLE_MIB);
        let guide_mib = (mib / 16 / threads).clamp(1, MOST_GUIDE_MIB);
        let bytes = mib.saturating_sub(most_oracle_mib + threads * guide_mib).max(1) << 20;
        let table_bytes = if G::REPEATS { bytes / 2 } else { bytes };
        let searcher = |mib| Searcher::new(mib).map_err(|_| Limit::Memory);
        Ok(Self {
            notes: Notes::new(Past::of(history), table_bytes, threads),
            threads,
            oracle: searcher(1)?,
            oracle_mib: 1,
            most_oracle_mib,
            searchers: (0..threads).map(|_| searcher(guide_mib).map(Mutex::new)).collect::<Result<_, _>>()?,
            closure_bytes: bytes - table_bytes,
        })
    }

    fn prepare_oracle(&mut self, nodes: u64) {
        let wanted = ((nodes / NODES_PER_MIB) as usize).min(self.most_oracle_mib);
        let larger = (4 * wanted).min(self.most_oracle_mib);
        if wanted > self.oracle_mib && self.oracle.resize(larger).is_ok() {
            self.oracle_mib = larger;
        }
        self.oracle.settings.threads = if nodes < NODES_PER_MIB / 8 { 1 } else { self.threads };
    }
}

/// The attempts of one or both sides to win one unfinished position.
pub struct Contest<G: Judge> {
    history: History<G>,
    attacks: Vec<Attack<G>>,
    nodes: u64,
    is_promising: bool,
    /// How many of the first attacks must fail for the contest to be over.
    decisive: usize,
}

/// One side's attempt to win.
struct Attack<G: Judge> {
    attacker: Side,
    /// The depth that is to be searched next.
    plies: u16,
    unbounded: Unbounded<G>,
    /// Once the attack is known to fail, a move by which it does.
    refutation: Option<G::Move>,
}

/// The search with no bound on depth.
enum Unbounded<G: Judge> {
    DepthFirst,
    Closure(Box<Closure<G>>),
    Spent,
}

impl<G: Judge> Contest<G> {
    /// The verdict is a draw if none of `attackers` can win. `contests` is how many share the memory.
    pub fn new(history: History<G>, attackers: &[Side], tools: &Tools, contests: usize) -> Self {
        let root = history.current();
        let attack = |&attacker: &Side| {
            let bytes = tools.closure_bytes / contests / attackers.len();
            let unbounded = match G::REPEATS {
                true => Closure::new(root, attacker, tools.notes.past.clone(), bytes)
                    .map_or(Unbounded::Spent, |closure| Unbounded::Closure(Box::new(closure))),
                false => Unbounded::DepthFirst,
            };
            Attack { attacker, plies: 2 - u16::from(attacker == root.side_to_move()), unbounded, refutation: None }
        };
        Self {
            attacks: attackers.iter().map(attack).collect(),
            history,
            nodes: FIRST_TURN_NODES,
            is_promising: false,
            decisive: attackers.len(),
        }
    }

    /// Ends with a draw as soon as the first attacker is known not to win. The other may only show that sooner.
    pub fn until_refuted(self) -> Self {
        Self { decisive: 1, ..self }
    }

    pub fn settle(mut self, tools: &mut Tools, meter: &mut Meter) -> Result<Settled<G>, Limit> {
        loop {
            if let Some(settled) = self.round(tools, meter)? {
                return Ok(settled);
            }
        }
    }

    /// Gives each method a turn, longer than its last.
    pub fn round(&mut self, tools: &mut Tools, meter: &mut Meter) -> Result<Option<Settled<G>>, Limit> {
        if tools.notes.table.is_overrun() || self.attacks.iter().all(Attack::has_nothing_to_try) {
            return Err(Limit::Memory);
        }
        let root = self.history.current();
        for attack in self.attacks.iter_mut().filter(|attack| attack.refutation.is_none()) {
            match attack.take_turn(root, plies_left(&self.history), self.nodes, tools, meter)? {
                Some((Answer::WinWithin(plies), mv)) => return Ok(Some((Verdict::Win(attack.attacker), mv, plies))),
                Some((Answer::NoWinWithin(_), mv)) => attack.refutation = Some(mv),
                None => {}
            }
        }
        let decisive = &self.attacks[..self.decisive];
        if decisive.iter().all(|attack| attack.refutation.is_some()) {
            // The move that keeps a draw is the one that refutes the opponent's attack.
            let defended = decisive.iter().max_by_key(|attack| attack.attacker != root.side_to_move());
            return Ok(defended.and_then(|attack| attack.refutation).map(|mv| (Verdict::Draw, mv, 0)));
        }
        let settled = self.engines_turn(tools, meter)?;
        self.nodes += self.nodes / 2;
        Ok(settled)
    }

    fn engines_turn(&mut self, tools: &mut Tools, meter: &mut Meter) -> Result<Option<Settled<G>>, Limit> {
        let root = self.history.current();
        let turns = if self.is_promising { PROMISING_TURNS } else { 1 };
        let nodes = self.nodes * turns / ENGINE_NODE_COST;
        let all_nodes = nodes * tools.threads as u64;
        tools.prepare_oracle(all_nodes);
        let report = meter.turn(nodes, |meter| guide::search(&self.history, &mut tools.oracle, all_nodes, meter))?;
        let Some(report) = report.flatten() else { return Ok(None) };

        let (Score::Cp(lead) | Score::Mate(lead)) = report.score;
        let is_forced = matches!(report.score, Score::Mate(_));
        let attacker = if lead > 0 { root.side_to_move() } else { !root.side_to_move() };
        let is_asked = self.attacks.iter().any(|attack| attack.attacker == attacker && attack.refutation.is_none());
        // A high score says little about a win within a given number of plies.
        let is_hopeful = self.history.plies_left().is_none() && lead.abs() >= PROMISING_SCORE;
        self.is_promising = is_asked && (is_forced || is_hopeful);
        let (effort, turn) = match is_forced {
            true => (4 * all_nodes, PROOF_TURNS * nodes),
            false => ((nodes / PARTS).min(MOST_NODES_OF_PART), 4 * nodes),
        };
        if !self.is_promising || !is_forced && (lead.abs() < WINNING_SCORE || effort < LEAST_TRUSTED_NODES) {
            return Ok(None);
        }

        let Tools { notes, threads, oracle, searchers, .. } = &*tools;
        if let Some(mv) = self.history.parse_move(&report.pv[0]).ok().filter(|_| is_forced || lead < 0) {
            notes.table.suggest(table_key(root, attacker), move_tag(root, mv));
        }
        let history = &self.history;
        let win = meter.turn_together(*threads, turn, &|thread, meter| {
            let searcher = &mut searchers[thread].lock();
            Guide { notes, attacker, line: history.clone(), oracle, searcher, effort }.prove(meter)
        })?;
        Ok(win.flatten().map(|(plies, mv)| (Verdict::Win(attacker), mv, plies)))
    }
}

impl<G: Judge> Attack<G> {
    fn has_nothing_to_try(&self) -> bool {
        self.refutation.is_some() || (self.plies > DEEPEST && matches!(self.unbounded, Unbounded::Spent))
    }

    /// An answer that holds for the `cap` plies that the game has left, if this turn finds one.
    fn take_turn(
        &mut self,
        root: &G,
        cap: u16,
        nodes: u64,
        tools: &Tools,
        meter: &mut Meter,
    ) -> Result<Option<(Answer, G::Move)>, Limit> {
        let Tools { notes, threads, .. } = tools;
        let attacker = self.attacker;
        let ask = |plies, nodes, meter: &mut Meter| {
            let method = |_, meter: &mut Meter| Prover::new(notes).ask(root, Question::new(attacker, plies), meter);
            meter.turn_together(*threads, nodes, &method)
        };
        // Under a cap, deepening ends the matter sooner or later, so it gets more time.
        let turn = if cap <= DEEPEST { 8 * nodes } else { nodes };
        let turn_ends = meter.nodes + turn;
        while self.plies <= DEEPEST && meter.nodes < turn_ends {
            let Some((answer, mv)) = ask(self.plies.min(cap), turn, meter)? else { break };
            if answer.is_win() || answer.plies() >= cap {
                return Ok(Some((answer, mv)));
            }
            self.plies += 2;
        }
        let ended = match &mut self.unbounded {
            Unbounded::Closure(closure) if closure.is_closing() => meter.turn(2 * nodes, |meter| closure.run(meter))?,
            Unbounded::Closure(closure) => meter.turn(nodes / CLOSURE_NODE_COST, |meter| closure.run(meter))?,
            Unbounded::DepthFirst => ask(EVER, 4 * nodes, meter)?.map(Some),
            Unbounded::Spent => None,
        };
        if ended.is_some() {
            self.unbounded = Unbounded::Spent;
        }
        Ok(ended.flatten().filter(|(answer, _)| !answer.is_win() || answer.plies() <= cap))
    }
}
