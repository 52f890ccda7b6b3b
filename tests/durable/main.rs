//! Nothing that a command writes destroys something, and no folder that is resumed mixes two kinds of work.

#[cfg(unix)]
mod engine_files;
mod flags;
mod folders;
#[allow(dead_code, reason = "only its scratch folder is needed here")]
#[path = "../referee/harness.rs"]
mod harness;
mod outputs;

use harness::{Finished, Scratch, assert_has, finish};
use std::process::Child;

const NETWORK: &[u8] = include_bytes!("../data/network-1.nnue");

/// A valid network that differs from [`NETWORK`] in one weight.
fn other_network() -> Vec<u8> {
    let mut bytes = NETWORK[..NETWORK.len() - 4].to_vec();
    bytes[100] ^= 1;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Runs a line of the shell in the scratch folder. On Windows it must be one plain command.
fn spawn(scratch: &Scratch, line: &str) -> Child {
    let (before, last) = line.rsplit_once("; ").unwrap_or(("", line));
    scratch.spawn_line(before, last)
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
