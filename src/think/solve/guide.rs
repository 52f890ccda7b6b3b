//! Proves deep wins by letting the engine's search choose the attacker's moves, and trying every defence to them.
//!
//! The search knows a game's threats, but it prunes. Here a wrong claim of its costs time and proves nothing.
//!
//! Most defences are beside the point, and lose just as the one before did. So the win from such a *twin* position is
//! played again before the engine is asked. (This is Kawano's simulation.)

use super::meter::{Halt, Meter};
use super::notes::{Notes, legal_moves, one_less, play, table_key};
use super::table::{Answer, EVER, NO_MOVE, move_tag};
use crate::rules::{History, Side};
use crate::think::search::{Candidates, Judge, Limits, Report, Score, Searchable, Searcher, Stage};

const FIRST_SEARCH_NODES: u64 = 400;
/// A twin's win of at least this many plies is worth mending with short searches, where it does not quite fit.
const LONG_WIN: u16 = 9;
const MENDING_NODES: u64 = 1600;
/// Without a forced win in sight, a move is followed if so long a search gives it so high a score.
pub const LEAST_TRUSTED_NODES: u64 = 100_000;
pub const WINNING_SCORE: i32 = 1200;
const LONGEST_PROOF: usize = 200;

pub struct Guide<'a, G: Judge> {
    pub notes: &'a Notes,
    pub attacker: Side,
    /// The game so far, and then the line being proved.
    pub line: History<G>,
    /// Has searched the first position, and so remembers most of the wins that it saw.
    pub oracle: &'a Searcher,
    pub searcher: &'a mut Searcher,
    /// The most nodes that the engine gets for one position.
    pub effort: u64,
}

/// The attacker wins within this many plies, and this is the best move of the side to move.
type Win<G> = Option<(u16, <G as crate::rules::Game>::Move)>;

/// Searches until the nodes are spent or a forced result is found.
pub fn search<G: Judge>(
    line: &History<G>,
    searcher: &mut Searcher,
    nodes: u64,
    meter: &mut Meter,
) -> Result<Option<Report>, Halt> {
    meter.check_now()?;
    let limits = Limits { nodes: Some(nodes), movetime: meter.time_left(), until_mate: true, ..Limits::default() };
    let report = line.search(searcher, &limits, meter.stop, &mut |_| {});
    meter.nodes += report.as_ref().map_or(0, |report| report.nodes).max(FIRST_SEARCH_NODES);
    Ok(report)
}

pub fn plies_left<G: Judge>(line: &History<G>) -> u16 {
    line.plies_left().and_then(|left| left.try_into().ok()).unwrap_or(EVER)
}

