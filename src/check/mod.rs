//! `quintile-referee check`: a conformance test for anyone's UGI engine.

mod basics;
mod finding;
mod probe;
mod searches;
mod whole_game;

use crate::client::Launch;
use crate::program::{EngineOptions, OrUsage, Status, catch_interrupt, usage};
use crate::referee::{Rules, positive_seconds};
use crate::text::printable;
use finding::{Checked, Fault, Finding, Verdict};
use probe::{Probe, Subject};
use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

/// Test whether an engine speaks UGI correctly
///
/// It prints a line for each check, with the way to mend a failure, and exits with 1 if any check fails.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee check -- quintile
  quintile-referee check --game ugi:ataxx -- ./my-engine --its-own-flag")]
pub struct CheckArgs {
    /// A built-in game, whose rules then judge the engine, or ugi:NAME [default: the game that the engine starts in]
    #[arg(long, value_name = "NAME", value_parser = Rules::parse)]
    game: Option<Rules>,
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

struct Check {
    name: &'static str,
    run: fn(&mut Probe) -> Checked,
    /// What to do when it fails.
    mend: &'static str,
}

/// If one of the first checks fails, no later one can mean anything.
const VITAL_CHECKS: usize = 3;
const READ_IN_SEARCH: &str = "read input on one thread while another searches, and let the search poll a stop flag";

#[rustfmt::skip]
const CHECKS: &[Check] = &[
    Check { name: "handshake", run: basics::handshake, mend: "answer 'ugi' with 'id name', 'id author', the options and 'ugiok', and flush stdout after each line" },
    Check { name: "isready", run: basics::isready, mend: "answer every 'isready' with 'readyok'; a slow start needs a longer --response-timeout" },
    Check { name: "new-game", run: basics::new_game, mend: "accept 'uginewgame' and 'position startpos' without a reply" },
    Check { name: "identity", run: basics::identity, mend: "send 'id name NAME' and 'id author NAME' before 'ugiok'" },
    Check { name: "options", run: basics::options, mend: "declare 'option name N type T default D', and accept 'setoption name N value D'" },
    Check { name: "p1turn", run: basics::p1turn, mend: "answer 'query p1turn' with 'response true' or 'response false'" },
    Check { name: "gameover", run: basics::gameover, mend: "answer 'query gameover' with 'response false' while a move can be made, and else 'response true'" },
    Check { name: "result", run: basics::result, mend: "answer 'query result' with 'response' and p1win, p2win, draw, or none while the game goes on" },
    Check { name: "legality", run: basics::legality, mend: "answer 'query moves' with 'response' and the legal moves" },
    Check { name: "depth", run: searches::depth, mend: "answer 'go depth N' with exactly one line 'bestmove MOVE'" },
    Check { name: "nodes", run: searches::nodes, mend: "answer 'go nodes N' with exactly one 'bestmove', after about N nodes" },
    Check { name: "movetime", run: searches::movetime, mend: "look at the time inside the search, not only between depths; times are in milliseconds" },
    Check { name: "clocks", run: searches::clocks, mend: "read p1time, p2time, p1inc and p2inc; spend a fraction of p1time when player 1 is to move, and of p2time when player 2 is" },
    Check { name: "info", run: searches::info, mend: "send 'info' with depth, score, nodes, time and nps before 'bestmove'" },
    Check { name: "position", run: whole_game::position, mend: "let 'position' replace the whole game, from 'startpos' or from 'fen FEN', and then make its 'moves'" },
    Check { name: "stop", run: searches::stop, mend: READ_IN_SEARCH },
    Check { name: "infinite", run: searches::infinite, mend: "let 'go infinite' search until 'stop', and then send 'bestmove'" },
    Check { name: "isready-in-search", run: searches::isready_in_search, mend: READ_IN_SEARCH },
    Check { name: "stop-when-idle", run: searches::stop_when_idle, mend: "ignore 'stop' when no search is running" },
    Check { name: "unknown-command", run: basics::unknown_command, mend: "ignore a line that you do not know, and read on" },
    Check { name: "whole-game", run: whole_game::whole_game, mend: "send the position shown to the engine by hand, and compare its answers with the rules" },
    Check { name: "quit", run: basics::quit, mend: "exit with status 0 on 'quit'" },
    Check { name: "quit-in-search", run: searches::quit_in_search, mend: READ_IN_SEARCH },
    Check { name: "end-of-input", run: basics::end_of_input, mend: "treat the end of stdin as 'quit', or the engine outlives a referee that was killed" },
    Check { name: "end-of-input-in-search", run: searches::end_of_input_in_search, mend: "stop an endless search and exit when stdin ends" },
];

pub fn run(args: CheckArgs) -> anyhow::Result<Status> {
    let json = args.json;
    let mut probe = Probe::new(subject(args).or_usage()?, catch_interrupt());
    let mut findings: Vec<Finding> = Vec::new();
    for check in CHECKS {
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
        let finding = Finding::new(check.name, verdict, detail, check.mend);
        if !json {
            writeln!(io::stdout(), "{}", finding.to_line())?;
        }
        findings.push(finding);
    }
    let name = probe.name().unwrap_or("The engine");
    let closing =
        if json { finding::to_json(probe.name(), &findings) } else { finding::conclusion(&printable(name), &findings) };
    writeln!(io::stdout(), "{closing}")?;
    Ok(if finding::count(&findings, Verdict::Fail) == 0 { Status::Done } else { Status::Failed })
}

fn subject(args: CheckArgs) -> anyhow::Result<Subject> {
    let game = args.game.as_ref().map(|game| game.name_for_engines().to_owned());
    let rules = match args.game {
        Some(Rules::BuiltIn(variant)) => Some(variant),
        _ => None,
    };
    let launch = match (Launch::new(&args.command[0]).args(&args.command[1..]).located(), &args.command[..]) {
        // A whole command in quotes is meant as one.
        (Err(error), [only]) => Launch::parse(&only.to_string_lossy()).and_then(Launch::located).map_err(|_| error)?,
        (located, _) => located?,
    };
    let (patience, margin) = (args.response_timeout, Duration::from_millis(args.margin));
    Ok(Subject { launch, game, rules, options: args.options.options, patience, margin })
}
