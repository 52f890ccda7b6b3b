//! Ending a command on Ctrl-C, with no engine left behind.

use crate::base::os;
use crate::base::program::{OutputFolder, Status, catch_interrupt};
use crate::referee::invocation::shell_line;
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
    folder: Option<&OutputFolder>,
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
    match folder.map(|folder| shell_line(&[folder.to_string()])) {
        Some(folder) => log::warn!(
            "interrupted; the same command resumes the {noun}, and so does: quintile-referee resume {folder}"
        ),
        None => log::warn!("interrupted; with --out DIR a {noun} can be resumed"),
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
