//! The same command resumes a match, however it ended, and nothing else may touch its folder.

use crate::harness::*;
use std::path::MAIN_SEPARATOR;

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
    scratch.wrapper("engine", "");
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
    scratch.wrapper("engine", "score=1");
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
    interrupt(&first);
    assert_eq!(finish(first).status, Some(130));
}

/// `tests/data/resumable-1` was written by this command, with `--games 2`.
#[test]
#[cfg(unix)]
fn a_folder_of_the_first_release_resumes() {
    let scratch = Scratch::new();
    scratch.script("engine", "exec ./mock");
    std::fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/match.json", include_str!("../data/resumable-1/match.json"));
    scratch.write("out/games.jsonl", include_str!("../data/resumable-1/games.jsonl"));
    scratch.write("book", "startpos moves a1b1\nstartpos moves a1a1");
    let flags = "--game babylon --each cmd=./engine tc=40/60+0.5 option.Hash=2 --openings book \
                 --resign movecount=3 score=500 --draw movenumber=30 movecount=8 score=5 --sprt elo0=0 elo1=5";
    let refused = scratch.command("resume out");
    assert!(refused.status == Some(2) && refused.stderr.contains("did not note where the book is"));
    let advised = refused.stderr.lines().last().unwrap().strip_prefix("quintile-referee ").unwrap();
    assert_eq!(scratch.command(&format!("{} --json", advised.replace("BOOK", "book"))).summary()["games"], 2);
    assert_eq!(scratch.command("resume out --games 4 --json").summary()["games"], 4);
    assert_eq!(scratch.play(&format!("{flags} --games 6"))["games"], 6);
    assert!(scratch.read("out/games.jsonl").starts_with(include_str!("../data/resumable-1/games.jsonl")));
}

#[test]
fn resume_needs_only_the_folder_wherever_that_is_and_keeps_what_it_changes() {
    let (direct, resumed, elsewhere) = (Scratch::new(), Scratch::new(), Scratch::new());
    let flags = format!("{QUICK} --engine args=style=best --openings book --random-plies 1");
    for scratch in [&direct, &resumed] {
        scratch.write("book", "startpos moves a1b1\nstartpos moves a1a1");
    }
    resumed.write("flags", format!("{flags} -rounds 1 --concurrency 2"));
    resumed.play("@flags");
    std::fs::remove_file(resumed.path("flags")).unwrap();
    std::fs::rename(resumed.path("out"), elsewhere.path("moved")).unwrap();
    let expected = direct.play(&format!("{flags} --games 8"));
    for arguments in ["--games 8 --concurrency 3", ""] {
        assert_eq!(elsewhere.command(&format!("resume moved {arguments} --json")).summary(), expected);
        assert_has(&elsewhere.read("moved/match.json"), &["--concurrency=3"]);
    }
    assert!(elsewhere.command("resume moved").stdout.starts_with("babylon: 8 games"));
    for (arguments, cause) in [
        ("moved --games 2", "not lowered"),
        (".", &format!("such as .{MAIN_SEPARATOR}moved")[..]),
        ("none", "cannot read"),
    ] {
        let refused = elsewhere.command(&format!("resume {arguments}"));
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn a_folder_that_does_not_keep_its_command_is_resumed_from_its_settings() {
    for flags in [
        "--game ugi:pile --judge './mock queries=moves' --each cmd=./mock depth=1 --tournament gauntlet --seed 5 --shard 2/2 \
         --engine name=a dir=. 'args=name=\"x y\"' --engine st=60 restart=on --engine nodes=5 option.Hash=2 timemargin=9",
        "--game chess --each cmd=./mock tc=40/60+0.5 --engine proto=ugi --engine args=proto=uci --max-plies 8 --random-plies 2 \
         --sprt elo0=-1.5 elo1=3 alpha=0.1 model=logistic --resign score=9 twosided=true --draw movecount=9 --response-timeout 50.5",
    ] {
        let scratch = Scratch::new();
        scratch.play(&format!("{flags} --games 2"));
        let mut settings: serde_json::Value = serde_json::from_str(&scratch.read("out/match.json")).unwrap();
        settings.as_object_mut().unwrap().remove("command").unwrap();
        scratch.write("out/match.json", settings.to_string());
        let resumed = scratch.command("resume out --games 4 --json");
        assert_has(&resumed.stderr, &["did not note its command"]);
        assert_eq!(resumed.summary(), scratch.run(&format!("{flags} --games 4 --json")).summary());
    }
}
