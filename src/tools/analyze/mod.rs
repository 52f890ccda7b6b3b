//! `quintile analyze`: streams positions or games through the search.

mod annotate;
mod format;
mod results;
mod tasks;
mod totals;
mod worker;

use super::common::SearchLimit;
use super::input::{Choice, Games};
use super::{Common, ordered};
use crate::base::program::{self, CommandLine, OrUsage, Status, usage};
use crate::record::review::{Analyst, OutsideAnalyst, OwnAnalyst};
use crate::talk::client::Player;
use anyhow::{anyhow, bail};
use format::{Format, Printer};
use results::Row;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;
use tasks::Done;
use totals::Totals;
use worker::Worker;

const MAX_JOBS: i64 = 1024;
const WRITE_BYTES: usize = 32 << 10;
/// How long another engine may take to start, or overrun `--movetime`.
const PATIENCE: Duration = Duration::from_secs(30);

/// Score positions, or every move of whole games
///
/// Reads position lines (`startpos` or a FEN, optionally followed by `moves …`), and every kind of file of
/// games, and writes one result for each in the order of the input. A bad line is reported and the rest go on.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 'startpos moves e5 e6' | quintile analyze --depth 6
  quintile analyze book.txt --game hexnut --nodes 100000 --jobs 8 --format jsonl | jq .score
  quintile analyze match/games.pgn --each-move --movetime 200
  quintile analyze match/games.pgn --totals --depth 8 --engine './other --threads 1'
  quintile analyze game.pgn --movetime 1000 --format pgn > reviewed.pgn")]
pub struct Args {
    /// Files of games or positions, and folders that hold them; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    limit: SearchLimit,
    /// How many positions to search at once, each with its own table of Hash MiB
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: u16,
    /// Give a result for every move of each game, and mark the mistakes
    #[arg(long)]
    each_move: bool,
    /// Judge every move, but print only each player's totals of mistakes
    #[arg(long)]
    totals: bool,
    /// Let this UGI engine search, and pass it each --option [default: Quintile's own search]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<CommandLine>,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
}

impl Args {
    pub fn has_other_engine(&self) -> bool {
        self.engine.is_some()
    }
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args { files, choice, limit, jobs, each_move, totals: has_only_totals, format, engine } = args;
    if has_only_totals && format == Format::Pgn {
        return Err(usage("--totals gives a table, which cannot be PGN; choose text, tsv or jsonl"));
    }
    let each_move = each_move || has_only_totals || format == Format::Pgn;
    let games = Games::open(&files, &choice)?;
    let mut workers = Vec::new();
    for _ in 0..jobs {
        let analyst: Box<dyn Analyst + Send> = match engine.clone() {
            Some(command) => {
                let player = Player::new(command.into(), common.game().clone(), common.passed_on.clone(), PATIENCE);
                Box::new(OutsideAnalyst::start(player, || false).or_usage()?)
            }
            None => Box::new(OwnAnalyst::new(common.options.clone()).or_usage()?),
        };
        let mut worker = Worker::new(common.options.clone(), analyst, limit.limits());
        workers.push(move |task| worker.work(task));
    }
    let name = games.name.clone();

    let unit = if each_move { "moves" } else { "positions" };
    let bar = program::progress_bar(
        games.count_for_progress(|game| if each_move { game.moves.len() as u64 } else { 1 }),
        unit,
    );
    let printer =
        Printer { format, each_move, has_lines: common.options.settings.multi_pv > 1, has_files: games.are_several };
    let mut rows = ordered::map(tasks::of(games, common.clone(), printer), workers)?;
    let mut annotated = None;
    let mut totals = Totals::default();
    let mut text = if has_only_totals { String::new() } else { printer.header() };
    let mut total = 0u64;
    let mut bad = 0u64;
    loop {
        // Results are gathered only while more are at hand, so a pipe sees each as soon as it can.
        if text.len() >= WRITE_BYTES || !rows.is_ready() {
            write_out(&mut text)?;
        }
        let row = match rows.next()? {
            None => break,
            Some(Done::Row(row)) => row,
            Some(Done::Game(game)) => {
                annotated = Some(game);
                continue;
            }
            Some(Done::Unreadable(error)) => {
                write_out(&mut text)?;
                let error = anyhow!("{name}: {error}");
                return if total == 0 { Err(error).or_usage() } else { Err(error) };
            }
        };
        if let Row::Bad { place, error } = &row {
            bad += 1;
            if format == Format::Pgn || has_only_totals || !io::stdout().is_terminal() {
                log::error!("{}, line {}: {error}", place.file.as_ref().unwrap_or(&name), place.line);
            }
        }
        if let Row::Good(analysis) = &row {
            totals.add(analysis);
        }
        if !has_only_totals {
            printer.append(&row, &mut text);
        }
        if let Some(pgn) = annotated.as_mut().and_then(|game| game.add(&row)) {
            text += &pgn;
            annotated = None;
        }
        total += 1;
        bar.inc(1);
    }
    totals.warn_of_like_names();
    if has_only_totals {
        text += &totals.table(format);
    } else if format == Format::Text && !totals.is_empty() {
        text = text + "\n" + &totals.table(format);
    }
    write_out(&mut text)?;
    if total == 0 {
        log::warn!("{name} holds no {unit}");
    }
    if bad > 0 {
        bail!("{name}: {bad} of {total} could not be analysed");
    }
    Ok(Status::Done)
}

fn write_out(text: &mut String) -> io::Result<()> {
    if !text.is_empty() {
        let write = || io::stdout().write_all(text.as_bytes());
        if io::stdout().is_terminal() {
            program::without_progress(write)?
        } else {
            write()?
        }
        text.clear();
    }
    Ok(())
}
