//! The commands, and what each does.

use crate::analysis::{self, LiveGraphics};
use crate::input::Input;
use anyhow::{Context, Result, bail, ensure};
use quintile::client::{Finding, Player};
use quintile::internal::base::text::printable;
use quintile::internal::boards::gtp::clock::Clocks;
use quintile::internal::boards::gtp::goban::Goban;
use quintile::internal::boards::gtp::paint;
use quintile::internal::boards::gtp::protocol::{
    Command, Vertex, colour_letter, colour_name, fixed_failure, in_gtp_colours, parse_colour, parse_number, reply,
};
use quintile::internal::talk::ugi::Go;
use quintile::internal::view::Turn;
use quintile::{Side, Variant, Verdict};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// The time for a turn when neither `--movetime` nor a clock sets one.
const DEFAULT_MOVETIME_MS: u64 = 1000;

const ANALYZE_COMMANDS: &str = "\
gfx/Hint/quintile-hint
gfx/Analyse until interrupted/quintile-analyze
string/Hands and status/quintile-status
string/Position (FEN)/quintile-fen
string/Moves/quintile-moves
string/Rules/quintile-rules";

type Handler = fn(&mut Session, &Command) -> Result<String>;

/// A handler for a command that takes no arguments and changes nothing.
macro_rules! query {
    (|$session:pat_param| $answer:expr) => {
        |$session, command| command.arguments([]).map(|[]| $answer.to_string())
    };
}

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", query!(|_| 2)),
    ("name", query!(|_| "Quintile")),
    ("version", query!(|_| env!("CARGO_PKG_VERSION"))),
    ("known_command", |_, command| command.arguments(["NAME"]).map(|[name]| handler(name).is_some().to_string())),
    ("list_commands", |_, command| command.arguments([]).map(|[]| command_list())),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", Session::boardsize),
    ("clear_board", |session, command| command.arguments([]).map(|[]| session.clear())),
    ("komi", |_, command| parse_number::<f64>(command.arguments(["NUMBER"])?[0]).map(|_| String::new())),
    ("play", Session::play),
    ("genmove", Session::genmove),
    ("undo", Session::undo),
    ("showboard", query!(|session| paint::diagram(&session.goban))),
    ("final_score", Session::final_score),
    ("time_settings", Session::time_settings),
    ("time_left", Session::time_left),
    ("gogui-title", query!(|session| format!("{} - Quintile", session.variant.title()))),
    ("gogui-interrupt", query!(|_| "")),
    ("gogui-analyze_commands", query!(|_| ANALYZE_COMMANDS)),
    ("gogui-rules_game_id", query!(|session| session.variant)),
    ("gogui-rules_board_size", query!(|session| paint::board_size(&session.goban))),
    ("gogui-rules_board", query!(|session| paint::board(&session.goban))),
    ("gogui-rules_board_gfx", query!(|session| paint::graphics(&session.goban))),
    ("gogui-rules_captured_count", query!(|session| paint::pieces_in_hand(session.goban.scene()))),
    ("gogui-rules_side_to_move", query!(|session| colour_name(session.goban.to_move()))),
    ("gogui-rules_legal_moves", query!(|session| session.legal_clicks())),
    ("gogui-rules_final_result", query!(|session| session.final_result())),
    ("quintile-hint", |session, command| session.analyze(command, session.limits())),
    ("quintile-analyze", |session, command| session.analyze(command, Go { infinite: true, ..Go::default() })),
    ("quintile-status", query!(|session| paint::summary(session.goban.scene()))),
    ("quintile-fen", query!(|session| session.goban.game().fen())),
    ("quintile-moves", query!(|session| session.goban.game().moves().join(" "))),
    ("quintile-rules", query!(|session| rules_text(&session.goban.game()))),
];

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, handler)| handler)
}

fn command_list() -> String {
    COMMANDS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join("\n")
}

pub struct Session {
    variant: Variant,
    goban: Goban,
    player: Player,
    movetime: Option<u64>,
    clocks: Clocks,
    /// The engine's turn, while `genmove` hands it out click by click.
    plan: Option<Turn>,
    input: Input,
}

impl Session {
    pub fn new(variant: Variant, goban: Goban, player: Player, movetime: Option<u64>) -> Self {
        Self { variant, goban, player, movetime, clocks: Clocks::default(), plan: None, input: Input::from_stdin() }
    }

    /// Answers commands until `quit` or the end of input.
    pub fn serve(mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        while let Some(command) = self.input.next_command() {
            let answer = match &command {
                Ok(command) => {
                    handler(&command.name).context("unknown command").and_then(|handler| handler(&mut self, command))
                }
                Err(error) => Err(anyhow::anyhow!("syntax error: {error}")),
            };
            if let Some(error) = answer.as_ref().err().filter(|error| fixed_failure(error).is_some()) {
                // The reply has no room for the cause. Nothing is lost if no one reads it.
                let _ = writeln!(io::stderr(), "{}", printable(&format!("{error:#}")));
            }
            out.write_all(reply(command.as_ref().map_or("", |command| &command.id), &answer).as_bytes())?;
            out.flush()?;
            if command.is_ok_and(|command| command.name == "quit") {
                break;
            }
        }
        Ok(())
    }

