//! Games that the referee does not know, judged by an engine or by the players' agreement.

use crate::harness::*;
use serde_json::{Value, json};

const PILE: &str = "--game ugi:pile --each cmd=./mock depth=1";

/// Who makes each move of the mock's game, as the rules say.
fn movers(record: &Value) -> Vec<&str> {
    let mut is_white = !record["fen"].as_str().unwrap().ends_with('b');
    let mover = |name: &str| {
        let seat = if is_white { "white" } else { "black" };
        is_white ^= name != "t2";
        record[seat].as_str().unwrap()
    };
    moves(record).into_iter().map(mover).collect()
}

#[test]
fn a_side_may_move_twice_in_a_row() {
    let scratch = Scratch::new();
    let summary = scratch.play(&format!(
        "{PILE} --engine name=a args='queries=moves,fen score=1' --engine name=b args=score=2 --games 10"
    ));
    assert_eq!((&summary["reasons"], &summary["moves_checked"]), (&json!({"rules": 10}), &json!(true)));
    let records = scratch.records("out");
    for record in &records {
        assert_eq!((&record["game"], &record["fen"]), (&json!("ugi:pile"), &json!("21 w")));
        let searches = record["searches"].as_array().unwrap();
        let searchers = searches.iter().map(|search| if search["score"]["cp"] == 1 { "a" } else { "b" });
        assert!(searchers.eq(movers(record).into_iter().skip(4)));
        assert_ne!(loser(record), movers(record).pop());
    }
    assert!(records.iter().any(|record| moves(record)[4..].contains(&"t2")));
    assert!(records.chunks(2).all(|pair| moves(&pair[0])[..4] == moves(&pair[1])[..4]));
}

#[test]
fn engines_judge_a_built_in_game_as_the_library_does() {
    let (library, engines) = (Scratch::new(), Scratch::new());
    library.play(&format!("{QUICK} --games 6"));
    engines.play("--game ugi:babylon --each cmd=./mock depth=1 --games 6 --judge builtin");
    for (ours, theirs) in library.records("out").iter().zip(engines.records("out")) {
        assert!(["fen", "moves", "result", "reason"].iter().all(|key| ours[key] == theirs[key]), "{ours} {theirs}");
    }
}

#[test]
fn moves_that_no_one_can_check_are_said_to_be_unchecked() {
    for unknown in ["unknown", "silent", "crash", "false", "huh"] {
        let scratch = Scratch::new();
        let finished = scratch.run(&format!("{PILE} args=unknown={unknown} --games 2 --out out"));
        assert_has(&finished.stdout, &["unchecked"]);
        let record = &scratch.records("out")[0];
        assert_eq!(json!([record["fen"], record["opening_plies"], record["reason"]]), json!(["startpos", 0, "rules"]));
    }
    let scratch = Scratch::new();
    assert_has(&scratch.refusal(&format!("{PILE} --sprt elo0=0 elo1=5")), &["--sprt needs --openings"]);
    assert_has(&scratch.refusal(&format!("{PILE} --random-plies 2")), &["query moves"]);
}

#[test]
fn an_illegal_move_loses_by_either_query() {
    for checker in ["args=queries=moves", "args=queries=islegal", "--judge './mock queries=islegal unknown=silent'"] {
        let summary =
            Scratch::new().play(&format!("{PILE} --games 2 --engine args=fault=illegal --engine name=b {checker}"));
        assert_eq!((&summary["reasons"], &summary["pairings"][0]["losses"]), (&json!({"illegal-move": 2}), &json!(2)));
    }
}

#[test]
fn a_disagreement_is_not_scored_and_fails_the_run() {
    for liar in ["lie=result", "lie=gameover", "'lie=legal queries=islegal fault=illegal'"] {
        let scratch = Scratch::new();
        let finished =
            scratch.run(&format!("{PILE} args=queries=moves --engine args={liar} --games 2 --out out --json"));
        let summary: Value = serde_json::from_str(&finished.stdout).unwrap();
        assert_eq!((finished.status, &summary["unscored_pairs"]), (Some(1), &json!(1)));
        assert_eq!(summary["pairings"][0]["pentanomial"], json!([0, 0, 0, 0, 0]));
        for record in scratch.records("out") {
            assert_eq!((&record["result"], &record["reason"]), (&json!("none"), &json!("disagreement")));
        }
        assert_has(&finished.stderr, &["White says", "Black says"]);
    }
}

#[test]
fn a_judge_outranks_the_players_who_need_answer_nothing() {
    let flags = format!("{PILE} --engine args=lie=result --engine args=queries=none --games 4");
    assert_eq!(Scratch::new().play(&format!("{flags} --judge './mock queries=moves'"))["reasons"], json!({"rules": 4}));
    assert_has(&Scratch::new().refusal(&format!("{flags} --response-timeout 2")), &["cannot judge", "--judge"]);
    assert_has(&Scratch::new().refusal(&format!("{PILE} args=lie=gameover")), &["true in the start position"]);
}

#[test]
fn a_failing_judge_costs_no_player_a_game() {
    let flags = |every| format!("{PILE} --games 4 --judge './mock queries=moves fault=crash on=query every={every}'");
    assert_eq!(Scratch::new().play(&flags(2))["reasons"], json!({"rules": 4}));
    let scratch = Scratch::new();
    let finished = scratch.run(&format!("{} --out out", flags(1)));
    assert_eq!((finished.status, scratch.records("out").len()), (Some(1), 0));
    assert_has(&finished.stderr, &["the judge failed 3 times"]);
}

#[test]
fn a_player_that_dies_on_a_query_spoils_only_that_game() {
    let flags = format!("{PILE} --engine args='fault=crash on=query every=2' --engine name=b --games 8");
    let summary = Scratch::new().play(&flags);
    assert_eq!(summary["reasons"], json!({"rules": 4, "crash": 4}));
}

#[test]
fn a_book_is_checked_by_the_engines() {
    let scratch = Scratch::new();
    let flags = format!("{PILE} args=queries=moves --openings book --games 2");
    for (book, cause) in [("9 b moves t4", "illegal move 't4'"), ("3 w moves t3", "game is over"), ("x w", "bad FEN")] {
        scratch.write("book", format!("startpos\n{book}"));
        assert_has(&scratch.refusal(&flags), &["book: line 2", cause]);
    }
    scratch.write("book", "9 b moves T2");
    scratch.play(&flags);
    let record = &scratch.records("out")[0];
    assert_eq!((&record["fen"], moves(record)[0]), (&json!("9 b"), "t2"));
    assert_ne!(loser(record), movers(record).pop());
}
