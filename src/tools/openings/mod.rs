//! `quintile openings`.

mod book;

use super::{Common, PositionArg};
use crate::base::program::{self, Status, usage};
use crate::think::search::Settings;
use anyhow::bail;
use book::{Book, BookSettings, Tally};
use std::io::{self, Write};
use std::ops::RangeInclusive;

const DEFAULT_PLIES: RangeInclusive<usize> = 4..=12;

/// Make a book of distinct, balanced openings
///
/// Plays random moves, and prints the FEN of each position that is new, even after turning or mirroring it, and that a
/// short search finds level. In Babylon, where no position is level, wins for White and for Black take turns.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile openings --count 20 > book.txt
  quintile openings --game hexnut --count 10 --plies 6 --seed 7 --margin 50
  quintile openings --from 'startpos moves e5' --count 20 --plies 3")]
pub struct Args {
    /// How many openings to make
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Play the random moves from this position, or - to read it from standard input [default: startpos]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,
    /// The random moves in each [default: 4, and more when those run out]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=200))]
    plies: Option<u16>,
    /// The same seed gives the same book
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The nodes to search in each position
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The largest score, for either side, that counts as balanced
    #[arg(long, value_name = "CP", default_value_t = 100)]
    margin: u32,
}

pub fn run(Args { count, from, plies, seed, nodes, margin }: Args, common: &Common) -> anyhow::Result<Status> {
    let (mut start, ref common) = PositionArg { position: from }.play(common)?;
    start.set_max_plies(None);
    if start.outcome().is_some() {
        return Err(usage("the game is over in the position of --from"));
    }
    let plies = plies.map_or(DEFAULT_PLIES, |plies| plies.into()..=plies.into());
    let length = if plies.start() == plies.end() {
        plies.end().to_string()
    } else {
        format!("{} to {}", plies.start(), plies.end())
    };
    let mut searcher = common.searcher()?;
    // A second thread or a lower skill would make the book a matter of chance.
    searcher.settings = Settings::default();
    let mut book = Book::new(start, BookSettings { plies, seed, nodes, margin }, searcher);

    let bar = program::progress_bar(Some(count.into()), "openings");
    let mut made = 0;
    for fen in book.by_ref().take(count as usize) {
        program::without_progress(|| writeln!(io::stdout(), "{fen}"))?;
        made += 1;
        bar.inc(1);
    }
    let Tally { distinct, unbalanced, out_of_turn } = book.tally;
    if out_of_turn > 1 {
        log::warn!("the last {out_of_turn} openings are all won by one side, since the other side's wins ran out");
    }
    if made < count {
        let remedy = if unbalanced > 0 { "a wider --margin, other --plies" } else { "other --plies" };
        bail!(
            "found only {made} of {count} openings: {length} random plies of {} gave {distinct} distinct unfinished \
             positions, of which {unbalanced} were unbalanced; try {remedy} or a smaller --count",
            common.game()
        );
    }
    Ok(Status::Done)
}
