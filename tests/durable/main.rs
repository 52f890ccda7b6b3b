//! Nothing that a command writes destroys something, and no folder that is resumed mixes two kinds of work.
#![cfg(unix)]

mod engine_files;
mod flags;
mod folders;
#[allow(dead_code, reason = "only its scratch folder is needed here")]
#[path = "../referee/harness.rs"]
mod harness;
mod outputs;

use harness::{Finished, Scratch, assert_has, finish};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const NETWORK: &[u8] = include_bytes!("../data/network-1.nnue");

/// A valid network that differs from [`NETWORK`] in one weight.
fn other_network() -> Vec<u8> {
    let mut bytes = NETWORK[..NETWORK.len() - 4].to_vec();
    bytes[100] ^= 1;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Runs a line of the shell in the scratch folder. The shell's process becomes its last command.
fn spawn(scratch: &Scratch, line: &str) -> Child {
    let programs = Path::new(harness::REFEREE).parent().unwrap();
    let (before, last) = line.rsplit_once("; ").unwrap_or(("", line));
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("PATH=\"$0:$PATH\"\n{before}\nexec {last}")]).arg(programs).env_remove("RUST_LOG");
    shell.current_dir(scratch.path("")).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell.spawn().unwrap()
}

#[track_caller]
fn succeed(scratch: &Scratch, line: &str) -> Finished {
    let finished = finish(spawn(scratch, line));
    assert_eq!(finished.status, Some(0), "{line}: {}", finished.stderr);
    finished
}

#[track_caller]
fn assert_refused(scratch: &Scratch, line: &str, cause: &[&str]) {
    let finished = finish(spawn(scratch, line));
    assert_eq!((finished.status, &finished.stdout[..]), (Some(2), ""), "{line}: {}", finished.stderr);
    assert_has(&finished.stderr, cause);
}

#[track_caller]
fn assert_refused_untouched(scratch: &Scratch, line: &str, folder: &str, cause: &[&str]) {
    let before = scratch.files(folder);
    assert_refused(scratch, line, cause);
    assert!(scratch.files(folder) == before, "{line}");
}
