//! An engine that fails loses that game for the right reason, and one that is merely sloppy does not.

use crate::harness::*;
use serde_json::{Value, json};

/// Plays a pair against a sound engine, checks that the other forfeits both games, and returns the first record.
fn forfeits(keys: &str, flags: &str, reason: &str) -> Value {
    let scratch = Scratch::new();
    let summary = scratch.play(&format!("{QUICK} --games 2 --engine name=good --engine name=bad {keys} {flags}"));
    assert_eq!(summary["reasons"], json!({ reason: 2 }), "{keys}");
    let records = scratch.records("out");
    for record in &records {
        assert_eq!(loser(record), Some("bad"));
        assert_eq!(replay(record).outcome(), None);
        assert_eq!(record["opening_plies"], 4);
    }
    records[0].clone()
}

#[test]
fn an_exit_is_seen_without_waiting_for_the_time_out() {
    for fault in ["fault=crash", "fault=abort", "fault=orphan", "fault=killed", "'fault=crash on=uginewgame'"] {
        forfeits(&format!("args={fault}"), "--response-timeout 100", "crash");
    }
}

#[test]
fn silence_with_no_clock_is_no_response() {
    forfeits("args=fault=silent", "--response-timeout 1.5", "no-response");
}

#[test]
fn a_late_engine_loses_on_time() {
    forfeits("args=delay=400 tc=0.05", "", "time");
    forfeits("args=delay=400 st=0.05 timemargin=0", "", "time");
    forfeits("args=fault=silent tc=0.05", "", "time");
    forfeits("args=fault=chatter st=0.05", "", "time");
}

#[test]
fn within_the_margin_the_clocks_stay_above_zero() {
    let scratch = Scratch::new();
    let summary = scratch.play(&format!("{QUICK} args=delay=20 tc=0.01 timemargin=60000 --games 2 --log wire"));
    assert_eq!(summary["reasons"], json!({"rules": 2}));
    let wire = scratch.read("wire");
    assert_has(&wire, &["go p1time 10 p2time 10 p1inc 0 p2inc 0 depth 1", "go p1time 1 p2time 1 "]);
    assert!(!wire.contains("time 0") && !wire.contains("time -"));
    assert!(scratch.records("out")[0]["searches"][0]["time_ms"].as_u64().unwrap() >= 20);
}

#[test]
fn an_illegal_move_is_kept_out_of_the_moves() {
    assert_eq!(forfeits("args=fault=illegal", "", "illegal-move")["illegal_move"], "z99");
    assert_eq!(forfeits("args=fault=empty", "", "illegal-move")["illegal_move"], "");
    let rubbish = forfeits("args=fault=rubbish", "", "illegal-move");
    assert!(rubbish["illegal_move"].as_str().unwrap().starts_with("\u{FFFD}\"}{"));
    let endless = forfeits("args=fault=endless-line", "", "illegal-move");
    assert_has(endless["detail"].as_str().unwrap(), &["over 1 MiB"]);
}

#[test]
fn a_crashed_engine_is_restarted_with_its_options() {
    let scratch = Scratch::new();
    let summary = scratch.play(&format!(
        "{QUICK} --engine name=good --engine name=bad args='fault=crash every=5' option.hash=32 \
         --games 40 --concurrency 2 --log wire"
    ));
    let records = scratch.records("out");
    assert!(records.iter().map(|record| record["id"].as_u64().unwrap()).eq(1..=40));
    let crashes = records.iter().filter(|record| record["reason"] == "crash").inspect(|record| {
        assert_eq!(loser(record), Some("bad"));
    });
    let crashes = crashes.count();
    assert!((7..=8).contains(&crashes), "{crashes}");
    assert_eq!(summary["reasons"]["crash"], crashes);
    let wire = scratch.read("wire");
    let sent = |command: &str| wire.lines().filter(|line| line.contains(" bad#") && line.ends_with(command)).count();
    assert!(sent("< ugi") >= crashes);
    assert_eq!(sent("< setoption name Hash value 32"), sent("< ugi"));
    assert_eq!(sent("< setoption name Game value babylon"), sent("< ugi"));
}

#[test]
fn stderr_is_drained_and_shown_only_after_a_crash() {
    let flags = format!("{QUICK} args='stderr=1000000 fault=crash every=3' --games 4 --json");
    let finished = Scratch::new().run(&flags);
    assert!(finished.summary()["reasons"]["rules"].as_u64().unwrap() >= 2);
    assert_eq!(finished.summary()["reasons"].get("illegal-move"), None);
    assert_has(&finished.stderr, &["forfeits (crash)", &format!("{EXIT_STATUS}: 3"), "out of cheese"]);
    assert!(finished.stderr.len() < 2000 && !finished.stderr.contains('\x1B'));
}

