//! The UGI conversation with one engine.

use super::greeting::Greeting;
use super::{Error, Launch, Tap, Wire};
use crate::base::text::excerpt;
use crate::talk::ugi::{self, Dialect, Info, OptionKind, OptionSpec, Score};
use std::time::Duration;

/// How long an engine has to obey `quit` before it is killed.
const QUIT_GRACE: Duration = Duration::from_millis(500);

/// The end of a search.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The word after `bestmove`, unchecked.
    pub best_move: String,
    /// The word after `ponder`, if the engine said which answer it expects. It is unchecked too.
    pub ponder_move: Option<String>,
    /// The last depth that the engine reported for its best line.
    pub depth: Option<u32>,
    /// The last exact score that it reported for its best line. A bound is no score.
    pub score: Option<Score>,
    /// The time from sending `go` to the arrival of the move.
    pub elapsed: Duration,
}

/// What a running search reports.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Event {
    Info(Info),
    BestMove(Reply),
}

/// A search that has not yet sent its move.
struct Search {
    started: Duration,
    depth: Option<u32>,
    score: Option<Score>,
}

/// A running engine.
pub struct Engine {
    wire: Wire,
    dialect: &'static Dialect,
    name: String,
    options: Vec<OptionSpec>,
    search: Option<Search>,
    complaint: Option<String>,
    /// How many `response` and `readyok` lines were asked for and not yet read.
    replies_owed: usize,
    /// Once it has, it gets no time to quit.
    has_failed: bool,
}

impl Engine {
    /// Starts an engine and waits for its `ugiok`.
    pub fn start(launch: &Launch, timeout: Duration) -> Result<Self, Error> {
        Self::start_speaking(&Dialect::UGI, launch, timeout, None)
    }

    #[doc(hidden)]
    pub fn start_speaking(
        dialect: &'static Dialect,
        launch: &Launch,
        timeout: Duration,
        tap: Option<Tap>,
    ) -> Result<Self, Error> {
        let mut wire = Wire::spawn(launch, tap)?;
        let Greeting { name, options } = Greeting::exchange(&mut wire, dialect, timeout)?;
        let name = name.unwrap_or_else(|| launch.program().file_stem().unwrap_or_default().to_string_lossy().into());
        Ok(Self { wire, dialect, name, options, search: None, complaint: None, replies_owed: 0, has_failed: false })
    }

    /// The engine's `id name`, or else the name of its file. It may hold any characters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the engine declared an option. Names ignore case and spaces.
    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| ugi::same_name(&option.name, name))
    }

    /// Sets an option. One that was not declared, or a value out of its range, is refused with the valid choices.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let option = OptionSpec::find(&self.options, name).map_err(Error::Usage)?;
        if option.kind != OptionKind::Button {
            let value = option.check_value(value).map_err(Error::Usage)?;
            return self.wire.queue(&["setoption name ", &option.name, " value ", &value]);
        }
        match ugi::parse_bool(if value.is_empty() { "true" } else { value }) {
            Some(true) => self.wire.queue(&["setoption name ", &option.name]),
            Some(false) => Ok(()),
            None => Err(Error::Usage(format!("the button {} takes true or false", excerpt(name)))),
        }
    }

    /// Sets the `Game` option, if there is one. The value is not checked, as a list of games rarely has every variant.
    #[doc(hidden)]
    pub fn set_game(&mut self, game: &str) -> Result<(), Error> {
        let Some(option) = self.options.iter().find(|option| ugi::same_name(&option.name, "Game")) else {
            return Ok(());
        };
        let value = option.check_value(game).unwrap_or_else(|_| game.into());
        self.wire.queue(&["setoption name ", &option.name, " value ", &value])
    }

    /// Waits until the engine has done all that it was told.
    pub fn wait_ready(&mut self, timeout: Duration) -> Result<(), Error> {
        self.require_idle()?;
        self.ask_ready()?;
        self.read_ready(timeout)
    }

    /// Tells the engine to forget earlier games, and waits until it has.
    pub fn new_game(&mut self, timeout: Duration) -> Result<(), Error> {
        self.announce_game()?;
        self.read_ready(timeout)
    }

    /// Sets the position: `startpos` or a FEN, and the moves made since. It is sent along with the next request.
    pub fn set_position(&mut self, start: &str, moves: &[impl AsRef<str>]) -> Result<(), Error> {
        let mut line = if start == "startpos" { start.into() } else { format!("fen {start}") };
        for (index, name) in moves.iter().enumerate() {
            line.extend([if index == 0 { " moves " } else { " " }, name.as_ref()]);
        }
        self.set_position_line(&line)
    }

    /// Sends `query TOPIC`, and returns what follows `response`.
    pub fn query(&mut self, topic: &str, timeout: Duration) -> Result<String, Error> {
        self.ask(&[topic])?;
        self.read_response(timeout)
    }

    /// Searches the position and waits for the move. `limits` is what follows `go`, such as `movetime 100`.
    pub fn search(&mut self, limits: &str, timeout: Duration) -> Result<Reply, Error> {
        self.go(limits)?;
        self.read_move(timeout)
    }

    fn read_move(&mut self, timeout: Duration) -> Result<Reply, Error> {
        let (best_move, ponder_move) = self.wait_for("bestmove", timeout, |reply| match reply {
            ugi::Reply::BestMove { name, ponder } => Some((name, ponder)),
            _ => None,
        })?;
        Ok(self.end_search(best_move, ponder_move))
    }
}

