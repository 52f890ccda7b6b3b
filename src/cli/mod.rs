//! The command line of `quintile`.
//!
//! A subcommand is a module with a `clap::Args` struct named `Args`, whose doc comment is its help, and a
//! `run(args: Args, common: &Common) -> anyhow::Result<Status>`.

mod common;
mod completions;
mod games;
mod perft;
mod play;
mod render;

use crate::program::{self, Status};
use common::{Common, CommonArgs, PositionArg};
use std::process::ExitCode;

macro_rules! subcommands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        enum Subcommand {
            $($variant($module::Args),)*
        }

        impl Subcommand {
            fn run(self, common: &Common) -> anyhow::Result<Status> {
                match self {
                    $(Self::$variant(args) => $module::run(args, common),)*
                }
            }
        }
    };
}

subcommands! {
    Games => games,
    Perft => perft,
    Play => play,
    Render => render,
    Completions => completions,
}

/// An engine for HexQuint, Quint, Quad, Hex Nut, Babylon and DIY Draughts
///
/// With no command it speaks UGI on standard input and output; type `help` there.
#[derive(clap::Parser)]
#[command(
    name = "quintile",
    after_help = "Examples:
  echo 'go depth 6' | quintile --game hexnut
  quintile --game hexquint-22 --option Hash=256 --option Threads=2"
)]
struct Cli {
    #[command(flatten)]
    common: CommonArgs,
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
}

pub fn main() -> ExitCode {
    program::run(|cli: Cli| {
        let common = cli.common.resolve()?;
        match cli.subcommand {
            Some(subcommand) => subcommand.run(&common),
            None => Err(program::usage("give a command; --help lists them")),
        }
    })
}
