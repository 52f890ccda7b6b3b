//! The Universal Hive Protocol. The engine keeps the game, is told each move, and ends every reply with `ok`.

mod messages;

pub use messages::{
    EXPANSIONS, GameState, best_move, game_type, id_name, is_end, is_error, move_string, option, search, set_option,
};

use super::position::Stamp;
use super::{Driver, Failure, Position, SearchLimits, Time, TimeForm};
use crate::base::text::excerpt;
use crate::talk::client::{Error, Launch, Reply, Tap, Wire};
use crate::talk::ugi::{OptionSpec, same_name};
use std::collections::VecDeque;
use std::time::Duration;

/// How long an engine has to obey `exit` before it is killed.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// Of a longer reply only the end is kept, so that an engine cannot fill the memory.
const MAX_REPLY_BYTES: usize = 2 << 20;
const PROBE_TIME: Duration = Duration::from_millis(10);

/// UHP has no command to ponder, but engines have an option to think between commands: its name, on and off.
const PONDER_SWITCHES: [[&str; 3]; 3] = [
    ["Ponder", "True", "False"],
    ["BackgroundPondering", "True", "False"],
    ["PonderDuringIdle", "SingleThreaded", "Disabled"],
];

pub struct Uhp {
    wire: Wire,
    name: String,
    /// The lines of the reply to `info`, one of which lists the expansions.
    info: Vec<String>,
    options: Vec<OptionSpec>,
    game_type: String,
    /// The commands that set options and were not yet answered.
    unconfirmed: Vec<String>,
    /// The game that the engine holds; `None` for a new one.
    shown: Option<Stamp>,
    /// Whether a reply is awaited. If it never came, the engine gets no time to exit.
    is_waiting: bool,
    /// Its entry of [`PONDER_SWITCHES`], if it is allowed to ponder.
    ponder_switch: Option<[String; 3]>,
    is_pondering: bool,
}

/// Reads the lines before the next `ok`.
pub fn read_reply(wire: &mut Wire, awaited: &'static str, timeout: Duration) -> Result<Vec<String>, Error> {
    let mut reply = ReplyLines::default();
    wire.wait_for(awaited, timeout, |line| reply.take(line))
}

/// Gathers a reply.
#[derive(Default)]
pub struct ReplyLines {
    lines: VecDeque<String>,
    bytes: usize,
}

impl ReplyLines {
    /// Takes a line, and returns the reply if that ended it.
    pub fn take(&mut self, line: &str) -> Option<Vec<String>> {
        if is_end(line) {
            return Some(std::mem::take(self).lines.into());
        }
        self.bytes += line.len() + size_of::<String>();
        self.lines.push_back(line.into());
        while self.bytes > MAX_REPLY_BYTES {
            self.bytes -= self.lines.pop_front().map_or(self.bytes, |old| old.len() + size_of::<String>());
        }
        None
    }
}

impl Uhp {
    pub fn start(launch: &Launch, timeout: Duration, tap: Option<Tap>) -> Result<Self, Error> {
        let mut wire = Wire::spawn(launch, tap)?;
        let info = read_reply(&mut wire, "id and ok", timeout)?;
        wire.queue(&["options"])?;
        let options = read_reply(&mut wire, "options", timeout)?.iter().filter_map(|line| option(line)).collect();
        let file_name = launch.program().file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            wire,
            name: info.iter().find_map(|line| id_name(line)).unwrap_or(&file_name).into(),
            info,
            options,
            game_type: "Base".into(),
            unconfirmed: Vec::new(),
            shown: None,
            is_waiting: false,
            ponder_switch: None,
            is_pondering: false,
        })
    }

    fn queue_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let command = set_option(&self.options, name, value).map_err(Error::Usage)?;
        self.wire.queue(&[&command])?;
        self.unconfirmed.push(command);
        Ok(())
    }

    fn switch_pondering(&mut self, is_on: bool, timeout: Duration) -> Result<(), Failure> {
        let Some([name, on, off]) = self.ponder_switch.clone().filter(|_| self.is_pondering != is_on) else {
            return Ok(());
        };
        self.is_pondering = is_on;
        self.queue_option(&name, if is_on { &on } else { &off })?;
        self.confirm_settings(timeout)
    }

    fn read(&mut self, awaited: &'static str, timeout: Duration) -> Result<Vec<String>, Error> {
        self.is_waiting = true;
        read_reply(&mut self.wire, awaited, timeout).inspect(|_| self.is_waiting = false)
    }

    /// Reads the reply to `newgame` or `play`: a GameString, or the engine's objection.
    /// Any other reply, such as a second answer to a search, is passed over.
    fn read_state(&mut self, timeout: Duration) -> Result<Result<GameState, String>, Error> {
        let mut state = None;
        self.is_waiting = true;
        let answer = self.wire.wait_for("GameString", timeout, |line| {
            if state.is_none() {
                state = if is_error(line) { Some(Err(excerpt(line))) } else { GameState::parse(line).map(Ok) };
            }
            state.take_if(|_| is_end(line))
        });
        answer.inspect(|_| self.is_waiting = false)
    }
}

impl Driver for Uhp {
    fn name(&self) -> &str {
        &self.name
    }

    fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    fn set_game(&mut self, game: &str) -> Result<(), Failure> {
        self.game_type = game_type(game).ok_or_else(|| Failure::Refusal(format!("UHP has no game {game}")))?;
        match missing_expansion(&self.game_type, &self.info) {
            Some(name) => Err(Failure::Refusal(format!("it cannot play {game}: its 'info' does not list the {name}"))),
            None => Ok(()),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        // The user knows best how this engine is to ponder.
        if let Some([_, on, _]) = self.ponder_switch.as_mut().filter(|[switch, ..]| same_name(switch, name)) {
            value.clone_into(on);
        }
        self.queue_option(name, value)
    }

    fn confirm_settings(&mut self, timeout: Duration) -> Result<(), Failure> {
        for command in std::mem::take(&mut self.unconfirmed) {
            if let Some(error) = self.read("ok", timeout)?.iter().find(|line| is_error(line)) {
                return Err(Failure::Refusal(format!("the engine refused '{command}': {}", excerpt(error))));
            }
        }
        Ok(())
    }

    fn announce_game(&mut self) -> Result<(), Failure> {
        self.shown = None;
        self.is_waiting = true;
        self.wire.queue(&["newgame ", &self.game_type])?;
        Ok(self.wire.flush()?)
    }

    fn await_game(&mut self, timeout: Duration) -> Result<(), Failure> {
        let state = self.read_state(timeout)?;
        let refusal = |error| Failure::Refusal(format!("the engine refused 'newgame {}': {error}", self.game_type));
        state.map(drop).map_err(refusal)
    }

    fn prepare(&mut self, position: &Position, _: bool, timeout: Duration) -> Result<(), Failure> {
        if position.fen().is_some() {
            return Err(Failure::Refusal("UHP cannot set up a position from a FEN".into()));
        }
        if self.shown.is_some_and(|shown| shown.serial != position.stamp().serial) {
            self.announce_game()?;
            self.await_game(timeout)?;
        }
        let known = self.shown.replace(position.stamp()).map_or(0, |shown| shown.plies);
        // One at a time: some engines die of any request in a game that they hold finished.
        for (ply, name) in position.moves().iter().enumerate().skip(known) {
            let text = move_string(name);
            self.wire.queue(&["play ", &text])?;
            match self.read_state(timeout)? {
                Ok(GameState { verdict: None, .. }) => {}
                Ok(GameState { verdict: Some(verdict), .. }) => {
                    let claim = format!("holds the game finished ({}) after {} plies", verdict.word(), ply + 1);
                    return Err(Failure::Dissent(format!("{claim}, but by the rules it goes on")));
                }
                Err(error) => {
                    return Err(Failure::Dissent(format!("refuses the legal move {text} at ply {}: {error}", ply + 1)));
                }
            }
        }
        Ok(())
    }

    fn search(&mut self, limits: &SearchLimits, timeout: Duration) -> Result<Reply, Failure> {
        let command = search(limits);
        self.wire.discard_unread()?;
        self.wire.queue(&[&command])?;
        let started = self.wire.now();
        let lines = self.read("bestmove", timeout)?;
        if let Some(error) = lines.iter().find(|line| is_error(line)) {
            return Err(Failure::Nonsense(format!("the engine answered '{command}' with '{}'", excerpt(error))));
        }
        let (best_move, depth) = best_move(lines.last().map_or("", String::as_str));
        let depth = depth.or_else(|| lines.iter().rev().find_map(|line| self::best_move(line).1));
        let elapsed = self.wire.arrived().saturating_sub(started);
        Ok(Reply { best_move, ponder_move: None, depth, score: None, elapsed })
    }

    fn allow_pondering(&mut self) -> Result<(), Failure> {
        let known = PONDER_SWITCHES.into_iter().find(|[name, on, _]| set_option(&self.options, name, on).is_ok());
        let names = PONDER_SWITCHES.map(|[name, ..]| name).join(", ");
        let switch =
            known.ok_or_else(|| Failure::Refusal(format!("it cannot ponder: it has none of the options {names}")))?;
        self.ponder_switch = Some(switch.map(String::from));
        Ok(())
    }

    fn ponder(
        &mut self,
        position: &Position,
        _: Option<&Position>,
        _: &SearchLimits,
        timeout: Duration,
    ) -> Result<(), Failure> {
        self.switch_pondering(true, timeout)?;
        self.prepare(position, true, timeout)
    }

    fn is_pondering(&self) -> bool {
        self.is_pondering
    }

    fn stop_pondering(&mut self, timeout: Duration) -> Result<(), Failure> {
        self.switch_pondering(false, timeout)
    }

    fn probe_time_form(&mut self, timeout: Duration) -> Result<TimeForm, Failure> {
        self.announce_game()?;
        self.await_game(timeout)?;
        for time_form in [TimeForm::Fractions, TimeForm::DecimalSeconds] {
            let limits = SearchLimits { time: Time::PerMove(PROBE_TIME), time_form, ..SearchLimits::default() };
            match self.search(&limits, timeout) {
                Err(Failure::Nonsense(_)) => {}
                answered => return answered.map(|_| time_form),
            }
        }
        Ok(TimeForm::WholeSeconds)
    }

    fn owes_reply(&self) -> bool {
        self.is_waiting || !self.unconfirmed.is_empty()
    }

    fn announce_quit(&mut self) {
        if !self.wire.is_input_closed() {
            let _ = self.wire.send("exit");
            self.wire.close_input();
        }
    }

    fn last_output(&self) -> String {
        self.wire.last_output()
    }
}

/// The first expansion of a GameTypeString that the reply to `info` does not list.
pub fn missing_expansion(game_type: &str, info: &[String]) -> Option<&'static str> {
    let letters = game_type.split_once('+')?.1;
    let is_listed =
        |name| info.iter().flat_map(|line| line.split(';')).any(|listed| listed.trim().eq_ignore_ascii_case(name));
    EXPANSIONS.iter().find(|&&(letter, name)| letters.contains(letter) && !is_listed(name)).map(|&(_, name)| name)
}

impl Drop for Uhp {
    fn drop(&mut self) {
        if !self.is_waiting {
            self.announce_quit();
            self.wire.wait_exit(EXIT_GRACE);
        }
    }
}