/// The halves of the requests above, for those who stream a search or talk to several engines at once.
#[doc(hidden)]
impl Engine {
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// The cause in the first `info string error: …` since this was last called.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    /// Sends `uginewgame` and `isready`; [`Engine::read_ready`] must follow.
    pub fn announce_game(&mut self) -> Result<(), Error> {
        self.require_idle()?;
        self.wire.queue(&[self.dialect.new_game])?;
        self.ask_ready()?;
        self.wire.flush()
    }

    pub fn read_ready(&mut self, timeout: Duration) -> Result<(), Error> {
        self.wait_for("readyok", timeout, |reply| (reply == ugi::Reply::ReadyOk).then_some(()))
    }

    /// Queues `position` and these words.
    pub fn set_position_line(&mut self, words: &str) -> Result<(), Error> {
        self.require_idle()?;
        self.wire.queue(&["position ", words])
    }

    /// Sends queries; a [`Engine::read_response`] must follow for each.
    pub fn ask(&mut self, topics: &[&str]) -> Result<(), Error> {
        self.require_idle()?;
        for topic in topics {
            self.wire.queue(&["query ", topic])?;
            self.replies_owed += 1;
        }
        self.wire.flush()
    }

    pub fn read_response(&mut self, timeout: Duration) -> Result<String, Error> {
        self.wait_for("response", timeout, |reply| match reply {
            ugi::Reply::Response(answer) => Some(answer),
            _ => None,
        })
    }

    /// A query that the engine may ignore: the `readyok` after it shows that no response will come.
    pub fn try_query(&mut self, topic: &str, timeout: Duration) -> Result<Option<String>, Error> {
        self.require_idle()?;
        self.wire.queue(&["query ", topic])?;
        self.ask_ready()?;
        let mut answer = None;
        self.wait_for("readyok", timeout, |reply| match reply {
            ugi::Reply::Response(given) => answer.replace(given).and(None),
            reply => (reply == ugi::Reply::ReadyOk).then_some(()),
        })?;
        Ok(answer)
    }

    /// Starts a search. Call [`Engine::next_event`] until it gives the move.
    pub fn go(&mut self, limits: &str) -> Result<(), Error> {
        self.require_idle()?;
        self.wire.discard_unread().inspect_err(|_| self.has_failed = true)?;
        self.wire.queue(&["go", if limits.is_empty() { "" } else { " " }, limits])?;
        self.search = Some(Search { started: self.wire.now(), depth: None, score: None });
        self.wire.flush()
    }

    /// Like [`Engine::search`], with `isready` before the `go`, in the same write. Whatever comes before `readyok`,
    /// such as a second answer to the last search, is dropped.
    pub fn search_when_ready(&mut self, limits: &str, timeout: Duration) -> Result<Reply, Error> {
        self.require_idle()?;
        self.ask_ready()?;
        self.wire.queue(&["go ", limits])?;
        let started = self.wire.now();
        self.read_ready(timeout)?;
        self.search = Some(Search { started, depth: None, score: None });
        self.read_move(timeout)
    }

