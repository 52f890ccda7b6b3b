//! `quintile perft`.

use super::{Common, PositionArg};
use crate::base::program::Status;
use crate::talk::engine::write_count;
use crate::talk::ugi::MAX_PERFT_DEPTH;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

/// Count the move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile perft 4
  quintile perft --game diydraughts --split 3 '- w 20 10 20 10 0'")]
pub struct Args {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArg,
    /// First print the count below each move
    #[arg(long)]
    split: bool,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let (play, _) = args.position.play(common)?;
    let mut out = io::stdout().lock();
    write_count(&play, args.depth, args.split, &AtomicBool::new(false), &mut |line| writeln!(out, "{line}"))?;
    Ok(Status::Done)
}
