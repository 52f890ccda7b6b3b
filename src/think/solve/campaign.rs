//! Solving whose work is kept, and may be shared out among several runs.
//!
//! What is kept are *lemmas*: the positions that took much work, each with its win or its cost. Beside the usual contest,
//! the replies to the engine's choice of attack are worked on in turn, so that the easy ones are not left for last.

use super::case::{Case, Solved};
use super::dfpn::{Stored, Watch, Win};
use super::meter::{Limit, Meter};
use super::notes::{one_less, play, plies_left, wins_at_once};
use super::plan::Plan;
use super::rounds::{Contest, Settled, Tools, leader, search};
use crate::rules::{History, Side, Verdict};
use crate::think::search::{Judge, Searcher};
use anyhow::{Context, Result, ensure};

/// About a tenth of a second. A position that is still open is kept again whenever its work has doubled.
const LEAST_KEPT_WORK: f32 = (1 << 18) as f32;
/// The search that chooses an attack. It has one thread and no clock, so all shares choose alike.
const NODES_OF_CHOICE: u64 = 1 << 20;
const FIRST_TURN_NODES: u64 = 1 << 14;

pub struct Lemma {
    pub attacker: Side,
    /// From the position that is being solved.
    pub moves: Vec<String>,
    /// The move that wins, holds out longest, or has done best so far.
    pub best: Option<String>,
    /// The plies of the win, or else the cost.
    pub finding: Result<u16, f32>,
    pub work: f32,
}

/// One of `count` parts of the work, counted from 0.
#[derive(Clone, Copy)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

/// How far one attack has got.
pub struct Progress {
    pub attacker: Side,
    /// The moves after which the defender chooses among the replies.
    pub line: Vec<String>,
    pub proved: Vec<String>,
    /// Each with the nodes that it has had in all runs.
    pub open: Vec<(String, u64)>,
}

pub trait Campaign {
    /// Takes a lemma of an earlier run on trust.
    fn restore(&mut self, lemma: &Lemma) -> Result<()>;

    /// Works until the position is solved or the share is done, and gives `keep` each new lemma.
    fn run(&mut self, share: Option<Share>, keep: &(dyn Fn(Lemma) + Sync)) -> Result<&mut dyn Case, Limit>;

    /// `None` if no attack has been chosen.
    fn progress(&self) -> Option<Progress>;
}

pub struct Kept<'a, 's, G: Judge> {
    case: Solved<'a, 's, G>,
    front: Option<Front<G>>,
}

/// The replies to an attack that one run works on.
pub(super) struct Front<G: Judge> {
    pub attacker: Side,
    /// The game up to the defender's move.
    game: History<G>,
    replies: Vec<G::Move>,
    /// Those that are neither proved, nor given up.
    open: Vec<G::Move>,
    /// The plan of the last one that was proved.
    twin: Option<Plan<G::Move>>,
}

impl<'a, 's, G: Judge> Kept<'a, 's, G> {
    pub fn new(case: Solved<'a, 's, G>) -> Self {
        Self { case, front: None }
    }

    fn settle(&mut self, share: Option<Share>, watch: Watch<G>) -> Result<Settled<G>, Limit> {
        self.case.take_up_tools()?;
        let (game, meter) = (self.case.history, &mut self.case.solver.meter);
        let tools = self.case.tools.as_mut().ok_or(Limit::Memory)?;
        let sides = [game.current().side_to_move(), !game.current().side_to_move()];
        let known =
            |side| Some(Settled::won(side, tools.proofs.entry(game.current(), side).win_within(plies_left(game))?));
        if let Some(settled) = sides.into_iter().find_map(known) {
            return Ok(settled);
        }
        let (mut contest, first_node, mut nodes) = (Contest::new(game.clone(), &sides, tools, 1), meter.nodes, 0);
        loop {
            let round_began = meter.nodes;
            if share.is_none()
                && let Some(settled) = contest.round(tools, watch, meter)?
            {
                return Ok(settled);
            }
            // A short proof is over before an attack could be chosen.
            if share.is_none() && meter.nodes - first_node < NODES_OF_CHOICE {
                continue;
            }
            // The replies get as much work as the contest.
            nodes =
                if share.is_some() { nodes + nodes / 2 } else { (meter.nodes - round_began) / tools.threads as u64 };
            let front = match &mut self.front {
                Some(front) => front,
                None => self.front.insert(Front::choose(game, share.unwrap_or(Share { index: 0, count: 1 }), meter)?),
            };
            nodes = nodes.max(FIRST_TURN_NODES * front.open.len() as u64);
            front.advance(game.moves().len(), nodes, tools, watch, meter)?;
            if share.is_none()
                && let Some(win) = front.conclude(game.moves().len(), nodes, tools, meter)?
            {
                return Ok(Settled::won(front.attacker, win));
            }
            if share.is_some() && (front.open.is_empty() || !tools.has_room_for_proofs()) {
                return Err(if front.open.is_empty() { Limit::Shard } else { Limit::Memory });
            }
        }
    }
}

