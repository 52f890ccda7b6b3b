//! `analyze`.

use crate::{QUINTILE, output, run};
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use quintile::internal::games::listings;
use quintile::internal::talk::ugi::Reply;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// White, to move, wins with `e5`; after anything but that or `e9`, Black wins with `e9`.
const RACE: &str = "a1 i9 b2 h9 c3 g9 d4 f9";

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn analyze(args: &[&str], input: impl Into<Vec<u8>>) -> Vec<Value> {
    objects(&output(QUINTILE, &[&["analyze", "--format", "jsonl"], args].concat(), input))
}

fn random_lines(game: &str, count: usize) -> String {
    let mut rng = Rng::new(5);
    let mut line = |_| {
        let mut play = Variant::parse(game).unwrap().start();
        for _ in 0..rng.below(7) {
            rng.choose(&play.legal_moves()).map(|name| play.play(name).unwrap());
        }
        format!("startpos moves {}\n", play.moves().join(" "))
    };
    (0..count).map(&mut line).collect()
}

#[test]
fn a_result_has_the_promised_keys() {
    let rows = analyze(&["--depth", "2"], format!("# two\nstartpos moves {RACE}\n\nstartpos moves {RACE} e5\n"));
    let expected = json!({
        "line": 2, "fen": "1bbbb/6/7/8/9/3w4/2w4/1w4/w4 w 11 11", "result": "none", "bestmove": "e5",
        "score": {"mate": 1}, "depth": rows[0]["depth"], "nodes": rows[0]["nodes"], "pv": ["e5"], "game": "hexquint",
        "number": 1, "white": null, "black": null, "wdl": [1000, 0, 0],
    });
    assert_eq!(rows[0], expected);
    let expected = json!({
        "line": 4, "fen": "1bbbb/6/7/8/4w4/3w4/2w4/1w4/w4 b 10 11", "result": "p1win", "bestmove": null,
        "score": null, "depth": 0, "nodes": 0, "pv": [], "game": "hexquint", "number": 2, "white": null, "black": null,
        "wdl": null,
    });
    assert_eq!(rows[1..], [expected]);
}

