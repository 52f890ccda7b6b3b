//! `quintile solve`.

mod findings;
mod folder;
mod proof_file;

use super::input::{Choice, Games};
use super::{Common, PositionArg};
use crate::base::program::{self, OrUsage, Output, OutputFolder, Status, usage};
use crate::games::{Play, Variant};
use crate::record::{Entry, Format, ReadError, StoredGame};
use crate::referee::Shard;
use crate::think::search::{MAX_HASH_MIB, MAX_THREADS};
use crate::think::solve::Solver;
use anyhow::{Result, anyhow, bail};
use findings::{Findings, Wanted};
use folder::Folder;
use proof_file::{PROOF, ProofFile};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Find the exact value of a position
///
/// Prints who wins with best play, or that the game is drawn, and a line that achieves it. The result is `unknown` if
/// the time or the memory runs out first.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile solve --game diydraughts-2-3
  quintile solve 'startpos moves e5 a1 e4 a2 e6 i9' --shortest --json
  quintile solve --positions book.txt --movetime 10000 --jobs 4
  quintile solve 'startpos moves e5 e9' --out e9 --movetime 60000
  quintile solve --game babylon --proof babylon.jsonl
  quintile solve --game babylon-4-4-4-4 --grundy --winning-moves
  quintile solve --game babylon --table 12 --colours 3
  quintile solve --game sprouts --table 13 --grundy")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Solve each position of these files or folders, or the last of each game; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["position", "table"])]
    positions: Option<Vec<PathBuf>>,
    /// The format of those files [default: told from their content]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true, requires = "positions")]
    input_format: Option<Format>,
    /// Give up on a position after this many milliseconds [default: no limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Use at most this much memory for tables
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    memory: u32,
    /// The threads that work on each position [default: the option Threads]
    #[arg(long, short, alias = "threads", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    jobs: Option<u16>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    wanted: Wanted,
    /// Write the winner's strategy to this file, for `quintile verify`
    #[arg(long, value_name = "FILE", value_parser = PROOF, conflicts_with_all = ["positions", "table"])]
    proof: Option<Output>,
    /// Keep what is proved in this folder; the same command resumes from it
    #[arg(long, value_name = "DIR", conflicts_with_all = ["positions", "table"])]
    out: Option<OutputFolder>,
    /// Work only on this share of the loser's replies; a run without --shard then gathers them all
    #[arg(long, value_name = "I/N", requires = "out", conflicts_with_all = ["proof", "shortest", "winning_moves"])]
    shard: Option<Shard>,
    /// Solve every start position of up to this many tiles or spots, and print TSV (Babylon, Sprouts)
    #[arg(long, value_name = "TILES", conflicts_with = "position", value_parser = clap::value_parser!(u32).range(1..=128))]
    table: Option<u32>,
    /// Keep the table to the starts with exactly this many colours
    #[arg(long, alias = "colors", value_name = "N", requires = "table")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    colours: Option<u32>,
}

struct Run<'a> {
    args: &'a Args,
    solver: Solver<'a>,
    stop: &'a AtomicBool,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let (play, ref common) = args.position.play(common)?;
    if args.wanted.grundy || args.table.is_some() {
        if args.positions.is_none() {
            require_impartial(&play, common.game(), args.wanted.grundy)?;
        }
        if common.options.max_plies.is_some() {
            return Err(usage("--grundy and --table count whole games; leave out the option MaxPlies"));
        }
    }
    let option = common.options.settings.threads;
    let threads = args.jobs.map_or(option, usize::from);
    if option > 1 && option != threads {
        log::warn!("the option Threads has no effect, since --jobs is given");
    }
    let proof = args.proof.clone().map(ProofFile::new);
    let choice = Choice { input_format: args.input_format, player: None };
    let games = args.positions.as_deref().map(|paths| Games::open(paths, &choice)).transpose()?;

    // Reading may wait for ever, and Ctrl-C must then end the program as usual.
    let reads_input = args.positions.iter().flatten().any(|path| !path.is_file() && !path.is_dir());
    let never = AtomicBool::new(false);
    let stop = if reads_input { &never } else { program::catch_interrupt() };
    let folder = args.out.as_ref().map(|out| Folder::open(out, common.game(), &play, args.shard, stop));
    let folder = folder.transpose().or_usage()?;
    let bar = program::progress_bar(None, "nodes");
    let show_progress = |nodes| bar.set_position(nodes);
    let mut solver = Solver::new(args.memory as usize, stop, &show_progress)
        .ok_or_else(|| usage(format!("cannot get {} MiB of memory; choose a smaller --memory", args.memory)))?
        .with_threads(threads);
    if let Some(milliseconds) = args.movetime {
        solver.expect_searches_of(Duration::from_millis(milliseconds));
    }
    let mut run = Run { args: &args, solver, stop };
    let done = match (args.table, games) {
        (Some(most_tiles), _) => run.table(most_tiles, common.game()),
        (None, Some(games)) => run.positions(games, common),
        (None, None) => run.one_position(&play, common.game(), proof, folder.as_ref()),
    };
    folder.map_or(Ok(()), Folder::close)?;
    if run.is_interrupted() { Ok(Status::Interrupted) } else { done.map(|()| Status::Done) }
}

