//! The counts from the start are those that Mzinga publishes. On the others, nokamute and Mzinga agree.

use crate::position;
use quintile::Variant;
use std::sync::atomic::AtomicBool;

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect()).collect()
}

#[test]
fn counts_from_the_start_match_in_every_game_type() {
    let rows = rows(include_str!("../data/hive-perft.tsv"));
    assert_eq!(rows.len(), 40);
    for row in rows {
        let count = Variant::parse(row[0]).unwrap().start().perft(row[1].parse().unwrap(), &AtomicBool::new(false));
        assert_eq!(count, row[2].parse().ok(), "{row:?}");
    }
}

#[test]
fn counts_and_results_in_the_middle_of_games_match() {
    let rows = rows(include_str!("../data/hive-midgame.tsv"));
    assert_eq!(rows.len(), 59);
    for row in rows {
        let play = position(row[6]);
        let result = match row[1] {
            "WhiteWins" => Some("p1win"),
            "BlackWins" => Some("p2win"),
            "Draw" => Some("draw"),
            _ => None,
        };
        assert_eq!(play.outcome().map(|outcome| outcome.verdict.word()), result, "{}", row[6]);
        for depth in 1..=3 {
            let expected = row[1 + depth as usize].parse().ok();
            assert_eq!(play.perft(depth, &AtomicBool::new(false)), expected, "{} at depth {depth}", row[6]);
            assert_eq!(
                position(&play.fen()).perft(depth.min(2), &AtomicBool::new(false)),
                row[1 + depth.min(2) as usize].parse().ok()
            );
        }
    }
}
