//! What each command does.

use super::backlog::{Backlog, Job, Stop, Task};
use super::current::Current;
use super::output::Output;
use super::{Options, go, write_count};
use crate::base::clock::Instant;
use crate::rules::{Side, Verdict};
use crate::talk::ugi::{Command, Go, NULL_MOVE, OptionSpec, Query, Reply};
use crate::think::search::{Evaluation, Limits, Report, Searcher};
use std::fmt::Display;
use std::io;
use std::sync::Arc;
use std::time::Duration;

const NAME: &str = concat!("Quintile ", env!("CARGO_PKG_VERSION"));
const AUTHOR: &str = "the Quintile developers";
/// The reports of a search's first moments are held back, so that a very short search costs one write.
const FIRST_MOMENTS: Duration = Duration::from_millis(2);

pub struct Session {
    options: Options,
    /// The options, with the values that the engine started with as their defaults.
    declared: Vec<OptionSpec>,
    searcher: Searcher,
    current: Current,
}

impl Session {
    pub fn new(options: Options) -> anyhow::Result<Self> {
        let searcher = options.searcher()?;
        let current = Current::start(&options);
        Ok(Self { declared: options.declarations(), options, searcher, current })
    }

    pub fn perform(&mut self, job: &Job, backlog: &Backlog, out: &Output) -> io::Result<()> {
        match (&job.task, &job.stop) {
            (Task::Refuse { cause, is_position }, _) => {
                self.current.refused |= is_position;
                out.line(Reply::error(cause))
            }
            (Task::Do(Command::IsReady), _) if backlog.take_ready() => self.answer_ready(out),
            (Task::Do(Command::Go(go)), Some(stop)) => self.go(go, job.received, stop, backlog, out),
            (Task::Do(command @ (Command::Perft(depth) | Command::Split(depth))), Some(stop)) => {
                let mut write = |line: &dyn Display| out.line(line).and_then(|()| out.flush());
                write_count(self.current.play(), *depth, matches!(command, Command::Split(_)), &stop.raised, &mut write)
            }
            (Task::Do(command), _) => self.answer(command, out),
        }
    }

    pub fn answer_ready(&mut self, out: &Output) -> io::Result<()> {
        // Earlier replies should not wait for a large table.
        out.flush()?;
        self.searcher.prepare();
        out.line(Reply::ReadyOk)
    }

    /// Does a command that cannot be stopped.
    fn answer(&mut self, command: &Command, out: &Output) -> io::Result<()> {
        match command {
            Command::Ugi => {
                out.line(Reply::IdName(NAME.into()))?;
                out.line(Reply::IdAuthor(AUTHOR.into()))?;
                self.answer(&Command::Options, out)?;
                out.line(Reply::UgiOk)
            }
            Command::Options => self.declared.iter().try_for_each(|option| out.line(option)),
            Command::SetOption { name, value } => {
                // A large table takes a while to get, and earlier replies should not wait for it.
                out.flush()?;
                tell_error(self.set_option(name, value), out)
            }
            Command::NewGame => {
                self.new_game();
                Ok(())
            }
            Command::Position(line) => tell_error(self.current.set(line, &self.options), out),
            Command::Moves(list) => tell_error(self.current.advance(list), out),
            Command::Query(query) => out.line(Reply::Response(self.respond(query))),
            Command::MoveList => match self.current.play().legal_moves() {
                moves if moves.is_empty() => out.line(self.status()),
                moves => out.line(moves.join(" ")),
            },
            Command::Print => {
                let play = self.current.play();
                play.drawable().scene().text().lines().try_for_each(|line| out.line(line))?;
                out.line(format_args!("FEN: {}", play.fen()))
            }
            Command::Eval => match self.current.play().searchable().static_score(&self.searcher.evaluation) {
                Some(score) => out.line(format_args!("eval cp {score} for {}", self.current.play().side_to_move())),
                None => out.line(self.status()),
            },
            Command::Help => include_str!("help.txt").lines().try_for_each(|line| out.line(line)),
            Command::IsReady
            | Command::Go(_)
            | Command::Stop
            | Command::PonderHit
            | Command::Perft(_)
            | Command::Split(_)
            | Command::Quit => Ok(()),
        }
    }

