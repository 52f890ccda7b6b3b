//! Each game counts once, for the player who won it.

use crate::programs::Desk;
use crate::{assert_refused, only_game, outline, replayed};
use quintile::internal::record::{GameReader, GameResult};
use serde_json::{Value, json};

/// White wins HexQuint.
const WON: &str = "1. a1 i9 2. b2 h9 3. c3 g9 4. d4 f9 5. e5";

fn game(white: &str, black: &str, result: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n{moves}")
}

/// Each player's name, wins, draws and losses.
fn records(list: &Value) -> Vec<String> {
    let players = ["ratings", "unrated"].into_iter().flat_map(|key| list[key].as_array().unwrap());
    let record =
        |it: &Value| format!("{} {} {} {}", it["name"].as_str().unwrap(), it["wins"], it["draws"], it["losses"]);
    let mut records: Vec<String> = players.map(record).collect();
    records.sort();
    records
}

fn rated(text: &str) -> Vec<String> {
    records(&Desk::with(&[("file", text)]).json("quintile-referee ratings file --json"))
}

#[test]
fn a_tag_that_comes_again_begins_a_new_game() {
    assert_eq!(rated(&game("a", "b", "1-0", "").repeat(1000)), ["a 1000 0 0", "b 0 0 1000"]);
    let mixed = "[White \"a\"][Black \"b\"][Result \"1-0\"] [black \"a\"][White \"b\"][Result \"1-0\"]";
    assert_eq!(rated(mixed), ["a 1 0 1", "b 1 0 1"]);

    let remarks = only_game("hexquint", "[Event \"x\"]\n[Note \"one\"]\n[Note \"two\"]\n1. e5 *");
    assert!(remarks.to_pgn().contains("[Note \"one\"]\n[Note \"two\"]"));
    let doubled = "[Variant \"quad\"]\n[Result \"*\"]\n[Result \"1-0\"]\n1. a1 1-0";
    assert_refused(&outline("hexquint", doubled), 3, &["a tag comes again", "Variant"]);
}

#[test]
fn what_trails_a_result_is_no_game() {
    for tail in [" 1-0", "\n1-0\n", "\n\n*", " {resigns} 1-0", " (resigns)", " 2."] {
        assert_eq!(outline("hexquint", format!("1. e5 e6 1-0{tail}")), ["e5 e6"], "{tail}");
        let next = replayed("hexquint", None, format!("1. e5 e6 1-0{tail}\n[Event \"x\"]\nd4 *")).remove(1).unwrap();
        assert_eq!((next.moves, next.annotations), (vec!["d4".into()], vec![]), "{tail}");
    }
    assert_eq!(only_game("hexquint", "1. e5 1-0 {on time}").last_comment.unwrap(), "on time");
    assert_refused(&outline("hexquint", "1. e5 e6 1-0 0-1"), 1, &["ends with 1-0, and then with 0-1"]);
}

#[test]
fn analyses_and_reviewed_copies_of_games_do_not_count_again() {
    let hive = "1. wS1\n2. bS1 wS1-\n3. wQ -wS1\n4. bQ bS1-\n5. wA1 \\wS1\n6. bA1 bS1/\n7. wA2 /wS1\n8. bA2 bS1\\\n\
        9. wG1 -wA1\n10. bG1 bA1-\n";
    for (flag, text) in [
        ("", game("a", "b", "1-0", &format!("{}\n", WON.to_uppercase()))),
        ("", format!("[Round \"\"]\n[Time Control \"5\"]\n{}", game("a", "b", "1-0", "1. e5 e6 2. d4"))),
        ("", format!("[GameType \"Base\"]\n{}", game("a", "b", "WhiteWins", hive))),
        ("--game hive", game("a", "b", "1-0", hive)),
    ] {
        let desk = Desk::with(&[("all/games.pgn", &text)]);
        for (name, form) in [("last.jsonl", "jsonl"), ("totals.jsonl", "jsonl --totals"), ("reviewed.pgn", "pgn")] {
            let results = desk.out(&format!("quintile analyze all/games.pgn --depth 1 {flag} --format {form}"));
            desk.write(&format!("all/{name}"), results);
        }
        assert_eq!(records(&desk.json("quintile-referee ratings all --json")), ["a 1 0 0", "b 0 0 1"], "{text}");
    }

    let desk = Desk::with(&[("all/puzzles.jsonl", include_str!("../data/puzzles-1.jsonl"))]);
    desk.out("quintile-referee match --game quad --games 4 --each nodes=50 --out all/match");
    for (name, form) in [("last.jsonl", "jsonl"), ("last.tsv", "tsv"), ("reviewed.pgn", "pgn")] {
        desk.write(
            &format!("all/{name}"),
            desk.out(&format!("quintile analyze all/match/games.jsonl --depth 1 --format {form}")),
        );
    }
    assert_eq!(desk.json("quintile-referee ratings all all/last.tsv --json")["games"], 4);
}

