//! `quintile bench`.

use super::Common;
use crate::base::program::{Status, usage};
use crate::base::rng::Rng;
use crate::games::{Play, Variant};
use crate::think::nnue::{Changes, Inputs, Kernel};
use crate::think::search::Limits;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// The positions are those of seeded random games after this many plies.
const PLIES: [usize; 12] = [2, 4, 4, 6, 8, 10, 12, 14, 16, 20, 26, 34];

/// Search fixed positions, to measure speed and to tell builds apart
///
/// With one thread the node count is the same on every CPU, so a change that should not alter the search must keep it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile bench --game hexnut
  quintile bench --depth 12 --option Threads=2")]
pub struct Args {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Search each position for this long instead
    #[arg(long, value_name = "MS", conflicts_with = "depth")]
    movetime: Option<u64>,
    /// Time the network's arithmetic with each kernel of this CPU instead
    #[arg(long, conflicts_with_all = ["depth", "movetime"])]
    kernels: bool,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut out = io::stdout().lock();
    if args.kernels {
        return time_kernels(common.game(), &mut out);
    }
    let movetime = args.movetime.map(Duration::from_millis);
    let limits = Limits { depth: movetime.is_none().then_some(args.depth), movetime, ..Limits::default() };
    let (mut searcher, mut nodes, mut time) = (common.searcher()?, 0, Duration::ZERO);
    for play in random_games(common.game()) {
        searcher.clear();
        if let Some(report) = play.search(&mut searcher, &limits) {
            writeln!(out, "{:>10}  {:<14} {}", report.nodes, report.pv[0], play.fen())?;
            (nodes, time) = (nodes + report.nodes, time + report.time);
        }
    }
    writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64().max(1e-6))?;
    Ok(Status::Done)
}

/// Each stops short of its end.
fn random_games(variant: &Variant) -> impl Iterator<Item = Play> {
    PLIES.into_iter().zip(0..).map(|(plies, seed)| {
        let (mut play, mut rng) = (variant.start(), Rng::new(seed));
        for ply in 0..plies {
            let mut names = play.legal_moves();
            names.sort();
            if rng.choose(&names).is_some_and(|name| play.play(name).is_ok()) && play.outcome().is_some() {
                play.truncate(ply);
                break;
            }
        }
        play
    })
}

/// Evaluates the children of each position in turn, as a search does, with the inputs made beforehand.
fn time_kernels(variant: &Variant, out: &mut impl Write) -> anyhow::Result<Status> {
    const ROUNDS: usize = 21;
    const REPEATS: usize = 100;
    let shipped = variant.start().searchable().design().and_then(|design| Some((design, design.shipped()?.ok()?)));
    let (design, network) = shipped.ok_or_else(|| usage(format!("{variant} has no network")))?;
    let mut inputs: Vec<Inputs> = Vec::new();
    for mut play in random_games(variant) {
        let plies = play.plies();
        for name in play.legal_moves().iter().take(40) {
            play.play(name)?;
            if let Some(reply) = play.legal_moves().first() {
                play.play(reply)?;
                inputs.extend(play.lessons().quiet_inputs().pop().flatten());
            }
            play.truncate(plies);
        }
    }
    let (mut last, mut scratch) = (Inputs::NONE, Changes::default());
    let changes: Vec<_> =
        inputs.iter().map(|inputs| scratch.between(design, &mut last, inputs).map(<[u16]>::to_vec)).collect();
    let nanoseconds_of = |&kernel: &Kernel| {
        let (mut hidden, started) = (network.blank_hidden(), Instant::now());
        for [added, removed] in changes.iter().cycle().take(REPEATS * changes.len()) {
            std::hint::black_box(network.forward(kernel, &mut hidden, added, removed));
        }
        started.elapsed().as_nanos() as f64 / (REPEATS * changes.len()).max(1) as f64
    };
    // Short turns, so that a drift in the machine's speed touches every kernel alike.
    let kernels = Kernel::available();
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(|_| kernels.iter().map(nanoseconds_of).collect()).collect();
    for (index, kernel) in kernels.iter().enumerate() {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        writeln!(out, "{:<8} {:.1} ns", kernel.name(), times[ROUNDS / 2])?;
    }
    Ok(Status::Done)
}
