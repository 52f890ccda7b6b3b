//! Ending a command on Ctrl-C, with no engine left behind.

use crate::base::os;
use crate::base::program::{Status, catch_interrupt};
use crate::talk::client;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// How long an interrupted referee may take to write its summary. Each game is on disk already.
const WIND_DOWN: Duration = Duration::from_secs(5);

/// Runs a command, which is given the flag that an interrupt raises. `noun` names its work in messages.
pub fn until_interrupted(
    noun: &str,
    has_folder: bool,
    command: impl FnOnce(&AtomicBool) -> Result<Status>,
) -> Result<Status> {
    os::survive_file_size_limit();
    let interrupted = catch_interrupt();
    thread::Builder::new().spawn(|| end_engines_when(interrupted))?;
    let outcome = command(interrupted);
    if !interrupted.load(Ordering::SeqCst) {
        return outcome;
    }
    client::kill_all();
    match has_folder {
        true => log::warn!("interrupted; the same command resumes the {noun}"),
        false => log::warn!("interrupted; with --out DIR a {noun} can be resumed"),
    }
    Ok(Status::Interrupted)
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
