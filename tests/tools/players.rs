//! `analyze`: the players' names and totals, and another engine as the judge.

use crate::{QUINTILE, output, run};
use serde_json::{Value, json};

/// White misses `e5` in the first game, and loses. The second has no mistake that a short search can see.
const GAMES: &str = "[White \"Tab\\\\by\"]\n[Black \"Bee\"]\n\n\
    1. a1 i9 2. b2 h9 3. c3 g9 4. d4 f9 5. a2 e9 0-1\n\n[White \"Bee\"]\n[Black \"?\"]\n\n1. e5 e6 *\n";

fn analyze(args: &[&str]) -> Vec<Value> {
    let rows = output(QUINTILE, &[&["analyze", "--format", "jsonl", "--depth", "3"], args].concat(), GAMES);
    rows.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_move_names_its_game_and_player_and_the_totals_add_them_up() {
    let moves = analyze(&["--each-move"]);
    let names = |row: &Value| json!(["number", "white", "black", "player"].map(|key| &row[key]));
    assert_eq!(names(&moves[8]), json!([1, "Tab\\by", "Bee", "Tab\\by"]));
    assert_eq!(names(&moves[11]), json!([2, "Bee", null, null]));
    assert_eq!(moves[8]["mark"], "blunder");

    let totals = analyze(&["--totals", "--jobs", "2"]);
    let counts = totals.iter().map(|total| json!(["player", "games", "moves"].map(|key| &total[key])));
    assert_eq!(json!(counts.collect::<Vec<_>>()), json!([["Bee", 2, 6], ["Black", 1, 1], ["Tab\\by", 1, 5]]));
    for total in [&totals[0], &totals[2]] {
        let own = || moves.iter().filter(|row| row["player"] == total["player"]);
        for (key, mark) in [("inaccuracies", "inaccuracy"), ("mistakes", "mistake"), ("blunders", "blunder")] {
            assert_eq!(total[key], own().filter(|row| row["mark"] == mark).count());
        }
        let mean = own().map(|row| row["loss"].as_f64().unwrap()).sum::<f64>() / own().count() as f64;
        assert!((total["mean_loss"].as_f64().unwrap() - mean).abs() < 1e-4);
    }
    let text = output(QUINTILE, &["analyze", "--each-move", "--depth", "3"], GAMES);
    assert!(text.starts_with("game 1: Tab\\by – Bee\n") && text.contains("\nplayer  games  moves"), "{text}");
}

#[test]
fn another_engine_gives_its_own_lines_and_judges_the_moves() {
    let engine = format!("'{QUINTILE}' --option EvalFile=hand");
    let lines = |args: &[&str]| {
        let rows = analyze(&[&["--option", "MultiPV=3"], args].concat());
        rows.iter().map(|row| json!([row["lines"], row["nodes"]])).collect::<Vec<_>>()
    };
    assert_eq!(lines(&["--engine", &engine]), lines(&["--option", "EvalFile=hand"]));
    assert_ne!(lines(&["--engine", &engine]), lines(&[]));

    let moves = analyze(&["--each-move", "--engine", &engine, "--jobs", "2"]);
    assert_eq!(json!([moves[8]["move_score"], moves[8]["mark"]]), json!([{"mate": -2}, "blunder"]));
}

#[test]
fn an_engine_that_cannot_serve_is_refused_before_any_work() {
    let engine = format!("'{QUINTILE}'");
    for (args, cause) in [
        (&["--engine", "./no-such-engine"][..], "no-such-engine"),
        (&["--engine", &engine, "--option", "Style=wild"], "Style"),
    ] {
        let run = run(QUINTILE, &[&["analyze", "--depth", "1"], args].concat(), GAMES);
        assert!(run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    }
}
