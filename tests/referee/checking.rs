//! `check` must be able to fail: in each protocol, and on each wrong rule.

use crate::harness::*;
use serde_json::Value;

/// The checks that failed, each with what was seen.
fn failures(flags: &str, mock: &str) -> Vec<(String, String)> {
    let finished =
        Scratch::new().command(&format!("check --json --margin 20000 --response-timeout 60 {flags} -- ./mock {mock}"));
    let findings: Value = serde_json::from_str(&finished.stdout).expect(&finished.stderr);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let failed = findings["checks"].as_array().unwrap().iter().filter(|check| check["verdict"] == "fail");
    let failed: Vec<_> = failed.map(|check| (text(&check["check"]), text(&check["detail"]))).collect();
    assert_eq!(finished.status, Some(i32::from(!failed.is_empty())));
    failed
}

#[track_caller]
fn assert_fails(flags: &str, mock: &str, check: &str, seen: &str) {
    let failed = failures(flags, mock);
    assert!(failed.iter().any(|(name, detail)| name == check && detail.contains(seen)), "{mock}: {failed:?}");
}

#[test]
fn a_sound_engine_passes_in_every_protocol() {
    for (flags, mock) in [
        ("--game hexquint", "queries=moves,fen"),
        ("--game chess", "proto=uci"),
        ("--game chess960", "proto=uci"),
        ("--proto uai", "proto=uai game=ataxx"),
        ("--proto uhp", "proto=uhp"),
    ] {
        assert_eq!(failures(&format!("{flags} --games 3"), mock), [], "{flags}");
    }
}

#[test]
fn one_wrong_rule_fails_the_engine() {
    for (mock, seen) in [
        ("rule=no-captures queries=moves", "'query moves'"),
        ("rule=no-captures queries=fen", "'query fen'"),
        ("rule=no-captures", ""),
        ("rule=no-steps queries=islegal", "refuses the legal move"),
        ("rule=six-wins", "'query gameover' got 'true'"),
        ("rule=no-repetition", "the game ended: repetition"),
        ("rule=never-ends", "'query gameover' got 'false'"),
    ] {
        assert_fails("--game hexquint", mock, "rules", seen);
    }
}

#[test]
fn faults_are_found_in_the_other_protocols_too() {
    assert_fails("--proto uhp", "proto=uhp rule=no-climbing", "rules", "leaves out the legal move");
    assert_fails("--proto uhp", "proto=uhp lie=gameover", "rules", "the result draw, not none");
    assert_fails("--proto uhp --games 1", "proto=uhp fault=illegal", "depth", "illegal move 'z99'");
    assert_fails("--proto uci --games 1", "proto=uci game=chess fault=illegal", "depth", "illegal move 'z99'");
    assert_fails("--game ataxx --games 1", "proto=uai fault=crash", "depth", "exited");
    assert_fails("", "proto=uci", "handshake", "add --proto uci");
    assert_fails("--game chess", "proto=uhp", "handshake", "add --proto uhp");
}

#[test]
#[cfg(unix)]
fn an_engine_whose_games_never_end_fails_in_a_game_that_only_it_knows() {
    assert_eq!(failures("--game ugi:pile", ""), []);
    assert_fails("--game ugi:babylon", "rule=never-ends 'no-move=<invalid>'", "whole-game", "does not call over");
    let scratch = Scratch::new();
    scratch.script(
        "endless",
        r#"while read -r word topic _; do case "$word $topic" in
        ugi\ *) printf 'id name e\nid author t\nugiok\n';; isready*) echo readyok;; go*) echo bestmove a1;; quit*) exit;;
        "query result") echo response none;; "query gameover" | "query p1turn") echo response false;; esac; done"#,
    );
    let finished = scratch.command("check --margin 20000 --response-timeout 60 -- ./endless");
    assert_eq!(finished.status, Some(1));
    assert_has(&finished.stdout, &["FAIL  whole-game", "its games never end"]);
}
