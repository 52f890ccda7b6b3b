//! The same command resumes a match, however it ended, and nothing else may touch its folder.

use crate::harness::*;

#[test]
fn a_killed_match_with_a_torn_record_ends_like_an_unbroken_one() {
    let flags = format!("{QUICK} --engine args='style=best delay=3' --games 30");
    let (unbroken, broken) = (Scratch::new(), Scratch::new());
    let expected = unbroken.play(&flags);

    let mut referee = broken.spawn(&format!("{flags} --out out"));
    broken.await_lines("out/games.jsonl", "\n", 6);
    referee.kill().unwrap();
    referee.wait().unwrap();
    let log = broken.read("out/games.jsonl");
    let lines: Vec<&str> = log.lines().collect();
    broken.write("out/games.jsonl", format!("{}\n{}", lines[..5].join("\n"), &lines[5][..lines[5].len() / 2]));

    let finished = broken.run(&format!("{flags} --out out --json --concurrency 3"));
    assert_has(&finished.stderr, &["line 6 was cut short", "resuming after 5"]);
    assert_eq!(finished.summary(), expected);
    assert_eq!(broken.games("out"), unbroken.games("out"));
    let pgn = broken.read("out/games.pgn");
    let ids = pgn.lines().filter_map(|line| line.strip_prefix("[GameId \"")?.strip_suffix("\"]")?.parse::<u32>().ok());
    assert!(ids.eq(1..=30));
}

#[test]
fn raising_the_games_extends_a_tournament() {
    let flags = format!("{QUICK} --engine name=a --engine name=b args=style=best --engine name=c");
    let (direct, raised) = (Scratch::new(), Scratch::new());
    raised.play(&format!("{flags} --games 2"));
    assert_eq!(raised.play(&format!("{flags} --games 6")), direct.play(&format!("{flags} --games 6")));
    assert_eq!(raised.games("out"), direct.games("out"));
}

#[track_caller]
fn assert_refused_untouched(scratch: &Scratch, flags: &str, cause: &[&str]) {
    let before = scratch.files("out");
    let finished = scratch.run(&format!("{flags} --out out"));
    assert_eq!(finished.status, Some(2), "{flags}");
    assert_has(&finished.stderr, cause);
    assert!(scratch.files("out") == before);
}

#[test]
fn other_settings_another_book_or_a_rebuilt_engine_are_refused() {
    let scratch = Scratch::new();
    scratch.script("engine", "exec ./mock");
    scratch.write("book", "startpos moves a1b1");
    let flags = "--game babylon --each cmd=./engine depth=1 --openings book";
    scratch.play(&format!("{flags} --games 4"));
    for (change, cause) in [
        ("--games 2", "not lowered"),
        ("--games 4 --seed 2", "seed: 2 against 1"),
        ("--games 4 --each depth=2", "depth: 2 against 1"),
        ("--games 4 --each option.Hash=2", "Hash"),
        ("--games 4 --max-plies 9", "max_plies"),
        ("--games 4 --sprt elo0=0 elo1=1", "sprt"),
        ("--games 4 --shard 1/2", "the whole match, not shard 1/2"),
    ] {
        assert_refused_untouched(&scratch, &format!("{flags} {change}"), &[cause]);
    }
    scratch.write("book", "startpos moves a1a1");
    assert_refused_untouched(&scratch, flags, &["hashes.book"]);
    scratch.write("book", "# the same again\r\nstartpos moves A1B1\r\n");
    scratch.play(&format!("{flags} --games 6"));
    scratch.script("engine", "exec ./mock score=1");
    assert_refused_untouched(&scratch, flags, &["another build"]);
}

#[test]
fn damage_before_the_last_line_is_refused_with_its_line() {
    let scratch = Scratch::new();
    scratch.play(&format!("{QUICK} --games 4"));
    let log = scratch.read("out/games.jsonl");
    let lines: Vec<&str> = log.lines().collect();
    for (second, cause) in [(&lines[1][..40], "not a game record"), (lines[0], "game 1 is there twice")] {
        scratch.write("out/games.jsonl", [lines[0], second, lines[2], ""].join("\n"));
        assert_refused_untouched(&scratch, QUICK, &["games.jsonl: line 2", cause]);
    }
}

#[test]
fn a_second_referee_in_the_folder_is_refused() {
    let scratch = Scratch::new();
    let flags = format!("{QUICK} args=fault=silent");
    let first = scratch.spawn(&format!("{flags} --out out --log wire"));
    scratch.await_lines("wire", "< go", 1);
    assert_refused_untouched(&scratch, &flags, &["in use by another run"]);
    signal(&first, "TERM");
    assert_eq!(finish(first).status, Some(130));
}

/// `tests/data/resumable-1` was written by this command, with `--games 2`.
#[test]
fn a_folder_of_the_first_release_resumes() {
    let scratch = Scratch::new();
    scratch.script("engine", "exec ./mock");
    std::fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/match.json", include_str!("../data/resumable-1/match.json"));
    scratch.write("out/games.jsonl", include_str!("../data/resumable-1/games.jsonl"));
    scratch.write("book", "startpos moves a1b1\nstartpos moves a1a1");
    let flags = "--game babylon --each cmd=./engine tc=40/60+0.5 option.Hash=2 --openings book \
                 --resign movecount=3 score=500 --draw movenumber=30 movecount=8 score=5 --sprt elo0=0 elo1=5";
    assert_eq!(scratch.play(&format!("{flags} --games 4"))["games"], 4);
    assert!(scratch.read("out/games.jsonl").starts_with(include_str!("../data/resumable-1/games.jsonl")));
}
