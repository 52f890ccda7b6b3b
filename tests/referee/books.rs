//! Opening books and random openings.

use crate::harness::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn openings(records: &[Value]) -> Vec<String> {
    let opening = |record: &Value| {
        let plies = record["opening_plies"].as_u64().unwrap() as usize;
        format!("{} {}", record["fen"].as_str().unwrap(), moves(record)[..plies].join(" ")).trim().to_owned()
    };
    let of_pair = |pair: &[Value]| {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        opening(&pair[0])
    };
    records.chunks(2).map(of_pair).collect()
}

fn eight_fens() -> Vec<String> {
    (1..=8).map(|height| format!("a1,a1,a{height},b1,b1,c1 {}", ["w", "b"][height % 2])).collect()
}

fn played(book: impl AsRef<[u8]>, flags: &str) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.write("book", book);
    scratch.play(&format!("{QUICK} {flags}"));
    openings(&scratch.records("out"))
}

#[test]
fn every_opening_is_used_before_any_repeats() {
    let (scratch, book) = (Scratch::new(), eight_fens().join("\n"));
    scratch.write("book", &book);
    let finished = scratch.run(&format!("{QUICK} --openings book --games 18 --out out"));
    assert_has(&finished.stderr, &["warning", "8 openings for 9 pairs"]);
    let order = openings(&scratch.records("out"));
    assert_eq!(order[..8].iter().collect::<BTreeSet<_>>(), eight_fens().iter().collect());
    assert_eq!(order[8], order[0]);
    assert_eq!(played(&book, "--openings book --games 18 --concurrency 4"), order);
    assert_ne!(played(&book, "--openings book --games 18 --seed 2"), order);
}

#[test]
fn the_single_dash_form_reads_a_book_in_order() {
    assert_eq!(played(eight_fens().join("\n"), "-openings file=book format=epd start=7 -rounds 3"), {
        [6, 7, 0].map(|at| eight_fens()[at].clone())
    });
}

#[test]
fn with_either_side_to_move_each_record_replays_to_its_result() {
    let scratch = Scratch::new();
    scratch.write("book", eight_fens().join("\n"));
    let summary =
        scratch.play(&format!("{QUICK} --engine name=a args=style=best --engine name=b --openings book --games 16"));
    let records = scratch.records("out");
    for (record, white) in records.iter().zip(["a", "b"].iter().cycle()) {
        let outcome = replay(record).outcome().unwrap();
        assert_eq!((&record["result"], &record["ending"]), (&json!(outcome.verdict.word()), &json!(outcome.ending)));
        assert_eq!(record["white"], *white);
    }
    let count = |test: &dyn Fn(&Value) -> bool| records.iter().filter(|record| test(record)).count();
    assert_eq!(summary["pairings"][0]["wins"], count(&|record| loser(record) == Some("b")));
    assert_eq!(summary["pairings"][0]["losses"], count(&|record| loser(record) == Some("a")));
    assert_eq!(summary["seats"]["p1win"], count(&|record| record["result"] == "p1win"));
    assert_eq!(summary["seats"]["p2win"], count(&|record| record["result"] == "p2win"));
}

#[test]
fn every_kind_of_book_gives_the_same_opening() {
    let expected = ["a1,a1,a1,b1,b1,b1,c1,c1,c1,d1,d1,d1 w a1b1 c1d1"];
    let utf16: Vec<u8> = "\u{FEFF}startpos moves a1b1 c1d1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for book in [
        &b"# my book\r\n\r\n\"position startpos moves 1. A1-B1 c1d1\""[..],
        &utf16,
        b"[Variant \"Babylon\"]\n\n1. a1b1 {good} c1d1 2. a1a1 *\n",
    ] {
        assert_eq!(played(book, "--openings book --openings-plies 2 --games 2"), expected);
    }
}

#[test]
fn a_book_that_names_its_game_overrides_the_default() {
    let scratch = Scratch::new();
    scratch.write("book", "[Variant \"babylon-4-4\"]\n\n1. a1b1 *\n");
    let flags = "--each cmd=./mock depth=1 --engine args=fault=illegal --openings book --sprt elo0=0 elo1=400 --json";
    let finished = scratch.run(flags);
    assert_eq!(finished.summary()["game"], "babylon-4-4");
    assert_eq!(finished.stderr.matches("will now repeat").count(), 1);
}

