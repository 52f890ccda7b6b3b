//! `go`, and everything that may arrive while it runs.

use crate::driver::{Engine, Process, WIN_IN_ONE, count, games, outline, piped, search_info};
use quintile::internal::talk::ugi::{Info, Score};
use std::io::{BufRead, BufReader, Write};

#[test]
fn a_piped_search_is_finished_after_the_input_ends() {
    for script in ["go depth 6\n", "go depth 6\nquit\n"] {
        let lines = piped(&[], script);
        assert_eq!(outline(&lines), ["bestmove"]);
        assert_eq!(search_info(&lines[lines.len() - 2]).depth, Some(6));
    }
}

#[test]
fn an_endless_search_is_stopped_when_the_input_ends_but_a_limited_one_behind_it_is_not() {
    for endless in ["go infinite", "go", "go searchmoves e5", "go infinite depth 2"] {
        let lines = piped(&[], format!("{endless}\n{endless}\ngo depth 3\n"));
        assert_eq!(outline(&lines), ["bestmove"; 3]);
        assert_eq!(search_info(&lines[lines.len() - 2]).depth, Some(3));
    }
}

#[test]
fn any_subset_of_limits_gives_a_legal_move_and_a_full_report() {
    let limits = [
        "depth 0",
        "depth 2",
        "nodes 1",
        "nodes 500 depth 4000000000000",
        "movetime 5",
        "p2inc 1 p1inc 1 p2time 100 p1time 100",
        "p1time 100 movestogo 1",
        "p1time 100 movestogo 0",
        "p2time 100",
        "p1inc 5",
        "movestogo 5",
        "depth 1 p1time 99999999999999999999999 p1inc 99999999999999999999999 movetime 9223372036854775807",
    ];
    for game in games() {
        let mut engine = Engine::start(&["--game", game]);
        for limit in limits {
            engine.search(&format!("go {limit}"));
        }
    }
}

#[test]
fn there_is_a_legal_move_when_no_time_is_left() {
    for game in games() {
        let mut engine = Engine::start(&["--game", game]);
        for limit in ["p1time 1 p2time 1", "p1time 0 p2time 0", "p1time -40 p2time 9", "movetime 0", "nodes 0"] {
            engine.search(&format!("go {limit}"));
        }
    }
}

#[test]
fn a_win_is_counted_in_plies_and_a_finished_game_has_no_move() {
    let mut engine = Engine::start(&[]);
    let info = engine.search(&format!("{WIN_IN_ONE}\ngo depth 3"));
    assert_eq!((info.score, info.pv), (Some(Score::Mate(1)), vec!["e5".into()]));
    assert_eq!(engine.search("go depth 3 searchmoves e1").score, Some(Score::Mate(-2)));
    assert_eq!(engine.replies("moves e5\ngo depth 3"), ["bestmove 0000"]);
}

#[test]
fn searchmoves_are_read_leniently_in_any_place() {
    let mut engine = Engine::start(&[]);
    for line in ["go searchmoves A1 i9 depth 2", "go depth 2 searchmoves a1 i9 a1"] {
        assert!(["a1", "i9"].contains(&engine.search(line).pv[0].as_str()), "{line}");
    }
}

#[test]
fn an_infinite_search_holds_its_move_until_stopped_even_with_nothing_left_to_learn() {
    let mut engine = Engine::start(&[]);
    engine.send(&format!("{WIN_IN_ONE}\ngo infinite depth 1"));
    engine.until("info depth");
    for _ in 0..50 {
        engine.send("isready");
        assert_eq!(outline(&engine.until("readyok")), ["readyok"]);
    }
    assert_eq!(engine.replies("stop").last().unwrap(), "bestmove e5");
}

#[test]
fn commands_wait_behind_a_search_while_isready_and_stop_do_not() {
    let mut engine = Engine::start(&[]);
    engine.send("go infinite");
    for command in ["uginewgame", "position startpos moves e5", "setoption name Hash value 2", "go infinite", "nodes"] {
        engine.send(&format!("{command}\nisready"));
        assert_eq!(outline(&engine.until("readyok")), ["readyok"], "{command}");
    }
    let lines = engine.replies("query p1turn\nstop\nisready");
    assert_eq!(outline(&lines), ["bestmove", "bestmove", "response false", "readyok"]);
}

#[test]
fn a_quit_that_comes_after_a_pause_ends_a_limited_search() {
    let mut engine = Engine::start(&[]);
    engine.send("go depth 60\nisready");
    engine.until("readyok");
    std::thread::sleep(std::time::Duration::from_secs(1));
    engine.send("quit");
    let ending = engine.await_end();
    assert_eq!((outline(&ending.lines), ending.code), (vec!["bestmove"], Some(0)));
}

