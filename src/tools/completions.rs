//! `quintile completions`.

use super::{Cli, Common};
use crate::base::program::{self, Status};
use clap_complete::Shell;

/// Print completions for a shell
///
/// The other three programs print theirs with --completions SHELL.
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
