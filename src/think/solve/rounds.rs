//! The general solver: its methods take turns of growing length, since no one can tell which will succeed.
//!
//! Each side in turn is the attacker. One that can force a win wins, and if neither can, the game is drawn.

use super::MOST_REFILLS;
use super::answer::{Answer, EVER};
use super::closure::Closure;
use super::dfpn::{Guide, Proofs, Quest, Watch, Win};
use super::meter::{Limit, Meter};
use super::notes::{Notes, plies_left};
use super::past::Past;
use super::plan::{Answers, Plan};
use super::prover::{Prover, Question};
use crate::rules::{Game, History, Side, Verdict};
use crate::think::search::{Judge, Limits, Report, Score, Searchable, Searcher};
use std::sync::Arc;

const FIRST_TURN_NODES: u64 = 1 << 11;
/// Nodes of the engine and of a closure take longer than the prover's, so their turns have fewer.
const ENGINE_NODE_COST: u64 = 4;
const CLOSURE_NODE_COST: u64 = 16;
/// While the engine sees a side this far ahead, it gets so many turns.
const PROMISING_SCORE: i32 = 400;
const PROMISING_TURNS: u64 = 32;
/// Proof numbers then get so many, if their network does not know the costs of proofs.
const BLIND_TURNS: u64 = 8;
/// One that does earns a turn for each such part of the lead, and some even where the engine sees none.
const SCORE_OF_TURN: u64 = 16;
const LEVEL_TURNS: u64 = 4;
/// The most turns of proof numbers, which they have whenever the engine has found the win.
const PROOF_TURNS: u64 = 128;
/// Proof-number search loses little by forgetting, so its table may be filled far more often than others.
const MOST_PROOF_REFILLS: u64 = 1 << 10;
const DEEPEST: u16 = 200;
const MOST_ORACLE_MIB: usize = 256;
const NODES_PER_MIB: u64 = 1 << 17;

pub struct Settled<G: Game> {
    pub verdict: Verdict,
    /// A move that achieves the verdict.
    pub mv: G::Move,
    /// The most plies that a winner needs.
    pub plies: u16,
    /// To the loser's next move, if the win came with a plan.
    pub answers: Option<Arc<Answers<G::Move>>>,
}

impl<G: Game> Settled<G> {
    pub fn new(verdict: Verdict, mv: G::Move, plies: u16) -> Self {
        Self { verdict, mv, plies, answers: None }
    }

    pub fn won(winner: Side, Win { plan: Plan { mv, answers }, plies }: Win<G>) -> Self {
        Self { verdict: Verdict::Win(winner), mv, plies, answers: Some(answers).filter(|it| !it.is_forgotten()) }
    }
}

/// The memory and the threads with which a position is solved, and then any that follow it.
pub struct Tools<G: Judge> {
    pub notes: Notes,
    pub proofs: Proofs<G>,
    pub threads: usize,
    guide: Guide,
    /// The engine. Its table grows with its searches, so that a short solve is quick to start.
    oracle: Searcher,
    oracle_mib: usize,
    most_oracle_mib: usize,
    closure_bytes: usize,
}

impl<G: Judge> Tools<G> {
    pub fn new(history: &History<G>, mib: usize, threads: usize) -> Result<Self, Limit> {
        let most_oracle_mib = (mib / 8).clamp(1, MOST_ORACLE_MIB);
        let guide = Guide::new::<G>(None);
        let bytes = mib.saturating_sub(most_oracle_mib).max(1) << 20;
        let proof_bytes = if guide.knows_costs { bytes / 3 * 2 } else { bytes / 4 };
        let closure_bytes = if G::REPEATS { (bytes - proof_bytes) / 2 } else { 0 };
        Ok(Self {
            notes: Notes::new(Past::of(history), bytes - proof_bytes - closure_bytes, threads),
            proofs: Proofs::new(proof_bytes),
            threads,
            guide,
            oracle: Searcher::new(1).map_err(|_| Limit::Memory)?,
            oracle_mib: 1,
            most_oracle_mib,
            closure_bytes,
        })
    }

