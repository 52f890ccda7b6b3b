//! `quintile-web`: a board in the browser, served on the loopback address.
//!
//! The page holds the game and sends all of it with every request, so the server can be restarted at any time.
//! Each engine process belongs to one WebSocket and ends with it.

mod assets;
mod guard;
mod roster;
mod routes;
mod socket;
mod worker;

use anyhow::Context;
use clap::value_parser;
use quintile::internal::base::program::{self, CommandLine, EngineOptions, Status};
use quintile::{Variant, client};
use roster::Roster;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// A browser stores the games under the address, so the next run should have the same one.
const USUAL_PORT: u16 = 7455;
/// If it is taken, the next ones are tried in order, so that the games of such a run are found again too.
const LAST_SPARE_PORT: u16 = USUAL_PORT + 20;

/// Play and analyse in the browser
///
/// It serves a board to this computer only, prints the address and opens it. Ctrl-C ends it.
#[derive(clap::Parser)]
#[command(
    name = "quintile-web",
    after_help = "Examples:
  quintile-web --game hexnut
  quintile-web --engine quintile --engine './my-engine --ugi' --option Hash=64 --port 0 --no-open"
)]
struct Cli {
    /// The game to open with, as `quintile games` lists them [default: the last one played, or a gallery of all]
    #[arg(long, value_name = "NAME")]
    game: Option<Variant>,
    /// A UGI engine and its arguments; may be repeated [default: the bundled engine]
    #[arg(long = "engine", value_name = "COMMAND")]
    engines: Vec<CommandLine>,
    #[command(flatten)]
    options: EngineOptions,
    /// The port; 0 picks a free one. The browser keeps the games of each port apart [default: 7455, or the next free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The most engine processes at a time, over all tabs
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(1..=256))]
    max_engines: u16,
    /// How long an engine may take to start, or overrun its time, before it counts as dead
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    response_timeout: u32,
}

fn main() -> ExitCode {
    program::run(|cli: Cli| {
        let end = || {
            worker::IS_ENDING.store(true, Ordering::SeqCst);
            client::kill_all();
            std::process::exit(Status::Interrupted as i32);
        };
        quintile::internal::base::os::keeping_hangup_ignored(|| ctrlc::set_handler(end))?;
        let listener = listen(cli.port)?;
        let patience = Duration::from_secs(cli.response_timeout.into());
        let roster = Roster::survey(cli.engines, cli.options.options, cli.max_engines.into(), patience)?;
        let own_port = listener.local_addr()?.port();
        let taken_port = (cli.port.is_none() && own_port != USUAL_PORT).then_some(USUAL_PORT);
        let url = format!("http://{}/", listener.local_addr()?);
        writeln!(io::stdout(), "{url}")?;
        if !cli.no_open {
            // A text browser does not return until it is closed.
            std::thread::spawn(move || {
                open::that(&url).unwrap_or_else(|error| log::warn!("open {url} in your browser: {error}"));
            });
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(4).build()?;
        runtime.block_on(routes::serve(listener, taken_port, roster, cli.game)).context("the server failed")?;
        Ok(Status::Done)
    })
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let first_free = || (USUAL_PORT..=LAST_SPARE_PORT).find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok);
    let listener = port.map_or_else(first_free, bind);
    let listener = listener.map_err(|error| {
        let advice = "end the program that has it, or give --port 0 for a free one, with its own list of recent games";
        program::usage(format!("cannot listen on port {}: {error}; {advice}", port.unwrap_or(0)))
    })?;
    let own = listener.local_addr()?.port();
    if own != port.unwrap_or(USUAL_PORT) {
        let cause = if port.is_none() { format!("port {USUAL_PORT} is taken; ") } else { String::new() };
        log::warn!("{cause}the browser keeps games by port, so give --port {own} to see those of this run again");
    }
    Ok(listener)
}
