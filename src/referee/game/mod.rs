//! Playing one game: the engines' moves on their clocks, until something ends it.

mod adjudication;
mod arbiter;
mod clock;
mod foreign;
mod in_process;
mod table;

pub use adjudication::{Adjudication, Draw, Resign};
pub use arbiter::{Arbiter, Ending, Standing};
pub use table::{GameTable, Halt, JUDGE};

use super::engines::Limits;
use super::rules::Rules;
use crate::record::{Reason, SearchNote};
use crate::rules::Side;
use crate::talk::client::{Error, Reply};
use crate::talk::drivers::{Failure, Time};
use adjudication::Adjudicator;
use clock::Clocks;
use foreign::Witnesses;
use in_process::InProcess;
use std::sync::atomic::{AtomicBool, Ordering};

/// This process applies the rules where it knows them, and otherwise the engines do.
pub fn arbiter_for<'a>(rules: &'a Rules, table: &GameTable) -> Box<dyn Arbiter + 'a> {
    match rules.board(None) {
        Ok(board) => Box::new(InProcess { rules, board }),
        Err(_) => Box::new(Witnesses::at(table)),
    }
}

/// A game from the end of its opening.
pub struct RunningGame {
    clocks: Clocks,
    adjudicator: Adjudicator,
    max_plies: usize,
    ponders: [bool; 2],
    /// One for each move that an engine made.
    pub searches: Vec<SearchNote>,
}

impl RunningGame {
    pub fn new(limits: [Limits; 2], adjudication: Adjudication) -> Self {
        Self {
            clocks: Clocks::new(limits),
            adjudicator: Adjudicator::new(adjudication.resign, adjudication.draw),
            max_plies: adjudication.max_plies,
            ponders: limits.map(|limits| limits.ponders),
            searches: Vec::new(),
        }
    }

    /// Plays to the end, or until `stop` is raised.
    pub fn play(
        &mut self,
        arbiter: &mut dyn Arbiter,
        table: &mut GameTable,
        stop: &AtomicBool,
    ) -> Result<Ending, Halt> {
        // Who moved last, and the answer that it expects.
        let mut last_move: Option<(Side, Option<String>)> = None;
        loop {
            let mover = match arbiter.standing(table)? {
                Standing::Over(ending) => return Ok(ending),
                Standing::ToMove(side) => side,
            };
            if let Some(verdict) = self.adjudicator.verdict(table.position.plies()) {
                return Ok(Ending { verdict, reason: Reason::Adjudication, word: None });
            }
            if table.position.plies() >= self.max_plies {
                return arbiter.ending_at_the_cap(table);
            }
            if stop.load(Ordering::Relaxed) {
                return Err(Halt::Abandoned);
            }
            if let Some((side, expected)) = last_move.filter(|&(side, _)| side != mover && self.ponders[side.index()]) {
                self.begin_pondering(arbiter, table, side, expected)?;
            }
            let Reply { best_move, ponder_move, depth, score, elapsed } = self.await_move(arbiter, table, mover)?;
            last_move = Some((mover, ponder_move));
            self.clocks.charge(mover, elapsed);
            if let Err(cause) = arbiter.play(table, &best_move)? {
                return Err(Halt::Illegal { mover, text: best_move, cause });
            }
            if arbiter.made_progress() {
                self.adjudicator.restart_draw_count();
            }
            self.adjudicator.note(mover, score);
            self.searches.push(SearchNote { time_ms: elapsed.as_millis() as u64, depth, score });
        }
    }

    fn begin_pondering(
        &self,
        arbiter: &mut dyn Arbiter,
        table: &mut GameTable,
        side: Side,
        expected: Option<String>,
    ) -> Result<(), Halt> {
        let guess = expected.map_or(Ok(None), |answer| arbiter.foresee(table, &answer, side))?;
        let (limits, patience) = (self.clocks.search_limits(side), table.patience.response);
        table.drive(side.index(), |engine, position| engine.ponder(position, guess.as_ref(), &limits, patience))
    }

    fn await_move(&self, arbiter: &dyn Arbiter, table: &mut GameTable, mover: Side) -> Result<Reply, Halt> {
        let limits = self.clocks.search_limits(mover);
        let is_timed = limits.time != Time::Unlimited;
        let patience = table.patience.response;
        let timeout = if is_timed { self.clocks.allowance(mover) } else { patience };
        table.drive(mover.index(), |engine, position| engine.prepare(position, is_timed, patience))?;
        let late = |what: &str| Halt::Late {
            mover,
            cause: format!("{what}, with {} ms allowed, margin included", timeout.as_millis()),
            is_drawn: !arbiter.can_win(!mover),
        };
        match table.search(mover, &limits, timeout) {
            Ok(reply) if is_timed && reply.elapsed > timeout => {
                Err(late(&format!("the move took {:.1} ms", reply.elapsed.as_secs_f64() * 1e3)))
            }
            Err(Halt::Failure(_, Failure::Client(Error::Timeout { .. }))) if is_timed => Err(late("no move came")),
            reply => reply,
        }
    }
}
