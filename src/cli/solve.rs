//! `quintile solve`.

use super::{Common, PositionArg};
use crate::game::Verdict;
use crate::games::{Play, Variant};
use crate::program::{self, Status, usage};
use crate::search::MAX_HASH_MIB;
use crate::solve::{Limit, Solution, Solver};
use serde::Serialize;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// Find the exact value of a position
///
/// Prints who wins with best play, or that the game is drawn, and a move that achieves it. The result is `unknown` if
/// the time or the memory runs out first.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile solve --game diydraughts-2-3
  quintile solve 'startpos moves e5 a1 e4 a2 e6 i9' --movetime 10000 --json
  quintile solve --game babylon-4-4-4-4 --grundy --winning-moves
  quintile solve --game babylon --table 12 --colours 3")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// Give up on a position after this many milliseconds [default: no limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Use at most this much memory for tables
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    memory: u32,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Also list every winning move
    #[arg(long)]
    winning_moves: bool,
    /// Also give the Grundy value (Babylon)
    #[arg(long)]
    grundy: bool,
    /// Solve every start position of up to this many tiles, and print TSV (Babylon)
    #[arg(long, value_name = "TILES", conflicts_with = "position", value_parser = clap::value_parser!(u32).range(1..=128))]
    table: Option<u32>,
    /// Keep the table to the starts with exactly this many colours
    #[arg(long, alias = "colors", value_name = "N", requires = "table")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    colours: Option<u32>,
}

/// All that was found out about one position. An extra that was asked for and not found is `Some(None)`.
#[derive(Serialize)]
struct Findings {
    game: String,
    fen: String,
    result: &'static str,
    bestmove: Option<String>,
    within_plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Option<Vec<String>>>,
    limit: Option<&'static str>,
    nodes: u64,
    time_ms: u128,
    #[serde(skip)]
    verdict: Option<Verdict>,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let (play, ref common) = args.position.play(common)?;
    if args.grundy || args.table.is_some() {
        if !play.solvable().is_impartial() {
            let name = common.game();
            return Err(usage(format!("--grundy and --table need an impartial game, such as babylon; {name} is not")));
        }
        if common.options.max_plies.is_some() {
            return Err(usage("--grundy and --table count whole games; leave out the option MaxPlies"));
        }
    }
    if let Some((tiles, colours)) = args.table.zip(args.colours).filter(|(tiles, colours)| colours > tiles) {
        log::warn!("the table is empty, since {tiles} tiles cannot have {colours} colours");
    }
    if args.table.is_some() && common.game().name() != common.game().rules_name() {
        log::warn!("the numbers of --game {} have no effect on --table, which lists every start", common.game());
    }
    let stop = program::catch_interrupt();
    let bar = program::progress_bar(None, "nodes");
    let show_progress = |nodes| bar.set_position(nodes);
    let mut solver = Solver::new(args.memory as usize, stop, &show_progress)
        .ok_or_else(|| usage(format!("cannot get {} MiB of memory; choose a smaller --memory", args.memory)))?;
    if let Some(milliseconds) = args.movetime {
        solver.expect_searches_of(Duration::from_millis(milliseconds));
    }
    let is_interrupted = || stop.load(std::sync::atomic::Ordering::Relaxed);

    if let Some(most_tiles) = args.table {
        if !args.json {
            print(&table_header(&args))?;
        }
        let sizes = (1..=most_tiles).flat_map(|tiles| (1..=tiles).map(move |colours| (tiles, colours)));
        for (tiles, colours) in sizes.filter(|&(_, colours)| args.colours.is_none_or(|only| only == colours)) {
            for numbers in play.solvable().variant_numbers(tiles, colours).take_while(|_| !is_interrupted()) {
                let suffix: String = numbers.iter().map(|number| format!("-{number}")).collect();
                let name = format!("{}{suffix}", common.game().rules_name());
                let found = examine(&Variant::parse(&name)?.start(), name, &args, &mut solver);
                print(&if args.json { serde_json::to_string(&found)? } else { found.table_row(tiles, colours) })?;
            }
        }
    } else {
        let found = examine(&play, common.game().to_string(), &args, &mut solver);
        print(&if args.json { serde_json::to_string(&found)? } else { found.text() })?;
    }
    Ok(if is_interrupted() { Status::Interrupted } else { Status::Done })
}