    /// Lets the engine search until each thread has spent its nodes, or it finds a forced result.
    fn ask_oracle(&mut self, line: &History<G>, nodes: u64, meter: &mut Meter) -> Result<Option<Report>, Limit> {
        let nodes = nodes * self.threads as u64;
        let wanted = ((nodes / NODES_PER_MIB) as usize).min(self.most_oracle_mib);
        let larger = (4 * wanted).min(self.most_oracle_mib);
        if wanted > self.oracle_mib && self.oracle.resize(larger).is_ok() {
            self.oracle_mib = larger;
        }
        self.oracle.settings.threads = if nodes < NODES_PER_MIB / 8 { 1 } else { self.threads };
        search(line, &mut self.oracle, nodes, meter)
    }

    pub fn quest<'a>(&'a self, attacker: Side, watch: Watch<'a, G>) -> Quest<'a, G> {
        Quest { notes: &self.notes, proofs: &self.proofs, guide: &self.guide, attacker, oracle: None, watch }
    }

    /// The length of a win within `plies` in a position that a move has led to, if either table has one.
    pub fn known_win(&self, position: &G, winner: Side, plies: u16) -> Option<u16> {
        let planned = || self.proofs.entry(position, winner).win_within(plies).map(|win| win.plies);
        self.notes.answer(position, winner, plies).map_or_else(planned, Answer::win)
    }

    pub fn has_room_for_proofs(&self) -> bool {
        self.proofs.table.refills() < MOST_PROOF_REFILLS
    }
}

/// `None` if the game is over.
pub fn search<G: Judge>(
    line: &History<G>,
    searcher: &mut Searcher,
    nodes: u64,
    meter: &mut Meter,
) -> Result<Option<Report>, Limit> {
    meter.look()?;
    let limits = Limits { nodes: Some(nodes), movetime: meter.time_left(), until_mate: true, ..Limits::default() };
    let report = line.search(searcher, &limits, meter.stop, &mut |_| {});
    meter.nodes += report.as_ref().map_or(0, |report| report.nodes);
    meter.look().map(|()| report)
}

/// The side that the engine sees ahead, and by how much.
pub fn leader(report: &Report, mover: Side) -> (Side, i32) {
    let (Score::Cp(lead) | Score::Mate(lead)) = report.score;
    (if lead > 0 { mover } else { !mover }, lead.abs())
}

