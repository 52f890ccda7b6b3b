//! What all the programs share: start-up, logging, exit statuses, progress bars, outputs, flags and manuals.

mod command;
mod console;
mod exit;
mod manual;
mod option;
mod output;
mod replace;

pub use command::{CommandLine, bundled_engine, split_words};
pub use console::{progress_bar, status_line, stdout_has_colour, without_progress};
pub use exit::{OrUsage, Status, UsageError, catch_interrupt, exit_on_interrupt, usage};
pub use manual::{Completing, write_completions};
pub use option::{EngineOptions, OptionSetting};
pub use output::{Output, OutputFolder, OutputKind};
pub(crate) use replace::{cannot_write, remove_abandoned_drafts, replace};

use super::os;
use clap::{Arg, ArgAction, Parser};
use std::ffi::OsString;
use std::process::ExitCode;

/// The whole of a program's `main`: reads the arguments, checks the [`Output`]s, does the work and reports its error.
///
/// It adds `-v`, `--completions` and `--man` to the arguments. Write results with `writeln!(…)?` and no further
/// context, never with `println!`: a closed pipe then ends the program quietly.
pub fn run<Arguments: Parser>(work: impl FnOnce(Arguments) -> anyhow::Result<Status> + Send) -> ExitCode {
    run_from(os::arguments(), work)
}

/// Like [`run`], on the given words: the program's name, then its arguments.
pub fn run_from<Arguments: Parser>(
    words: Vec<OsString>,
    work: impl FnOnce(Arguments) -> anyhow::Result<Status> + Send,
) -> ExitCode {
    os::run_main(|| {
        let mut command = command::<Arguments>();
        let outcome = manual::write_if_asked(&command, &words).unwrap_or_else(|| {
            let matches = command.try_get_matches_from_mut(&words).unwrap_or_else(|error| error.exit());
            console::start_log(matches.get_count("verbose"));
            output::check_all(&matches).or_usage()?;
            work(Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit()))
        });
        outcome.unwrap_or_else(|error| exit::report(&error)).into()
    })
}

/// Reads and checks a further command line, which the first one stands for.
pub fn parse<Arguments: Parser>(words: &[OsString]) -> anyhow::Result<Arguments> {
    let matches = command::<Arguments>().try_get_matches_from(words).or_usage()?;
    output::check_all(&matches).or_usage()?;
    Arguments::from_arg_matches(&matches).or_usage()
}

/// A program's arguments, with those that [`run`] adds.
pub fn command<Arguments: Parser>() -> clap::Command {
    let verbose = Arg::new("verbose").short('v').long("verbose").action(ArgAction::Count).global(true);
    let verbose = verbose.display_order(900).help("Log more to stderr; repeat for more still (RUST_LOG also works)");
    // The names of the games are for completions, and too many for the help.
    let own =
        Arguments::command().mut_args(|arg| if arg.get_id() == "game" { arg.hide_possible_values(true) } else { arg });
    own.version(env!("CARGO_PKG_VERSION")).max_term_width(120).arg(verbose).args(manual::flags())
}
