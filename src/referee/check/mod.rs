//! `quintile-referee check`: a conformance test for anyone's engine.

mod basics;
mod finding;
mod list;
mod probe;
mod rules;
mod samples;
mod searches;
mod uhp;
mod whole_game;

use crate::base::program::{Completing, EngineOptions, OrUsage, Status, catch_interrupt, usage};
use crate::base::text::printable;
use crate::referee::rules::judged_games;
use crate::referee::{Rules, positive_seconds};
use crate::talk::client::Launch;
use crate::talk::drivers::Protocol;
use finding::{Fault, Finding, Verdict};
use list::{VITAL_CHECKS, checks};
use probe::{Probe, Subject};
use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

/// Test whether an engine keeps to its protocol and to the rules
///
/// It prints a line for each check, with the way to mend a failure, and exits with 1 if any check fails.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee check -- quintile
  quintile-referee check --proto uhp -- ./my-hive-engine
  quintile-referee check --game ugi:ataxx -- ./my-engine --its-own-flag")]
pub struct CheckArgs {
    /// A game that the referee knows, whose rules then judge the engine, or ugi:NAME [default: the game that the engine starts in]
    #[arg(long, value_name = "NAME", value_parser = Completing(Rules::parse, judged_games), hide_possible_values = true)]
    game: Option<Rules>,
    /// The engine's protocol [default: uci for chess, uai for ataxx, or ugi]
    #[arg(long, value_name = "PROTOCOL", ignore_case = true)]
    proto: Option<Protocol>,
    /// In how many games the engine is compared with the rules
    #[arg(long, value_name = "N", default_value_t = 48, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    #[command(flatten)]
    options: EngineOptions,
    /// How long to wait for start-up, and for a reply that no clock bounds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = positive_seconds)]
    response_timeout: Duration,
    /// How late a reply that is due at once may be
    #[arg(long, value_name = "MS", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..=30_000))]
    margin: u64,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// The engine and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(args: CheckArgs) -> anyhow::Result<Status> {
    let json = args.json;
    let mut probe = Probe::new(subject(args).or_usage()?, catch_interrupt());
    let mut findings: Vec<Finding> = Vec::new();
    let protocol = probe.subject.protocol;
    for check in checks(protocol) {
        let blocker = findings.iter().take(VITAL_CHECKS).find(|finding| finding.verdict == Verdict::Fail);
        let checked = match blocker {
            Some(blocker) => Ok((Verdict::Skip, format!("needs {}", blocker.check))),
            None => (check.run)(&mut probe),
        };
        let (verdict, detail) = match checked {
            Ok(passed) => passed,
            Err(Fault::Engine(detail)) => {
                probe.kill();
                (Verdict::Fail, detail)
            }
            Err(Fault::Setup(cause)) => return Err(usage(cause)),
            Err(Fault::Interrupted) => return Ok(Status::Interrupted),
        };
        let finding = Finding::new(check.name, verdict, detail, check.mend_in(protocol));
        if !json {
            writeln!(io::stdout(), "{}", finding.to_line())?;
        }
        findings.push(finding);
    }
    let name = probe.name().unwrap_or("The engine");
    let closing = if json {
        finding::to_json(probe.name(), &findings)
    } else {
        finding::conclusion(&printable(name), protocol, &findings)
    };
    writeln!(io::stdout(), "{closing}")?;
    Ok(if finding::count(&findings, Verdict::Fail) == 0 { Status::Done } else { Status::Failed })
}

fn subject(args: CheckArgs) -> anyhow::Result<Subject> {
    let game = args.game.as_ref().map(|game| game.name_for_engines().to_owned());
    let protocol = args.proto.or(args.game.as_ref().map(Rules::usual_protocol)).unwrap_or(Protocol::Ugi);
    let rules = args.game.or(Rules::implied_by(protocol));
    if let Some(rules) = &rules {
        rules.check_protocol(protocol)?;
        anyhow::ensure!(protocol == Protocol::Ugi || !rules.is_foreign(), "only UGI can be checked in a ugi: game");
    }
    let launch = match (Launch::new(&args.command[0]).args(&args.command[1..]).located(), &args.command[..]) {
        // A whole command in quotes is meant as one.
        (Err(error), [only]) => Launch::parse(&only.to_string_lossy()).and_then(Launch::located).map_err(|_| error)?,
        (located, _) => located?,
    };
    Ok(Subject {
        launch,
        protocol,
        game,
        rules: rules.filter(|rules| !rules.is_foreign()),
        sample_games: args.games,
        options: args.options.options,
        patience: args.response_timeout,
        margin: Duration::from_millis(args.margin),
    })
}
