//! `quintile openings`.

use crate::{position, run, solve};
use quintile::internal::games::listings;
use serde_json::Value;
use std::collections::HashSet;

fn book(game: &str, more: &[&str]) -> (i32, String, String) {
    run(&[&["openings", "--game", game, "--option", "Hash=1", "--nodes", "300"], more].concat())
}

#[test]
fn a_book_is_distinct_and_follows_its_seed() {
    for game in listings().map(|game| game.name) {
        let (status, fens, err) = book(game, &["--count", "6"]);
        assert_eq!((status, err.as_str()), (0, ""), "{game}");
        let plays: Vec<_> = fens.lines().map(|fen| position(game, fen)).collect();
        assert!(plays.iter().all(|play| play.outcome().is_none()));
        assert_eq!(plays.iter().map(|play| play.symmetry_key()).collect::<HashSet<_>>().len(), 6);
        assert!(book(game, &["--count", "7", "--option", "Threads=2"]).1.starts_with(&fens));
        assert_ne!(book(game, &["--count", "6", "--seed", "2"]).1, fens);
    }
}

#[test]
fn a_book_can_begin_at_a_position() {
    let from = position("quint", "startpos moves d4 e5");
    let (status, fens, _) =
        book("quint", &["--count", "3", "--plies", "1", "--margin", "2000", "--from", "startpos moves d4 e5"]);
    let children: HashSet<String> = from.legal_moves().iter().map(|name| crate::after(&from, name).fen()).collect();
    assert_eq!((status, fens.lines().filter(|&fen| children.contains(fen)).count()), (0, 3));
    let (status, _, err) = book("babylon", &["--count", "1", "--from", "a5,b7 b"]);
    assert!(status == 2 && err.contains("the game is over"), "{err}");
}

#[test]
fn every_opening_scores_within_the_margin() {
    let scores = |margin: &str| -> Vec<i64> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, book("hexquint", &["--count", "8", "--margin", margin]).1).unwrap();
        let path = file.path().to_str().unwrap();
        let (_, rows, _) = run(&["analyze", path, "--option", "Hash=1", "--nodes", "300", "--format", "jsonl"]);
        rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()["score"]["cp"].as_i64().unwrap()).collect()
    };
    let narrow = scores("30");
    assert!(narrow.len() == 8 && narrow.iter().all(|score| score.abs() <= 30), "{narrow:?}");
    assert!(scores("5000").iter().any(|score| score.abs() > 30));
}

#[test]
fn babylon_gives_each_side_wins_by_turns() {
    let (_, fens, _) = book("babylon", &["--count", "8"]);
    let results: Vec<_> = fens.lines().map(|fen| solve(&position("babylon", fen)).verdict.word()).collect();
    assert_eq!(results, ["p1win", "p2win"].repeat(4));
}

#[test]
fn too_few_positions_are_printed_and_explained() {
    // A hexagon of side 5 has nine kinds of cell.
    let (status, fens, err) = book("hexquint", &["--count", "10", "--plies", "1", "--margin", "5000"]);
    assert_eq!((status, fens.lines().count()), (1, 9));
    assert!(err.contains("only 9 of 10") && err.contains("--plies"), "{err}");
    let (status, fens, err) = book("babylon-1-1", &["--count", "1"]);
    assert!(status == 1 && fens.is_empty() && err.contains("only 0 of 1"), "{err}");
}
