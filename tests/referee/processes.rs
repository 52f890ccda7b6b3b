//! No process outlives the referee, and the machine's limits are errors, not forfeits.

use crate::harness::*;
use std::fs::File;
use std::process::Child;

const WRAPPED: &str = "--game babylon --each cmd=./wrapper depth=1 --concurrency 2 --out out --log wire";

fn with_wrapper(mock_keys: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.wrapper("wrapper", &format!("hold=alive {mock_keys}"));
    scratch
}

fn engines_are_gone(scratch: &Scratch) -> bool {
    File::open(scratch.path("alive")).unwrap().try_lock().is_ok()
}

#[test]
fn a_wrapped_engine_that_ignores_quit_is_ended() {
    let scratch = with_wrapper("style=stubborn");
    assert_eq!(scratch.run(&format!("{WRAPPED} --games 4")).status, Some(0));
    await_that(|| engines_are_gone(&scratch));
}

#[test]
#[cfg(target_os = "linux")]
fn so_is_one_that_left_its_process_group() {
    let scratch = Scratch::new();
    scratch.script("wrapper", "timeout 100 ./mock hold=alive style=stubborn; true");
    assert_eq!(scratch.run(&format!("{WRAPPED} --games 2")).status, Some(0));
    await_that(|| engines_are_gone(&scratch));
}

#[test]
fn a_signal_ends_the_engines_and_scores_no_unfinished_game() {
    let senders: &[fn(&Child)] = &[
        interrupt,
        #[cfg(unix)]
        |referee| signal(referee, "TERM"),
        #[cfg(unix)]
        |referee| signal(referee, "HUP"),
    ];
    for send in senders {
        let scratch = with_wrapper("style=stubborn fault=silent");
        let referee = scratch.spawn(WRAPPED);
        scratch.await_lines("wire", "< go", 2);
        assert!(!engines_are_gone(&scratch));
        send(&referee);
        let finished = finish(referee);
        assert_eq!(finished.status, Some(130), "{}", finished.stderr);
        assert_has(&finished.stderr, &["the same command resumes"]);
        assert_eq!(scratch.read("out/games.jsonl"), "");
        await_that(|| engines_are_gone(&scratch));
    }
}

#[test]
fn a_signal_during_start_up_is_no_refusal() {
    let scratch = with_wrapper("first-ready=100000");
    let referee = scratch.spawn(WRAPPED);
    await_that(|| scratch.path("alive").exists());
    interrupt(&referee);
    assert_eq!(finish(referee).status, Some(130));
    await_that(|| engines_are_gone(&scratch));
}

#[test]
#[cfg(unix)]
fn a_match_under_nohup_survives_a_hang_up() {
    let scratch = Scratch::new();
    let referee =
        scratch.spawn_after("trap '' HUP", &format!("match {QUICK} args=delay=30 --games 6 --out out --json"));
    scratch.await_lines("out/games.jsonl", "\n", 1);
    signal(&referee, "HUP");
    assert_eq!(finish(referee).summary()["games"], 6);
}