#[test]
fn results_are_the_same_at_any_number_of_jobs_and_equal_a_fresh_engines() {
    for game in listings().map(|game| game.name) {
        let lines = random_lines(game, 12);
        let with = |more: &[&str]| analyze(&[&["--game", game, "--nodes", "400"], more].concat(), lines.clone());
        let rows = with(&[]);
        assert_eq!(rows.len(), 12);
        assert_eq!(with(&["--jobs", "3"]), rows, "{game}");
        assert_eq!(with(&["--each-move", "--jobs", "4"]), with(&["--each-move"]), "{game}");

        let script = format!("position {}\ngo nodes 400", lines.lines().last().unwrap());
        let replies = output(QUINTILE, &["--game", game], script);
        let Some(Reply::Info(info)) = replies.lines().nth_back(1).and_then(Reply::parse) else { panic!("{replies}") };
        assert_eq!(json!([info.score, info.nodes, info.pv]), json!(["score", "nodes", "pv"].map(|key| &rows[11][key])));
    }
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_go_on() {
    let long = "x".repeat(2 << 20);
    let input = [b"startpos\nstartpos moves e5 e5\n\xFF\n", long.as_bytes(), b"\nrubbish\nstartpos"].concat();
    let run = run(QUINTILE, &["analyze", "--depth", "1", "--format", "jsonl", "--jobs", "2"], input);
    assert_eq!(run.code, Some(1));
    let rows = objects(&run.stdout);
    assert_eq!(rows.iter().map(|row| row["line"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    for (row, cause) in rows[1..5].iter().zip(["illegal move 'e5'", "UTF-8", "1 MiB", "bad position"]) {
        assert!(row["error"].as_str().unwrap().contains(cause) && row.as_object().unwrap().len() == 2, "{row}");
    }
    assert_eq!(rows[5]["bestmove"], rows[0]["bestmove"]);
    assert!(run.stderr.contains("standard input, line 2: illegal move") && run.stderr.contains("4 of 6"));
}

#[test]
fn each_move_marks_the_move_that_threw_the_game_away() {
    let game = format!("startpos moves {RACE} e1 e9");
    let rows = analyze(&["--depth", "3", "--each-move"], game.clone());
    let played: Vec<&str> = rows.iter().map(|row| row["move"].as_str().unwrap()).collect();
    assert_eq!(played.join(" "), format!("{RACE} e1 e9"));
    let judged = |row: &Value| json!(["ply", "side", "bestmove", "move_score", "loss", "mark"].map(|key| &row[key]));
    assert_eq!(judged(&rows[8]), json!([9, "w", "e5", {"mate": -2}, 1.0, "blunder"]));
    assert_eq!(judged(&rows[9]), json!([10, "b", "e9", {"mate": 1}, 0.0, null]));
    let text = output(QUINTILE, &["analyze", "--depth", "3", "--each-move"], game);
    let line = text.lines().nth(8).unwrap();
    assert!(line.contains("e1??") && line.ends_with("blunder; best was e5 (win in 1)"), "{line}");
}

#[test]
fn a_book_move_is_told_apart_and_gets_no_mark() {
    let book = RACE.replace(' ', " {book} ");
    let rows = analyze(&["--depth", "3", "--each-move"], format!("{book} {{book}} e1 {{book}} e9 *"));
    let told = |row: &Value| json!(["book", "loss", "mark"].map(|key| &row[key]));
    assert_eq!([told(&rows[8]), told(&rows[9])], [json!([true, 1.0, null]), json!([false, 0.0, null])]);
}

#[test]
fn multipv_gives_the_best_lines_in_every_format() {
    let args = ["--depth", "3", "--option", "MultiPV=5"];
    let row = &analyze(&args, "startpos moves e5")[0];
    let lines = row["lines"].as_array().unwrap();
    assert_eq!(lines[0], json!({"score": row["score"], "wdl": row["wdl"], "pv": row["pv"]}));
    let chances: Vec<u64> = serde_json::from_value(row["wdl"].clone()).unwrap();
    assert_eq!((chances.len(), chances.iter().sum()), (3, 1000u64));
    assert!(lines.is_sorted_by_key(|line| -line["score"]["cp"].as_i64().unwrap()), "{row}");
    assert_eq!(lines.iter().map(|line| line["pv"][0].as_str()).collect::<std::collections::BTreeSet<_>>().len(), 5);
    let printed = |format| output(QUINTILE, &[&["analyze", "--format", format], &args[..]].concat(), "startpos");
    assert_eq!(printed("text").lines().count(), 5);
    assert!(printed("tsv").contains("\tlines\terror\t") && printed("tsv").matches(" pv ").count() == 5);
}

#[test]
fn tsv_holds_the_moves_as_they_are_and_is_read_back() {
    for (game, moves) in [("trax", "@0+ @1/ A0\\"), ("hive", "wS1 bS1,-wS1 wQ,wS1\\")] {
        let args = ["analyze", "--depth", "1", "--each-move", "--format", "tsv", "--game", game];
        let tsv = output(QUINTILE, &args, format!("startpos moves {moves}"));
        let column = |at| tsv.lines().skip(1).map(|row| row.split('\t').nth(at).unwrap()).collect::<Vec<_>>();
        assert_eq!(column(11).join(" "), moves);
        let again = analyze(&["--depth", "1"], tsv.clone());
        assert_eq!(again.iter().map(|row| row["fen"].as_str().unwrap()).collect::<Vec<_>>(), column(1));
    }
}

#[test]
fn a_flag_names_the_format_and_a_compressed_file_is_unusable() {
    let clean = analyze(&["--depth", "1"], "startpos moves e5 e6");
    assert_eq!(analyze(&["--depth", "1", "--input-format", "PGN"], "e5 e6"), clean);
    let run = run(QUINTILE, &["analyze", "--depth", "1"], *b"\x1F\x8B\x08\0\n\xFF\n\xFF\n");
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.lines().count()), (Some(2), "", 1));
    assert!(run.stderr.contains("compressed"), "{}", run.stderr);
}

#[test]
fn pgn_and_records_name_their_own_game() {
    let args = ["--depth", "2", "--each-move"];
    let expected = analyze(&[&args[..], &["--game", "quad"]].concat(), "startpos moves a1 d4 h8");
    let pgn = "[Event \"?\"]\n[Variant \"quad\"]\n\n1. a1 {a note} d4 2. h8 *\n";
    let named_pgn = format!("[White \"a\"]\n[Black \"b\"]\n{pgn}");
    let record = json!({
        "format": 1, "id": 1, "pair": 1, "game": "quad", "white": "a", "black": "b", "fen": "8/8/8/8/8/8/8/8 w 15 15",
        "moves": ["a1", "d4", "h8"], "opening_plies": 0, "result": "draw", "reason": "max-plies",
    });
    assert_eq!(analyze(&args, pgn), expected);
    assert_eq!(analyze(&args, record.to_string()), analyze(&args, named_pgn));
    let whole = run(QUINTILE, &["analyze", "--depth", "1"], pgn);
    assert!(whole.stdout.lines().count() == 1 && whole.stderr.contains("--each-move"));
}

#[test]
fn every_row_of_tsv_has_the_columns_of_its_header() {
    let input = format!("startpos moves e5\nstartpos moves \x1B[0m\nstartpos moves {RACE} e5");
    for (more, rows) in [(&[][..], 3), (&["--each-move"][..], 11)] {
        let tsv =
            run(QUINTILE, &[&["analyze", "--depth", "1", "--format", "tsv"], more].concat(), input.clone()).stdout;
        let table: Vec<Vec<&str>> = tsv.lines().map(|line| line.split('\t').collect()).collect();
        assert_eq!(table[0][..8], ["line", "fen", "result", "bestmove", "score", "depth", "nodes", "pv"]);
        assert!(table.len() == rows + 1 && table.iter().all(|row| row.len() == table[0].len()), "{tsv}");
        let error = table[0].iter().position(|&name| name == "error").unwrap();
        assert!(table[2][error].starts_with("illegal move") && !tsv.contains('\x1B'), "{tsv}");
    }
}

#[test]
fn a_file_from_powershell_gives_the_clean_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my positions.txt");
    let saved = "\u{FEFF}\"startpos moves 1. E5 a1 2. e5-f6\"\r\n";
    std::fs::write(&path, saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let clean = analyze(&["--depth", "2", "-"], "startpos moves e5 a1 e5f6");
    assert_eq!(analyze(&["--depth", "2", path.to_str().unwrap()], ""), clean);
}

#[test]
fn wrong_usage_is_refused_before_any_work() {
    for (args, cause) in [
        (&[][..], "--depth"),
        (&["--depth", "1", "--jobs", "0"], "--jobs"),
        (&["--depth", "1", "no-such-file"], "no-such-file"),
        (&["--depth", "1", "src/bin"], "it has no games"),
        (&["--depth", "1", "--option", "Hush=1"], "Hash"),
    ] {
        let run = run(QUINTILE, &[&["analyze", "--format", "tsv"], args].concat(), "");
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{args:?}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

/// An `analyze` that has answered one line while its input is still open.
fn answering() -> Child {
    let mut command = Command::new(QUINTILE);
    command.args(["analyze", "--depth", "1"]).env_remove("RUST_LOG");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "startpos").unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap().starts_with("line 1: "));
    child
}

#[test]
fn results_are_streamed_and_a_closed_pipe_ends_them_quietly() {
    let mut child = answering();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while writeln!(stdin, "startpos").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

fn annotated(args: &[&str], input: &str) -> String {
    let pgn = output(QUINTILE, &[&["analyze", "--format", "pgn", "--depth", "3"], args].concat(), input);
    pgn.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn pgn_gains_a_review_and_keeps_all_that_it_had() {
    let game = "[Event \"Club\"]\n[Table \"3\"]\n1. a1! {mine} (1. b1) i9 2. b2 h9 3. c3 g9 4. d4 f9 5. a2 e9";
    let pgn = annotated(&[], game);
    for part in ["[Event \"Club\"]", "[Result \"0-1\"]", "[Table \"3\"]", "1. a1! {[%eval ", "mine} (1. b1)"] {
        assert!(pgn.contains(part), "no {part} in {pgn}");
    }
    assert!(pgn.ends_with("5. a2?? {[%eval #-1] [%best e5]} (5. e5) 5... e9 0-1"), "{pgn}");
    assert_eq!(annotated(&["--jobs", "3"], &game.repeat(2).replace("e9[", "e9\n[")), format!("{pgn} {pgn}"));
}

#[test]
fn a_second_review_replaces_the_marks_of_the_first() {
    let pgn = annotated(&[], &format!("{RACE} e5?? {{[%best a2]}} *"));
    assert!(pgn.ends_with("5. e5 1-0"), "{pgn}");
}

#[test]
fn a_position_becomes_a_game_of_its_best_line_and_a_bad_line_no_game() {
    let run =
        run(QUINTILE, &["analyze", "--format", "pgn", "--depth", "2"], "1bbbb/6/7/8/9/3w4/2w4/1w4/w4 w 11 11\n5/6 w\n");
    assert!(run.stdout.ends_with("\n\n{[%eval #1]} 1. e5 *\n\n"), "{}", run.stdout);
    assert!(run.code == Some(1) && run.stderr.contains("line 2"), "{}", run.stderr);
}
