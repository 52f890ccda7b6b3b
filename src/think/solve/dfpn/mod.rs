//! Proves deep wins by depth-first proof-number search, which always works where the proof looks cheapest.
//!
//! A position's proof number is here its *cost*: the nodes that its proof may still take. A network guesses it for a
//! new position. The attacker's cost is that of the cheapest move, and the defender's the sum over the defences. Each
//! call goes on until its position is won, or costs more than a threshold, at which some other line is cheaper.
//!
//! Only wins are results. Costs, which may depend on the path, merely choose what to try.

mod attack;
mod costs;
mod defence;
mod entry;
mod simulation;

pub use costs::{Guide, score_of_cost};
pub use entry::{Entry, Proofs, Win};

use super::meter::{Halt, Meter};
use super::notes::{Notes, one_less, wins_at_once};
use super::plan::Plan;
use crate::rules::Side;
use crate::think::search::{Adviser, Candidate, Judge, Searcher, Stage, TRAITS};
use costs::HOPELESS;

/// No line is followed further.
const DEEPEST: usize = 200;
/// A first look at a position follows so many forced moves, since no network can judge it before them.
const FORCED_LOOKS: u8 = 6;
/// What the best history adds to the prior of an attack and of a defence, and how much of it one result replaces.
const HISTORY_WEIGHTS: [f32; 2] = [3000.0, 2000.0];
const HISTORY_RATE: f32 = 0.05;

/// A change to the table.
pub struct Stored<'a, G: Judge> {
    pub attacker: Side,
    pub position: &'a G,
    /// The moves that led to it.
    pub line: &'a [G::Move],
    pub entry: &'a Entry<G>,
    pub earlier_work: f32,
}

pub type Watch<'a, G> = Option<&'a (dyn Fn(Stored<G>) + Sync + 'a)>;

/// What all threads of a search have in common.
pub struct Quest<'a, G: Judge> {
    pub notes: &'a Notes,
    pub proofs: &'a Proofs<G>,
    pub guide: &'a Guide,
    pub attacker: Side,
    /// An engine that has searched the first position, and remembers most of the forced wins that it saw.
    pub oracle: Option<&'a Searcher>,
    pub watch: Watch<'a, G>,
}

/// A win, or else the cost.
type Finding<W> = Result<W, f32>;

/// What is asked of one position.
#[derive(Clone, Copy)]
struct Task {
    /// 0 asks only for a first look.
    threshold: f32,
    /// How many more plies the attacker has, or [`EVER`](super::answer::EVER).
    plies: u16,
    forced_looks: u8,
}

impl Task {
    fn next(self, threshold: f32) -> Self {
        let forced_looks = if threshold > 0.0 { FORCED_LOOKS } else { self.forced_looks.saturating_sub(1) };
        Self { threshold, plies: one_less(self.plies), forced_looks }
    }
}

/// A move that has had a look, and is not yet settled.
#[derive(Clone, Copy)]
struct Branch<M> {
    candidate: Candidate<M>,
    cost: f32,
    /// Whether another thread was found at work on it.
    is_taken: bool,
}

/// One thread's search. The lists hold the items of all positions on the line, end to end.
struct Dfpn<'a, 'm, G: Judge> {
    quest: &'a Quest<'a, G>,
    meter: &'a mut Meter<'m>,
    /// Once it is set, every call stores what it has and returns.
    halt: Option<Halt>,
    adviser: Adviser<G>,
    line: Vec<G::Move>,
    /// The keys of the attacker's positions on the line.
    keys: Vec<u64>,
    moves: Vec<G::Move>,
    untried: Vec<Candidate<G::Move>>,
    branches: Vec<Branch<G::Move>>,
    won: Vec<(G::Move, Plan<G::Move>)>,
    /// By a move's first trait, from -1 to 1: how it has done as an attack, and as a defence.
    history: Vec<[f32; 2]>,
    /// By ply, the first trait of the move that won there last.
    killers: Vec<u16>,
}

impl<G: Judge> Quest<'_, G> {
    /// Searches an unfinished position, to which `line` led, until it is won within `plies` or seems never to be.
    /// `twin` is the plan of a like position.
    pub fn prove(
        &self,
        position: &G,
        line: &[G::Move],
        plies: u16,
        twin: Option<&Plan<G::Move>>,
        meter: &mut Meter,
    ) -> Result<Option<Win<G>>, Halt> {
        if wins_at_once(position) {
            return Ok(None);
        }
        let mut search = Dfpn {
            quest: self,
            meter,
            halt: None,
            adviser: Adviser::new(&self.guide.evaluation),
            line: line.to_vec(),
            keys: Vec::new(),
            moves: Vec::new(),
            untried: Vec::new(),
            branches: Vec::new(),
            won: Vec::new(),
            history: vec![[0.0; 2]; TRAITS],
            killers: vec![0; DEEPEST + 2],
        };
        let task = Task { threshold: HOPELESS / 2.0, plies, forced_looks: FORCED_LOOKS };
        let finding = match position.side_to_move() == self.attacker {
            true => search.attack(position, task, twin),
            false => search.answer(position, task, &search.look_up(position)),
        };
        finding.map(Some).or_else(|_| search.halt.map_or(Ok(None), Err))
    }
}

