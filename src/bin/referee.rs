//! `quintile-referee`: plays matches between engines, rates and tunes them, and checks their conformance.

use clap::Parser;
use quintile::internal::base::program;
use quintile::internal::referee::{self, check, ratings, report};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  quintile-referee match --game hexnut --games 20 --out first-match
  quintile-referee report first-match --html first-match.html
  quintile-referee ratings first-match second-match
  quintile-referee tune --engine cmd=./my-engine --parameter Margin=100:0:400 --games 2000
  quintile-referee check --game ugi:ataxx -- ./my-engine";

/// A referee for UGI, UCI, UAI and UHP engines: matches, statistical tests, rating lists and tuning
#[derive(Parser)]
#[command(name = "quintile-referee", after_help = EXAMPLES)]
enum Command {
    /// Play a match or a tournament, or resume one
    Match(Box<referee::MatchArgs>),
    Report(report::ReportArgs),
    Ratings(ratings::RatingsArgs),
    Tune(Box<referee::tune::TuneArgs>),
    Check(check::CheckArgs),
}

fn main() -> ExitCode {
    let mut words = std::env::args_os();
    let name = words.next();
    match referee::translate(words.collect()) {
        Ok(arguments) => program::run_from(name.into_iter().chain(arguments).collect(), |command| match command {
            Command::Match(args) => referee::run(*args),
            Command::Report(args) => report::run(args),
            Command::Ratings(args) => ratings::run(args),
            Command::Tune(args) => referee::tune::run(*args),
            Command::Check(args) => check::run(args),
        }),
        Err(error) => clap::Error::raw(clap::error::ErrorKind::UnknownArgument, format!("{error:#}\n")).exit(),
    }
}
