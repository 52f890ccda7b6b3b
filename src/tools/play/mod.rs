//! `quintile play`.

mod prompt;
mod save;
mod wrap;

use super::{Common, PositionArg};
use crate::base::program::{Status, stdout_has_colour};
use crate::base::text::{excerpt, nearest, printable, unquoted};
use crate::games::{Play, Variant};
use crate::record::{GameResult, StoredGame};
use crate::rules::{Side, Verdict, move_tokens};
use crate::think::search::{FULL_SKILL, Limits, Report, Score, Searcher};
use anyhow::{Context, bail, ensure};
use clap::value_parser;
use prompt::{Prompt, Typed};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::time::Duration;
use wrap::{wrapped, wrapped_list};

const DEFAULT_MOVETIME_MS: u64 = 1000;

const OVER: &str = "the game is over; type undo, new or quit";

const COMMANDS: [(&str, &str); 12] = [
    ("hint", "ask for the engine's choice"),
    ("undo", "take back your last move, and the engine's reply"),
    ("go", "let the engine make this move"),
    ("resign", "give the game up"),
    ("moves", "list the legal moves"),
    ("board", "show the board again"),
    ("fen", "show the position as a FEN"),
    ("rules", "show the rules"),
    ("save", "add the game to a PGN file: save FILE"),
    ("new", "start again"),
    ("help", "show this list"),
    ("quit", "leave; so does Ctrl-D"),
];

/// Play a game in the terminal
///
/// Type a move, or `help`. Tab completes moves, and the arrow keys edit and recall lines.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile play --game hexnut --option Skill=5
  quintile play --side black --movetime 200 'startpos moves e5'")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// The side that you play
    #[arg(long, value_enum, ignore_case = true, default_value_t = Seat::White)]
    side: Seat,
    /// The engine's time for a move [default: 1000, unless another limit is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=u32::MAX.into()))]
    movetime: Option<u64>,
    /// The engine's depth, in plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The engine's nodes for a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Seat {
    White,
    Black,
    /// Two people at one keyboard
    Both,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let (play, ref common) = args.position.play(common)?;
    let movetime = args.movetime.or((args.depth.is_none() && args.nodes.is_none()).then_some(DEFAULT_MOVETIME_MS));
    let movetime = movetime.map(Duration::from_millis);
    let mut sitting = Sitting {
        variant: common.game().clone(),
        first_ply: play.plies(),
        play,
        seat: args.side,
        resigned: None,
        searcher: common.searcher()?,
        limits: Limits { depth: args.depth, nodes: args.nodes, movetime, ..Limits::default() },
    };
    if !common.seed_given {
        // Or a weak level would make the same mistakes in every game.
        sitting.searcher.settings.seed = RandomState::new().hash_one(());
    }
    let credit = sitting.variant.listing().credit;
    writeln!(io::stdout(), "{} ({credit}). Type a move, or help.", sitting.variant.title())?;
    let status = sitting.converse(&mut Prompt::open()?)?;
    if sitting.play.plies() > sitting.first_ply {
        writeln!(io::stdout(), "The game: {}", sitting.record().position_line())?;
    }
    Ok(status)
}

/// A person's games against the engine, or against a friend.
struct Sitting {
    variant: Variant,
    play: Play,
    /// The moves before this one came with the position.
    first_ply: usize,
    seat: Seat,
    resigned: Option<Side>,
    searcher: Searcher,
    limits: Limits,
}

impl Sitting {
    fn converse(&mut self, prompt: &mut Prompt) -> anyhow::Result<Status> {
        let (mut out, mut status) = (io::stdout(), Status::Done);
        out.write_all(self.board().as_bytes())?;
        loop {
            if self.is_engines_turn() {
                out.write_all(self.engine_move()?.as_bytes())?;
                continue;
            }
            let label = if self.is_over() { "over".into() } else { self.play.side_to_move().to_string() };
            let words = self.legal_moves().into_iter().chain(COMMANDS.map(|(name, _)| name.to_owned())).collect();
            let answer = match prompt.read(&format!("{label}> "), words)? {
                Typed::Line(line) if ["quit", "exit"].contains(&&*line.to_ascii_lowercase()) => return Ok(status),
                Typed::Line(line) => self.obey(&line),
                Typed::Unreadable(error) => Err(error.into()),
                Typed::End => return Ok(status),
                Typed::Interrupt => return Ok(Status::Interrupted),
            };
            match answer {
                Ok(text) => out.write_all(text.as_bytes())?,
                Err(error) => {
                    writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")))?;
                    status = if prompt.is_terminal() { status } else { Status::Failed };
                }
            }
        }
    }