impl<G: Judge> Dfpn<'_, '_, G> {
    /// Makes a move. With the position comes its finding, if the game is over or the next move wins it.
    #[inline]
    fn enter(&mut self, position: &G, mv: G::Move, plies: u16) -> (G, Option<Finding<u16>>) {
        if let Err(limit) = self.meter.count_node() {
            self.halt = Some(limit.into());
        }
        let (child, answer) = self.quest.notes.enter(position, mv, self.quest.attacker, one_less(plies));
        (child, answer.map(|answer| answer.win().ok_or(HOPELESS)))
    }

    /// Runs `work` with one more move on the line.
    #[inline]
    fn after<T>(&mut self, mv: G::Move, work: impl FnOnce(&mut Self) -> T) -> T {
        self.line.push(mv);
        let result = work(self);
        self.line.pop();
        result
    }

    fn is_halted(&mut self) -> bool {
        if self.halt.is_none() {
            self.halt = self.meter.check().err().or(self.quest.proofs.has_too_many_plans().then_some(Halt::Pause));
        }
        self.halt.is_some()
    }

    fn look_up(&self, position: &G) -> Entry<G> {
        self.quest.proofs.entry(position, self.quest.attacker)
    }

    /// The cost as the table has it, or else as it is guessed. That of a forced position is 0, until its moves are seen.
    fn cost(&mut self, position: &G, entry: &Entry<G>, task: Task, is_forced: bool) -> f32 {
        match entry.cost_within(task.plies) {
            Some(cost) => cost,
            None if is_forced && task.forced_looks > 0 => 0.0,
            None => self.guess(position),
        }
    }

    fn guess(&mut self, position: &G) -> f32 {
        self.quest.guide.cost(self.adviser.score(position), position.side_to_move() == self.quest.attacker)
    }

    /// Changes a position's entry, after work that began at `first_node`.
    fn store(&mut self, position: &G, first_node: u64, change: impl FnOnce(&mut Entry<G>)) {
        let Quest { proofs, attacker, watch, .. } = *self.quest;
        proofs.change(position, attacker, |entry| {
            let earlier_work = entry.work;
            entry.work += (self.meter.nodes - first_node + 1) as f32;
            change(entry);
            watch.inspect(|watch| watch(Stored { attacker, position, line: &self.line, entry, earlier_work }));
        });
    }

    /// Adds the moves of a stage to the untried ones, with their history and a bonus in their priors.
    fn add_untried(&mut self, position: &G, stage: Stage, bonus: impl Fn(&Candidate<G::Move>) -> i16) {
        let role = usize::from(position.side_to_move() != self.quest.attacker);
        let history = &self.history;
        self.untried.extend(self.adviser.candidates(position, stage).iter().map(|candidate| {
            let learnt = HISTORY_WEIGHTS[role] * history[usize::from(candidate.traits[0])][role];
            Candidate {
                prior: candidate.prior.saturating_add(learnt as i16).saturating_add(bonus(candidate)),
                ..*candidate
            }
        }));
    }

    /// Where the best of the untried moves from `first` on is, and its prior.
    fn best_untried(&self, first: usize) -> Option<(usize, i16)> {
        let untried = &self.untried[first..];
        let best = untried.iter().map(|candidate| candidate.prior).max()?;
        Some((first + untried.iter().position(|candidate| candidate.prior == best)?, best))
    }

    /// Makes a branch of an untried move, and tells where it is.
    fn open(&mut self, untried: usize) -> usize {
        let candidate = self.untried.swap_remove(untried);
        self.branches.push(Branch { candidate, cost: 0.0, is_taken: false });
        self.branches.len() - 1
    }

    /// Raises the history of one move, and lowers that of the other branches from `first` on.
    fn reward(&mut self, role: usize, best: &Candidate<G::Move>, first: usize) {
        let others = self.branches[first..].iter().map(|branch| &branch.candidate).filter(|other| other.mv != best.mv);
        for (candidate, result) in others.map(|other| (other, -1.0)).chain([(best, 1.0)]) {
            let history = &mut self.history[usize::from(candidate.traits[0])][role];
            *history += HISTORY_RATE * (result - *history);
        }
    }

    /// Whether the moves that ignore a threat may be left out. They could still draw by repetition, or outlast the game.
    fn needs_only_replies(&self, is_forced: bool, plies: u16) -> bool {
        is_forced && plies >= 2 && self.quest.notes.past.keeps_symmetry()
    }
}
