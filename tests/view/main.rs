//! Scenes, diagrams, `quintile render`, `map` and `play`.

mod clicks;
mod diagrams;
mod explaining;
mod map;
mod play;
mod render;
mod sprouts;

use quintile::{Play, Variant};

fn position(game: &str, line: &str) -> Play {
    Variant::parse(game).unwrap().position(line).unwrap()
}

fn quintile(arguments: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_quintile"));
    command.args(arguments);
    command
}

/// The exit status, standard output and standard error.
fn outcome(command: &mut assert_cmd::Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
