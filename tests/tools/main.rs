//! The shell tools of `quintile`, and the manuals of all the programs.

mod analyze;
mod cutegames;
mod ignored;
mod listing;
mod manuals;
mod players;

use assert_cmd::Command;
use std::time::Duration;

const QUINTILE: &str = env!("CARGO_BIN_EXE_quintile");

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(program: &str, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(program);
    let output = command.args(args).env_remove("RUST_LOG").write_stdin(input).timeout(Duration::from_secs(90)).output();
    let output = output.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The output of a run that must succeed.
#[track_caller]
fn output(program: &str, args: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = run(program, args, input);
    assert_eq!(run.code, Some(0), "{args:?}: {}", run.stderr);
    run.stdout
}