#[test]
fn a_bad_book_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (book, cause) in [
        (&b"# nothing\n"[..], &["book: the book is empty"][..]),
        (b"\x7FELF\x00\x01\xFF", &["book: line 1", "not text"]),
        (b"startpos\n\nstartpos moves a1b1 a9a9", &["book: line 3", "illegal move 'a9a9'"]),
        (b"startpos\na1,b1 w moves a1b1", &["book: line 2", "the game is over"]),
        (b"5/6/7/8/9/8/7/6/5 w 15 15", &["book: line 1", "bad position"]),
        (b"[Variant \"quad\"]\n\n1. d4 *", &["book: line 1", "--game quad"]),
    ] {
        scratch.write("book", book);
        assert_has(&scratch.refusal(&format!("{QUICK} --openings book")), cause);
    }
    assert_has(&scratch.refusal(&format!("{QUICK} --openings missing")), &["cannot read missing"]);
}

#[test]
fn random_openings_follow_the_seed() {
    let first = played("", "--games 8 --random-plies 3");
    assert_eq!(first.iter().collect::<BTreeSet<_>>().len(), 4);
    assert!(first.iter().all(|opening| opening.split(' ').count() == 2 + 3));
    assert_eq!(played("", "--games 8 --random-plies 3 --concurrency 3"), first);
    assert_ne!(played("", "--games 8 --random-plies 3 --seed 2"), first);
}

#[test]
fn the_default_opening_leaves_a_short_game_unfinished() {
    let scratch = Scratch::new();
    scratch.play("--game babylon-2-1 --each cmd=./mock depth=1 --games 8");
    assert!(scratch.records("out").iter().all(|record| record["searches"] != json!([])));
}

#[test]
fn random_plies_follow_the_book_and_results_are_given_by_opening() {
    let scratch = Scratch::new();
    scratch.write("book", "startpos moves a1b1\nstartpos moves a1a1 b1b1\n");
    let summary = scratch.play(&format!("{QUICK} --openings book --random-plies 3 --games 24"));
    let records = scratch.records("out");
    assert!(openings(&records).iter().collect::<BTreeSet<_>>().len() > 8);
    let listed = summary["openings"].as_array().unwrap();
    assert_eq!(listed.iter().map(|it| &it["moves"]).collect::<Vec<_>>(), [&json!(["a1a1", "b1b1"]), &json!(["a1b1"])]);
    for opening in listed {
        let own: Vec<&Value> = records.iter().filter(|record| moves(record).starts_with(&moves(opening))).collect();
        assert!(own.iter().all(|it| it["opening_plies"] == moves(opening).len() + 3 && it["fen"] == opening["fen"]));
        for result in ["p1win", "p2win", "draw"] {
            assert_eq!(opening[result], own.iter().filter(|record| record["result"] == result).count());
        }
    }
    assert_has(&scratch.command("report out").stdout, &["Opening", "a1a1 b1b1"]);
    assert_has(&scratch.command("report out --html -").stdout, &["<h2>Openings</h2>", "a1a1 b1b1"]);
    assert_eq!(scratch.command("report out/games.pgn --json").summary(), summary);
    assert_eq!(Scratch::new().play(&format!("{QUICK} --random-plies 0 --games 8")).get("openings"), None);
}

#[test]
fn chess_moves_are_read_as_books_spell_them() {
    for book in [
        "1. e4 a6 2. e5 d5 3. exd6 e.p. Nf6 4. Nf3 *",
        "1. e2-e4 a6 2. e5 d5 3. e5:d6ep ♞f6 4. Ng1–f3 *",
        "startpos moves e4 a6 e5 d5 exd6 e.p. Nf6 Nf3",
    ] {
        let scratch = Scratch::new();
        scratch.write("book", book);
        scratch.play(&format!("--game chess {} --openings book --max-plies 8", crate::chess::CHESS));
        assert!(openings(&scratch.records("out"))[0].ends_with("e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 g1f3"), "{book}");
    }
}
