//! Proves deep wins by letting the engine's search choose the attacker's moves, and trying every defence to them.
//!
//! The search knows a game's threats, but it prunes. Here a wrong claim of its costs time and proves nothing.

use super::meter::{Halt, Meter};
use super::prover::{Prover, Question, table_key};
use super::table::{Answer, EVER};
use crate::game::{History, Side, Verdict};
use crate::search::{Judge, Limits, Score, Searchable, Searcher};

/// Most defences lose at once, and such wins are found faster without the engine.
const SHORT_WINS: [u16; 2] = [1, 3];
const FIRST_SEARCH_NODES: u64 = 500;
const LONGEST_PROOF: usize = 200;

pub struct Guide<G: Judge> {
    /// The game so far, and then the line being proved.
    line: History<G>,
    root_plies: usize,
    searcher: Searcher,
}

/// The attacker wins within this many plies, and this is the best move of the side to move.
type Win<G> = (u16, <G as crate::game::Game>::Move);

impl<G: Judge> Guide<G> {
    pub fn new(history: &History<G>, searcher: Searcher) -> Self {
        Self { line: history.clone(), root_plies: history.moves().len(), searcher }
    }

    /// The side that the engine believes to have a forced win.
    pub fn favourite(&mut self, meter: &mut Meter) -> Result<Option<Side>, Halt> {
        self.line.truncate(self.root_plies);
        let nodes = meter.left_in_turn();
        Ok(self.search_for_mate(nodes, meter)?.map(|(winner, _)| winner))
    }

    pub fn prove(&mut self, attacker: Side, prover: &mut Prover<G>, meter: &mut Meter) -> Result<Option<Win<G>>, Halt> {
        self.line.truncate(self.root_plies);
        self.prove_here(attacker, prover, meter)
    }

    fn ply(&self) -> usize {
        self.line.moves().len() - self.root_plies
    }

    fn plies_left(&self) -> u16 {
        self.line.plies_left().and_then(|left| left.try_into().ok()).unwrap_or(EVER)
    }

    fn prove_here(
        &mut self,
        attacker: Side,
        prover: &mut Prover<G>,
        meter: &mut Meter,
    ) -> Result<Option<Win<G>>, Halt> {
        if self.line.current().side_to_move() != attacker {
            let mut longest = None;
            for mv in self.line.legal_moves() {
                let Some(plies) = self.prove_after(mv, attacker, prover, meter)? else { return Ok(None) };
                longest = longest.filter(|&(most, _)| most >= plies).or(Some((plies, mv)));
            }
            return Ok(longest);
        }
        for plies in SHORT_WINS {
            let question = Question { attacker, plies: plies.min(self.plies_left()), ply: self.ply() };
            if let (Answer::WinWithin(plies), mv) = prover.ask(self.line.current(), question, meter)? {
                return Ok(Some((plies, mv)));
            }
        }
        let mut nodes = FIRST_SEARCH_NODES;
        let mv = loop {
            match self.search_for_mate(nodes.min(meter.left_in_turn()), meter)? {
                Some((winner, mv)) if winner == attacker => break mv,
                Some(_) => return Ok(None),
                None => nodes = nodes.saturating_mul(4),
            }
        };
        Ok(self.prove_after(mv, attacker, prover, meter)?.map(|plies| (plies, mv)))
    }

    /// The plies that the attacker needs, this move included.
    fn prove_after(
        &mut self,
        mv: G::Move,
        attacker: Side,
        prover: &mut Prover<G>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Halt> {
        let (plies_before, nodes_before) = (self.line.moves().len(), meter.nodes);
        self.line.push(mv);
        meter.nodes += 1;
        let key = table_key(self.line.current(), attacker);
        let plies = match (self.line.outcome(), prover.table.entry(key).answer(self.plies_left())) {
            (Some(outcome), _) => (outcome.verdict == Verdict::Win(attacker)).then_some(0),
            (None, Some(answer)) => answer.is_win().then_some(answer.plies()),
            (None, None) if self.ply() >= LONGEST_PROOF => None,
            // Only wins are kept: a failure may be due to the path, or to the engine.
            (None, None) => (self.prove_here(attacker, prover, meter)?.map(|(plies, _)| plies))
                .inspect(|&plies| prover.table.store(key, Answer::WinWithin(plies), meter.nodes - nodes_before)),
        };
        self.line.truncate(plies_before);
        Ok(plies.map(|plies| plies + 1))
    }

    /// The winner and the move to play, if the engine claims a forced end.
    fn search_for_mate(&mut self, nodes: u64, meter: &mut Meter) -> Result<Option<(Side, G::Move)>, Halt> {
        meter.check_now()?;
        let limits = Limits { nodes: Some(nodes.max(1)), movetime: meter.time_left(), ..Limits::default() };
        let report = self.line.search(&mut self.searcher, &limits, meter.stop, &mut |_| {});
        meter.nodes += report.as_ref().map_or(0, |report| report.nodes).max(FIRST_SEARCH_NODES);
        let mover = self.line.current().side_to_move();
        Ok(report.and_then(|report| match report.score {
            Score::Mate(plies) => {
                Some((if plies > 0 { mover } else { !mover }, self.line.parse_move(&report.pv[0]).ok()?))
            }
            Score::Cp(_) => None,
        }))
    }
}
