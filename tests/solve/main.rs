//! Exact values, proofs, puzzles and opening books.

mod babylon_rules;
mod babylon_solver;
mod command;
mod folder;
mod general;
mod openings;
mod proofs;
mod puzzles;
mod sprouts;

use quintile::internal::think::solve::{Solution, Solver};
use quintile::{Play, Variant};
use std::process::{Command, Output};
use std::sync::atomic::AtomicBool;

/// Black is to move, and loses to a proof of some hundred thousand nodes.
const DEEP_WIN: &str = "5/3w2/1w1wbb1/4w1w1/3wwb3/3b1bw1/3b1w1/4b1/1b3 b 1 2";

fn position(game: &str, line: &str) -> Play {
    Variant::parse(game).unwrap().position(line).unwrap()
}

fn after(play: &Play, name: &str) -> Play {
    let mut next = play.clone();
    next.play(name).unwrap();
    next
}

fn solver(memory_mib: usize) -> Solver<'static> {
    static NO_STOP: AtomicBool = AtomicBool::new(false);
    Solver::new(memory_mib, &NO_STOP, &|_| {}).unwrap()
}

fn solve(play: &Play) -> Solution {
    play.solvable().solve(&mut solver(32)).unwrap()
}

fn quintile(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quintile"));
    command.args(args);
    command
}

/// The status, standard output and standard error.
fn run(args: &[&str]) -> (i32, String, String) {
    let Output { status, stdout, stderr } = quintile(args).output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}
