//! Matches that no one watches: their logs, their files of arguments, and shards that end by themselves.

use crate::harness::*;
use serde_json::json;

/// The first engine takes a win in one, and so is the stronger.
const UNEQUAL: &str = "--game babylon --each cmd=./mock depth=1 --engine args=style=best --engine name=other";

#[test]
#[cfg(unix)]
fn a_log_gets_the_score_and_the_llr_while_the_match_is_played_and_at_its_end() {
    let scratch = Scratch::new();
    let stalling = format!("match {QUICK} args='fault=silent every=3' --sprt elo0=0 elo1=5 2>log");
    let referee = scratch.spawn_after("", &stalling);
    scratch.await_lines("log", "2 games: +1 =0 -1  LLR ", 1);
    signal(&referee, "TERM");
    finish(referee);
    let log = scratch.run(&format!("{QUICK} --games 4 --sprt elo0=0 elo1=5")).stderr;
    assert_has(log.lines().last().unwrap(), &["4 of 4 games: +2 =0 -2  LLR ", "(-2.94, 2.94)  Elo "]);
}

#[test]
#[cfg(unix)]
fn a_terminal_of_80_columns_shows_the_llr() {
    use std::io::Read;
    let scratch = Scratch::new();
    let size = nix::pty::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = nix::pty::openpty(&size, None).unwrap();
    let flags = format!("match {QUICK} args=delay=1 --games 1000000 --sprt elo0=0 elo1=0.001");
    let mut command = std::process::Command::new(programs().join("quintile-referee"));
    command.args(flags.split(' ')).current_dir(scratch.path("")).env("TERM", "xterm").stderr(terminal.slave);
    let mut referee = command.spawn().unwrap();
    drop(command);
    let (mut screen, mut shown) = (std::fs::File::from(terminal.master), Vec::new());
    await_that(|| {
        let mut chunk = [0; 4096];
        let count = screen.read(&mut chunk).unwrap();
        shown.extend(&chunk[..count]);
        ["/1,000,000 games", "(-2.94, 2.94)  Elo "].iter().all(|part| String::from_utf8_lossy(&shown).contains(part))
    });
    referee.kill().unwrap();
    referee.wait().unwrap();
}

#[test]
fn shards_side_by_side_all_stop_at_the_verdict_of_the_whole_match() {
    let scratch = Scratch::new();
    let flags = format!("{UNEQUAL} --games 1000000000 --sprt elo0=0 elo1=100 --concurrency 2 --json");
    let whole = scratch.run(&flags).summary();
    // Another match in the same folder is none of their business.
    scratch.run(&format!("{UNEQUAL} --games 6 --shard 2/3 --out shards/other"));
    let start = |shard| scratch.spawn(&format!("{flags} --shard {shard}/3 --out shards/{shard}"));
    let early = [1, 2].map(start);
    scratch.await_lines("shards/1/games.jsonl", "\n", 4);
    let pairs = &whole["pairings"][0]["sprt"]["pairs"];
    for shard in early.into_iter().chain([start(3)]).map(finish) {
        shard.summary();
        assert_has(&shard.stderr, &[&format!("the SPRT of all shards has ended: H1 accepted after {pairs} pairs")]);
    }
    assert_eq!(scratch.command("report shards/1 shards/2 shards/3 --json").summary(), whole);
    let before = scratch.read("shards/2/games.jsonl");
    scratch.command("resume shards/2 --json").summary();
    assert_eq!(scratch.read("shards/2/games.jsonl"), before);
}

#[test]
fn a_shard_plays_on_while_the_whole_match_is_unknown_or_ambiguous() {
    let scratch = Scratch::new();
    let flags = format!("{QUICK} --engine args=fault=illegal --games 80 --sprt elo0=0 elo1=400");
    let play = |shard: &str, name: &str| {
        let log = scratch.run(&format!("{flags} --shard {shard} --out shards/{name}")).stderr;
        (scratch.records(&format!("shards/{name}")).len(), log)
    };
    let (games, log) = play("1/2", "first");
    assert!(
        games == 40 && log.contains("40 of 40 games: The LLR waits for shard 2 to begin; this shard: +0 =0 -40"),
        "{log}"
    );
    let (games, log) = play("1/2", "again");
    assert!(games == 40 && log.contains("are both shard 1/2"), "{log}");
    assert!(play("1/1", "whole").0 < 40);
}

#[test]
fn recorded_games_are_tested_against_other_bounds_as_a_match_would_have() {
    let scratch = Scratch::new();
    scratch.play(&format!("{UNEQUAL} --games 200 --sprt elo0=0 elo1=1"));
    for (bounds, verdict) in [("elo0=0 elo1=100", "H1"), ("elo0=700 elo1=900 beta=0.1 model=logistic", "H0")] {
        let played = scratch.run(&format!("{UNEQUAL} --games 200 --sprt {bounds} --json")).summary();
        assert_eq!(played["pairings"][0]["sprt"]["verdict"], verdict);
        for arguments in [format!("out --sprt {bounds}"), format!("--sprt {bounds} out")] {
            assert_eq!(scratch.command(&format!("report {arguments} --json")).summary(), played);
        }
    }
    scratch.run(&format!("{UNEQUAL} --engine name=third --games 2 --out three"));
    for (arguments, cause) in
        [("three --sprt elo0=0 elo1=5", "exactly two engines"), ("out --sprt elo1=5", "both bounds")]
    {
        let refused = scratch.command(&format!("report {arguments}"));
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn arguments_are_read_from_files_as_a_shell_would() {
    let scratch = Scratch::new();
    scratch.write(
        "engines",
        "\u{feff}# Bob's engines\r\n-engine\u{a0}'name=a b' \\\r\n\r\n  --engine \"name=@c\"  # the old one\r\n@more",
    );
    scratch.write("more", QUICK.replace(' ', "\n"));
    assert_eq!(scratch.play("@engines --games 2")["pairings"][0]["engines"], json!(["a b", "@c"]));
    scratch.write("open", "--games 2\n--each 'name=a");
    scratch.write("circle", "@circle");
    scratch.write("empty", "# nothing");
    for (flags, cause) in
        [("@open", "@open: line 2: "), ("@circle", "over 8 deep"), ("@none", "@none: "), ("@empty", "no arguments")]
    {
        assert_has(&scratch.refusal(flags), &[cause]);
    }
    assert_has(&scratch.command("check -- ./none @none").stderr, &["cannot start"]);
}
