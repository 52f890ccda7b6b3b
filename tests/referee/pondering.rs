//! `ponder=on`.

use crate::harness::*;

/// The lines of the log that were sent to an engine.
fn told(scratch: &Scratch, name: &str) -> Vec<String> {
    let log = scratch.read("wire");
    let sent =
        log.lines().filter_map(|line| line.split_once(" < ")).filter(|(who, _)| who.contains(&format!(" {name}#")));
    sent.map(|(_, line)| line.into()).collect()
}

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn hits_misses_and_bad_guesses_change_no_game_in_any_protocol() {
    let judged = "ugi:pile --judge './mock queries=moves'";
    for (game, proto) in [("hexquint", "ugi"), ("chess", "uci"), ("ataxx", "uai"), (judged, "ugi")] {
        let flags =
            format!("--game {game} --games 2 --max-plies 24 --each cmd=./mock depth=1 proto={proto} arg=proto={proto}");
        let play = |keys: &str| {
            let scratch = Scratch::new();
            scratch.play(&format!("{flags} {keys} --engine name=a --engine name=b --log wire"));
            let games = scratch.records("out").into_iter().map(|game| ["moves", "result"].map(|key| game[key].clone()));
            (games.collect::<Vec<_>>(), told(&scratch, "a"))
        };
        let (expected, plain) = play("arg=ponders=right");
        assert!(!plain.concat().to_lowercase().contains("ponder"));
        for kind in ["right", "wrong", "z99", "right arg=pondering=hasty"] {
            let (games, told) = play(&format!("ponder=on arg=ponders={kind}"));
            assert_eq!(games, expected, "{game} {kind}");
            assert_eq!(count(&told, "setoption name Ponder value true"), count(&told, "setoption name Game"));
            let [begun, hits, misses] = ["go ponder depth 1", "ponderhit", "stop"].map(|start| count(&told, start));
            match kind {
                // The cap on a game's length may come before the hit.
                "right" => assert!(hits > 0 && hits + misses == begun && misses <= 2, "{game}: {told:?}"),
                "wrong" => assert!(misses > 0 && misses == begun && hits == 0, "{game}: {told:?}"),
                _ => assert_eq!(begun > 0, kind != "z99"),
            }
        }
    }
}

#[test]
fn an_engine_pays_from_the_hit_or_the_new_go_and_never_for_its_opponents_time() {
    for kind in ["right", "wrong"] {
        let scratch = Scratch::new();
        // The mock takes its delay at `stop` too.
        scratch.play(&format!(
            "--games 2 --max-plies 8 --each cmd=./mock tc=1000+1 --log wire \
             --engine name=a ponder=on args='ponders={kind} delay=20' --engine name=b args=delay=40"
        ));
        let (log, record) = (scratch.read("wire"), &scratch.records("out")[0]);
        let line = |part: &str| log.lines().filter(|line| line.contains(part)).map(String::from).collect::<Vec<_>>();
        let time = |line: &String| 1e3 * line.split(' ').next().unwrap().parse::<f64>().unwrap();
        let charged = |search: usize| record["searches"][search]["time_ms"].as_f64().unwrap();
        let (order, answer) = if kind == "right" { (&line("< ponderhit")[0], 1) } else { (&line("a#1 < go p1")[1], 2) };
        assert!(charged(2) <= time(&line("a#1 > bestmove")[answer]) - time(order) + 0.01, "{log}");
        let clock: f64 = line("< go ponder p1time")[0].split(' ').nth(6).unwrap().parse().unwrap();
        assert!((1_002_000.0 - charged(0) - clock).abs() <= 1.0, "{log}");
    }
}

#[test]
fn an_engine_that_fails_as_it_ponders_forfeits_on_its_turn() {
    for (keys, reason) in [
        ("args='ponders=right on=go-ponder fault=crash'", "crash"),
        ("args='ponders=wrong on=go-ponder fault=crash'", "crash"),
        ("args='ponders=right on=go-ponder fault=endless-line'", "illegal-move"),
        ("args='ponders=right on=ponderhit fault=silent' st=1", "time"),
        ("args='ponders=wrong on=stop fault=silent'", "no-response"),
    ] {
        let scratch = Scratch::new();
        let engines = format!("--engine name=a ponder=on {keys} --engine name=b");
        scratch.play(&format!("--each cmd=./mock depth=1 {engines} --games 2 --concurrency 2 --response-timeout 2"));
        for (record, plies) in scratch.records("out").iter().zip([6, 7]) {
            assert_eq!((loser(record), record["reason"].as_str()), (Some("a"), Some(reason)), "{keys}");
            assert_eq!(moves(record).len(), plies, "{keys}");
        }
    }
}

#[test]
fn a_game_that_ends_while_an_engine_ponders_keeps_its_result() {
    for (fault, processes) in [("", 1), ("on=go-ponder fault=crash", 2), ("on=stop fault=silent", 2)] {
        let scratch = Scratch::new();
        let finished = scratch.run(&format!(
            "--each cmd=./mock depth=1 --engine name=a ponder args='ponders=right {fault}' --engine name=b \
             --games 2 --max-plies 6 --response-timeout 2 --log wire --json"
        ));
        assert_eq!(finished.summary()["reasons"]["max-plies"], 2, "{fault}");
        assert_eq!(finished.stderr.contains("a failed as it pondered"), !fault.is_empty(), "{}", finished.stderr);
        assert_eq!(told(&scratch, "a").iter().filter(|line| *line == "ugi").count(), processes);
    }
}

#[test]
fn a_pondering_engine_is_not_held_up_by_its_own_output() {
    let engines = "--engine ponder=on args='ponders=right pondering=flood' --engine args=awaits=flooded";
    let summary = Scratch::new().play(&format!("--each cmd=./mock depth=1 {engines} --games 2 --max-plies 10"));
    assert_eq!(summary["reasons"]["max-plies"], 2);
}

#[test]
fn a_uhp_engine_is_told_its_own_move_at_once_and_rests_between_games() {
    let scratch = Scratch::new();
    let engines = "--engine name=a ponder=on --engine name=b";
    scratch.play(&format!(
        "--game hive --each cmd=./mock args=proto=uhp proto=uhp depth=1 {engines} --games 2 --max-plies 6 --log wire"
    ));
    let told = told(&scratch, "a");
    let first_game: Vec<_> = told.iter().skip_while(|line| !line.starts_with("bestmove")).take(5).collect();
    let outline = first_game.iter().map(|line| if line.starts_with("play ") { "play" } else { line });
    assert!(outline.eq([
        "bestmove depth 1",
        "options set Ponder True",
        "play",
        "options set Ponder False",
        "newgame Base"
    ]));
}

#[test]
fn the_bundled_engine_ponders_in_both_its_protocols() {
    let scratch = Scratch::new();
    let engines = "--each cmd=builtin depth=3 ponder=on --engine name=a --engine name=b proto=uhp";
    assert_eq!(
        scratch.play(&format!("--game hive {engines} --games 2 --max-plies 12 --log wire"))["reasons"]["max-plies"],
        2
    );
    assert!(count(&told(&scratch, "a"), "go ponder") > 0);
}

#[test]
fn pondering_that_cannot_be_had_is_refused() {
    let scratch = Scratch::new();
    assert_has(&scratch.refusal(&format!("{QUICK} ponder=on")), &["engine 1", "it has no option Ponder"]);
    let unjudged = "--game ugi:pile --each cmd=./mock depth=1 args='ponders=right queries=moves' ponder=on";
    assert_has(&scratch.refusal(unjudged), &["ponder=on needs a --judge"]);
}