    fn clear(&mut self) -> String {
        self.goban.clear();
        self.player.new_game();
        self.clocks.reset();
        self.plan = None;
        String::new()
    }

    fn boardsize(&mut self, command: &Command) -> Result<String> {
        let size: i32 = parse_number(command.arguments(["SIZE"])?[0])?;
        let own = self.goban.window().size;
        ensure!(size == own, "unacceptable size: {} is played on size {own}", self.variant);
        Ok(self.clear())
    }

    fn play(&mut self, command: &Command) -> Result<String> {
        let [colour, vertex] = command.arguments(["COLOUR", "VERTEX"])?;
        let (side, vertex) = (parse_colour(colour)?, Vertex::parse(vertex, self.goban.window().size)?);
        let is_waiting = side != self.goban.to_move();
        self.goban.play((side, vertex))?;
        self.plan = self.plan.take().filter(|_| is_waiting);
        Ok(String::new())
    }

    fn undo(&mut self, command: &Command) -> Result<String> {
        command.arguments([])?;
        self.goban.undo()?;
        self.plan = None;
        Ok(String::new())
    }

    fn genmove(&mut self, command: &Command) -> Result<String> {
        let side = parse_colour(command.arguments(["COLOUR"])?[0])?;
        if side != self.goban.to_move() || self.goban.scene().result.is_some() {
            return self.goban.play((side, None)).map(|()| "pass".into());
        }
        let started = Instant::now();
        let turn = match self.plan.take() {
            Some(turn) => turn,
            None => {
                let Finding { best_move, .. } = self.search(&self.limits())?;
                self.goban.turn(&best_move).with_context(|| format!("{best_move} has no clicks"))?
            }
        };
        let vertex = self.goban.next_vertex(&turn)?;
        self.goban.play((side, vertex))?;
        self.plan = Some(turn).filter(|_| self.goban.to_move() == side);
        self.clocks.spend(side, started.elapsed());
        Ok(vertex.map_or("pass".into(), |vertex| vertex.to_string()))
    }

    /// With both a clock and `--movetime`, the first to run out ends the search.
    fn limits(&self) -> Go {
        match self.clocks.limits(self.goban.to_move()) {
            Some(clock) => Go { movetime: clock.movetime.into_iter().chain(self.movetime).min(), ..clock },
            None => Go { movetime: self.movetime.or(Some(DEFAULT_MOVETIME_MS)), ..Go::default() },
        }
    }

    fn search(&mut self, limits: &Go) -> Result<Finding> {
        let mut watcher = LiveGraphics { goban: &self.goban, input: &self.input, is_endless: limits.infinite };
        self.player.search(&self.goban.game(), limits, &mut watcher)
    }

    fn analyze(&mut self, command: &Command, limits: Go) -> Result<String> {
        command.arguments([])?;
        ensure!(self.goban.scene().result.is_none(), "the game is over");
        let Finding { best_move, mut info, .. } = self.search(&limits)?;
        if info.pv.first() != Some(&best_move) {
            info.pv = vec![best_move];
        }
        Ok(analysis::graphics(&self.goban, &info))
    }

    fn legal_clicks(&self) -> String {
        let mut vertices: Vec<Vertex> = self.goban.controls().into_iter().map(|(vertex, _)| vertex).collect();
        vertices.sort();
        let pass = self.goban.can_end_turn().then(|| "pass".to_owned());
        vertices.iter().map(Vertex::to_string).chain(pass).collect::<Vec<_>>().join(" ")
    }

    fn final_result(&self) -> String {
        in_gtp_colours(self.goban.scene().result.as_deref().unwrap_or("The game is not over"))
    }

    fn final_score(&mut self, command: &Command) -> Result<String> {
        command.arguments([])?;
        match self.goban.game().outcome().map(|outcome| outcome.verdict) {
            Some(Verdict::Win(side)) => Ok(format!("{}+1", colour_letter(side))),
            Some(Verdict::Draw) => Ok("0".into()),
            None => bail!("cannot score: the game is not over"),
        }
    }

    fn time_settings(&mut self, command: &Command) -> Result<String> {
        let [main, period, stones] = command.arguments(["MAIN_SECONDS", "PERIOD_SECONDS", "STONES"])?;
        let seconds = |word: &str| parse_number::<u32>(word).map(|seconds| Duration::from_secs(seconds.into()));
        self.clocks.set(seconds(main)?, seconds(period)?, parse_number(stones)?);
        Ok(String::new())
    }

    fn time_left(&mut self, command: &Command) -> Result<String> {
        let [colour, seconds, stones] = command.arguments(["COLOUR", "SECONDS", "STONES"])?;
        let side: Side = parse_colour(colour)?;
        // GoGui lets a clock run past zero.
        let seconds = parse_number::<i32>(seconds)?.max(0).unsigned_abs();
        self.clocks.set_left(side, Duration::from_secs(seconds.into()), parse_number(stones)?);
        Ok(String::new())
    }
}

fn rules_text(game: &quintile::Play) -> String {
    in_gtp_colours(&game.drawable().rules().into_iter().map(|rule| rule.text).collect::<Vec<_>>().join("\n"))
}
