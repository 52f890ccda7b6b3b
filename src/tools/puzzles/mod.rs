//! `quintile puzzles`.

mod finder;
mod sheet;

use super::input::{Choice, Games};
use super::{Common, ordered};
use crate::base::program::{self, Output, OutputKind, Status, usage};
use anyhow::{Result, bail};
use finder::{Finder, Found, Puzzle, Source};
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// Self-play ends after this many games in a row that gave no new puzzle.
const MOST_BARREN_GAMES: u32 = 1000;
const MAX_PLIES: i64 = 99;

/// Find positions that exactly one first move wins
///
/// A puzzle is won in exactly --plies plies, the moves of both sides counted, and no other first move wins as quickly.
/// Each game gives at most one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile puzzles --count 6 --plies 5 --html sheet.html
  quintile puzzles --game trax --count 20 --plies 3 --format jsonl > puzzles.jsonl
  quintile puzzles match/games.pgn --count 10 --plies 5
  quintile puzzles boardspace/ --player Ann --missed --count 10 --plies 3")]
pub struct Args {
    /// Files of games or positions to look in, and folders that hold them; - is standard input [default: the engine
    /// plays itself]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    /// Keep to the wins that were missed in the game; with --player, that player's
    #[arg(long)]
    missed: bool,
    /// How many puzzles to find
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The length of the win: 3 is a win in two moves, and 5 a win in three
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_PLIES))]
    plies: u16,
    /// Seeds the games of self-play, and the choice among the puzzles of one game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Pass over a position that takes more nodes than this to check
    #[arg(long, value_name = "N", default_value_t = 50_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many games to look in at once; it does not change the puzzles
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
    /// Also write a page to print, with the solutions on a sheet of their own
    #[arg(long, value_name = "FILE", value_parser = OutputKind::PAGE)]
    html: Option<Output>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// A JSON object a line, which the board in the browser opens
    #[value(alias = "json")]
    Jsonl,
}

#[derive(Default)]
struct Tally {
    games: u64,
    bad: u64,
    too_costly: u64,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let sources: Box<dyn Iterator<Item = Source> + Send> = match &args.files[..] {
        [] if args.choice.input_format.is_some() || args.choice.player.is_some() => {
            return Err(usage("--input-format and --player need a file of games"));
        }
        [] => Box::new((0..).map(Source::SelfPlay)),
        files => {
            let games = Games::open(files, &args.choice)?;
            let are_several = games.are_several;
            Box::new(games.map(move |entry| Source::Stored { entry: Box::new(entry), names_file: are_several }))
        }
    };
    let mut workers = Vec::new();
    for _ in 0..args.jobs {
        let mut finder = Finder::new(common.clone(), &args)?;
        workers.push(move |source| finder.look_in(source));
    }
    let mut results = ordered::map(sources, workers)?;

    let stop = program::catch_interrupt();
    let bar = program::progress_bar(Some(args.count.into()), "puzzles");
    let mut puzzles: Vec<Puzzle> = Vec::new();
    let mut seen = HashSet::new();
    let mut tally = Tally::default();
    let mut barren = 0;
    while puzzles.len() < args.count as usize
        && (!args.files.is_empty() || barren < MOST_BARREN_GAMES)
        && let Some(found) = results.next_unless(stop)?
    {
        tally.games += 1;
        barren += 1;
        match found {
            Found::Bad { file, error } if error.ends_file() && tally.games == 1 => {
                return Err(usage(format!("{file}: {error}")));
            }
            Found::Bad { file, error } => {
                tally.bad += 1;
                log::error!("{file}, line {}: {error}", error.line());
            }
            Found::Nothing { too_costly } => tally.too_costly += too_costly,
            Found::Puzzle(puzzle) if seen.insert((puzzle.game.clone(), puzzle.play.symmetry_key())) => {
                let text = match args.format {
                    Format::Text => puzzle.text(puzzles.len() + 1),
                    Format::Jsonl => serde_json::to_string(&puzzle)?,
                };
                program::without_progress(|| writeln!(io::stdout(), "{text}"))?;
                puzzles.push(*puzzle);
                barren = 0;
                bar.inc(1);
            }
            Found::Puzzle(_) => {}
        }
    }
    if let Some(page) = args.html.as_ref().filter(|_| !puzzles.is_empty()) {
        page.write(sheet::page(&puzzles).as_bytes())?;
    }
    if stop.load(Relaxed) {
        return Ok(Status::Interrupted);
    }
    if puzzles.len() < args.count as usize {
        bail!(
            "found only {} of {} puzzles in {} games; {}",
            puzzles.len(),
            args.count,
            tally.games,
            advice(&args, &tally)
        );
    }
    Ok(if tally.bad > 0 { Status::Failed } else { Status::Done })
}

fn advice(args: &Args, tally: &Tally) -> String {
    match tally.too_costly {
        _ if args.plies.is_multiple_of(2) => {
            "a win with the solver's own last move takes an odd number of --plies".into()
        }
        0 if !args.files.is_empty() => "try more games, or other --plies".into(),
        0 => "try other --plies".into(),
        passed => format!("{passed} positions took too long to check, so try more --nodes or fewer --plies"),
    }
}