impl<G: Judge> Front<G> {
    /// Where there are more shares than replies, those that have the same reply divide the replies that follow it.
    pub fn choose(game: &History<G>, mut share: Share, meter: &mut Meter) -> Result<Self, Limit> {
        let (mut game, mut attacker) = (game.clone(), None);
        let mut searcher = Searcher::new(16).map_err(|_| Limit::Memory)?;
        while let Some(report) = search(&game, &mut searcher, NODES_OF_CHOICE, meter)? {
            let mover = game.current().side_to_move();
            let attacker = *attacker.get_or_insert(leader(&report, mover).0);
            if mover == attacker
                && let Ok(mv) = game.parse_move(&report.pv[0])
            {
                game.push(mv);
            }
            let mut replies = game.legal_moves();
            let loses_at_once = |position: G| position.outcome().is_none() && wins_at_once(&position);
            replies.retain(|&mv| !loses_at_once(play(game.current(), mv)));
            if replies.len() >= share.count || replies.is_empty() {
                replies = replies.into_iter().skip(share.index).step_by(share.count).collect();
                return Ok(Self { attacker, game, open: replies.clone(), replies, twin: None });
            }
            let (reply, count) = (share.index % replies.len(), replies.len());
            share = Share { index: share.index / count, count: (share.count - reply).div_ceil(count) };
            game.push(replies[reply]);
        }
        Ok(Self { attacker: attacker.unwrap_or(Side::White), game, replies: Vec::new(), open: Vec::new(), twin: None })
    }

    /// The win of the whole, once no reply is open. The contest may be busy with another attack, and never see it.
    pub fn conclude(
        &self,
        first_ply: usize,
        nodes: u64,
        tools: &Tools<G>,
        meter: &mut Meter,
    ) -> Result<Option<Win<G>>, Limit> {
        if !self.open.is_empty() || self.game.outcome().is_some() {
            return Ok(None);
        }
        let (quest, attack) = (tools.quest(self.attacker, None), &self.game.moves()[first_ply..]);
        let prove = |meter: &mut Meter| quest.prove(self.game.current(), attack, plies_left(&self.game), None, meter);
        Ok(meter.turn(nodes, prove)?.flatten().map(|win| match *attack {
            [mv] => Win { plan: Plan { mv, ..win.plan }, plies: win.plies + 1 },
            _ => win,
        }))
    }

    /// Divides some nodes among the open replies. `first_ply` is that of the position that is being solved.
    pub fn advance(
        &mut self,
        first_ply: usize,
        nodes: u64,
        tools: &Tools<G>,
        watch: Watch<G>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (quest, plies) = (tools.quest(self.attacker, watch), one_less(plies_left(&self.game)));
        let nodes = nodes / self.open.len().max(1) as u64;
        for mv in std::mem::take(&mut self.open) {
            let (position, None) = tools.notes.enter(self.game.current(), mv, self.attacker, plies) else { continue };
            let line = [&self.game.moves()[first_ply..], &[mv]].concat();
            let prove = |meter: &mut Meter| quest.prove(&position, &line, plies, self.twin.as_ref(), meter);
            match meter.turn_together(tools.threads, nodes, &prove)? {
                Some(Some(win)) => {
                    tools.keep_win(&position, self.attacker, &line, &win, watch);
                    self.twin = Some(win.plan);
                }
                Some(None) => {}
                None => self.open.push(mv),
            }
            if tools.proofs.make_room() {
                self.twin = None;
            }
        }
        Ok(())
    }
}

