//! The engine under test. It is started again after each failure, so that one fault does not fail the later checks.

use super::finding::{Checked, Fault, fail, ok, warn};
use crate::base::program::OptionSetting;
use crate::base::text::excerpt;
use crate::referee::Rules;
use crate::talk::client::{Error, Launch, Tap, Wire};
use crate::talk::drivers::Protocol;
use crate::talk::ugi::{Dialect, Info, OptionSpec, Reply};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How often a wait looks for Ctrl-C.
const SLICE: Duration = Duration::from_millis(50);
const MAX_OPTIONS: usize = 1000;

pub const BOOLEANS: &[&str] = &["true", "false"];

/// What the user asked to have checked.
pub struct Subject {
    pub launch: Launch,
    pub protocol: Protocol,
    /// The value for the engine's `Game` option.
    pub game: Option<String>,
    /// The game's rules, if the referee knows them.
    pub rules: Option<Rules>,
    pub sample_games: u64,
    pub options: Vec<OptionSetting>,
    /// The wait for a reply that nothing else bounds.
    pub patience: Duration,
    /// How late a reply that is due at once may be.
    pub margin: Duration,
}

/// What came between `ugi` and `ugiok`.
#[derive(Default)]
pub struct Greeting {
    pub name: Option<String>,
    pub author: Option<String>,
    pub options: Vec<OptionSpec>,
    pub malformed_option: Option<String>,
}

/// The end of a search.
pub struct Answer {
    pub best_move: String,
    pub line: String,
    /// The last `info` that counted nodes or gave a depth.
    pub info: Option<Info>,
    pub took: Duration,
}

pub struct Probe {
    pub subject: Subject,
    pub greeting: Greeting,
    /// The limits of the short searches that the engine was seen to obey.
    pub working_limits: Vec<&'static str>,
    /// The optional queries that the engine does not answer.
    unanswered: Vec<String>,
    wire: Option<Wire>,
    last_sent: String,
    interrupted: &'static AtomicBool,
}

impl Probe {
    pub fn new(subject: Subject, interrupted: &'static AtomicBool) -> Self {
        Self {
            subject,
            greeting: Greeting::default(),
            working_limits: Vec::new(),
            unanswered: Vec::new(),
            wire: None,
            last_sent: String::new(),
            interrupted,
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.greeting.name.as_deref()
    }

    pub fn kill(&mut self) {
        self.wire = None;
    }

    pub fn is_running(&self) -> bool {
        self.wire.is_some()
    }

    pub fn dialect(&self) -> &'static Dialect {
        self.subject.protocol.dialect().unwrap_or(&Dialect::UGI)
    }

    pub fn spawn(&mut self) -> Result<(), Fault> {
        self.last_sent = "its start".into();
        let tap: Tap = std::sync::Arc::new(|direction, line| log::info!("{direction:?}: {line}"));
        self.wire =
            Some(Wire::spawn(&self.subject.launch, Some(tap)).map_err(|error| Fault::Setup(error.to_string()))?);
        Ok(())
    }

    /// Starts an engine of UGI's family, and reads up to its `ugiok`.
    pub fn start(&mut self) -> Result<(), Fault> {
        let dialect = self.dialect();
        self.spawn()?;
        self.send(dialect.greeting)?;
        let mut greeting = Greeting::default();
        self.expect(dialect.greeted, self.subject.patience, |reply, line| {
            match reply {
                Some(Reply::IdName(name)) if !name.is_empty() => greeting.name = Some(excerpt(&name)),
                Some(Reply::IdAuthor(name)) if !name.is_empty() => greeting.author = Some(excerpt(&name)),
                Some(Reply::Option(option)) if line.split_whitespace().any(|word| word == "type") => {
                    greeting.options.extend((greeting.options.len() < MAX_OPTIONS).then_some(option));
                }
                _ if line.starts_with("option ") => greeting.malformed_option = Some(excerpt(line)),
                _ => return dialect.is_greeted(line).then_some(()),
            }
            None
        })?;
        self.greeting = greeting;
        Ok(())
    }

