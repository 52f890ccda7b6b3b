//! `quintile puzzles`, checked by a plain search.

use crate::{position, run};
use quintile::{Play, Side, Variant, Verdict};
use serde_json::Value;

fn wins_within(play: &mut Play, winner: Side, plies: usize) -> bool {
    if play.outcome().is_some() || plies == 0 {
        return play.outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(winner));
    }
    let attacks = play.side_to_move() == winner;
    let mut moves = play.legal_moves().into_iter();
    moves.any(|name| wins_after(play, &name, winner, plies) == attacks) == attacks
}

fn wins_after(play: &mut Play, name: &str, winner: Side, plies: usize) -> bool {
    play.play(name).unwrap();
    let wins = wins_within(play, winner, plies - 1);
    play.truncate(play.plies() - 1);
    wins
}

fn puzzles(args: &[&str]) -> Vec<Value> {
    let (status, out, err) = run(&[&["puzzles", "--format", "jsonl"], args].concat());
    assert_eq!((status, err.as_str()), (0, ""), "{args:?}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn check(puzzle: &Value, plies: usize) {
    let mut play = position(puzzle["game"].as_str().unwrap(), puzzle["fen"].as_str().unwrap());
    let line: Vec<&str> = puzzle["line"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    let winner = play.side_to_move();
    let mut winning = play.legal_moves();
    winning.retain(|name| wins_after(&mut play, name, winner, plies));
    assert_eq!(winning, line[..1], "{puzzle}");
    assert!(!wins_within(&mut play, winner, plies - 1), "{puzzle}");
    play.play_all(&line).unwrap();
    assert_eq!((play.outcome().unwrap().verdict, line.len()), (Verdict::Win(winner), plies), "{puzzle}");
}

#[test]
fn every_game_has_puzzles_with_one_first_move_and_the_length_asked_for() {
    let mut games: Vec<Variant> = Variant::rule_sets().collect();
    games.dedup_by_key(|game| game.listing().name);
    for game in games {
        let found = puzzles(&["--game", game.name(), "--count", "1", "--plies", "3"]);
        assert_eq!(found.len(), 1);
        found.iter().for_each(|puzzle| check(puzzle, 3));
    }
    puzzles(&["--game", "babylon", "--count", "5", "--plies", "5"]).iter().for_each(|puzzle| check(puzzle, 5));
}

#[test]
fn the_seed_decides_the_puzzles_and_the_jobs_do_not() {
    let found = |more: &[&str]| puzzles(&[&["--game", "quad", "--count", "4", "--plies", "3"], more].concat());
    assert_eq!(found(&[]), found(&["--jobs", "3"]));
    assert_ne!(found(&[]), found(&["--seed", "2"]));
}

#[test]
fn a_file_gives_what_it_has_and_says_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let [games, page] = ["games.txt", "sheet.html"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    // Only e3 makes a four that is open at both ends.
    std::fs::write(&games, "startpos moves e5 e8 e4 a1 e6 i9 e3 e2 e7\nstartpos moves z9\nstartpos\n").unwrap();
    let (status, out, err) =
        run(&["puzzles", &games, "--count", "2", "--plies", "3", "--format", "jsonl", "--html", &page]);
    let puzzle: Value = serde_json::from_str(&out).unwrap();
    check(&puzzle, 3);
    assert_eq!([&puzzle["line"][0], &puzzle["input_line"]], [&Value::from("e3"), &Value::from(1)]);
    assert!(status == 1 && err.contains("line 2: ") && err.contains("found only 1 of 2"), "{err}");

    let page = std::fs::read_to_string(page).unwrap();
    let (tasks, solutions) = page.split_once("<h2>Solutions").unwrap();
    assert!(tasks.contains("White wins in 2 moves") && tasks.contains("<img") && solutions.contains("<li>e3 "));

    let (status, _, err) = run(&["puzzles", &games, "--count", "1", "--plies", "3", "--html", &games]);
    assert!(status == 2 && err.contains("is the input"), "{err}");
}

#[test]
fn the_stored_puzzles_of_format_1_are_read_as_positions() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/puzzles-1.jsonl");
    let (_, out, _) = run(&["solve", "--positions", path, "--shortest", "--json", "--memory", "16"]);
    let stored: Vec<&str> = include_str!("../data/puzzles-1.jsonl").lines().collect();
    assert_eq!(out.lines().count(), stored.len());
    for (solved, puzzle) in out.lines().zip(stored) {
        let [solved, puzzle]: [Value; 2] = [solved, puzzle].map(|line| serde_json::from_str(line).unwrap());
        assert_eq!(solved["bestmove"], puzzle["line"][0]);
        assert_eq!(solved["within_plies"], puzzle["line"].as_array().unwrap().len());
    }
}
