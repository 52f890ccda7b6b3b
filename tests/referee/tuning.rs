//! `quintile-referee tune`, on a mock whose best values are known.

use crate::harness::*;
use serde_json::json;

const TUNE: &str = "tune --game babylon --engine cmd=./mock args=tunable=1 depth=1 --resign score=500";
const BAD_START: &str =
    "--parameter Pawn=40:0:200 'Late Moves=15:0:20' Bias=250:-500:500 Greed=0.25:0.1:0.9 Scale=3.5:0:4";

/// Each parameter's best value, and the width of its range.
const BEST: [(&str, f64, f64); 5] = [
    ("Pawn", 140.0, 200.0),
    ("Late Moves", 6.0, 20.0),
    ("Bias", -150.0, 1000.0),
    ("Greed", 0.65, 0.8),
    ("Scale", 1.5, 4.0),
];

#[test]
fn the_best_values_are_found_from_a_bad_start_and_across_a_kill() {
    let scratch = Scratch::new();
    let command = format!("{TUNE} {BAD_START} --games 4000 --out out --json");
    let mut first = scratch.spawn_after("", &command);
    scratch.await_lines("out/steps.jsonl", "\n", 200);
    first.kill().unwrap();
    first.wait().unwrap();
    let finished = scratch.command(&command);
    assert_has(&finished.stderr, &["resuming after", "4000 of 4000 games: Pawn="]);
    let tuned = &finished.summary()["parameters"];
    for (name, best, width) in BEST {
        assert!((tuned[name].as_f64().unwrap() - best).abs() < 0.1 * width, "{name} in {tuned}");
    }
    assert!(tuned["Pawn"].is_i64() && tuned["Greed"].is_f64());
    assert_eq!(scratch.read("out/steps.jsonl").lines().count(), 2000);
    assert_eq!(scratch.read("out/tune.html").matches("<svg").count(), 5);
}

#[test]
fn a_run_with_a_torn_line_resumes_to_the_same_end_and_its_engines_keep_running() {
    let scratch = Scratch::new();
    let command = format!("{TUNE} {BAD_START} --games 60 --json --out out");
    let unbroken = scratch.command(&format!("{command} --log wire")).summary();
    assert_eq!(scratch.read("wire").matches("< ugi\n").count(), 2);
    let steps = scratch.read("out/steps.jsonl");
    scratch.write("out/steps.jsonl", &steps[..steps.len() / 3]);
    assert_eq!(scratch.command(&command).summary(), unbroken);
    assert_eq!(scratch.read("out/steps.jsonl"), steps);

    let before = scratch.files("out");
    for (changed, cause) in
        [(command.replace("Pawn=40", "Pawn=50"), "other settings"), (command.replace(" 60", " 40"), "not lowered")]
    {
        let refused = scratch.command(&changed);
        assert_eq!(refused.status, Some(2));
        assert_has(&refused.stderr, &[cause]);
    }
    assert!(scratch.files("out") == before);
    assert_eq!(scratch.command(&format!("{} --concurrency 3", command.replace(" 60", " 80"))).summary()["games"], 80);
}

#[test]
fn the_last_line_is_a_command_that_tests_the_result() {
    let scratch = Scratch::new();
    let text = scratch.command(&format!("{TUNE} {BAD_START} --games 600")).stdout;
    let command = text.lines().last().unwrap().strip_prefix("quintile-referee ").unwrap();
    let quote = if cfg!(windows) { '"' } else { '\'' };
    assert_has(command, &[&format!("--engine name=start option.Pawn=40 {quote}option.Late Moves=15{quote}"), "--sprt"]);
    let summary = scratch.command(&format!("{command} --games 200 --json")).summary();
    let pairing = &summary["pairings"][0];
    assert!(pairing["engines"] == json!(["tuned", "start"]) && pairing["los"].as_f64().unwrap() > 0.99, "{pairing}");
}

#[test]
fn a_restarted_engine_gets_its_trial_values_in_any_protocol() {
    let scratch = Scratch::new();
    let engine = "--engine cmd=./mock proto=uhp 'args=proto=uhp fault=crash every=3' depth=1";
    let flags = "--parameter Greed=0.5:0.1:0.9 --games 8 --max-plies 8 --log wire --json";
    let summary = scratch.command(&format!("tune --game hive {engine} {flags}")).summary();
    assert!(summary["reasons"]["crash"].as_u64().unwrap() > 0);
    assert_eq!(scratch.read("wire").matches("< options set Greed 0.").count(), 2 * 8);
}

#[test]
fn a_parameter_that_the_engine_cannot_take_is_refused() {
    let scratch = Scratch::new();
    for (parameter, cause) in [
        ("Pwan=1:0:2", "nearest is Pawn"),
        ("Pawn=1:0:900", "from 0 to 200"),
        ("Pawn=1.5:0:9", "a whole number"),
        ("Pawn=0:100:50", "MIN must be below MAX"),
        ("Pawn=0:50:100", "START must lie"),
        ("Pawn=1,0,2", "expected NAME=START:MIN:MAX"),
        ("Style=1:0:2", "does not take a number"),
        ("Pawn=1:0:2 pawn=1:0:3", "given twice"),
        ("Pawn=1:0:2 --html out/steps.jsonl", "end the name in .html"),
        ("Pawn=1:0:2 --each option.Pawn=1", "both tuned and set"),
    ] {
        let finished = scratch.command(&format!("{TUNE} --games 2 --out out --parameter {parameter}"));
        assert!(finished.status == Some(2) && !scratch.path("out").exists(), "{parameter}");
        assert_has(&finished.stderr, &[cause]);
    }
}

/// `tests/data/tuning-1` was written by this command, with `--games 12`.
#[test]
#[cfg(unix)]
fn a_folder_of_format_1_resumes() {
    let scratch = Scratch::new();
    scratch.script("engine", "exec ./mock tunable=1");
    std::fs::create_dir(scratch.path("out")).unwrap();
    let steps = include_str!("../data/tuning-1/steps.jsonl");
    scratch.write("out/tune.json", include_str!("../data/tuning-1/tune.json"));
    scratch.write("out/steps.jsonl", steps);
    let flags = "--engine cmd=./engine depth=1 --resign score=500 --parameter Pawn=40:0:200 Greed=0.25:0.1:0.9";
    assert_eq!(scratch.command("resume out --games 14 --json").summary()["games"], 14);
    scratch.command(&format!("tune --game babylon {flags} --games 16 --out out --json")).summary();
    let summary = scratch.command("resume out --games 18 --json").summary();
    assert!(summary["games"] == 18 && scratch.read("out/steps.jsonl").starts_with(steps));
}
