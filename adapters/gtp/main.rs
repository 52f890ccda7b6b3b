//! `quintile-gtp`: a UGI engine behind GTP 2 and GoGui's rules extension.
//!
//! A GTP move is one click, and a turn may take several. The rules stay in this process, because GoGui starts several
//! copies and replays the game to them at every click; only a copy that is asked to search starts the engine.

mod analysis;
mod input;
mod session;

use clap::value_parser;
use quintile::Variant;
use quintile::client::{self, Launch, Player};
use quintile::internal::base::program::{self, CommandLine, EngineOptions, OrUsage, Status};
use quintile::internal::boards::gtp::goban::Goban;
use quintile::internal::boards::gtp::window;
use quintile::internal::talk::ugi::same_name;
use session::Session;
use std::process::ExitCode;
use std::time::Duration;

/// Put a UGI engine into GoGui and gogui-twogtp
///
/// It speaks GTP on standard input and output. The first player has the black stones.
#[derive(clap::Parser)]
#[command(
    name = "quintile-gtp",
    after_help = "Examples:
  gogui -program 'quintile-gtp --game hexnut --movetime 500'
  printf 'genmove black\\nshowboard\\n' | quintile-gtp --game hexquint --option Skill=5"
)]
struct Cli {
    /// The game and variant, as `quintile games` lists them [default: hexquint]
    #[arg(long, value_name = "NAME")]
    game: Option<Variant>,
    /// The UGI engine and its arguments [default: the bundled engine]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<CommandLine>,
    #[command(flatten)]
    options: EngineOptions,
    /// The most time for a turn [default: what the clock allows, or 1000 without a clock]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=u32::MAX.into()))]
    movetime: Option<u64>,
    /// Where games start: `startpos` or a FEN, optionally followed by `moves …`
    #[arg(long, value_name = "POSITION", default_value = "startpos", allow_hyphen_values = true)]
    position: String,
    /// The size of the board on which a boardless game is shown, from 13 to 25 [default: 19]
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(i32).range(i64::from(window::SMALLEST_BOARDLESS)..=i64::from(window::LARGEST))
    )]
    size: Option<i32>,
    /// How long the engine may take to start, or overrun its time, before it counts as dead
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    response_timeout: u32,
}

fn main() -> ExitCode {
    program::run(|cli: Cli| {
        let variant = cli.game.unwrap_or_else(Variant::unnamed);
        let mut game = variant.position(&cli.position).or_usage()?;
        for option in &cli.options.options {
            if same_name(&option.name, "Game") {
                return Err(program::usage("choose the game with --game, not with --option"));
            }
            // The adapter judges the game, so it must end it where the engine does.
            if same_name(&option.name, "MaxPlies") {
                let plies = option.value.parse().map_err(|_| program::usage("MaxPlies must be a whole number"))?;
                game.set_max_plies(Some(plies).filter(|&plies| plies > 0));
            }
        }
        let goban = Goban::new(game, cli.size).or_usage()?;
        let command = cli.engine.map_or_else(CommandLine::bundled, Ok)?;
        let launch = Launch::new(command.program).args(command.args).located().or_usage()?;
        let patience = Duration::from_secs(cli.response_timeout.into());
        let player = Player::new(launch, variant.clone(), cli.options.options, patience);
        ctrlc::set_handler(|| {
            client::kill_all();
            std::process::exit(Status::Interrupted as i32);
        })?;
        Session::new(variant, goban, player, cli.movetime).serve()?;
        Ok(Status::Done)
    })
}