    /// The next report of the running search; `None` if none comes within `timeout`, which is no failure.
    pub fn next_event(&mut self, timeout: Duration) -> Result<Option<Event>, Error> {
        let is_news = |reply: &ugi::Reply| matches!(reply, ugi::Reply::Info(_) | ugi::Reply::BestMove { .. });
        match self.wait_for("bestmove", timeout, |reply| Some(reply).filter(is_news)) {
            Ok(ugi::Reply::Info(info)) => Ok(Some(Event::Info(info))),
            Ok(ugi::Reply::BestMove { name, ponder }) => Ok(Some(Event::BestMove(self.end_search(name, ponder)))),
            Ok(_) | Err(Error::Timeout { .. }) => {
                self.has_failed = false;
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Asks the running search, if there is one, for its move. The move is still to be read.
    pub fn stop(&mut self) -> Result<(), Error> {
        if self.is_searching() { self.wire.send("stop") } else { Ok(()) }
    }

    /// Ends the running search, if there is one, and drops its move.
    pub fn abandon(&mut self, timeout: Duration) -> Result<(), Error> {
        self.stop()?;
        if self.is_searching() { self.read_move(timeout).map(drop) } else { Ok(()) }
    }

    /// Takes in what the running search has written, without waiting. If that has its move, the search is over.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        match self.read_move(Duration::ZERO) {
            Ok(_) | Err(Error::Timeout { .. }) => self.has_failed = false,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Tells the search of a `go ponder` that its position has arisen, and waits for the move. It is timed from here.
    pub fn ponder_hit(&mut self, timeout: Duration) -> Result<Reply, Error> {
        let search = self.search.as_mut().ok_or_else(|| Error::Usage("the engine is not pondering".into()))?;
        self.wire.queue(&["ponderhit"])?;
        search.started = self.wire.now();
        self.read_move(timeout)
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Whether something was asked whose reply was not yet read.
    pub fn owes_reply(&self) -> bool {
        self.replies_owed > 0 || self.is_searching()
    }

    /// Sends `quit` without waiting, so that several engines can end side by side.
    pub fn announce_quit(&mut self) {
        if !self.wire.is_input_closed() {
            let _ = (self.stop(), self.wire.send("quit"));
            self.wire.close_input();
        }
    }

    /// The last lines on the engine's stderr, safe to show on a terminal.
    pub fn stderr_tail(&self) -> String {
        self.wire.stderr_tail()
    }

    /// See [`Wire::last_output`].
    pub fn last_output(&self) -> String {
        self.wire.last_output()
    }

    fn ask_ready(&mut self) -> Result<(), Error> {
        self.replies_owed += 1;
        self.wire.queue(&["isready"])
    }

    fn require_idle(&self) -> Result<(), Error> {
        if self.is_searching() { Err(Error::Usage("the engine is still searching".into())) } else { Ok(()) }
    }

    fn wait_for<T>(
        &mut self,
        awaited: &'static str,
        timeout: Duration,
        mut accept: impl FnMut(ugi::Reply) -> Option<T>,
    ) -> Result<T, Error> {
        let Self { wire, search, complaint, .. } = self;
        let outcome = wire.wait_for(awaited, timeout, |line| {
            let reply = ugi::Reply::parse(line)?;
            if let ugi::Reply::Info(info) = &reply {
                *complaint = complaint.take().or_else(|| info.error().map(String::from));
                let is_exact_best_line = info.bound.is_none() && info.multipv.is_none_or(|rank| rank <= 1);
                if let Some(search) = search.as_mut().filter(|_| is_exact_best_line) {
                    search.depth = info.depth.or(search.depth);
                    search.score = info.score.or(search.score);
                }
            }
            accept(reply)
        });
        if outcome.is_ok() && !self.is_searching() {
            self.replies_owed = self.replies_owed.saturating_sub(1);
        }
        outcome.inspect_err(|_| self.has_failed = true)
    }

    fn end_search(&mut self, best_move: String, ponder_move: Option<String>) -> Reply {
        let arrived = self.wire.arrived();
        let Search { started, depth, score } =
            self.search.take().unwrap_or(Search { started: arrived, depth: None, score: None });
        Reply { best_move, ponder_move, depth, score, elapsed: arrived.saturating_sub(started) }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if !self.has_failed {
            self.announce_quit();
            self.wire.wait_exit(QUIT_GRACE);
        }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("name", &self.name).field("process", &self.wire.process_id()).finish()
    }
}