impl<G: Judge> Guide<'_, G> {
    pub fn prove(&mut self, meter: &mut Meter) -> Result<Win<G>, Halt> {
        let first = Step { twin: None, effort: self.effort, ply: 0 };
        self.prove_here(first, meter)
    }

    fn prove_here(&mut self, step: Step<G>, meter: &mut Meter) -> Result<Win<G>, Halt> {
        match self.line.current().side_to_move() == self.attacker {
            true => self.attack(step, meter),
            false => self.defend(step, meter),
        }
    }

    fn attack(&mut self, step: Step<G>, meter: &mut Meter) -> Result<Win<G>, Halt> {
        let position = self.line.current();
        let moves = legal_moves(position);
        let remembered = self.oracle.remembered_win(position, plies_left(&self.line).into());
        let remembered = remembered.and_then(|tag| moves.iter().copied().find(|&mv| position.move_tag(mv) == tag));
        // A win that is stored here is too slow, or it would not be asked for.
        let entry = self.notes.table.entry(table_key(position, self.attacker));
        let begun = || tagged(position, &moves, entry.move_tag).filter(|_| entry.win_within == EVER);
        if let Some(mv) = remembered.or_else(begun) {
            return self.follow(mv, step.ply, meter);
        }

        if let Some(twin) = step.twin
            && let entry = self.notes.table.entry(table_key(twin, self.attacker))
            && let Some(mv) = tagged(position, &moves, entry.move_tag)
            && let Some(twins_move) = tagged(twin, &legal_moves(twin), entry.move_tag)
        {
            let effort = if entry.win_within >= LONG_WIN { MENDING_NODES } else { 0 }.min(step.effort);
            let next = Step { twin: Some(&play(twin, twins_move)), effort, ply: step.ply + 1 };
            if let Some(plies) = self.prove_after(mv, next, meter)? {
                return Ok(Some((plies, mv)));
            }
        }
        match self.engines_choice(step.effort, meter)? {
            Some(mv) => self.follow(mv, step.ply, meter),
            None => Ok(None),
        }
    }

    fn engines_choice(&mut self, effort: u64, meter: &mut Meter) -> Result<Option<G::Move>, Halt> {
        let mut nodes = FIRST_SEARCH_NODES;
        while nodes <= effort {
            let Some(report) = search(&self.line, self.searcher, nodes, meter)? else { break };
            let is_last = 4 * nodes > effort;
            match report.score {
                Score::Mate(..=0) => break,
                Score::Cp(score) if !is_last || nodes < LEAST_TRUSTED_NODES || score < WINNING_SCORE => nodes *= 4,
                _ => return Ok(self.line.parse_move(&report.pv[0]).ok()),
            }
        }
        // A search that was cut short has settled nothing.
        if effort > 0 { meter.check_now().map(|()| None) } else { Ok(None) }
    }

    /// Notes the attacker's move, so that other threads and later turns go on with the same proof.
    fn follow(&mut self, mv: G::Move, ply: usize, meter: &mut Meter) -> Result<Win<G>, Halt> {
        let key = table_key(self.line.current(), self.attacker);
        self.notes.table.suggest(key, move_tag(self.line.current(), mv));
        let plies = self.prove_after(mv, Step { twin: None, effort: self.effort, ply: ply + 1 }, meter)?;
        if plies.is_none() {
            self.notes.table.suggest(key, NO_MOVE);
        }
        Ok(plies.map(|plies| (plies, mv)))
    }

    fn defend(&mut self, step: Step<G>, meter: &mut Meter) -> Result<Win<G>, Halt> {
        let notes = self.notes;
        let position = self.line.current().clone();
        let key = table_key(&position, self.attacker);
        let (mut defences, mut longest) = self.defences();
        // The defence that held last time is the likeliest to hold again.
        let held = notes.table.entry(key).move_tag;
        if let Some(index) = defences.iter().position(|&mv| move_tag(&position, mv) == held) {
            defences[..=index].rotate_right(1);
        }
        let twins_moves = step.twin.map(legal_moves).unwrap_or_default();
        let mut last_won = None;
        let distinct = defences.len();
        let mut index = 0;
        while let Some(&mv) = defences.get(index) {
            let child = play(&position, mv);
            let stay = (index < distinct && step.effort > 0).then(|| notes.busy.enter(child.key()));
            index += 1;
            if let Some(None) = stay {
                defences.push(mv);
                continue;
            }
            let twin =
                step.twin.and_then(|twin| Some(play(twin, tagged(twin, &twins_moves, move_tag(&position, mv))?)));
            let twin = twin.filter(|twin| notes.table.entry(table_key(twin, self.attacker)).win_within != EVER);
            let next = Step { twin: twin.as_ref().or(last_won.as_ref()), ply: step.ply + 1, ..step };
            let Some(plies) = self.prove_after(mv, next, meter)? else {
                if step.effort == self.effort {
                    notes.table.suggest(key, move_tag(&position, mv));
                }
                return Ok(None);
            };
            longest = longest.filter(|&(most, _)| most >= plies).or(Some((plies, mv)));
            if plies > 2 {
                last_won = Some(child);
            }
        }
        Ok(longest)
    }

    /// The defences to try, and the length of those that are left out because they lose to the next move.
    fn defences(&self) -> (Vec<G::Move>, Win<G>) {
        let position = self.line.current();
        let all = legal_moves(position);
        // A move that ignores the threat could still draw by repetition, or outlast the game.
        if !position.is_forced() || !self.notes.past.keeps_symmetry() || plies_left(&self.line) < 2 {
            return (all, None);
        }
        let mut replies = Candidates::default();
        position.candidates(Stage::Replies, &mut replies);
        let replies: Vec<G::Move> = replies.moves().collect();
        let ignoring = all.into_iter().find(|mv| !replies.contains(mv));
        (replies, ignoring.map(|mv| (2, mv)))
    }

    /// The plies that the attacker needs, this move included.
    fn prove_after(&mut self, mv: G::Move, step: Step<G>, meter: &mut Meter) -> Result<Option<u16>, Halt> {
        meter.count_node()?;
        meter.check()?;
        let child = play(self.line.current(), mv);
        if let Some(answer) = self.notes.answer(&child, self.attacker, one_less(plies_left(&self.line))) {
            return Ok(answer.is_win().then(|| answer.plies() + 1));
        }
        let plies_before = self.line.moves().len();
        let nodes_before = meter.nodes;
        let is_too_long = step.ply >= LONGEST_PROOF;
        self.line.push(mv);
        let win = if is_too_long || self.line.outcome().is_some() { None } else { self.prove_here(step, meter)? };
        self.line.truncate(plies_before);
        // Only wins are kept: a failure may be due to the path, or to the engine.
        Ok(win.map(|(plies, best)| {
            let key = table_key(&child, self.attacker);
            self.notes.table.store(key, Answer::WinWithin(plies), move_tag(&child, best), meter.nodes - nodes_before);
            plies + 1
        }))
    }
}

/// How one position of the line is to be proved.
struct Step<'a, G> {
    /// A like position that is won.
    twin: Option<&'a G>,
    /// The most nodes that the engine gets here.
    effort: u64,
    /// How far it is from the first position.
    ply: usize,
}

fn tagged<G: Judge>(position: &G, moves: &[G::Move], tag: u16) -> Option<G::Move> {
    moves.iter().copied().find(|&mv| tag != NO_MOVE && move_tag(position, mv) == tag)
}