#[test]
fn a_slow_start_is_charged_to_no_clock() {
    let summary = Scratch::new().play(&format!("{QUICK} args=first-ready=2500 tc=2 --response-timeout 2 --games 2"));
    assert_eq!(summary["reasons"], json!({"rules": 2}));
}

#[test]
fn reading_the_position_is_charged_to_no_clock() {
    let flags = format!("{QUICK} args=reading=1200 st=1 --games 2 --concurrency 2 --max-plies 5");
    assert_eq!(Scratch::new().play(&flags)["reasons"], json!({"max-plies": 2}));
}

#[test]
#[cfg(unix)]
fn a_suspended_referee_charges_no_one_for_it() {
    let scratch = Scratch::new();
    let referee = scratch.spawn(&format!("{QUICK} args=delay=600 st=1.5 --games 2 --max-plies 5 --log wire --json"));
    scratch.await_lines("wire", "< go", 1);
    signal(&referee, "STOP");
    std::thread::sleep(std::time::Duration::from_secs(2));
    signal(&referee, "CONT");
    assert_eq!(finish(referee).summary()["reasons"], json!({"max-plies": 2}));
}

#[test]
fn untidy_output_gives_the_same_games() {
    let (tidy, untidy) = (Scratch::new(), Scratch::new());
    tidy.play(&format!("{QUICK} --games 4"));
    let summary = untidy.play(&format!("{QUICK} args=style=untidy --games 4"));
    assert_eq!(summary["pairings"][0]["engines"], json!(["Caf\u{FFFD}", "Caf\u{FFFD}-2"]));
    for (ours, theirs) in untidy.records("out").iter().zip(tidy.records("out")) {
        assert_eq!((&ours["moves"], &ours["reason"]), (&theirs["moves"], &json!("rules")));
        assert_eq!((&ours["searches"][0]["depth"], &ours["searches"][0]["score"]), (&json!(3), &json!({"cp": 7})));
    }
}

#[test]
fn a_name_stays_text() {
    let scratch = Scratch::new();
    let name = "a\"]\\ <b>\x1B]0;x\x07";
    let finished =
        scratch.run(&format!("{QUICK} --engine 'name={name}' args=fault=crash --games 2 --out out --log wire"));
    assert_eq!(scratch.records("out")[0]["white"], name);
    for text in [finished.stdout, finished.stderr, scratch.read("out/games.pgn"), scratch.read("wire")] {
        assert!(text.contains("<b>") && !text.contains(['\x1B', '\x07']), "{text}");
    }
}

#[test]
fn a_reader_that_falls_behind_holds_up_no_game() {
    let scratch = Scratch::new();
    // Far more is logged than a pipe holds, and nothing is read until every game is on disk.
    let name = "n".repeat(200);
    let referee = scratch.spawn(&format!("-v {QUICK} name={name} tc=30 --games 400 --out out --json"));
    scratch.await_lines("out/games.jsonl", "\n", 400);
    let finished = finish(referee);
    assert!(finished.stderr.len() > 1 << 17);
    assert_eq!(finished.summary()["reasons"], json!({"rules": 400}));
}

#[test]
fn adjudication_is_off_by_default_and_yields_to_the_rules() {
    let engines = "--engine name=sure args=score=900 --engine name=gloomy args=score=-900 --games 2";
    assert_eq!(Scratch::new().play(&format!("{QUICK} {engines}"))["reasons"], json!({"rules": 2}));

    let scratch = Scratch::new();
    let summary = scratch.play(&format!("{QUICK} {engines} --resign movecount=1 score=900"));
    assert_eq!((&summary["reasons"], &summary["pairings"][0]["wins"]), (&json!({"adjudication": 2}), &json!(2)));

    // The one legal move wins, though the engine that makes it would resign.
    let scratch = Scratch::new();
    scratch.write("book", "a1,b1 w");
    let summary = scratch.play(&format!("{QUICK} {engines} --openings book --resign score=1 --max-plies 1"));
    assert_eq!((&summary["reasons"], &summary["seats"]["p1win"]), (&json!({"rules": 2}), &json!(2)));

    let summary = Scratch::new().play(&format!("{QUICK} --games 2 --draw movenumber=3 movecount=1 score=7"));
    assert_eq!((&summary["reasons"], &summary["seats"]["draw"]), (&json!({"adjudication": 2}), &json!(2)));
}