    /// Returns what to print.
    fn obey(&mut self, line: &str) -> anyhow::Result<String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => String::new(),
            ("hint", "") => self.hint()?,
            ("undo", "") => self.undo()?,
            ("go", "") => self.engine_move()?,
            ("resign", "") => self.resign()?,
            ("moves", "") => wrapped_list(&self.legal_moves()),
            ("board", "") => self.board(),
            ("fen", "") => self.play.fen() + "\n",
            ("rules", "") => self.play.drawable().rules().iter().map(|rule| wrapped(&rule.text) + "\n").collect(),
            ("save", path) => self.save(unquoted(path))?,
            ("new", "") => {
                self.play.truncate(self.first_ply);
                self.resigned = None;
                self.searcher.clear();
                self.searcher.settings.seed = self.searcher.settings.seed.wrapping_add(1);
                self.board()
            }
            ("help" | "?", "") => help(),
            _ => self.human_move(line)?,
        })
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.play.outcome().is_some()
    }

    fn is_engines_turn(&self) -> bool {
        !self.is_over() && !self.is_humans(self.play.side_to_move())
    }

    fn is_humans(&self, side: Side) -> bool {
        self.seat == Seat::Both || self.seat == [Seat::White, Seat::Black][side.index()]
    }

    fn legal_moves(&self) -> Vec<String> {
        let names = if self.is_over() { Vec::new() } else { self.play.legal_moves() };
        let mut texts: Vec<String> = names.iter().flat_map(|name| self.play.move_text(name)).collect();
        texts.sort();
        texts
    }

    fn board(&self) -> String {
        let scene = self.play.drawable().scene();
        format!("\n{}", if stdout_has_colour() { scene.coloured_text() } else { scene.text() })
    }

    fn human_move(&mut self, line: &str) -> anyhow::Result<String> {
        let name = &match move_tokens(line).collect::<Vec<_>>()[..] {
            [name] => name.to_owned(),
            [first, second] if self.play.is_half_a_move(first) => format!("{first} {second}"),
            _ => bail!("'{}' is not one move or command; help lists the commands", excerpt(line)),
        };
        ensure!(self.resigned.is_none(), OVER);
        if let Err(error) = self.play.play(name) {
            let is_word = name.bytes().all(|byte| byte.is_ascii_alphabetic())
                && name.len() > 2
                && !name.eq_ignore_ascii_case("pass");
            match nearest(name, COMMANDS.map(|(command, _)| command)).filter(|_| is_word) {
                Some(command) => bail!("'{}' is no move or command; did you mean {command}?", excerpt(name)),
                None => bail!(error),
            }
        }
        Ok(self.board())
    }

    fn search(&mut self) -> anyhow::Result<Report> {
        ensure!(!self.is_over(), OVER);
        self.play.search(&mut self.searcher, &self.limits).context(OVER)
    }

    fn resign(&mut self) -> anyhow::Result<String> {
        ensure!(!self.is_over(), OVER);
        let loser = *self.resigned.insert(self.play.side_to_move());
        Ok(format!("{loser} resigns. {} wins.\n", !loser))
    }

    fn engine_move(&mut self) -> anyhow::Result<String> {
        let report = self.search()?;
        let announcement = format!("{} plays {}", self.play.side_to_move(), self.play.move_text(&report.pv[0])?);
        self.play.play(&report.pv[0])?;
        Ok(format!("\n{announcement}\n{}", self.board()))
    }

    /// A hint is the engine's best, however weakly it plays.
    fn hint(&mut self) -> anyhow::Result<String> {
        let skill = std::mem::replace(&mut self.searcher.settings.skill, FULL_SKILL);
        let report = self.search();
        self.searcher.settings.skill = skill;
        let Report { score, depth, pv, .. } = report?;
        let value = match score {
            Score::Cp(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Score::Mate(plies) if plies > 0 => format!("wins within {plies} plies"),
            Score::Mate(plies) => format!("loses within {} plies", plies.unsigned_abs()),
        };
        let line = self.play.drawable().line_text(&pv);
        Ok(wrapped(&format!("Hint: {} ({value}, depth {depth}). Best line: {line}", self.play.move_text(&pv[0])?)))
    }

    fn undo(&mut self) -> anyhow::Result<String> {
        if self.resigned.take().is_some() {
            return Ok(self.board());
        }
        let back = if self.is_humans(!self.play.side_to_move()) { 1 } else { 2 };
        ensure!(self.play.plies() >= self.first_ply + back, "you have no move to take back");
        self.play.truncate(self.play.plies() - back);
        Ok(self.board())
    }

    fn record(&self) -> StoredGame {
        let name = |side: Side| Some(if self.is_humans(side) { "Player" } else { "Quintile" }.to_owned());
        let by_rules = self.play.outcome().map(|outcome| outcome.verdict);
        let verdict = self.resigned.map(|loser| Verdict::Win(!loser)).or(by_rules);
        StoredGame {
            game: Some(self.variant.name().to_owned()),
            fen: Some(self.play.first_fen()).filter(|fen| *fen != self.variant.start().fen()),
            moves: self.play.moves(),
            white: name(Side::White),
            black: name(Side::Black),
            result: verdict.map_or(GameResult::None, GameResult::from),
            tags: Vec::from_iter(self.resigned.map(|_| ("Termination".into(), "resignation".into()))),
            ..StoredGame::default()
        }
    }

    fn save(&self, path: &str) -> anyhow::Result<String> {
        ensure!(!path.is_empty(), "name the file, as in: save game.pgn");
        save::add_game(path.as_ref(), &self.record())?;
        Ok(format!("Added the game to {}\n", printable(path)))
    }
}

fn help() -> String {
    let commands: String = COMMANDS.map(|(name, job)| format!("  {name:6} {job}\n")).concat();
    format!(
        "Type a move (Tab completes it), or:\n{commands}\
         The last move came from (.), ended on [W], forced {{+}} and captured on -.-;\n\
         *W* won the game.\n"
    )
}
