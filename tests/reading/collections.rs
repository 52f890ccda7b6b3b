//! Several files and folders, `--player`, and the puzzles of players' games.

use crate::programs::Desk;
use crate::{SGF, TRX};

fn desk() -> Desk {
    Desk::with(&[
        ("all/10.sgf", SGF),
        ("all/9/records.trx", TRX),
        ("all/notes.txt", "These are the games that we played in the spring."),
        ("all/picture.png", "x"),
        ("more", "[White \"ann\"]\n[Black \"Cy\"]\n1. e5 *"),
    ])
}

#[test]
fn every_tool_takes_several_files_and_folders() {
    let desk = desk();
    let rows = desk.rows("quintile analyze all more --depth 1 --format jsonl", &["file", "number", "line"]);
    // The rows are JSON, which doubles a backslash.
    let rows: Vec<String> = rows.iter().map(|row| row.replace(r"\\", "/")).collect();
    assert_eq!(rows, ["all/9/records.trx 1 2", "all/9/records.trx 2 13", "all/10.sgf 1 1", "more 1 1"]);
    let table = desk.out("quintile analyze all more --depth 1 --format tsv");
    let last_cells: Vec<&str> = table.trim_end().rsplit('\t').take(4).collect();
    assert!(matches!(last_cells[..], ["more", _chances, "Cy", "ann"]), "{table}");
    assert_eq!(desk.out("quintile render all more --number 4 --ply 1"), desk.out("quintile render more --ply 1"));
    let solved =
        desk.rows("quintile solve --positions more all/10.sgf --movetime 1 --memory 1 --json", &["input_file"]);
    assert_eq!(solved, ["more", "all/10.sgf"]);
    desk.run("quintile convert all more --to positions")
        .assert_says(0, &["notes.txt is left out", "prose", "moves e5"]);
    desk.run("quintile convert all/notes.txt more --to positions").assert_says(1, &["notes.txt, line 1", "moves e5"]);
    desk.run("quintile convert more lost --to positions").assert_says(2, &["cannot read lost"]);

    desk.write("book/one.txt", "startpos moves e5");
    desk.write("book/two.pgn", "1. d4 *");
    desk.out("quintile-referee match --each nodes=1 --games 4 --max-plies 2 --openings book --out match");
    assert_eq!(desk.rows("quintile explore match --format jsonl", &["moves", "games"]), ["[d4] 2", "[e5] 2"]);
}

#[test]
fn sgf_and_its_converted_copy_are_rated_once() {
    let desk = Desk::with(&[("all/game.sgf", SGF)]);
    desk.out("quintile convert all/game.sgf --to mzinga --out all/mzinga");
    desk.write("all/game.jsonl", desk.out("quintile convert all/game.sgf --to jsonl"));
    assert_eq!(desk.json("quintile-referee ratings all --json")["games"], 1);
    assert_eq!(desk.json("quintile-referee report all/game.sgf --json")["reasons"]["resignation"], 1);
}

#[test]
fn a_converted_match_is_the_same_match() {
    let desk = Desk::with(&[]);
    desk.out("quintile-referee match --game trax --games 4 --each nodes=20 --out all/match");
    let scores = |path: &str| desk.json(&format!("quintile-referee report {path} --json"))["pairings"].clone();
    for form in ["pgn", "jsonl", "trx"] {
        desk.write(&format!("all/copy.{form}"), desk.out(&format!("quintile convert all/match --to {form}")));
        assert_eq!(scores(&format!("all/copy.{form}")), scores("all/match"), "{form}");
    }
    assert_eq!(desk.json("quintile-referee ratings all --json")["games"], 4);
}

#[test]
fn a_player_is_chosen_by_name() {
    let desk = desk();
    let command = "quintile analyze all more --depth 1 --format jsonl --player";
    assert_eq!(desk.rows(&format!("{command} ' Ann'"), &["game"]), ["trax", "hive-mlp"]);
    desk.run(&format!("{command} Ann")).assert_says(0, &["'ann' is spelt apart"]);
    desk.run(&format!("{command} Cyy")).assert_says(2, &["no game has a player named 'Cyy'", "nearest name is 'Cy'"]);
}

#[test]
fn puzzles_name_the_players_and_can_be_kept_to_missed_wins() {
    // Ann overlooks e5, and Bo then wins with e9.
    let game = "[White \"Ann\"]\n[Black \"Bo\"]\n1. a1 i9 2. b2 h9 3. c3 g9 4. d4 f9 5. a2 e9 0-1\n";
    let desk = Desk::with(&[("game", game)]);
    let command = "quintile puzzles game --count 1 --plies 1";
    let rows = |flags: &str| {
        desk.rows(&format!("{command} --format jsonl {flags}"), &["white", "black", "ply", "played", "missed", "line"])
    };
    for seed in 1..4 {
        assert_eq!(rows(&format!("--missed --seed {seed}")), ["Ann Bo 9 a2 true [e5]"]);
        assert_eq!(rows(&format!("--player Bo --seed {seed}")), ["Ann Bo 10 e9 false [e9]"]);
    }
    desk.run(&format!("{command} --player Bo --missed")).assert_says(1, &["found only 0"]);
    assert!(desk.out(&format!("{command} --missed")).contains("From Ann – Bo, ply 9; the win was missed with a2"));
}
