//! One typed interface to an engine, whichever protocol it speaks. The referee knows no protocol's words.

mod limits;
mod position;
mod scout;
mod ugi;
pub mod uhp;
mod witness;

pub use limits::{ClockReading, SearchLimits, Time, TimeForm};
pub use position::Position;
pub use scout::{Mismatch, watch_start};
pub use ugi::go_words;
pub use witness::{Abilities, Claim, Witness, is_no_move};

use crate::talk::client::{Error, Launch, Reply, Tap};
use crate::talk::ugi::{Dialect, OptionSpec};
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Protocol {
    /// The Universal Game Interface, for any game
    Ugi,
    /// The Universal Chess Interface
    Uci,
    /// The Universal Ataxx Interface
    Uai,
    /// The Universal Hive Protocol
    Uhp,
}

impl Protocol {
    pub const ALL: [Self; 4] = [Self::Ugi, Self::Uci, Self::Uai, Self::Uhp];

    /// The value of the key `proto`.
    pub fn key(self) -> &'static str {
        self.dialect().map_or("uhp", |dialect| dialect.greeting)
    }

    /// Its words, if it is of UGI's family.
    pub fn dialect(self) -> Option<&'static Dialect> {
        match self {
            Self::Ugi => Some(&Dialect::UGI),
            Self::Uci => Some(&Dialect::UCI),
            Self::Uai => Some(&Dialect::UAI),
            Self::Uhp => None,
        }
    }

    /// Starts an engine, and waits for its name and options.
    pub fn start(self, launch: &Launch, timeout: Duration, tap: Option<Tap>) -> Result<Box<dyn Driver>, Failure> {
        Ok(match self.dialect() {
            Some(dialect) => Box::new(ugi::Ugi::start(dialect, launch, timeout, tap)?),
            None => Box::new(uhp::Uhp::start(launch, timeout, tap)?),
        })
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.key().to_uppercase())
    }
}

/// Why an engine did not do as it was asked.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Client(#[from] Error),
    /// What it sent is no answer to the request.
    #[error("{0}")]
    Nonsense(String),
    /// It holds other rules than the referee does. The text follows the engine's name.
    #[error("{0}")]
    Dissent(String),
    /// It will not take its game or an option.
    #[error("{0}")]
    Refusal(String),
}

/// A running engine. Dropping it ends its process.
pub trait Driver: Send {
    fn name(&self) -> &str;

    fn options(&self) -> &[OptionSpec];

    /// Tells the engine which game it plays, by the game's name.
    fn set_game(&mut self, game: &str) -> Result<(), Failure>;

    /// An option that was not declared, or a value out of its range, is refused at once.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure>;

    /// Waits until the engine has taken its game and options.
    fn confirm_settings(&mut self, timeout: Duration) -> Result<(), Failure>;

    /// Begins a game. [`Driver::await_game`] must follow, so that several engines can get ready side by side.
    fn announce_game(&mut self) -> Result<(), Failure>;

    fn await_game(&mut self, timeout: Duration) -> Result<(), Failure>;

    /// Gives the position for the next search. Before a timed one it waits, since reading a position is not thinking.
    fn prepare(&mut self, position: &Position, is_timed: bool, timeout: Duration) -> Result<(), Failure>;

    /// The engine's move, unchecked. A mate in its score is counted in plies.
    fn search(&mut self, limits: &SearchLimits, timeout: Duration) -> Result<Reply, Failure>;

    /// Readies the engine for [`Driver::ponder`], or refuses one that cannot.
    fn allow_pondering(&mut self) -> Result<(), Failure>;

    /// Sets the engine thinking on the opponent's time, after its own move led to `position`. `guess` is what follows
    /// the answer that it expects. The next [`Driver::prepare`] and [`Driver::search`] see to a hit or a miss.
    fn ponder(
        &mut self,
        position: &Position,
        guess: Option<&Position>,
        limits: &SearchLimits,
        timeout: Duration,
    ) -> Result<(), Failure>;

    fn is_pondering(&self) -> bool;

    /// Takes in what a pondering engine has written, without waiting. A failure comes again at the next request.
    fn catch_up(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    /// Leaves the engine idle, if it ponders.
    fn stop_pondering(&mut self, timeout: Duration) -> Result<(), Failure>;

    /// Finds out how finely the engine can be told a time.
    fn probe_time_form(&mut self, _timeout: Duration) -> Result<TimeForm, Failure> {
        Ok(TimeForm::Fractions)
    }

    /// The engine as a source of the rules, if its protocol lets it judge any game.
    fn witness(&mut self) -> Option<Witness<'_>> {
        None
    }

    /// Whether something was asked whose reply was not yet read.
    fn owes_reply(&self) -> bool;

    /// Tells the engine to exit, without waiting for that.
    fn announce_quit(&mut self);

    /// Its last lines on stdout and stderr, as the end of a message.
    fn last_output(&self) -> String;
}
