//! `quintile-referee ratings`: one rating list from any number of matches and files of games.

mod html;
mod list;
mod results;
mod sources;
mod text;

pub use list::{Anchor, List};
pub use results::Results;

use crate::base::program::{OrUsage, Status};
use crate::referee::report::Outputs;
use std::path::PathBuf;

/// Rate the engines of any number of matches, in one list
///
/// A new engine joins a list by playing a gauntlet against some of those in it.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee ratings round-robin new-gauntlet --anchor old=0
  quintile-referee ratings matches/ other-people.pgn --html ratings.html")]
pub struct RatingsArgs {
    /// The --out folder of a match, a folder that holds those, or any file of games; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Give this engine this rating [default: the mean is 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = Anchor::parse)]
    anchor: Option<Anchor>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: RatingsArgs) -> anyhow::Result<Status> {
    args.outputs.check()?;
    let mut results = Results::default();
    for source in sources::find(&args.paths).or_usage()? {
        source.read_into(&mut results).or_usage()?;
    }
    let list = List::new(&results, args.anchor).or_usage()?;
    args.outputs.write(&list)?;
    Ok(if results.damaged == 0 { Status::Done } else { Status::Failed })
}
