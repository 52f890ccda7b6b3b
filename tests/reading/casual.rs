//! Recorded games that break a rule which only tournaments have.

use crate::programs::Desk;
use crate::{SGF, only_game};
use quintile::internal::record::GameResult;

/// The position after the fourth ply stands for the third time after the twelfth.
const SHUFFLE: &str = r"Base;InProgress;White[8];wS1;bB1 wS1-;wQ \wS1;bQ bB1\;wQ -wS1;bQ bB1-;wQ \wS1;bQ bB1\;wQ -wS1;bQ bB1-;wQ \wS1;bQ bB1\;wA1 -wQ;bA1 bQ-";

#[test]
fn they_are_reviewed_drawn_and_explored() {
    for (text, plies) in [(SGF, 6), (SHUFFLE, 14)] {
        let desk = Desk::with(&[("game", text)]);
        for engine in [String::new(), format!("--engine {}", env!("CARGO_BIN_EXE_quintile"))] {
            let rows =
                desk.rows(&format!("quintile analyze game --each-move --depth 2 --format jsonl {engine}"), &["result"]);
            assert_eq!(rows, vec!["none"; plies]);
        }
        assert_eq!(only_game("hive", desk.out("quintile analyze game --depth 1 --format pgn")).moves.len(), plies);
        assert!(desk.out("quintile render game").contains(&format!("Ply {plies}")));
        assert_eq!(desk.rows("quintile explore game --plies 99 --format jsonl", &["games"]), ["1"]);
        desk.run_on("quintile perft 1 -", text).assert_says(0, &["nodes"]);
    }
}

#[test]
fn matches_and_engines_keep_the_tournament_rules() {
    for (text, cause) in [("Base;InProgress;Black[1];wQ", "first turn"), (SHUFFLE, "repetition")] {
        let desk = Desk::with(&[("book", text)]);
        desk.run("quintile-referee match --each nodes=1 --games 2 --openings book").assert_says(2, &[cause]);
        desk.run_on("quintile --game hive", &format!("position {text}\n")).assert_says(0, &["error", cause]);
    }
}

#[test]
fn a_game_that_stops_at_a_repetition_is_drawn_unless_it_has_a_winner() {
    let stopped = SHUFFLE.replace(";wA1 -wQ;bA1 bQ-", "").replace("[8]", "[7]");
    assert_eq!(only_game("hive", &stopped).result, GameResult::Draw);
    assert_eq!(only_game("hive", stopped.replace("InProgress", "BlackWins")).result, GameResult::P2Win);
}
