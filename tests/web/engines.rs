//! Engines behind their sockets: the bundled one, and a mock that fails on request.

use crate::harness::{PATIENCE, Server, assert_error, game};
use quintile::Variant;
use serde_json::json;
use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

/// Reads nothing more, so only a kill ends it.
const HANG: &str = "echo 'hanging' >>log; exec sleep 100";

struct Mock(tempfile::TempDir);

impl Mock {
    fn serve(on_go: &str, args: &[&str]) -> (Self, Server) {
        let mock = Self(tempfile::tempdir().unwrap());
        mock.on_go(on_go);
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/mock-engine.sh");
        let command = shlex::try_join(["sh", script, mock.0.path().to_str().unwrap()]).unwrap();
        let server = Server::start(&[&["--engine", &command], args].concat());
        (mock, server)
    }

    fn on_go(&self, script: &str) {
        fs::write(self.0.path().join("on-go"), script).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn running(&self) -> usize {
        self.read("pids").lines().filter(|pid| signal("0", pid)).count()
    }

    fn await_hangs(&self, count: usize) {
        eventually("the engine searches", || self.read("log").matches("hanging").count() == count);
    }
}

fn signal(name: &str, pid: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).output().unwrap().status.success()
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never true: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn one_socket_of_the_bundled_engine_plays_every_game() {
    let server = Server::start(&[]);
    let mut socket = server.engine();
    for (id, rules) in (0..).zip(Variant::rule_sets()) {
        socket.search(id, &game(rules.name(), ""), 10);
        let answer = socket.verdict();
        let legal = rules.start().legal_moves();
        assert!(answer["id"] == id && legal.iter().any(|name| answer["turn"]["name"] == **name), "{answer}");
        assert_eq!(answer["lines"][0]["turn"], answer["turn"]);
    }
}

#[test]
fn the_engine_gets_the_game_the_options_and_the_level_that_it_can_take() {
    let (mock, server) = Mock::serve("echo bestmove B1", &["--option", "Colour=blue"]);
    let mut socket = server.engine();
    socket.search(1, &game("Quad", "A1"), 70);
    assert_eq!(socket.verdict()["turn"]["name"], "b1");
    let expected = "ugi\nsetoption name Game value quad\nsetoption name Colour value blue\nuginewgame\nisready\n\
                    setoption name Skill value 10\nsetoption name MultiPV value 2\n\
                    position fen 8/8/8/8/8/8/8/8 w 15 15 moves a1\ngo movetime 70\n";
    assert!(mock.read("log").ends_with(expected), "{}", mock.read("log"));
}

#[test]
fn best_lines_are_shown_only_as_far_as_they_are_legal() {
    let reply = "echo 'info multipv 1 score cp 5 pv e5 f6 f6 a1'; echo 'info multipv 2 score cp 1 pv <b>'
                 echo 'info multipv 3 score cp 0 pv a1'; echo bestmove e5";
    let (_mock, server) = Mock::serve(reply, &[]);
    let mut socket = server.engine();
    socket.search(1, &game("hexquint", ""), 10);
    let lines = socket.verdict()["lines"].take();
    assert_eq!((lines.as_array().unwrap().len(), &lines[0]["text"]), (1, &json!("e5 f6")));
}

#[test]
fn the_page_can_neither_name_a_command_nor_send_one_to_an_engine() {
    let (mock, server) = Mock::serve("echo bestmove e5", &[]);
    let before = mock.read("log");
    let mut socket = server.engine();
    for game in [
        json!({ "variant": "hexquint\nquit", "fen": null, "moves": [] }),
        json!({ "variant": "hexquint", "fen": "5/6/7/8/9/8/7/6/5 w 15 15\nquit", "moves": [] }),
        json!({ "variant": "hexquint", "fen": null, "moves": ["e5\nquit"] }),
    ] {
        socket.search(1, &game, 10);
        assert!(socket.verdict()["error"].is_string());
    }
    socket.search(2, &game("hexquint", ""), 600_001);
    assert_error(&socket.verdict(), "movetime must be from 1 to 600000");
    socket.search(3, &game("babylon-1", ""), 10);
    assert_error(&socket.verdict(), "the game is over");
    socket.send(json!({ "search": { "command": "sh" } }));
    assert_error(&socket.verdict(), "unknown field `command`");
    assert_eq!(mock.read("log"), before);
}

#[test]
fn an_engine_that_fails_is_reported_and_replaced() {
    let (mock, server) = Mock::serve("", &["--response-timeout", "3"]);
    let mut socket = server.engine();
    for (fault, cause) in [
        ("echo 'out of ideas' >&2; exit 3", "exit status: 3"),
        ("echo bestmove z9", "illegal move 'z9'"),
        (HANG, "no move within 3.0 s"),
    ] {
        mock.on_go(fault);
        socket.search(1, &game("hexquint", ""), 10);
        assert_error(&socket.verdict(), cause);
        assert_eq!(mock.running(), 0);
        mock.on_go("echo bestmove e5");
        socket.search(2, &game("hexquint", ""), 10);
        assert_eq!(socket.verdict()["turn"]["name"], "e5");
    }
}

#[test]
fn a_new_search_does_not_wait_for_an_engine_that_ignores_stop() {
    let (mock, server) = Mock::serve(HANG, &[]);
    let mut socket = server.engine();
    socket.search(1, &game("hexquint", ""), 600_000);
    mock.await_hangs(1);
    mock.on_go("echo bestmove f6");
    socket.search(2, &game("hexquint", "e5"), 10);
    let answer = socket.verdict();
    assert_eq!((&answer["id"], &answer["turn"]["name"], mock.running()), (&json!(2), &json!("f6"), 1));
}

#[test]
fn engines_are_bounded_and_each_ends_with_its_socket() {
    let (mock, server) = Mock::serve(HANG, &["--max-engines", "2"]);
    let [mut first, mut second] = [server.engine(), server.engine()];
    first.search(1, &game("hexquint", ""), 600_000);
    second.search(1, &game("hexquint", ""), 600_000);
    mock.await_hangs(2);
    assert_error(&server.engine().verdict(), "the limit of 2 running engines");
    assert_eq!(mock.running(), 2);

    drop(first);
    eventually("the first engine ends", || mock.running() == 1);
    mock.on_go("echo bestmove e5");
    let mut third = server.engine();
    third.search(1, &game("hexquint", ""), 10);
    assert_eq!(third.verdict()["turn"]["name"], "e5");
    drop((second, third));
    eventually("every engine ends", || mock.running() == 0);
}

#[test]
fn no_engine_outlives_an_interrupted_server() {
    let (mock, mut server) = Mock::serve(HANG, &[]);
    let mut socket = server.engine();
    socket.search(1, &game("hexquint", ""), 600_000);
    mock.await_hangs(1);
    assert!(signal("TERM", &server.child.id().to_string()));
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
    eventually("the engine ends", || mock.running() == 0);
}

#[test]
fn an_engine_is_found_by_its_name_and_plays_by_the_clock() {
    let (mock, server) = Mock::serve("echo bestmove e5", &[]);
    assert_error(&server.engine_named("Another").verdict(), "started without the engine 'Another'");
    let mut socket = server.engine_named("<img src=x> Mock 0.9");
    let clock = json!({ "white": 900, "black": 800, "increment": 70 });
    let game = game("hexquint", "");
    socket.send(json!({ "search": { "id": 1, "game": game, "skill": 1, "lines": 1, "movetime": 1, "clock": clock } }));
    assert_eq!(socket.verdict()["turn"]["name"], "e5");
    assert!(mock.read("log").ends_with("go p1time 900 p2time 800 p1inc 70 p2inc 70\n"));
}
