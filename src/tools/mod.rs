//! The command line of `quintile`.
//!
//! A subcommand is a module with a `clap::Args` struct named `Args`, whose doc comment is its help, and a
//! `run(args: Args, common: &Common) -> anyhow::Result<Status>`.

mod analyze;
mod bench;
mod common;
mod completions;
mod convert;
mod explore;
mod games;
mod input;
mod map;
mod openings;
mod ordered;
mod perft;
mod picture;
mod play;
mod puzzles;
mod render;
mod solve;
pub mod train;
mod unread;
mod verify;

use crate::base::program::{self, OrUsage, Status};
use crate::talk::engine::Engine;
use common::{Common, CommonArgs, LaterOptions, PositionArg};
use std::process::ExitCode;

macro_rules! subcommands {
    ($($variant:ident => $module:ident uses [$($option:ident),*],)*) => {
        #[derive(clap::Subcommand)]
        enum Subcommand {
            $($variant {
                #[command(flatten)]
                args: $module::Args,
                #[command(flatten)]
                later: LaterOptions,
            },)*
        }

        impl Subcommand {
            fn run(self, common: CommonArgs) -> anyhow::Result<Status> {
                match self {
                    Self::Analyze { args, later } if args.has_other_engine() => {
                        analyze::run(args, &common.resolve_for_other_engine(later)?)
                    }
                    $(Self::$variant { args, later } => {
                        let used: &[&str] = &[$(stringify!($option)),*];
                        $module::run(args, &common.resolve(later, Some((stringify!($module), used)))?)
                    })*
                }
            }
        }
    };
}

// Each with the engine options that it obeys. Any other brings a warning.
subcommands! {
    Games => games uses [Game],
    Perft => perft uses [Game],
    Bench => bench uses [Game, Hash, Threads, MultiPV, Skill, Seed, EvalFile],
    Play => play uses [Game, Hash, Threads, Skill, Seed, MaxPlies, EvalFile],
    Render => render uses [Game, MaxPlies],
    Analyze => analyze uses [Game, Hash, Threads, MultiPV, Skill, Seed, MaxPlies, EvalFile],
    Explore => explore uses [Game],
    Convert => convert uses [Game],
    Map => map uses [Game, Hash, Threads, MaxPlies, EvalFile],
    Solve => solve uses [Game, Threads, MaxPlies],
    Verify => verify uses [],
    Puzzles => puzzles uses [Game, Hash],
    Openings => openings uses [Game, Hash, EvalFile],
    Train => train uses [Game],
    Completions => completions uses [],
}

/// An engine for Hive, Trax, HexQuint and other abstract games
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
    program::run(|Cli { common, subcommand }| match subcommand {
        Some(subcommand) => {
            program::exit_on_interrupt();
            match subcommand {
                Subcommand::Play { .. } => subcommand.run(common),
                _ => unread::warning_of_unread_input(|| subcommand.run(common)),
            }
        }
        // The engine dies of a signal in the plain way, by which an arbiter can tell that from a crash.
        None => {
            let options = common.resolve(LaterOptions::default(), None)?.options;
            Engine::new(options).or_usage()?.run(crate::base::os::wait_until_stdout_closes)?;
            Ok(Status::Done)
        }
    })
}