    /// Sets the game and the user's options, and waits until the engine is ready.
    pub fn configure(&mut self) -> Result<(), Fault> {
        let declared = &self.greeting.options;
        let mut settings = Vec::new();
        if let (Some(game), Ok(option)) = (&self.subject.game, OptionSpec::find(declared, "Game")) {
            settings.push((option.name.clone(), option.check_value(game).unwrap_or_else(|_| game.clone())));
        }
        if let (Some(Rules::Chess960), Ok(option)) = (&self.subject.rules, OptionSpec::find(declared, "UCI_Chess960")) {
            settings.push((option.name.clone(), "true".into()));
        }
        for wanted in &self.subject.options {
            let option = OptionSpec::find(declared, &wanted.name).map_err(Fault::Setup)?;
            settings.push((option.name.clone(), option.check_value(&wanted.value).map_err(Fault::Setup)?));
        }
        settings.iter().try_for_each(|(name, value)| self.send(&format!("setoption name {name} value {value}")))?;
        self.synchronise()
    }

    /// Leaves a running engine at the start of a new game.
    pub fn new_game(&mut self) -> Result<(), Fault> {
        if self.wire.is_none() {
            self.start()?;
            self.configure()?;
        }
        self.send(self.dialect().new_game)?;
        self.synchronise()?;
        self.set_moves(&[])
    }

    /// The command for a game from the start. As in a match of Ataxx, it has the FEN, so that an engine with another
    /// `startpos` fails only the check of that.
    pub fn command_for(&self, moves: &[String]) -> String {
        let ataxx = self.subject.rules.as_ref().filter(|rules| matches!(rules, Rules::Ataxx));
        let start = ataxx.and_then(|rules| rules.board(None).ok()).map_or("startpos".into(), |board| board.fen());
        position_command(&start, moves)
    }

    pub fn set_moves(&mut self, moves: &[String]) -> Result<(), Fault> {
        self.send(&self.command_for(moves))?;
        self.synchronise()
    }

    pub fn set_position(&mut self, start: &str, moves: &[String]) -> Result<(), Fault> {
        self.send(&position_command(start, moves))?;
        self.synchronise()
    }

    pub fn send(&mut self, line: &str) -> Result<(), Fault> {
        self.last_sent = excerpt(line);
        self.wire()?.send(line).map_err(|error| Fault::Setup(error.to_string()))
    }

    /// Waits for `readyok`. A move, a response or an error before it was not asked for.
    pub fn synchronise(&mut self) -> Result<(), Fault> {
        let before = self.last_sent.clone();
        self.send("isready")?;
        let unasked = self.expect("readyok", self.subject.patience, |reply, line| match reply? {
            Reply::ReadyOk => Some(None),
            Reply::BestMove { .. } | Reply::Response(_) | Reply::UgiOk => Some(Some(excerpt(line))),
            Reply::Info(info) if info.error().is_some() => Some(Some(excerpt(line))),
            _ => None,
        })?;
        unasked.map_or(Ok(()), |line| fail(format!("it sent '{line}' unasked, after '{before}'")))
    }

    /// A query that UGI requires, whose answer must be one of `valid`, to the letter.
    pub fn query(&mut self, topic: &str, valid: &[&str]) -> Result<String, Fault> {
        self.send(&format!("query {topic}"))?;
        let answer = self.expect("response", self.subject.patience, |reply, _| match reply? {
            Reply::Response(answer) => Some(answer),
            _ => None,
        })?;
        match valid.contains(&answer.as_str()) {
            true => Ok(answer),
            false => fail(format!("'query {topic}' got '{}', not {}", excerpt(&answer), valid.join(" or "))),
        }
    }

    /// A query that UGI does not require. It is never asked again once it goes unanswered, and an engine that dies
    /// of it is left at the start of a new game.
    pub fn try_query(&mut self, topic: &str) -> Result<Option<String>, Fault> {
        let kind = topic.split(' ').next().unwrap_or_default().to_owned();
        if self.unanswered.contains(&kind) || self.subject.protocol != Protocol::Ugi {
            return Ok(None);
        }
        self.send(&format!("query {topic}"))?;
        self.send("isready")?;
        let mut answer = None;
        let ready = self.expect("readyok", self.subject.patience, |reply, _| match reply? {
            Reply::Response(given) => answer.replace(given).and(None),
            reply => (reply == Reply::ReadyOk).then_some(()),
        });
        if let Err(Fault::Engine(_)) = ready {
            answer = None;
            self.kill();
            self.new_game()?;
        } else {
            ready?;
        }
        let answer = answer.filter(|answer| answer != "unknown");
        self.unanswered.extend(answer.is_none().then_some(kind));
        Ok(answer)
    }

