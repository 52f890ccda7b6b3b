//! `quintile-uhp`: a UGI engine behind the Universal Hive Protocol.
//!
//! The rules stay in this process, since UHP asks things that UGI cannot answer, and goes on after a repetition.

mod command;
mod game;
mod input;
mod options;
mod session;

use quintile::Variant;
use quintile::client::{Launch, Player};
use quintile::internal::base::program::{self, CommandLine, EngineOptions, OptionSetting, OrUsage, Status};
use quintile::internal::talk::ugi::same_name;
use session::Session;
use std::process::ExitCode;
use std::time::Duration;

/// How long the engine may take to start, or overrun its time, before it counts as dead.
const PATIENCE: Duration = Duration::from_secs(10);

/// Play Hive in MzingaViewer and other programs that speak the Universal Hive Protocol
///
/// It speaks UHP on standard input and output.
#[derive(clap::Parser)]
#[command(
    name = "quintile-uhp",
    after_help = "Examples:\n  quintile-uhp --option Skill=5\n  \
                  printf 'newgame Base+MLP\\nbestmove depth 4\\n' | quintile-uhp"
)]
struct Cli {
    /// The UGI engine that chooses the moves, with its arguments [default: the bundled engine]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<CommandLine>,
    #[command(flatten)]
    options: EngineOptions,
}

fn main() -> ExitCode {
    program::run(|cli: Cli| {
        for (name, advice) in [("Game", "UHP's newgame chooses the game"), ("MaxPlies", "UHP has no such limit")] {
            if cli.options.options.iter().any(|option| same_name(&option.name, name)) {
                return Err(program::usage(format!("--option {name} would have no effect: {advice}")));
            }
        }
        let input = input::Input::from_stdin()?;
        let command = cli.engine.map_or_else(CommandLine::bundled, Ok)?;
        let launch = Launch::new(command.program).args(command.args).located().or_usage()?;
        let is_own = |option: &OptionSetting| options::OWN.iter().any(|name| same_name(name, &option.name));
        let (own, passed_on): (Vec<_>, _) = cli.options.options.into_iter().partition(is_own);
        let player = Player::new(launch, Variant::parse("hive")?, passed_on, PATIENCE);
        Session::new(player, &own, input).or_usage()?.serve()?;
        Ok(Status::Done)
    })
}
