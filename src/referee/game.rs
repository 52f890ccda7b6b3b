//! Playing one game: the opening, then the engines' moves on their clocks, until something ends it.

use super::adjudication::Adjudicator;
use super::arbiter::{Arbiter, Ending, Standing};
use super::clock::Clocks;
use super::plan::Plan;
use super::schedule::Fixture;
use super::table::{Halt, Table};
use crate::client::{self, Reply};
use crate::game::{Outcome, Side, Verdict};
use crate::record::{GameRecord, GameResult, RECORD_FORMAT, Reason, SearchNote};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How much of an illegal move is kept.
const MAX_RUBBISH_CHARS: usize = 200;

pub struct Game<'a> {
    plan: &'a Plan,
    fixture: Fixture,
    searches: Vec<SearchNote>,
}

impl<'a> Game<'a> {
    pub fn new(plan: &'a Plan, fixture: Fixture) -> Self {
        Self { plan, fixture, searches: Vec::new() }
    }

    /// Plays to the end, or until `stop` is raised.
    pub fn play(&mut self, table: &mut Table, stop: &AtomicBool) -> Result<Ending, Halt> {
        let plan = self.plan;
        let mut arbiter = plan.rules.arbiter(table);
        plan.openings.begin(self.fixture.round, plan.max_plies, arbiter.as_mut(), table)?;
        let mut clocks = Clocks::new(self.fixture.players.map(|place| plan.roster.entrants[place].limits));
        let mut adjudicator = Adjudicator::new(plan.resign, plan.draw);
        let mut limits = String::new();
        loop {
            let mover = match arbiter.standing(table)? {
                Standing::Over(ending) => return Ok(ending),
                Standing::ToMove(side) => side,
            };
            if table.moves.len() >= plan.max_plies {
                return Ok(Outcome::MAX_PLIES.into());
            }
            if let Some(verdict) = adjudicator.verdict(table.moves.len()) {
                return Ok(Ending { verdict, reason: Reason::Adjudication, word: None });
            }
            if stop.load(Ordering::Relaxed) {
                return Err(Halt::Abandoned);
            }
            clocks.write_go(mover, &mut limits);
            let reply = await_move(table, mover, &limits, clocks.allowance(mover))?;
            clocks.charge(mover, reply.elapsed);
            let note = make_move(arbiter.as_mut(), table, mover, reply)?;
            adjudicator.note(mover, note.score);
            self.searches.push(note);
        }
    }

    /// The record of a game that ended, or that a player cut short.
    pub fn record(self, moves: Vec<String>, end: &Result<Ending, Halt>) -> GameRecord {
        let (result, reason) = match end {
            Ok(ending) => (ending.verdict.into(), ending.reason),
            Err(halt) => match halt.culprit() {
                Some((seat, reason)) => (Verdict::Win(!Side::BOTH[seat]).into(), reason),
                None => (GameResult::None, Reason::Disagreement),
            },
        };
        let Self { plan, fixture, searches } = self;
        let [white, black] = fixture.players.map(|place| plan.info.engines[place].clone());
        GameRecord {
            format: RECORD_FORMAT,
            id: fixture.id,
            pair: fixture.id.div_ceil(2),
            game: plan.info.game.clone(),
            white,
            black,
            fen: plan.openings.fen(fixture.round).unwrap_or(&plan.start_fen).into(),
            opening_plies: moves.len() - searches.len(),
            moves,
            result,
            reason,
            ending: end.as_ref().ok().and_then(|ending| ending.word).map(String::from),
            searches,
            illegal_move: match end {
                Err(Halt::Illegal { text, .. }) => Some(text.chars().take(MAX_RUBBISH_CHARS).collect()),
                _ => None,
            },
            detail: end.as_ref().err().map(Halt::detail),
        }
    }
}

fn await_move(table: &mut Table, mover: Side, limits: &str, allowance: Option<Duration>) -> Result<Reply, Halt> {
    let timeout = allowance.unwrap_or(table.patience.response);
    // Reading a long game's moves takes an engine time that is not thinking. With no clock, the round trip is saved.
    if allowance.is_some() && !table.sessions[mover.index()].is_in_step {
        let patience = table.patience.response;
        table.consult(mover.index(), |engine| engine.wait_ready(patience))?;
    }
    let reply = table.consult(mover.index(), |engine| engine.search(limits, timeout));
    // Some engines make the move on their own board.
    table.sessions[mover.index()].is_in_step = false;
    let late =
        |what: String| Halt::Late(mover, format!("{what}, with {} ms allowed, margin included", timeout.as_millis()));
    match reply {
        Ok(reply) if allowance.is_some() && reply.elapsed > timeout => {
            Err(late(format!("the move took {:.1} ms", reply.elapsed.as_secs_f64() * 1e3)))
        }
        Err(Halt::Failure(_, client::Error::Timeout { .. })) if allowance.is_some() => Err(late("no move came".into())),
        reply => reply,
    }
}

fn make_move(arbiter: &mut dyn Arbiter, table: &mut Table, mover: Side, reply: Reply) -> Result<SearchNote, Halt> {
    match arbiter.play(table, &reply.best_move)? {
        Ok(()) => Ok(SearchNote {
            time_ms: reply.elapsed.as_millis() as u64,
            depth: reply.depth,
            score: reply.score.map(recorded_score),
        }),
        Err(cause) => Err(Halt::Illegal { mover, text: reply.best_move, cause }),
    }
}

fn recorded_score(score: client::Score) -> crate::record::Score {
    match score {
        client::Score::Cp(value) => crate::record::Score::Cp(value),
        client::Score::Mate(plies) => crate::record::Score::Mate(plies),
    }
}