#[test]
fn quit_is_obeyed_behind_waiting_commands() {
    let mut engine = Engine::start(&[]);
    engine.send("go infinite\nuginewgame\nposition startpos\nsetoption name Threads value 2\ngo infinite\nquit");
    let ending = engine.await_end();
    assert_eq!((outline(&ending.lines), ending.code), (vec!["bestmove"; 2], Some(0)));
}

#[test]
fn isready_is_answered_when_a_search_that_was_waiting_begins() {
    let mut engine = Engine::start(&[]);
    engine.send("perft 3\nisready\ngo infinite\nisready\nisready");
    let lines: Vec<String> = (0..3).flat_map(|_| engine.until("readyok")).collect();
    assert_eq!(outline(&lines)[1..], ["readyok"; 3]);
    assert_eq!(outline(&engine.replies("stop")), ["bestmove"]);
}

#[test]
fn stop_is_never_lost_and_never_reaches_a_later_search() {
    for threads in ["Threads=1", "Threads=2"] {
        let mut engine = Engine::start(&["--option", threads, "--option", "Hash=1"]);
        for round in 0..60 {
            let before = ["stop", "go infinite\nstop", "go depth 60\ngo infinite\nstop\nstop"][round % 3];
            before.lines().for_each(|line| engine.send(line));
            let lines = engine.replies("go depth 2");
            assert_eq!(count(&lines, "bestmove"), before.matches("go").count() + 1);
            assert_eq!(count(&lines, "bestmove 0000"), 0);
            assert_eq!(search_info(&lines[lines.len() - 2]).depth, Some(2));
        }
    }
}

#[test]
fn a_new_game_searches_exactly_like_a_fresh_process() {
    let essence = |info: Info| (info.pv, info.score, info.nodes, info.depth);
    for game in games() {
        for skill in ["Skill=20", "Skill=4"] {
            let args = ["--game", game, "--option", skill, "--option", "Seed=9"];
            let fresh = essence(Engine::start(&args).search("go nodes 3000"));
            let mut used = Engine::start(&args);
            used.replies(&format!("go nodes 2000\nmoves {}\ngo movetime 5\nposition nonsense", fresh.0[0]));
            assert_eq!(essence(used.search("uginewgame\ngo nodes 3000")), fresh, "{game} {skill}");
        }
    }
}

#[test]
fn the_engine_ends_by_itself_when_no_one_reads_it_any_more() {
    // The first search has said all that it will, so no failed write could end the engine.
    for (go, closes_input) in [("go infinite depth 1", false), ("go movetime 99999999", true), ("split 9", true)] {
        let mut process = Process::start(&[]);
        writeln!(process.0.stdin.as_mut().unwrap(), "query p1turn\n{go}").unwrap();
        let mut stdout = BufReader::new(process.0.stdout.take().unwrap()).lines();
        stdout.nth(usize::from(go.starts_with("go"))).unwrap().unwrap();
        drop(stdout);
        process.0.stdin.take_if(|_| closes_input);
        assert_eq!(process.wait().code(), Some(0), "{go}");
        assert_eq!(BufReader::new(process.0.stderr.take().unwrap()).lines().count(), 0);
    }
}

#[test]
fn a_flood_of_commands_behind_an_endless_search_loses_nothing_and_does_not_hang() {
    let mut engine = Engine::start(&[]);
    engine.send("go infinite depth 1");
    let padded = format!("query {}", "x".repeat(100_000));
    (0..60).for_each(|_| engine.send(&padded));
    let ending = engine.finish();
    assert_eq!(outline(&ending.lines)[0], "bestmove");
    assert_eq!(count(&ending.lines, "response unknown"), 60);
    assert!(ending.stderr.contains("stopped an endless search"), "{}", ending.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn isready_starts_the_threads_so_that_the_first_search_need_not() {
    let process = crate::driver::Process::start(&[]);
    let tasks = format!("/proc/{}/task", process.0.id());
    let mut engine = Engine::attach(process);
    engine.send("setoption name Threads value 9\nisready");
    engine.until("readyok");
    // Without helpers there are at most four.
    assert!(std::fs::read_dir(tasks).unwrap().count() > 8);
}

#[test]
fn chances_are_shown_only_under_the_option_and_follow_the_score() {
    let chances = |arguments: &[&str], position: &str| {
        let lines = piped(arguments, format!("{position}\ngo depth 3\n"));
        search_info(&lines[lines.len() - 2]).wdl
    };
    let shown = ["--option", "ShowWDL=true"];
    assert_eq!(chances(&[], "position startpos"), None);
    assert_eq!(chances(&shown, WIN_IN_ONE), Some([1000, 0, 0]));
    let [win, draw, loss] = chances(&shown, "position startpos").unwrap();
    assert!(win + draw + loss == 1000 && win > 0 && loss > 0);
}
