//! UGI, UCI and UAI: one conversation in three [`Dialect`]s.

use super::position::Stamp;
use super::{Driver, Failure, Position, SearchLimits, Time, Witness};
use crate::talk::client::{Engine, Error, Launch, Reply, Score, Tap};
use crate::talk::ugi::{Dialect, OptionSpec};
use std::fmt::Write;
use std::time::Duration;

/// Without it, an engine reads and writes castling as in standard chess.
const CHESS960_OPTION: &str = "UCI_Chess960";
const PONDER_OPTION: &str = "Ponder";

pub struct Ugi {
    pub(super) engine: Engine,
    dialect: &'static Dialect,
    /// The position that the engine holds.
    shown: Option<Stamp>,
    /// Whether `isready` is still due between the position and the search.
    needs_ready: bool,
    /// The words of the position that it last pondered.
    guess: String,
}

impl Ugi {
    pub fn start(
        dialect: &'static Dialect,
        launch: &Launch,
        timeout: Duration,
        tap: Option<Tap>,
    ) -> Result<Self, Error> {
        let engine = Engine::start_speaking(dialect, launch, timeout, tap)?;
        Ok(Self { engine, dialect, shown: None, needs_ready: false, guess: String::new() })
    }

    /// Queues the position, unless the engine has it. Returns whether it was queued.
    pub(super) fn show(&mut self, position: &Position) -> Result<bool, Error> {
        let is_new = self.shown.replace(position.stamp()) != Some(position.stamp());
        if is_new {
            self.engine.set_position_line(position.words())?;
        }
        Ok(is_new)
    }
}

impl Driver for Ugi {
    fn name(&self) -> &str {
        self.engine.name()
    }

    fn options(&self) -> &[OptionSpec] {
        self.engine.options()
    }

    fn set_game(&mut self, game: &str) -> Result<(), Failure> {
        if game == "chess960" && self.engine.has_option(CHESS960_OPTION) {
            self.engine.set_option(CHESS960_OPTION, "true")?;
        } else if game == "chess960" && *self.dialect == Dialect::UCI {
            return Err(Failure::Refusal(format!("it cannot play Chess960: it has no option {CHESS960_OPTION}")));
        }
        Ok(self.engine.set_game(game)?)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        Ok(self.engine.set_option(name, value)?)
    }

    fn confirm_settings(&mut self, timeout: Duration) -> Result<(), Failure> {
        // What it complained of in an earlier game is not about these settings.
        self.engine.take_complaint();
        self.engine.wait_ready(timeout)?;
        let refusal = |cause| Err(Failure::Refusal(format!("the engine refused its game or an option: {cause}")));
        self.engine.take_complaint().map_or(Ok(()), refusal)
    }

    fn announce_game(&mut self) -> Result<(), Failure> {
        self.shown = None;
        Ok(self.engine.announce_game()?)
    }

    fn await_game(&mut self, timeout: Duration) -> Result<(), Failure> {
        Ok(self.engine.read_ready(timeout)?)
    }

    fn prepare(&mut self, position: &Position, is_timed: bool, timeout: Duration) -> Result<(), Failure> {
        // An engine that gave its move before it was hit no longer ponders, and is asked anew.
        if self.is_pondering() && self.guess == position.words() {
            self.engine.catch_up()?;
            if self.is_pondering() {
                return Ok(());
            }
        }
        self.stop_pondering(timeout)?;
        self.needs_ready = self.show(position)?;
        // With no clock, `isready` travels with the `go`, which saves a round trip.
        if is_timed && std::mem::take(&mut self.needs_ready) {
            self.engine.wait_ready(timeout)?;
        }
        Ok(())
    }

    fn search(&mut self, limits: &SearchLimits, timeout: Duration) -> Result<Reply, Failure> {
        // Some engines make the move on their own board.
        self.shown = None;
        let words = go_words(self.dialect, limits);
        let mut reply = match self.needs_ready {
            _ if self.is_pondering() => self.engine.ponder_hit(timeout)?,
            true => self.engine.search_when_ready(&words, timeout)?,
            false => self.engine.search(&words, timeout)?,
        };
        if let Some(Score::Mate(moves)) = reply.score.filter(|_| self.dialect.mates_in_moves) {
            reply.score = Some(Score::Mate(moves.saturating_mul(2).max(-i32::MAX) - i32::from(moves > 0)));
        }
        Ok(reply)
    }

    fn allow_pondering(&mut self) -> Result<(), Failure> {
        if !self.engine.has_option(PONDER_OPTION) {
            return Err(Failure::Refusal(format!("it cannot ponder: it has no option {PONDER_OPTION}")));
        }
        self.set_option(PONDER_OPTION, "true")
    }

    fn ponder(
        &mut self,
        _: &Position,
        guess: Option<&Position>,
        limits: &SearchLimits,
        timeout: Duration,
    ) -> Result<(), Failure> {
        let Some(guess) = guess else { return Ok(()) };
        self.prepare(guess, true, timeout)?;
        guess.words().clone_into(&mut self.guess);
        Ok(self.engine.go(&format!("ponder {}", go_words(self.dialect, limits)))?)
    }

    fn is_pondering(&self) -> bool {
        // Every other search is awaited by the call that starts it.
        self.engine.is_searching()
    }

    fn catch_up(&mut self) -> Result<(), Failure> {
        Ok(self.engine.catch_up()?)
    }

    fn stop_pondering(&mut self, timeout: Duration) -> Result<(), Failure> {
        Ok(self.engine.abandon(timeout)?)
    }

    fn witness(&mut self) -> Option<Witness<'_>> {
        (*self.dialect == Dialect::UGI).then_some(Witness(self))
    }

    fn owes_reply(&self) -> bool {
        self.engine.owes_reply()
    }

    fn announce_quit(&mut self) {
        self.engine.announce_quit();
    }

    fn last_output(&self) -> String {
        self.engine.last_output()
    }
}

/// What follows `go`.
pub fn go_words(dialect: &Dialect, limits: &SearchLimits) -> String {
    let mut words = String::with_capacity(80);
    let mut add = |name: &str, value: u64| {
        let gap = if words.is_empty() { "" } else { " " };
        write!(words, "{gap}{name} {value}").expect("a string takes any text");
    };
    match limits.time {
        Time::Unlimited => {}
        Time::PerMove(time) => add("movetime", time.as_millis() as u64),
        Time::Clocks { clocks, moves_to_go, .. } => {
            // UGI wants both clocks above zero, and some UCI engines take zero for no limit.
            (0..2).for_each(|side| add(dialect.clocks[side], (clocks[side].left.as_millis() as u64).max(1)));
            (0..2).for_each(|side| add(dialect.increments[side], clocks[side].increment.as_millis() as u64));
            moves_to_go.into_iter().for_each(|moves| add("movestogo", moves.into()));
        }
    }
    limits.depth.into_iter().for_each(|depth| add("depth", depth.into()));
    limits.nodes.into_iter().for_each(|nodes| add("nodes", nodes));
    words
}