    fn new_game(&mut self) {
        self.searcher.clear();
        self.current = Current::start(&self.options);
    }

    fn set_option(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let mut options = self.options.clone();
        let name = options.set(name, value)?;
        match name.as_str() {
            "Hash" => self.searcher.resize(options.hash_mib)?,
            "EvalFile" => {
                self.searcher.evaluation = options.evaluation(&options.game)?;
                // The table holds the old evaluation's scores.
                self.searcher.clear();
            }
            "Game" => {
                self.searcher.evaluation = options.evaluation(&options.game).unwrap_or_else(|error| {
                    log::warn!("EvalFile is reset to the shipped evaluation of {}: {error:#}", options.game);
                    options.eval_file.clear();
                    Evaluation::Shipped
                });
            }
            "MaxPlies" => {
                self.current.set_max_plies(options.max_plies);
                // The table's wins may lie beyond the new cap, and its draws may rest on the old one.
                self.searcher.clear();
            }
            _ => self.searcher.settings = options.settings.clone(),
        }
        self.options = options;
        if name == "Game" {
            self.new_game();
        }
        Ok(())
    }

    fn respond(&self, query: &Query) -> String {
        let play = self.current.play();
        match query {
            Query::P1Turn => (play.side_to_move() == Side::White).to_string(),
            Query::GameOver => play.outcome().is_some().to_string(),
            Query::Result => play.outcome().map_or("none", |outcome| outcome.verdict.word()).into(),
            Query::Fen => play.fen(),
            Query::Moves => play.legal_moves().join(" "),
            Query::Game => self.options.game.to_string(),
            Query::IsLegal(name) => play.check_move(name).is_ok().to_string(),
            Query::Other(_) => "unknown".into(),
        }
    }

    fn status(&self) -> String {
        let play = self.current.play();
        match play.outcome().map(|outcome| (outcome.verdict, outcome.ending)) {
            None => format!("{} to move", play.side_to_move()),
            Some((Verdict::Win(side), ending)) => format!("Game over: {side} wins ({ending})"),
            Some((Verdict::Draw, ending)) => format!("Game over: a draw ({ending})"),
        }
    }

    fn go(
        &mut self,
        go: &Go,
        received: Option<Instant>,
        stop: &Arc<Stop>,
        backlog: &Backlog,
        out: &Output,
    ) -> io::Result<()> {
        let play = self.current.play();
        let limits = if self.current.refused {
            out.line(Reply::error("the last position was refused; send a good one before go"))?;
            None
        } else if play.outcome().is_some() {
            None
        } else {
            match go::limits(go, play, received) {
                Ok(limits) => Some(Limits { ponder_hit: stop.ponder_hit.clone(), ..limits }),
                Err(error) => return out.line(Reply::error(&format!("go searchmoves: {error}"))),
            }
        };
        for _ in 0..backlog.begin_search(stop) {
            out.line(Reply::ReadyOk)?;
        }
        out.flush()?;

        let is_ranked = self.options.settings.multi_pv > 1;
        let mut written = Ok(());
        let mut tell = |report: &Report| {
            let is_due = stop.is_endless() || report.time >= FIRST_MOMENTS;
            let wdl = self.options.shows_wdl.then(|| play.searchable().chances(report.score));
            let sent =
                out.line(go::info(report, is_ranked, wdl)).and_then(|()| if is_due { out.flush() } else { Ok(()) });
            if sent.is_err() {
                stop.raise();
                written = sent;
            }
        };
        let best =
            limits.and_then(|limits| play.searchable().search(&mut self.searcher, &limits, &stop.raised, &mut tell));
        written?;
        backlog.hold_move(stop, go.infinite);
        let mut line = best.into_iter().flat_map(|report| report.pv);
        let name = line.next().unwrap_or_else(|| NULL_MOVE.into());
        out.line(Reply::BestMove { name, ponder: line.next().filter(|_| self.options.ponder) })
    }
}

fn tell_error(result: Result<(), impl Display>, out: &Output) -> io::Result<()> {
    result.or_else(|error| out.line(Reply::error(&format!("{error:#}"))))
}
