//! The engines of one game and its moves so far, and all that can cut the game short.

use super::session::{Patience, Session};
use crate::client::{self, Engine};
use crate::game::Side;
use crate::record::Reason;

/// A place at the table: White is 0, Black 1 and the judge, if there is one, [`JUDGE`].
pub type Seat = usize;
pub const JUDGE: Seat = 2;

/// Why a game could not go on.
#[derive(Debug)]
pub enum Halt {
    /// The engine in this seat did not answer.
    Failure(Seat, client::Error),
    /// It answered a query with something that is no answer to it.
    Nonsense(Seat, String),
    Late(Side, String),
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
    /// The engine that is at fault, and the reason for which it loses. It is not used again.
    pub fn culprit(&self) -> Option<(Seat, Reason)> {
        match self {
            Halt::Failure(seat, client::Error::Exited { .. }) => Some((*seat, Reason::Crash)),
            Halt::Failure(seat, client::Error::Timeout { .. }) => Some((*seat, Reason::NoResponse)),
            Halt::Failure(seat, client::Error::LineTooLong) => Some((*seat, Reason::IllegalMove)),
            Halt::Nonsense(seat, _) => Some((*seat, Reason::NoResponse)),
            Halt::Late(side, _) => Some((side.index(), Reason::Time)),
            Halt::Illegal { mover, .. } => Some((mover.index(), Reason::IllegalMove)),
            Halt::Failure(..) | Halt::Disagreement(_) | Halt::Abandoned => None,
        }
    }

    /// Whether an engine was killed from outside, as happens to each process of a cancelled job.
    pub fn is_outside_kill(&self) -> bool {
        matches!(self, Halt::Failure(_, client::Error::Exited { status: Some(status), .. }) if crate::os::was_told_to_end(*status))
    }

    pub fn detail(&self) -> String {
        match self {
            Halt::Failure(_, error) => error.to_string(),
            Halt::Nonsense(_, cause) | Halt::Late(_, cause) | Halt::Disagreement(cause) => cause.clone(),
            Halt::Illegal { cause, .. } => cause.clone(),
            Halt::Abandoned => "the match was stopped".into(),
        }
    }
}

pub struct Table {
    pub sessions: Vec<Session>,
    pub patience: Patience,
    pub moves: Vec<String>,
    /// What follows `position`. It grows with the game, so that a move costs no pass over the earlier ones.
    position: String,
}

impl Table {
    pub fn new(sessions: Vec<Session>, patience: Patience) -> Self {
        Self { sessions, patience, moves: Vec::new(), position: String::new() }
    }

    /// Tells every engine of a new game, and only then waits for each.
    pub fn new_game(&mut self) -> Result<(), Halt> {
        for (seat, session) in self.sessions.iter_mut().enumerate() {
            session.engine.announce_game().map_err(|error| Halt::Failure(seat, error))?;
        }
        let Patience { response, startup } = self.patience;
        for (seat, session) in self.sessions.iter_mut().enumerate() {
            let timeout = if std::mem::take(&mut session.is_fresh) { startup.max(response) } else { response };
            session.engine.read_ready(timeout).map_err(|error| Halt::Failure(seat, error))?;
        }
        Ok(())
    }

    /// Clears the moves, and starts from a FEN or else from the start position.
    pub fn set_up(&mut self, fen: Option<&str>) {
        self.position = fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
        self.moves.clear();
        self.sessions.iter_mut().for_each(|session| session.is_in_step = false);
    }

    pub fn push(&mut self, name: String) {
        self.position += if self.moves.is_empty() { " moves " } else { " " };
        self.position += &name;
        self.moves.push(name);
        self.sessions.iter_mut().for_each(|session| session.is_in_step = false);
    }

    /// Talks to the engine in a seat about the current position.
    pub fn consult<T>(
        &mut self,
        seat: Seat,
        talk: impl FnOnce(&mut Engine) -> Result<T, client::Error>,
    ) -> Result<T, Halt> {
        let session = &mut self.sessions[seat];
        session
            .show(&self.position)
            .and_then(|()| talk(&mut session.engine))
            .map_err(|error| Halt::Failure(seat, error))
    }
}