fn print(text: &str) -> io::Result<()> {
    program::without_progress(|| writeln!(io::stdout(), "{text}"))
}

fn examine(play: &Play, game: String, args: &Args, solver: &mut Solver) -> Findings {
    let started = Instant::now();
    let nodes_before = solver.nodes();
    solver.allow(args.movetime.map(Duration::from_millis));
    let solution = play.solvable().solve(solver);
    let verdict = solution.as_ref().map(|solution| solution.verdict).map_err(|&limit| limit);
    let grundy = args.grundy.then(|| verdict.and_then(|_| play.solvable().grundy_value(solver)));
    let winning = args.winning_moves.then(|| verdict.and_then(|verdict| winning_moves(play, verdict, solver)));
    let limit = (verdict.err()).or(grundy.and_then(Result::err)).or(winning.clone().and_then(Result::err));
    let (bestmove, within_plies) =
        solution.map_or((None, None), |Solution { best_move, within_plies, .. }| (best_move, within_plies));
    Findings {
        game,
        fen: play.fen(),
        result: verdict.map_or("unknown", Verdict::word),
        bestmove,
        within_plies,
        grundy: grundy.map(Result::ok),
        winning_moves: winning.map(Result::ok),
        limit: limit.map(|limit| match limit {
            Limit::Time => "time",
            Limit::Memory => "memory",
            Limit::Interrupt => "interrupt",
        }),
        nodes: solver.nodes() - nodes_before,
        time_ms: started.elapsed().as_millis(),
        verdict: verdict.ok(),
    }
}

fn winning_moves(play: &Play, verdict: Verdict, solver: &mut Solver) -> Result<Vec<String>, Limit> {
    let win = Verdict::Win(play.side_to_move());
    let mut winning = Vec::new();
    for name in if verdict == win { play.legal_moves() } else { Vec::new() } {
        let mut after = play.clone();
        if after.play(&name).is_ok() && after.solvable().solve(solver)?.verdict == win {
            winning.push(name);
        }
    }
    Ok(winning)
}

fn table_header(args: &Args) -> String {
    let grundy = if args.grundy { "\tgrundy" } else { "" };
    let winning_moves = if args.winning_moves { "\twinning_moves" } else { "" };
    format!("game\ttiles\tcolours\tresult\tbestmove{grundy}{winning_moves}")
}

impl Findings {
    /// The extras that were asked for, by name.
    fn extras(&self) -> impl Iterator<Item = (&'static str, String)> {
        let listed = |moves: &Vec<String>| if moves.is_empty() { "none".into() } else { moves.join(" ") };
        let grundy = self.grundy.map(|value| ("grundy", value.map(|value| value.to_string())));
        let winning = self.winning_moves.as_ref().map(|moves| ("winning moves", moves.as_ref().map(listed)));
        grundy.into_iter().chain(winning).map(|(name, value)| (name, value.unwrap_or("unknown".into())))
    }

    fn table_row(&self, tiles: u32, colours: u32) -> String {
        let Self { game, result, bestmove, .. } = self;
        let extras: String = self.extras().map(|(_, value)| format!("\t{value}")).collect();
        format!("{game}\t{tiles}\t{colours}\t{result}\t{}{extras}", bestmove.as_deref().unwrap_or("none"))
    }

    fn text(&self) -> String {
        let meaning = match (self.verdict, self.within_plies) {
            (Some(_), _) if self.bestmove.is_none() => " (the game is over)".into(),
            (Some(Verdict::Win(winner)), Some(1)) => format!(" ({winner} wins with the next move)"),
            (Some(Verdict::Win(winner)), Some(plies)) => format!(" ({winner} wins within {plies} plies)"),
            _ => String::new(),
        };
        let mut lines = vec![format!("result: {}{meaning}", self.result)];
        lines.extend(self.bestmove.iter().map(|name| format!("bestmove: {name}")));
        lines.extend(self.extras().map(|(name, value)| format!("{name}: {value}")));
        lines.extend(self.limit.map(|limit| match limit {
            "time" => "limit: time (a longer --movetime may settle it)".into(),
            "memory" => "limit: memory (a larger --memory may settle it)".into(),
            other => format!("limit: {other}"),
        }));
        lines.push(format!("nodes: {} in {} ms", self.nodes, self.time_ms));
        lines.join("\n")
    }
}
