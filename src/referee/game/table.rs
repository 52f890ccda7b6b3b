//! The engines of one game and its moves so far, and all that can cut the game short.

use crate::record::Reason;
use crate::referee::engines::{Patience, Session};
use crate::rules::Side;
use crate::talk::client::{Error, Reply};
use crate::talk::drivers::{Driver, Failure, Position, SearchLimits, Witness};
use crossbeam_channel::RecvTimeoutError;
use std::thread;
use std::time::Duration;

/// How often the output of a pondering engine is read. A full pipe would hold it up.
const LISTENING: Duration = Duration::from_millis(10);

/// A place at the table: White is 0, Black 1 and the judge, if there is one, [`JUDGE`].
pub type Seat = usize;
pub const JUDGE: Seat = 2;
pub const SEAT_NAMES: [&str; 3] = ["White", "Black", "the judge"];

/// Why a game could not go on.
#[derive(Debug)]
pub enum Halt {
    /// The engine in this seat did not do as it was asked.
    Failure(Seat, Failure),
    Late {
        mover: Side,
        cause: String,
        /// Whether the opponent could never have won, which makes it a draw.
        is_drawn: bool,
    },
    Illegal {
        mover: Side,
        text: String,
        cause: String,
    },
    Disagreement(String),
    /// The match is ending.
    Abandoned,
}

impl Halt {
    fn of(seat: Seat, failure: Failure) -> Self {
        match failure {
            Failure::Dissent(opinion) => Self::Disagreement(format!("{} {opinion}", SEAT_NAMES[seat])),
            failure => Self::Failure(seat, failure),
        }
    }

    /// The engine that is at fault, and the reason for which it loses. It is not used again.
    pub fn culprit(&self) -> Option<(Seat, Reason)> {
        match self {
            Halt::Failure(seat, Failure::Client(Error::Exited { .. })) => Some((*seat, Reason::Crash)),
            Halt::Failure(seat, Failure::Client(Error::LineTooLong)) => Some((*seat, Reason::IllegalMove)),
            Halt::Failure(seat, Failure::Client(Error::Timeout { .. }) | Failure::Nonsense(_)) => {
                Some((*seat, Reason::NoResponse))
            }
            Halt::Late { mover, .. } => Some((mover.index(), Reason::Time)),
            Halt::Illegal { mover, .. } => Some((mover.index(), Reason::IllegalMove)),
            Halt::Failure(..) | Halt::Disagreement(_) | Halt::Abandoned => None,
        }
    }

    /// Whether an engine was killed from outside, as happens to each process of a cancelled job.
    pub fn is_outside_kill(&self) -> bool {
        let Halt::Failure(_, Failure::Client(Error::Exited { status, .. })) = self else { return false };
        status.is_some_and(crate::base::os::was_told_to_end)
    }

    pub fn detail(&self) -> String {
        match self {
            Halt::Failure(_, error) => error.to_string(),
            Halt::Late { cause, is_drawn: true, .. } => format!("{cause}; the opponent has too little material to win"),
            Halt::Late { cause, .. } | Halt::Disagreement(cause) | Halt::Illegal { cause, .. } => cause.clone(),
            Halt::Abandoned => "the match was stopped".into(),
        }
    }
}

pub struct GameTable {
    pub sessions: Vec<Session>,
    pub patience: Patience,
    pub position: Position,
}

impl GameTable {
    pub fn new(sessions: Vec<Session>, patience: Patience) -> Self {
        Self { sessions, patience, position: Position::new(None) }
    }

    /// Tells every engine of a new game, and only then waits for each.
    pub fn new_game(&mut self) -> Result<(), Halt> {
        for seat in 0..self.sessions.len() {
            self.drive(seat, |engine, _| engine.announce_game())?;
        }
        let Patience { response, startup } = self.patience;
        for seat in 0..self.sessions.len() {
            let is_fresh = std::mem::take(&mut self.sessions[seat].is_fresh);
            self.drive(seat, |engine, _| engine.await_game(if is_fresh { startup.max(response) } else { response }))?;
        }
        Ok(())
    }

    /// Talks to the engine in a seat.
    pub fn drive<T>(
        &mut self,
        seat: Seat,
        talk: impl FnOnce(&mut dyn Driver, &Position) -> Result<T, Failure>,
    ) -> Result<T, Halt> {
        talk(self.sessions[seat].engine.as_mut(), &self.position).map_err(|failure| Halt::of(seat, failure))
    }

    /// The move of one side. If the other fails meanwhile as it ponders, that shows when its turn comes.
    pub fn search(&mut self, mover: Side, limits: &SearchLimits, timeout: Duration) -> Result<Reply, Halt> {
        let seats = self.sessions.get_disjoint_mut([mover.index(), (!mover).index()]).expect("both sides are seated");
        let [engine, opponent] = seats.map(|session| &mut session.engine);
        if !opponent.is_pondering() {
            return engine.search(limits, timeout).map_err(|failure| Halt::of(mover.index(), failure));
        }
        let reply = thread::scope(|scope| {
            let (_searching, searched) = crossbeam_channel::bounded::<()>(0);
            let is_searching = move || searched.recv_timeout(LISTENING) == Err(RecvTimeoutError::Timeout);
            let listen = move || while is_searching() && opponent.catch_up().is_ok() {};
            thread::Builder::new().spawn_scoped(scope, listen).map_err(Error::Io)?;
            engine.search(limits, timeout)
        });
        reply.map_err(|failure| Halt::of(mover.index(), failure))
    }

    /// Asks the engine in a seat about the rules, in the current position.
    pub fn consult<T>(&mut self, seat: Seat, ask: impl FnOnce(&mut Witness) -> Result<T, Failure>) -> Result<T, Halt> {
        self.drive(seat, |engine, position| {
            let mut witness = engine.witness().ok_or_else(|| Failure::Refusal("only UGI has queries".into()))?;
            witness.show(position)?;
            ask(&mut witness)
        })
    }

    /// What a halt is recorded with. An engine that was late or silent may have said why in its last lines.
    pub fn explain(&self, halt: &Halt) -> String {
        match halt.culprit() {
            Some((seat, Reason::Time | Reason::NoResponse)) => {
                halt.detail() + &self.sessions[seat].engine.last_output()
            }
            _ => halt.detail(),
        }
    }
}
