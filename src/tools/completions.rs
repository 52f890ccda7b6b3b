//! `quintile completions`.

use super::{Cli, Common};
use crate::base::program::{self, Completing, Status};
use crate::games::Variant;
use crate::referee::built_in_games;
use clap::builder::{ValueParser, ValueParserFactory};
use clap_complete::Shell;
use std::str::FromStr;

/// Print completions for a shell
///
/// The other programs print theirs with --completions SHELL.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(quintile completions bash)")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, _: &Common) -> anyhow::Result<Status> {
    program::write_completions(program::command::<Cli>(), args.shell)?;
    Ok(Status::Done)
}

/// With this, the `--game` of every program is completed.
impl ValueParserFactory for Variant {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        Completing(Self::from_str, built_in_games).into()
    }
}
