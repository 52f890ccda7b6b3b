//! The command line.

use crate::harness::{Server, WEB};
use std::net::TcpListener;
use std::process::Command;

#[track_caller]
fn assert_refused(args: &[&str], cause: &str) {
    let output = Command::new(WEB).arg("--no-open").args(args).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty() && stderr.contains(cause), "{stderr}");
}

#[test]
fn a_wrong_game_engine_or_option_is_refused_before_anything_is_served() {
    assert_refused(&["--port", "0", "--game", "hexnot"], "the nearest name is hexnut");
    assert_refused(&["--port", "0", "--engine", "./no-such-engine"], "no-such-engine");
    assert_refused(&["--port", "0", "--engine", &format!("'{WEB}' --version")], "before it sent ugiok");
    assert_refused(&["--port", "0", "--option", "Hsah=1"], "Hash");
    assert_refused(&["--port", "0", "--option", "Skill=21"], "20");
    assert_refused(&["--port", "0", "--option", "Game=quad"], "--game");
}

#[test]
fn a_port_in_use_is_refused_with_the_way_out() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    assert_refused(&["--port", &taken.local_addr().unwrap().port().to_string()], "--port 0");
}

#[test]
fn the_page_learns_the_game_the_level_and_the_engines_names_but_not_their_commands() {
    let engine = env!("CARGO_BIN_EXE_quintile");
    let server = Server::start(&["--game", "Hex Nut", "--engine", engine, "--engine", engine, "--option", "skill=3"]);
    let setup = server.json("GET /api/setup", b"");
    assert_eq!((setup["chosen"].as_str(), setup["skill"].as_u64()), (Some("hexnut"), Some(3)));
    let first = setup["engines"][0]["name"].as_str().unwrap();
    assert_eq!(setup["engines"][1]["name"], format!("{first} #2"));
    assert!(!setup.to_string().contains(engine));
}
