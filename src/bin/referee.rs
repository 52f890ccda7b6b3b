//! `quintile-referee`: plays matches between engines, rates and tunes them, and checks their conformance.

use clap::Parser;
use quintile::internal::base::program::{self, OrUsage, Status};
use quintile::internal::referee::{self, Invocation, check, ratings, report};
use std::ffi::OsString;
use std::process::ExitCode;

const AFTER_HELP: &str = "\
@FILE, anywhere among the arguments, reads more of them from a file.

Examples:
  quintile-referee match --game hive-mlp --games 20 --each cmd=builtin --out first-match \\
      --engine name=deep nodes=4000 --engine name=shallow nodes=1000
  quintile-referee resume first-match --games 40
  quintile-referee report first-match --html first-match.html
  quintile-referee ratings first-match second-match
  quintile-referee tune --engine cmd=./my-engine --parameter Margin=100:0:400 --games 2000
  quintile-referee check --game ugi:ataxx -- ./my-engine";

/// A referee for UGI, UCI, UAI and UHP engines: matches, statistical tests, rating lists and tuning
#[derive(Parser)]
#[command(name = "quintile-referee", after_help = AFTER_HELP)]
enum Command {
    /// Play a match or a tournament
    Match(Box<referee::MatchArgs>),
    Resume(referee::ResumeArgs),
    Report(report::ReportArgs),
    Ratings(ratings::RatingsArgs),
    Tune(Box<referee::tune::TuneArgs>),
    Check(check::CheckArgs),
}

fn main() -> ExitCode {
    let mut words = quintile::internal::base::os::arguments().into_iter();
    let name = words.next();
    match referee::expand_argument_files(words).and_then(referee::translate) {
        Ok(arguments) => {
            let words: Vec<OsString> = name.into_iter().chain(arguments).collect();
            program::run_from(words.clone(), |command| perform(command, &words))
        }
        Err(error) => clap::Error::raw(clap::error::ErrorKind::UnknownArgument, format!("{error:#}\n")).exit(),
    }
}

fn perform(command: Command, words: &[OsString]) -> anyhow::Result<Status> {
    match command {
        Command::Match(args) => referee::run(*args, Invocation::of(words)),
        Command::Resume(args) => {
            let words = args.prepare().or_usage()?;
            perform(program::parse(&words)?, &words)
        }
        Command::Report(args) => report::run(args),
        Command::Ratings(args) => ratings::run(args),
        Command::Tune(args) => referee::tune::run(*args, Invocation::of(words)),
        Command::Check(args) => check::run(args),
    }
}
