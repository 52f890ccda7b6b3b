//! `quintile-referee match`: pairs engine processes, judges their games and keeps the record.
//!
//! [`args`] and [`plan`] turn the command line into a checked plan. [`run`] plays it on [`worker`] threads, each
//! [`game`] at a [`table`] under an [`arbiter`]. The [`ledger`] counts the games and the [`folder`] keeps them.

mod adjudication;
mod arbiter;
mod args;
mod book;
mod classic;
mod clock;
mod entrant;
mod folder;
mod foreign;
mod game;
mod keys;
mod ledger;
mod opening_check;
mod openings;
mod pgn_file;
mod plan;
mod roster;
mod run;
mod schedule;
mod session;
mod survey;
mod table;
mod wire_log;
mod worker;

pub use arbiter::Rules;
pub use args::MatchArgs;
pub use classic::translate;
pub use keys::positive_seconds;

use crate::program::{OrUsage, Status, catch_interrupt};
use crate::report::Tally;
use crate::{client, os};
use anyhow::{Context, Result};
use folder::Folder;
use ledger::Ledger;
use plan::Plan;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How long an interrupted referee may take to write its summary. Each game is on disk already.
const WIND_DOWN: Duration = Duration::from_secs(5);

pub fn run(args: MatchArgs) -> Result<Status> {
    os::survive_file_size_limit();
    let interrupted = catch_interrupt();
    thread::Builder::new().spawn(|| end_engines_when(interrupted))?;
    let outcome = referee(&args, interrupted);
    if !interrupted.load(Ordering::SeqCst) {
        return outcome;
    }
    client::kill_all();
    match args.out {
        Some(_) => log::warn!("interrupted; the same command resumes the match"),
        None => log::warn!("interrupted; with --out DIR a match can be resumed"),
    }
    Ok(Status::Interrupted)
}

fn referee(args: &MatchArgs, interrupted: &AtomicBool) -> Result<Status> {
    let (plan, started) = Plan::new(args).or_usage()?;
    let (folder, tally) = match &args.out {
        Some(path) => {
            let opened = Folder::open(path, &plan.info).with_context(|| format!("--out {}", path.display()));
            opened.map(|(folder, tally)| (Some(folder), tally)).or_usage()?
        }
        None => (None, Tally::new(&plan.info)),
    };
    if tally.recorded() > 0 {
        let _ = writeln!(io::stderr(), "resuming after {} recorded games", tally.recorded());
    }
    let games_left = schedule::length(&plan.info).map_or(u64::MAX, |games| games.saturating_sub(tally.recorded()));
    let workers = games_left.clamp(1, args.concurrency as u64) as usize;
    let ledger = Ledger::new(&plan.info, tally, folder);
    let summary = run::Run::new(&plan, ledger, args.out.as_deref(), interrupted).play(workers, started)?;
    io::stdout().write_all(if args.json { summary.to_json() } else { summary.to_text() }.as_bytes())?;
    Ok(if summary.unscored_pairs > 0 { Status::Failed } else { Status::Done })
}

/// Killing the engines ends every wait on them, wherever it is.
fn end_engines_when(interrupted: &AtomicBool) {
    while !interrupted.load(Ordering::SeqCst) {
        thread::sleep(Duration::from_millis(25));
    }
    client::kill_all();
    thread::sleep(WIND_DOWN);
    std::process::exit(Status::Interrupted as i32);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