impl<G: Judge> Tools<G> {
    /// Keeps a win however little work it took.
    fn keep_win(&self, position: &G, attacker: Side, line: &[G::Move], win: &Win<G>, watch: Watch<G>) {
        self.proofs.change(position, attacker, |entry| {
            if entry.work < LEAST_KEPT_WORK || entry.win_within(win.plies).is_none() {
                entry.set_win(win);
                entry.work = entry.work.max(LEAST_KEPT_WORK);
                watch.inspect(|watch| watch(Stored { attacker, position, line, entry, earlier_work: 0.0 }));
            }
        });
    }
}

impl<G: Judge> Campaign for Kept<'_, '_, G> {
    fn restore(&mut self, Lemma { attacker, moves, best, finding, work }: &Lemma) -> Result<()> {
        self.case.take_up_tools()?;
        let proofs = &self.case.tools.as_ref().ok_or(Limit::Memory)?.proofs;
        let (mut position, mut plies) = (self.case.history.current().clone(), plies_left(self.case.history));
        let parse = |position: &G, name: &String| {
            let mv = position.outcome().is_none().then(|| position.parse_move(name).ok()).flatten();
            mv.with_context(|| format!("its move {name:?} is illegal"))
        };
        for name in moves {
            (position, plies) = (play(&position, parse(&position, name)?), one_less(plies.max(1)));
        }
        let best = best.as_ref().map(|name| parse(&position, name)).transpose()?;
        ensure!(finding.is_err() || (best.is_some() && *finding != Ok(0)), "its win has no move");
        proofs.change(&position, *attacker, |entry| {
            match (*finding, best) {
                (Ok(plies), Some(mv)) => {
                    entry.set_win(&Win { plan: Plan { mv, answers: proofs.forgotten.clone() }, plies })
                }
                (Err(cost), _) if *work >= entry.work && entry.win_within(plies).is_none() => {
                    entry.set_cost(cost, best, plies)
                }
                _ => {}
            }
            entry.work = entry.work.max(*work);
        });
        Ok(())
    }

    fn run(&mut self, share: Option<Share>, keep: &(dyn Fn(Lemma) + Sync)) -> Result<&mut dyn Case, Limit> {
        let root = self.case.history.current();
        let watch = |Stored { attacker, position, line, entry, earlier_work }: Stored<G>| {
            if entry.work < LEAST_KEPT_WORK {
                return;
            }
            let finding = entry.finding();
            if finding.is_ok() || (entry.work as u64).checked_ilog2() > (earlier_work as u64).checked_ilog2() {
                let best = entry.mv.map(|mv| position.move_name(mv));
                keep(Lemma { attacker, moves: root.line_names(line), best, finding, work: entry.work });
            }
        };
        if self.case.history.outcome().is_none() {
            let settled = self.settle(share, Some(&watch))?;
            if let (Verdict::Win(winner), Some(tools)) = (settled.verdict, &self.case.tools) {
                let answers = settled.answers.clone().unwrap_or_else(|| tools.proofs.forgotten.clone());
                let win = Win { plan: Plan { mv: settled.mv, answers }, plies: settled.plies };
                tools.keep_win(root, winner, &[], &win, Some(&watch));
            }
            self.case.adopt(settled);
        }
        Ok(&mut self.case)
    }

    fn progress(&self) -> Option<Progress> {
        let (Front { attacker, game, replies, .. }, tools) = (self.front.as_ref()?, self.case.tools.as_ref()?);
        let line = self.case.history.current().line_names(&game.moves()[self.case.history.moves().len()..]);
        let mut progress = Progress { attacker: *attacker, line, proved: Vec::new(), open: Vec::new() };
        for &mv in replies {
            let (name, position) = (game.current().move_name(mv), play(game.current(), mv));
            match tools.known_win(&position, *attacker, one_less(plies_left(game))) {
                Some(_) => progress.proved.push(name),
                None => progress.open.push((name, tools.proofs.entry(&position, *attacker).work as u64)),
            }
        }
        Some(progress)
    }
}