#[test]
fn the_winner_that_a_tag_names_gets_the_win() {
    let ataxx = "[Black \"a\"] [White \"b\"] [Result \"1-0\"] [Winner \"a\"] [Loser \"b\"]\n";
    assert_eq!(rated(ataxx), ["a 1 0 0", "b 0 0 1"]);
    let drawn = "[Black \"a\"] [White \"b\"] [Result \"1/2-1/2\"] [FEN \"x5o/7/7/7/7/7/o5x x 0 1\"]";
    assert_eq!(GameReader::new(drawn.as_bytes()).next().unwrap().unwrap().white.unwrap(), "a");
    assert_eq!(rated("[Black \"a\"] [White \"b\"] [Result \"1-0\"]"), ["a 0 0 1", "b 1 0 0"]);
    assert_eq!(rated("white,black,winner\na,b,b\na,b,White\n"), ["a 1 0 1", "b 1 0 1"]);
    for text in [
        game("a", "b", "1-0", "[Winner \"b\"]"),
        game("a", "b", "1/2-1/2", "[Loser \"b\"]"),
        r#"{"white": "a", "black": "b", "result": "0-1", "winner": "a", "moves": []}"#.into(),
    ] {
        assert_refused(&outline("hexquint", text), 1, &["is said to be"]);
    }
    let lost = format!("[Variant \"hexquint\"]\n{}", game("a", "b", "0-1", WON));
    Desk::with(&[("file", &lost)]).run("quintile-referee ratings file").assert_says(2, &["the moves give 1-0"]);
}

#[test]
fn names_in_an_older_encoding_are_refused_and_never_damaged() {
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>();
    let desk = Desk::with(&[]);
    for text in [
        game("Ann", "Müller", "1-0", "1. e5\n") + &game("Möller", "Ann", "1-0", "1. e5\n"),
        "moves,white,black,result\ne5,Müller,Möller,1-0\n".into(),
        "\n{\"moves\": \"e5\", \"white\": \"Müller\", \"black\": \"Möller\", \"result\": \"1-0\"}".into(),
    ] {
        desk.write("file", latin(&text));
        for line in [
            "quintile analyze file --depth 1 --format pgn",
            "quintile-referee ratings file",
            "quintile-referee report file",
        ] {
            let ran = desk.run(line);
            assert!(ran.status > 0 && ran.out.is_empty() && !ran.err.contains('\u{FFFD}'), "{line}: {}", ran.err);
            ran.assert_says(ran.status, &["line 2", "iconv -f"]);
        }
    }
    // Only the game that holds the letter is lost.
    for bad in ["[Event \"é\"]\n1. e6", "1. e6 {é} *", "1. e6 {\né\n} *", "[Event \"x\"]\n1. e6 ½-½"] {
        let read = outline("hexquint", latin(&format!("1. e5\n{bad}\n[Event \"x\"]\n1. d4 *")));
        assert!(read.len() == 3 && read[0] == "e5" && read[1].contains("iconv") && read[2] == "d4", "{read:?}");
    }
}

#[test]
fn spaces_and_the_form_of_accents_do_not_part_names_and_case_is_pointed_out() {
    let games = |names: [&str; 2]| names.map(|name| game(name, "b", "1/2-1/2", "1. e5 e6\n")).concat();
    assert_eq!(rated(&games(["Ren\u{E9}", " Rene\u{301}\u{A0}"])), ["Ren\u{E9} 0 2 0", "b 0 2 0"]);
    for twin in ["Ann.", "Ａｎｎ"] {
        Desk::with(&[("file", &games(["Ann", twin]))])
            .run("quintile-referee ratings file")
            .assert_says(0, &["spelt apart"]);
    }
    let desk = Desk::with(&[("file", &games(["Ann", "ann"]))]);
    for line in
        ["quintile-referee ratings file", "quintile-referee report file", "quintile analyze file --totals --depth 1"]
    {
        desk.run(line).assert_says(0, &["'Ann'", "'ann'", "spelt apart"]);
    }
}

