//! The referee checks what it is told, loses nothing in silence, and names the cause of what goes wrong.

use crate::harness::*;
use serde_json::json;
#[cfg(unix)]
use std::{fs, time::Duration};

#[test]
fn an_unasked_ugiok_loses_no_option() {
    let summary = Scratch::new().play(&format!("{QUICK} args=style=eager option.Hash=2 --games 2"));
    assert_eq!(summary["reasons"], json!({"rules": 2}));
}

#[test]
fn a_second_late_bestmove_is_dropped_with_or_without_a_clock() {
    for limit in ["nodes=5", "st=60"] {
        let summary =
            Scratch::new().play(&format!("--game babylon --each cmd=./mock args=style=echo {limit} --games 2"));
        assert_eq!(summary["reasons"], json!({"rules": 2}));
    }
}

#[test]
fn a_bound_is_no_score() {
    let scratch = Scratch::new();
    let flags = "args='score=20 info=depth_4_score_mate_-10_lowerbound' --resign score=500 --games 2";
    assert_eq!(scratch.play(&format!("{QUICK} {flags}"))["reasons"], json!({"rules": 2}));
    assert_eq!(scratch.records("out")[0]["searches"][0]["score"], json!({"cp": 20}));
}

#[test]
fn an_option_keeps_its_declared_range_and_is_sent_whole() {
    let scratch = Scratch::new();
    let flags = format!("--games 2 {QUICK} args=tunable=1");
    assert_has(&scratch.refusal(&format!("{flags} option.Greed=7")), &["from 0.1 to 0.9"]);
    scratch.play(&format!("{flags} option.Greed=0.7 --log wire"));
    assert_has(&scratch.read("wire"), &["< setoption name Greed value 0.7\n"]);
}

#[test]
fn games_that_their_engines_never_call_over_are_not_scored() {
    for args in ["no-move=<invalid>", "no-move=0000", "queries=moves"] {
        let scratch = Scratch::new();
        let finished = scratch
            .run(&format!("--game ugi:pile --each cmd=./mock depth=1 'args=lie=endless {args}' --games 2 --out out"));
        assert_eq!(finished.status, Some(1), "{args}");
        assert_has(&finished.stderr, &["no one calls the game over"]);
        assert!(scratch.records("out").iter().all(|record| record["result"] == "none"));
    }
}

#[test]
#[cfg(unix)]
fn a_log_of_games_that_is_replaced_stops_the_match_which_then_resumes() {
    let scratch = Scratch::new();
    let flags = format!("{QUICK} args=delay=5 --games 30 --out out --json");
    let referee = scratch.spawn(&flags);
    scratch.await_lines("out/games.jsonl", "\n", 2);
    signal(&referee, "STOP");
    fs::copy(scratch.path("out/games.jsonl"), scratch.path("copy")).unwrap();
    fs::rename(scratch.path("copy"), scratch.path("out/games.jsonl")).unwrap();
    signal(&referee, "CONT");
    let finished = finish(referee);
    assert_eq!(finished.status, Some(1));
    assert_has(&finished.stderr, &["another program", "games.jsonl", "resumes"]);
    assert_eq!(scratch.run(&flags).summary()["games"], 30);
    assert_eq!(scratch.records("out").len(), 30);
}

#[test]
#[cfg(unix)]
fn a_suspension_while_info_lines_are_read_is_charged_to_no_one() {
    let scratch = Scratch::new();
    let flags = "args='delay=150 style=talkative' st=0.9 --games 4 --concurrency 2 --max-plies 10 --out out --json";
    let referee = scratch.spawn(&format!("{QUICK} {flags}"));
    await_that(|| scratch.path("out/games.pgn").exists());
    for _ in 0..3 {
        std::thread::sleep(Duration::from_millis(60));
        signal(&referee, "STOP");
        std::thread::sleep(Duration::from_secs(1));
        signal(&referee, "CONT");
    }
    assert_eq!(finish(referee).summary()["reasons"].get("time"), None);
}

#[test]
#[cfg(unix)]
fn a_script_that_cannot_be_run_is_explained() {
    let scratch = Scratch::new();
    scratch.script("maker", r#"printf '#!/bin/sh\r\n' > dos; printf '#!/no/python\n' > orphan; chmod +x dos orphan"#);
    assert!(
        std::process::Command::new(scratch.path("maker")).current_dir(scratch.path("")).status().unwrap().success()
    );
    assert_has(&scratch.refusal("--engine cmd=./dos"), &["CRLF", "Unix line endings"]);
    assert_has(&scratch.refusal("--engine cmd=./orphan"), &["'/no/python', which does not exist"]);
}

#[test]
fn a_forfeit_shows_the_last_output_and_the_log_tells_the_whole_story() {
    for limit in ["st=1", "--response-timeout 1.5"] {
        let scratch = Scratch::new();
        let engines = format!("--engine args=name=Good --engine 'args=name=Bad fault=silent' {limit}");
        let finished =
            scratch.run(&format!("{QUICK} {engines} --games 2 --concurrency 2 --out run --log run/wire.log"));
        assert_has(
            &finished.stderr,
            &["its stdout ended with:", "readyok", "its stderr ended with:\nmock: lost in thought"],
        );
        let log = scratch.read("run/wire.log");
        let story =
            ["Good#1 < ugi\n", "! mock: lost in thought\n", "game 1 begins: Good - Bad\n", "game 2: Bad forfeits"];
        assert_has(&log, &story);
        assert!(!log.contains("engine1"));
    }
    let scratch = Scratch::new();
    scratch.write("other.pgn", "1. e5 *");
    for log in ["refused/games.jsonl", "other.pgn"] {
        assert_has(&scratch.refusal(&format!("{QUICK} --log {log}")), &["cannot write", log]);
    }
}

#[test]
fn clocks_begin_with_their_increment_and_pgn_names_them_by_the_standard() {
    let scratch = Scratch::new();
    scratch.play("--game babylon --each cmd=./mock --engine tc=60+0.5 --engine tc=40/90 --games 2 --log wire");
    assert_has(&scratch.read("wire"), &["< go p1time 60500 p2time 90000 p1inc 500 p2inc 0\n"]);
    assert_has(&scratch.read("out/games.pgn"), &["[WhiteTimeControl \"60+0.5\"]", "[BlackTimeControl \"40/90\"]"]);
}

#[test]
fn limits_beyond_ugi_bring_a_warning_for_other_peoples_engines() {
    let warnings = |keys: &str| Scratch::new().run(&format!("--game babylon --games 2 --each {keys}")).stderr;
    assert_has(&warnings("cmd=./mock tc=40/60 depth=1"), &["more than one kind of limit", "movestogo"]);
    assert!(!warnings("cmd=./mock tc=60").contains("warning"));
    assert!(!warnings("cmd=builtin tc=40/60 depth=1").contains("warning"));
}
