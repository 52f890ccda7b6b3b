//! The general solver: its methods take turns of growing length, since no one can tell which will succeed.
//!
//! Each side in turn is the attacker. One that can force a win wins, and if neither can, the game is drawn.

use super::closure::Closure;
use super::guide::Guide;
use super::meter::{Halt, Limit, Meter};
use super::past::Past;
use super::prover::{Prover, Question};
use super::table::{Answer, EVER};
use crate::game::{History, Side, Verdict};
use crate::search::{Judge, Searcher};

const FIRST_TURN_NODES: u64 = 1 << 14;
/// Nodes of the engine and of a closure take longer than the prover's, so their turns have fewer.
const ENGINE_NODE_COST: u64 = 2;
const CLOSURE_NODE_COST: u64 = 16;
/// A win that the engine sees is almost always there, so proving it gets most of the time.
const PROOF_TURNS: u64 = 16;
const DEEPEST: u16 = 200;
const MOST_ENGINE_MIB: usize = 64;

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

/// The verdict, a move that achieves it, and the most plies that a winner needs.
pub fn solve<G: Judge>(history: &History<G>, mib: usize, meter: &mut Meter) -> Result<(Verdict, G::Move, u16), Limit> {
    let (root, past) = (history.current(), Past::of(history));
    let cap = history.plies_left().and_then(|left| left.try_into().ok()).unwrap_or(EVER);
    let engine_mib = (mib / 8).clamp(1, MOST_ENGINE_MIB);
    let bytes = mib.saturating_sub(engine_mib).max(1) << 20;
    let mut prover = Prover::new(past.clone(), if G::REPEATS { bytes / 4 } else { bytes });
    let mut guide = Guide::new(history, Searcher::new(engine_mib).map_err(|_| Limit::Memory)?);
    let mover = root.side_to_move();
    let mut attacks = [mover, !mover].map(|attacker| Attack::new(root, attacker, &past, bytes / 8 * 3));

    let mut nodes = FIRST_TURN_NODES;
    while !prover.table.is_overrun() {
        for attack in attacks.iter_mut().filter(|attack| attack.refutation.is_none()) {
            match attack.take_turn(root, cap, nodes, &mut prover, meter)? {
                Some((Answer::WinWithin(plies), mv)) => return Ok((Verdict::Win(attack.attacker), mv, plies)),
                Some((Answer::NoWinWithin(_), mv)) => attack.refutation = Some(mv),
                None => {}
            }
        }
        if let [Some(_), Some(defence)] = attacks.each_ref().map(|attack| attack.refutation) {
            return Ok((Verdict::Draw, defence, 0));
        }
        if let Some(Some(attacker)) = meter.turn(nodes / ENGINE_NODE_COST, |meter| guide.favourite(meter))?
            && let Some(Some((plies, mv))) =
                meter.turn(nodes * PROOF_TURNS, |meter| guide.prove(attacker, &mut prover, meter))?
        {
            return Ok((Verdict::Win(attacker), mv, plies));
        }
        if attacks.iter().all(|attack| attack.has_nothing_to_try()) {
            break;
        }
        nodes += nodes / 2;
    }
    Err(Limit::Memory)
}

impl<G: Judge> Attack<G> {
    fn new(root: &G, attacker: Side, past: &Past, closure_bytes: usize) -> Self {
        let unbounded = match G::REPEATS {
            true => Closure::new(root, attacker, past.clone(), closure_bytes)
                .map_or(Unbounded::Spent, |closure| Unbounded::Closure(Box::new(closure))),
            false => Unbounded::DepthFirst,
        };
        Self { attacker, plies: if attacker == root.side_to_move() { 1 } else { 2 }, unbounded, refutation: None }
    }

    fn has_nothing_to_try(&self) -> bool {
        self.refutation.is_some() || (self.plies > DEEPEST && matches!(self.unbounded, Unbounded::Spent))
    }

    /// An answer that holds for the `cap` plies that the game has left, if this turn finds one.
    fn take_turn(
        &mut self,
        root: &G,
        cap: u16,
        nodes: u64,
        prover: &mut Prover<G>,
        meter: &mut Meter,
    ) -> Result<Option<(Answer, G::Move)>, Limit> {
        if let Some(Some(found)) = meter.turn(nodes, |meter| self.deepen(root, cap, prover, meter))? {
            return Ok(Some(found));
        }
        let question = Question { attacker: self.attacker, plies: EVER, ply: 0 };
        let ended = match &mut self.unbounded {
            Unbounded::DepthFirst => meter.turn(4 * nodes, |meter| prover.ask(root, question, meter).map(Some))?,
            Unbounded::Closure(closure) if closure.is_closing() => meter.turn(2 * nodes, |meter| closure.run(meter))?,
            Unbounded::Closure(closure) => meter.turn(nodes / CLOSURE_NODE_COST, |meter| closure.run(meter))?,
            Unbounded::Spent => None,
        };
        if ended.is_some() {
            self.unbounded = Unbounded::Spent;
        }
        Ok(ended.flatten().filter(|(answer, _)| !answer.is_win() || answer.plies() <= cap))
    }

    fn deepen(
        &mut self,
        root: &G,
        cap: u16,
        prover: &mut Prover<G>,
        meter: &mut Meter,
    ) -> Result<Option<(Answer, G::Move)>, Halt> {
        while self.plies <= DEEPEST {
            let question = Question { attacker: self.attacker, plies: self.plies.min(cap), ply: 0 };
            let (answer, mv) = prover.ask(root, question, meter)?;
            if answer.is_win() || answer.plies() >= cap {
                return Ok(Some((answer, mv)));
            }
            self.plies += 2;
        }
        Ok(None)
    }
}
