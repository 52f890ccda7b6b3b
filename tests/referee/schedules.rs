//! Who plays whom and under what limits, and when a match ends.

use crate::harness::*;
use serde_json::{Value, json};

const THREE: &str = "--engine name=a --engine name=b --engine name=c";

fn seatings(flags: &str) -> String {
    let scratch = Scratch::new();
    scratch.play(&format!("{QUICK} {flags}"));
    let seating = |record: &Value| ["white", "black"].map(|seat| record[seat].as_str().unwrap()).concat();
    scratch.records("out").iter().map(seating).collect::<Vec<_>>().join(" ")
}

#[test]
fn tournaments_give_each_pairing_its_games() {
    assert_eq!(seatings(&format!("{THREE} --games 4 --concurrency 3")), "ab ba ac ca bc cb ab ba ac ca bc cb");
    assert_eq!(seatings(&format!("{THREE} --games 2 --tournament gauntlet")), "ab ba ac ca");
}

#[test]
fn the_bundled_engine_fills_the_seats() {
    let scratch = Scratch::new();
    let summary = scratch.play("--game quad --each nodes=50 --games 2 --max-plies 6");
    let names = &summary["pairings"][0]["engines"];
    assert_eq!(format!("{}-2", names[0].as_str().unwrap()), names[1]);
    for record in scratch.records("out") {
        assert_eq!((&record["reason"], &record["result"]), (&json!("max-plies"), &json!("draw")));
        assert_eq!((replay(&record).plies(), record["searches"].as_array().unwrap().len()), (6, 2));
    }
    assert_eq!(scratch.read("out/games.pgn").matches("[Variant \"quad\"]").count(), 2);
}

#[test]
fn each_engine_has_its_own_limits_and_options() {
    let scratch = Scratch::new();
    scratch.play(
        "--game babylon --games 2 --log wire --each cmd=./mock tc=2/100+1 option.Hash=8 \
         --engine name=a st=50 nodes=9 option.hash=4 'option.Clear Hash=true' --engine name=b option.style=wild",
    );
    assert_has(
        &scratch.read("wire"),
        &[
            "a#1 < setoption name Hash value 4\n",
            "a#1 < setoption name Clear Hash\n",
            "a#1 < go movetime 50000 nodes 9\n",
            "b#2 < setoption name Hash value 8\n",
            "b#2 < setoption name Style value Wild\n",
            "b#2 < go p1time 101000 p2time 101000 p1inc 1000 p2inc 1000 movestogo 2\n",
            "b#2 > bestmove ",
            "b#2 < quit\n",
        ],
    );
}

#[test]
#[cfg(unix)]
fn an_engine_that_lists_other_games_brings_a_warning() {
    let scratch = Scratch::new();
    scratch.script("lister", "echo 'option name Game type combo default quad var quad var babylon'; exec ./mock");
    let stderr = |game: &str| scratch.run(&format!("--each cmd=./lister depth=1 --games 0 --game {game}")).stderr;
    assert_has(&stderr("hexnut"), &["engine 1 (./lister) may not know this game", "quad, babylon"]);
    assert_eq!(stderr("babylon-4-4"), "");
}

#[test]
fn a_fastchess_command_line_works() {
    let scratch = Scratch::new();
    let flags = "-engine cmd=mock name=a depth=2 -engine cmd=mock name=b -each depth=3 proto=ugi -rounds 3 -games 2 -repeat \
                 -concurrency 2 -srand 5 -recover -sprt elo0=-1 elo1=5 alpha=0.05 beta=0.05 --game babylon --json --log wire";
    let finished = finish(scratch.spawn_after("", flags));
    assert_eq!(finished.summary()["games"], 6);
    assert_has(&finished.stderr, &["-each overrides a key of engine 1"]);
    assert!(!scratch.read("wire").contains("go depth 2"));
}

#[test]
fn the_sprt_stops_at_the_same_pair_at_any_concurrency() {
    // The first engine's wins are the shorter games, so with several at once they end out of turn.
    let flags = "--game babylon --each cmd=./mock depth=1 --engine name=a args='style=best delay=2' \
                 --engine name=b --sprt elo0=0 elo1=150";
    let (one, eight) = (Scratch::new(), Scratch::new());
    let summary = one.play(flags);
    assert_ne!(summary["pairings"][0]["sprt"]["verdict"], "inconclusive");
    assert_eq!(summary["games"], one.records("out").len());
    assert_eq!(eight.play(&format!("{flags} --concurrency 8")), summary);

    let recorded = eight.read("out/games.jsonl");
    assert_eq!(eight.play(flags), summary);
    assert_eq!(eight.read("out/games.jsonl"), recorded);
}

#[test]
fn degenerate_matches_give_no_undefined_figure() {
    for flags in [
        "--games 0 --sprt elo0=0 elo1=5",
        "--games 6 --engine name=a --engine args=fault=illegal",
        "--games 6 --sprt elo0=0 elo1=5",
        "--games 6 --sprt elo0=-100000 elo1=100000 model=logistic --engine args=style=best",
    ] {
        let finished = Scratch::new().run(&format!("{QUICK} {flags}"));
        assert_eq!(finished.status, Some(0));
        let words: Vec<&str> = finished.stdout.split(|letter: char| !letter.is_alphanumeric()).collect();
        assert!(!words.contains(&"inf") && !words.contains(&"NaN"), "{}", finished.stdout);
        assert!(!finished.stdout.contains("± 0.0"), "{}", finished.stdout);
    }
}

#[test]
fn repeated_games_and_a_seat_that_always_wins_are_pointed_out() {
    let finished = Scratch::new().run(&format!("{QUICK} --random-plies 0 --games 20"));
    assert_has(&finished.stdout, &["of 20 games are distinct", "One seat always won"]);
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let scratch = Scratch::new();
    let flags = format!("{QUICK} {THREE} --games 6");
    let whole = scratch.play(&flags);
    let mut games = Vec::new();
    for shard in 1..=4 {
        scratch.run(&format!("{flags} --shard {shard}/4 --out s{shard} --json")).summary();
        let own = scratch.games(&format!("s{shard}"));
        assert!(own.iter().all(|record| record["pair"].as_u64().unwrap() % 4 == shard % 4));
        games.extend(own);
    }
    games.sort_by_key(|record| record["id"].as_u64());
    assert_eq!(games, scratch.games("out"));
    assert_eq!(finish(scratch.spawn_after("", "report s1 s2 s3 s4 --json")).summary(), whole);
}