/// The attempts of one or both sides to win one unfinished position.
pub struct Contest<G: Judge> {
    history: History<G>,
    attacks: Vec<Attack<G>>,
    nodes: u64,
    is_promising: bool,
    /// Whether the first attacker is known to win, so that only the way is sought.
    is_won: bool,
    /// Whether other contests wait for their rounds. The first rounds are then short, so the easy ones end early.
    has_rivals: bool,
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
    pub fn new(history: History<G>, attackers: &[Side], tools: &Tools<G>, contests: usize) -> Self {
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
            is_won: false,
            has_rivals: contests > 1,
            decisive: attackers.len(),
        }
    }

    /// Ends with a draw as soon as the first attacker is known not to win. The other may only show that sooner.
    pub fn until_refuted(self) -> Self {
        Self { decisive: 1, ..self }
    }

    pub fn known_to_be_won(self) -> Self {
        Self { is_won: true, ..self }
    }

    pub fn settle(mut self, tools: &mut Tools<G>, meter: &mut Meter) -> Result<Settled<G>, Limit> {
        loop {
            if let Some(settled) = self.round(tools, None, meter)? {
                return Ok(settled);
            }
        }
    }

    /// Gives each method a turn, longer than its last.
    pub fn round(
        &mut self,
        tools: &mut Tools<G>,
        watch: Watch<G>,
        meter: &mut Meter,
    ) -> Result<Option<Settled<G>>, Limit> {
        let is_full =
            tools.notes.table.refills() >= MOST_REFILLS || self.attacks.iter().all(Attack::has_nothing_to_try);
        if is_full && !((self.is_promising || self.is_won) && tools.has_room_for_proofs()) {
            return Err(Limit::Memory);
        }
        let root = self.history.current();
        for attack in self.attacks.iter_mut().filter(|attack| attack.refutation.is_none() && !is_full) {
            match attack.take_turn(root, plies_left(&self.history), self.nodes, tools, meter)? {
                Some((Answer::WinWithin(plies), mv)) => {
                    return Ok(Some(Settled::new(Verdict::Win(attack.attacker), mv, plies)));
                }
                Some((Answer::NoWinWithin(_), mv)) => attack.refutation = Some(mv),
                None => {}
            }
        }
        let decisive = &self.attacks[..self.decisive];
        if decisive.iter().all(|attack| attack.refutation.is_some()) {
            // The move that keeps a draw is the one that refutes the opponent's attack.
            let defended = decisive.iter().max_by_key(|attack| attack.attacker != root.side_to_move());
            return Ok(defended.and_then(|attack| attack.refutation).map(|mv| Settled::new(Verdict::Draw, mv, 0)));
        }
        // A set that closes settles the matter, whoever seems to be ahead.
        let is_closing = !is_full && self.attacks.iter().all(|it| it.refutation.is_some() || it.is_closing());
        let settled = if is_closing { None } else { self.seek_deep_win(tools, watch, meter)? };
        self.nodes += self.nodes / 2;
        Ok(settled)
    }

    /// The engine tells who is ahead, and proof-number search tries to prove that side's win. It follows any forced win
    /// that the engine has seen, since each of the two finds wins that the other overlooks for long.
    fn seek_deep_win(
        &mut self,
        tools: &mut Tools<G>,
        watch: Watch<G>,
        meter: &mut Meter,
    ) -> Result<Option<Settled<G>>, Limit> {
        let (root, plies) = (self.history.current(), plies_left(&self.history));
        let turns = if self.is_promising { PROMISING_TURNS } else { 1 };
        let Some(report) = tools.ask_oracle(&self.history, self.nodes * turns / ENGINE_NODE_COST, meter)? else {
            return Ok(None);
        };
        let is_forced = matches!(report.score, Score::Mate(_));
        let (attacker, lead) =
            if self.is_won { (self.attacks[0].attacker, 0) } else { leader(&report, root.side_to_move()) };
        let is_asked = self.attacks.iter().any(|attack| attack.attacker == attacker && attack.refutation.is_none());
        // A high score says little about a win within a given number of plies.
        let lead = if plies == EVER { lead } else { 0 };
        self.is_promising = is_asked && (is_forced || self.is_won || lead >= PROMISING_SCORE);
        let turns = match (self.is_promising, tools.guide.knows_costs) {
            (true, knows_costs) if is_forced || (knows_costs && self.is_won) => PROOF_TURNS,
            (_, true) if is_asked => (lead as u64 / SCORE_OF_TURN).clamp(LEVEL_TURNS, PROOF_TURNS),
            // A game that always ends is better searched to its end.
            (true, false) if G::REPEATS || self.is_won => BLIND_TURNS,
            _ => return Ok(None),
        };
        let turns = if self.has_rivals { turns.min(self.nodes / FIRST_TURN_NODES) } else { turns };
        let quest = Quest { oracle: Some(&tools.oracle), ..tools.quest(attacker, watch) };
        let ended = meter
            .turn_together(tools.threads, turns * self.nodes, &|meter| quest.prove(root, &[], plies, None, meter))?;
        tools.proofs.make_room();
        self.is_promising &= !matches!(ended, Some(None));
        Ok(ended.flatten().map(|win| Settled::won(attacker, win)))
    }
}

impl<G: Judge> Attack<G> {
    fn has_nothing_to_try(&self) -> bool {
        self.refutation.is_some() || (self.plies > DEEPEST && matches!(self.unbounded, Unbounded::Spent))
    }

    fn is_closing(&self) -> bool {
        matches!(&self.unbounded, Unbounded::Closure(closure) if closure.is_closing())
    }

    /// An answer that holds for the `cap` plies that the game has left, if this turn finds one.
    fn take_turn(
        &mut self,
        root: &G,
        cap: u16,
        nodes: u64,
        tools: &Tools<G>,
        meter: &mut Meter,
    ) -> Result<Option<(Answer, G::Move)>, Limit> {
        let Tools { notes, threads, .. } = tools;
        let attacker = self.attacker;
        let ask = |plies, nodes, meter: &mut Meter| {
            let method = |meter: &mut Meter| Prover::new(notes).ask(root, Question::new(attacker, plies), meter);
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