    /// Sends `command` and waits for the one `bestmove` that it must bring.
    pub fn move_after(&mut self, command: &str, timeout: Duration) -> Result<Answer, Fault> {
        self.send(command)?;
        let started = Instant::now();
        let mut last_info = None;
        let (best_move, line) = self.expect("bestmove", timeout, |reply, line| match reply? {
            Reply::Info(info) if info.nodes.is_some() || info.depth.is_some() => last_info.replace(info).and(None),
            Reply::BestMove { name, .. } => Some((name, line.to_owned())),
            _ => None,
        })?;
        let took = started.elapsed();
        self.synchronise()?;
        Ok(Answer { best_move, line, info: last_info, took })
    }

    /// Like [`Probe::listen`], but silence is a failure.
    pub fn expect<T>(
        &mut self,
        awaited: &'static str,
        timeout: Duration,
        accept: impl FnMut(Option<Reply>, &str) -> Option<T>,
    ) -> Result<T, Fault> {
        let silence =
            |probe: &Self| format!("no '{awaited}' within {} ms of '{}'", timeout.as_millis(), probe.last_sent);
        self.listen(awaited, timeout, accept)?.map_or_else(|| fail(silence(self)), Ok)
    }

    /// Offers each line, parsed and as it came, to `accept` until that gives a value or the time is up.
    pub fn listen<T>(
        &mut self,
        awaited: &'static str,
        timeout: Duration,
        mut accept: impl FnMut(Option<Reply>, &str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        self.in_slices(timeout, |wire, slice| {
            match wire.wait_for(awaited, slice, |line| accept(Reply::parse(line), line)) {
                Ok(value) => Ok(Some(value)),
                Err(Error::Timeout { .. }) => Ok(None),
                Err(error @ Error::Io(_)) => Err(Fault::Setup(error.to_string())),
                Err(error) => fail(error.to_string().replace('\n', " ")),
            }
        })
    }

    pub fn close_input(&mut self) -> Result<(), Fault> {
        self.wire().map(Wire::close_input)
    }

    /// Waits for the process to end. `since` names what should have ended it.
    pub fn exit_status(&mut self, since: &str) -> Result<ExitStatus, Fault> {
        // Freeing a large table takes a while.
        let timeout = 4 * self.subject.margin;
        let status = self.in_slices(timeout, |wire, slice| Ok(wire.wait_exit(slice)))?;
        self.kill();
        status.map_or_else(|| fail(format!("it was still running {} ms after {since}", timeout.as_millis())), Ok)
    }

    fn in_slices<T>(
        &mut self,
        timeout: Duration,
        mut wait: impl FnMut(&mut Wire, Duration) -> Result<Option<T>, Fault>,
    ) -> Result<Option<T>, Fault> {
        let deadline = self.wire()?.now() + timeout;
        loop {
            let wire = self.wire()?;
            let left = deadline.saturating_sub(wire.now());
            let value = wait(wire, left.min(SLICE))?;
            if value.is_some() || left.is_zero() {
                return Ok(value);
            }
        }
    }

    fn wire(&mut self) -> Result<&mut Wire, Fault> {
        if self.interrupted.load(Ordering::SeqCst) {
            return Err(Fault::Interrupted);
        }
        self.wire.as_mut().ok_or_else(|| Fault::Engine("the engine is not running".into()))
    }
}

pub fn position_command(start: &str, moves: &[String]) -> String {
    let start = if start == "startpos" { start.to_owned() } else { format!("fen {start}") };
    if moves.is_empty() { format!("position {start}") } else { format!("position {start} moves {}", moves.join(" ")) }
}

pub fn leaves(probe: &mut Probe, since: &str) -> Checked {
    match probe.exit_status(since)? {
        status if status.success() => ok("it exited"),
        status => warn(format!("it ended, but not cleanly ({status})")),
    }
}
