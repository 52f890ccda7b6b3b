//! Errors that come of a game that no one named, or of a file that holds no games.

use crate::programs::Desk;
use crate::{assert_refused, outline};

const HIVE: &str = "startpos moves wS1 bS1,wS1-";

#[test]
fn every_program_says_which_game_it_assumed() {
    let desk = Desk::with(&[("moves", HIVE), ("fen", "wQbQ w Base -"), ("pgn", "1. wS1 bS1 wS1- *")]);
    for (line, input) in [
        ("quintile analyze --depth 1 moves", ""),
        ("quintile analyze --depth 1 fen", ""),
        ("quintile analyze --depth 1 --format pgn pgn", ""),
        ("quintile render pgn", ""),
        ("quintile render 'HIVE'", ""),
        ("quintile perft 1 'HIVE'", ""),
        ("quintile map --depth 1 'HIVE'", ""),
        ("quintile solve --memory 1 --positions moves", ""),
        ("quintile puzzles --count 1 --plies 1 pgn", ""),
        ("quintile play 'HIVE'", ""),
        ("quintile", "position HIVE\n"),
        ("quintile", "position fen wQbQ w Base -\n"),
        ("quintile-gtp --position 'HIVE'", ""),
        ("quintile-referee match --games 2 --each nodes=1 --openings pgn", ""),
    ] {
        let (line, input) = (line.replace("HIVE", HIVE), input.replace("HIVE", HIVE));
        let says_so = |line: &str| {
            let ran = desk.run_on(line, &input);
            (ran.out + &ran.err).contains("HexQuint was assumed: name any other game with --game")
        };
        assert!(says_so(&line) && !says_so(&format!("{line} --game hexquint")), "{line}");
    }
    let named = desk.run_on("quintile analyze --depth 1", "[Variant \"hexquint\"]\n1. wS1 *");
    assert!(named.err.contains("illegal move") && !named.err.contains("assumed"), "{}", named.err);
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let letter = "Dear Ann,\n\nThank you for the games of last week.\nShall we play again on Friday?\n\nYours, Bo\n";
    let settings = include_str!("../data/reports/format-1/match.json");
    for (text, what) in [
        (letter, "prose"),
        (&letter.repeat(20), "prose"),
        (settings, "the settings of a match"),
        (&settings.replace('\n', ""), "the settings of a match"),
        (include_str!("../data/reports/format-1/summary.json"), "the summary of a match"),
        (include_str!("../data/tuning-1/tune.json"), "run"),
        (include_str!("../data/tuning-1/steps.jsonl"), "a tuning run"),
        ("{\n  \"name\": \"x\"\n}", "JSON with no moves"),
        ("<!DOCTYPE html>\n<html>", "a web page"),
        ("%PDF-1.4\n1 0 obj", "PDF"),
    ] {
        let desk = Desk::with(&[("file", text)]);
        for line in [
            "quintile analyze --depth 1 file",
            "quintile render file",
            "quintile-referee ratings file",
            "quintile-referee report file",
        ] {
            desk.run(line).assert_says(2, &["not a file of games", what]);
        }
    }
    assert_refused(&outline("hexquint", "[section one]\n"), 1, &["no game"]);
    assert_refused(&outline("hexquint", "startpos\nThat was all of them."), 2, &["prose", "'#'"]);
}