#[test]
fn a_game_string_must_agree_with_its_moves() {
    let cut = "Base+MLP;WhiteWins;White[9];wL;bL wL-";
    assert_refused(&outline("hexquint", cut), 1, &["White[9]", "cut short"]);
    let desk = Desk::with(&[]);
    desk.run_on("quintile-uhp", &format!("newgame {cut}\n")).assert_says(0, &["err ", "cut short"]);
    desk.run_on("quintile --game hive", &format!("position {cut}\n")).assert_says(0, &["cut short"]);

    let rows = include_str!("../data/hive-midgame.tsv").lines().filter_map(|row| row.rsplit('\t').next());
    let won = rows.into_iter().find(|game| game.contains(";WhiteWins;")).unwrap();
    assert_refused(&outline("hexquint", won.replace("WhiteWins", "BlackWins")), 1, &["the moves give 1-0"]);
    assert_eq!(only_game("hexquint", "Base;BlackWins;Black[1];wS1").result, GameResult::P2Win);
}

#[test]
fn a_table_of_results_is_rated_and_is_not_taken_for_positions() {
    let table = "White;Black;Result\na;b;1-0\na;b;1-0\nb;a;0,5 - 0,5\nb;a;1:0\n";
    assert_eq!(rated(table), ["a 2 1 1", "b 1 1 2"]);
    assert_eq!(rated(r#"{"White": "a", "Black": "b", "Result": "1-0"}"#), ["a 1 0 0", "b 0 0 1"]);
    let desk = Desk::with(&[("table", table), ("dates", "White,Black,Result\na,b,Jan-00\n")]);
    assert_eq!(desk.json("quintile-referee report table --json")["distinct_games"], 4);
    desk.run("quintile analyze table --depth 1").assert_says(1, &["a result with no moves", "ratings"]);
    desk.run("quintile-referee ratings dates").assert_says(2, &["line 2", "'Jan-00' is not a result"]);
}

#[test]
fn a_report_on_peoples_games_says_what_happened() {
    let games = [
        game("a", "b", "1-0", WON),
        game("b", "a", "*", "1. e5 e6"),
        game("a", "b", "0-1", "1. e5 d4"),
        game("a", "b", "0-1", "1. e5 f6"),
        game("a", "b", "1/2-1/2", "1. e5 a1"),
        game("a", "b", "1-0", "[Termination \"Time forfeit\"]\n1. e5 a2"),
        game("a", "b", "1-0", ""),
    ];
    for tag in ["[Event \"x\"]\n[Variant \"hexquint\"]\n", "[Event \"x\"]\n"] {
        let desk = Desk::with(&[("file", &games.iter().map(|game| format!("{tag}{game}\n\n")).collect::<String>())]);
        let summary = desk.json("quintile-referee report file --json");
        let reasons = json!({"rules": 1, "unfinished": 1, "resignation": 2, "agreement": 1, "time": 1, "unknown": 1});
        assert_eq!((&summary["reasons"], &summary["finished"]), (&reasons, &json!(true)));
        assert_eq!(records(&json!({"ratings": summary["ratings"], "unrated": []})), ["a 3 1 2", "b 2 1 3"]);
        let text = desk.out("quintile-referee report file");
        assert!(
            text.contains(": 7 games\n") && text.contains("1 unfinished game") && !text.contains("disagree"),
            "{text}"
        );
    }
    let chess = game("a", "b", "0-1", "1. f3 e5 2. g4 Qh4# 0-1\n") + &game("a", "b", "1-0", "1. e4 e5 2. Nf3 1-0\n");
    let summary = Desk::with(&[("file", &chess)]).json("quintile-referee report file --json");
    assert_eq!(
        (&summary["reasons"], &summary["endings"]),
        (&json!({"rules": 1, "resignation": 1}), &json!({"checkmate": 1}))
    );
}
