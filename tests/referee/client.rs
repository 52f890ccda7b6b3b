//! The library's engine client.

use crate::harness::{MOCK, assert_has};
use quintile::client::{Engine, Error, Event, Launch, Score, Wire};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

#[cfg(unix)]
fn shell(script: &str) -> Wire {
    Wire::spawn(&Launch::new("sh").args(["-c", script]), None).unwrap()
}

#[test]
fn the_documented_calls_play_a_move() {
    let mut engine = Engine::start(&Launch::new(&*MOCK).args(["name=Mock 1"]), PATIENCE).unwrap();
    assert_eq!((engine.name(), engine.has_option("clearhash"), engine.has_option("Ponder")), ("Mock 1", true, false));
    assert!(matches!(engine.set_option("Hash", "0"), Err(Error::Usage(_))));
    assert!(matches!(engine.query("fen\nquit", PATIENCE), Err(Error::Usage(_))));
    engine.set_option("Game", "pile").unwrap();
    engine.new_game(PATIENCE).unwrap();
    engine.set_position("5 w", &["t1", "t1", "t2"]).unwrap();
    assert_eq!(engine.query("p1turn", PATIENCE).unwrap(), "true");
    let reply = engine.search("depth 1", PATIENCE).unwrap();
    assert_eq!((&reply.best_move[..], reply.depth, reply.score), ("t1", Some(3), Some(Score::Cp(7))));
    assert!(!engine.owes_reply());
}

#[test]
fn an_endless_search_streams_until_it_is_stopped() {
    let mut engine = Engine::start(&Launch::new(env!("CARGO_BIN_EXE_quintile")), PATIENCE).unwrap();
    engine.set_position("startpos", &["e5"]).unwrap();
    engine.go("infinite").unwrap();
    assert!(matches!(engine.next_event(PATIENCE), Ok(Some(Event::Info(_)))));
    assert!(matches!(engine.new_game(PATIENCE), Err(Error::Usage(_))));
    engine.stop().unwrap();
    while let Event::Info(_) = engine.next_event(PATIENCE).unwrap().unwrap() {}
    engine.wait_ready(PATIENCE).unwrap();
}

#[test]
fn a_child_that_reads_nothing_cannot_block_a_write() {
    let mut wire = Wire::spawn(&Launch::new(&*MOCK).args(["first-ready=100000"]), None).unwrap();
    wire.send("isready").unwrap();
    wire.send(&"x".repeat(1 << 20)).unwrap();
    let waited = wire.wait_for("readyok", Duration::from_millis(20), |_| Some(()));
    assert_has(&waited.unwrap_err().to_string(), &["no readyok within 0.02 s"]);
}

#[test]
#[cfg(unix)]
fn a_line_may_have_one_mebibyte_and_no_more() {
    let line_of = |bytes: usize| {
        let mut wire = shell(&format!("head -c {bytes} /dev/zero | tr '\\0' x; echo"));
        wire.wait_for("a line", PATIENCE, |line| Some(line.len()))
    };
    assert_eq!(line_of(1 << 20).unwrap(), 1 << 20);
    assert!(matches!(line_of((1 << 20) + 1), Err(Error::LineTooLong)));
}

#[test]
#[cfg(unix)]
fn a_line_cut_short_by_an_exit_is_not_a_reply() {
    let waited = shell("printf 'bestmove e5'; exit 7").wait_for("bestmove", PATIENCE, |_| Some(()));
    assert!(matches!(waited, Err(Error::Exited { .. })));
}