#[test]
#[cfg(unix)]
fn the_bundled_engine_ends_by_itself_when_the_referee_is_killed() {
    let scratch = Scratch::new();
    // The mock holds the lock until the engine beside it has ended.
    let engine = env!("CARGO_BIN_EXE_quintile");
    scratch.script("wrapper", &format!("exec 3>&1; '{engine}' 4>&1 >&3 | ./mock hold=alive"));
    let mut referee = scratch.spawn("--each cmd=./wrapper st=100 --log wire");
    scratch.await_lines("wire", "< go", 1);
    await_that(|| scratch.path("alive").exists() && !engines_are_gone(&scratch));
    referee.kill().unwrap();
    referee.wait().unwrap();
    await_that(|| engines_are_gone(&scratch));
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn so_does_a_wrapped_engine_that_ignores_the_end_of_its_input() {
    let scratch = with_wrapper("style=stubborn fault=silent");
    let mut referee = scratch.spawn(WRAPPED);
    scratch.await_lines("wire", "< go", 2);
    assert!(!engines_are_gone(&scratch));
    referee.kill().unwrap();
    referee.wait().unwrap();
    await_that(|| engines_are_gone(&scratch));
}

#[test]
#[cfg(unix)]
fn an_engine_that_exits_has_its_last_lines_shown() {
    let scratch = Scratch::new();
    let complaint = "echo 'info string ERROR: no network'; exit 1";
    for (name, moment) in [("early", "ugi"), ("late", "go*")] {
        let answers = format!("{moment}) {complaint};; ugi) echo ugiok;; isready) echo readyok;;");
        scratch.script(name, &format!("while read -r line; do case $line in {answers} esac; done"));
        let finished = scratch.run(&format!("{QUICK} --engine cmd=./{name} --games 2"));
        assert_has(&finished.stderr, &["exit status: 1", "info string ERROR: no network"]);
    }
}

#[test]
fn ten_million_games_start_at_once() {
    let scratch = Scratch::new();
    let referee = scratch.spawn(&format!("{QUICK} --games 10000000 --out out --json"));
    scratch.await_lines("out/games.jsonl", "\n", 2);
    interrupt(&referee);
    let finished = finish(referee);
    assert_eq!(finished.status, Some(130));
    assert_eq!(finished.stdout, scratch.read("out/summary.json"));
    assert_has(&finished.stdout, &[&format!("\"games\": {},", scratch.records("out").len())]);
}

#[test]
#[cfg(unix)]
fn open_files_stay_level_over_a_thousand_restarts() {
    let scratch = Scratch::new();
    let flags = format!("match {QUICK} restart=on --games 500 --max-plies 1 --random-plies 0 --json --log wire");
    let summary = finish(scratch.spawn_after("ulimit -n 40", &flags)).summary();
    assert_eq!(summary["reasons"], serde_json::json!({"max-plies": 500}));
    assert_eq!(scratch.read("wire").matches("< ugi\n").count(), 1000);
}

#[test]
#[cfg(unix)]
fn running_out_of_files_is_one_error_and_no_forfeit() {
    let scratch = Scratch::new();
    let flags = format!("match {QUICK} args=delay=200 --games 100 --concurrency 20 --out out");
    let finished = finish(scratch.spawn_after("ulimit -n 40", &flags));
    assert_eq!((finished.status, finished.stderr.matches("error:").count()), (Some(1), 1), "{}", finished.stderr);
    assert_has(&finished.stderr, &["Too many open files"]);
    assert!(scratch.records("out").iter().all(|record| record["reason"] == "rules"));
}

#[test]
fn an_engine_that_will_not_start_again_stops_the_match() {
    let scratch = Scratch::new();
    let finished = scratch.run(&format!("{QUICK} --engine args='fault=crash once=started' --out out"));
    assert_eq!((finished.status, scratch.records("out").len()), (Some(1), 1));
    assert_has(&finished.stderr, &["error: engine 1 (./mock)", &format!("{EXIT_STATUS}: 9")]);
}

#[test]
#[cfg(unix)]
fn an_engine_that_is_rebuilt_during_the_match_stops_it() {
    let scratch = Scratch::new();
    scratch.script("wrapper", "touch -t 200001010000 wrapper; exec ./mock");
    let finished = scratch.run(&format!("{QUICK} --engine cmd=./wrapper restart=on"));
    assert_eq!(finished.status, Some(1));
    assert_has(&finished.stderr, &["changed or removed during the match"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_match_and_spoils_no_record() {
    let scratch = Scratch::new();
    let flags = format!("{QUICK} --games 100 --concurrency 2");
    let finished = finish(scratch.spawn_after("ulimit -f 16", &format!("match {flags} --out out")));
    assert_eq!(finished.status, Some(1));
    assert_has(&finished.stderr, &["cannot write out/games.jsonl"]);
    assert!((1..100).contains(&scratch.records("out").len()));
    assert_eq!(scratch.play(&flags)["games"], 100);
}