fn require_impartial(play: &Play, game: &Variant, wants_grundy: bool) -> Result<()> {
    match play.solvable().is_impartial() {
        true if wants_grundy && play.solvable().is_misere() => {
            Err(usage(format!("{game} has no Grundy values, since its last move loses; leave out --grundy")))
        }
        true => Ok(()),
        false => Err(usage(format!(
            "--grundy and --table need an impartial game, such as babylon or sprouts; {game} is not"
        ))),
    }
}

fn print(text: &str) -> io::Result<()> {
    program::without_progress(|| writeln!(io::stdout(), "{text}"))
}

impl Run<'_> {
    fn is_interrupted(&self) -> bool {
        self.stop.load(Relaxed)
    }

    fn examine(
        &mut self,
        play: &Play,
        game: &Variant,
        proof: Option<&mut ProofFile>,
        folder: Option<&Folder>,
    ) -> Result<Findings> {
        self.solver.allow(self.args.movetime.map(Duration::from_millis));
        Findings::of(play, game, self.args.wanted, &mut self.solver, proof, folder)
    }

    fn one_position(
        &mut self,
        play: &Play,
        game: &Variant,
        mut proof: Option<ProofFile>,
        folder: Option<&Folder>,
    ) -> Result<()> {
        let found = self.examine(play, game, proof.as_mut(), folder)?;
        print(&if self.args.json { serde_json::to_string(&found)? } else { found.text(play) })?;
        proof.map_or(Ok(()), ProofFile::outcome)
    }

    fn positions(&mut self, games: Games, common: &Common) -> Result<()> {
        let (name, are_several) = (games.name.clone(), games.are_several);
        let mut total = 0;
        let mut bad = 0;
        for Entry { file, game: stored, .. } in games {
            let own_file = are_several.then(|| file.to_string());
            let line = stored.as_ref().map_or_else(ReadError::line, |stored| stored.line);
            let checked = |stored: Result<StoredGame, ReadError>| -> Result<(Variant, Play)> {
                let (game, play) = stored.inspect(|stored| common.warn_if_overridden(stored))?.replay(common.game())?;
                if self.args.wanted.grundy {
                    require_impartial(&play, &game, true)?;
                }
                Ok((game, common.options.capped(play)?))
            };
            if let Some(error) = stored.as_ref().err().filter(|error| error.ends_file()) {
                let error = Err(anyhow!("{name}: {error}"));
                return if total == 0 { error.or_usage() } else { error };
            }
            total += 1;
            match checked(stored) {
                Ok((game, play)) => {
                    let found = self.examine(&play, &game, None, None)?.on_line(own_file, line);
                    print(&if self.args.json { serde_json::to_string(&found)? } else { found.text(&play) + "\n" })?;
                }
                Err(error) => {
                    bad += 1;
                    log::error!("{file}, line {line}: {error}");
                    if self.args.json {
                        let mut row = serde_json::json!({ "input_line": line, "error": error.to_string() });
                        own_file.into_iter().for_each(|file| row["input_file"] = file.into());
                        print(&row.to_string())?;
                    }
                }
            }
            if self.is_interrupted() {
                break;
            }
        }
        if total == 0 {
            log::warn!("{name} holds no positions");
        }
        if bad > 0 {
            bail!("{name}: {bad} of {total} could not be read");
        }
        Ok(())
    }

    fn table(&mut self, most_tiles: u32, game: &Variant) -> Result<()> {
        let args = self.args;
        if let Some(colours) = args.colours.filter(|&colours| colours > most_tiles) {
            log::warn!("the table is empty, since {most_tiles} tiles cannot have {colours} colours");
        }
        if game.name() != game.rules_name() {
            log::warn!("the numbers of --game {game} have no effect on --table, which lists every start");
        }
        if !args.json {
            print(&args.wanted.table_header())?;
        }
        let sizes = (1..=most_tiles).flat_map(|tiles| (1..=tiles).map(move |colours| (tiles, colours)));
        for (tiles, colours) in sizes.filter(|&(_, colours)| args.colours.is_none_or(|only| only == colours)) {
            for numbers in (game.listing().starts_of_size)(tiles, colours) {
                if self.is_interrupted() {
                    return Ok(());
                }
                let suffix: String = numbers.iter().map(|number| format!("-{number}")).collect();
                let name = format!("{}{suffix}", game.rules_name());
                let variant = Variant::parse_to_solve(&name)?;
                let found = self.examine(&variant.start(), &variant, None, None)?.named(name);
                print(&if args.json { serde_json::to_string(&found)? } else { found.table_row(tiles, colours) })?;
            }
        }
        Ok(())
    }
}
