//! `quintile solve`, as users run it.

use crate::{after, position, run, solve};
use serde_json::{Value, json};

fn json_of(args: &[&str]) -> Value {
    let (status, out, err) = run(&[&["solve", "--json", "--memory", "16"], args].concat());
    assert_eq!((status, err.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_win_comes_with_its_move() {
    let found = json_of(&["--game", "babylon", "a2,a3,b7 b"]);
    assert_eq!(
        [&found["result"], &found["bestmove"], &found["limit"]],
        [&json!("p2win"), &json!("a2a3"), &json!(null)]
    );
    let (_, text, _) = run(&["solve", "--memory", "1", "--game", "babylon", "a2,a3,b7 b"]);
    assert!(text.starts_with("result: p2win (Black wins with the next move)\nbestmove: a2a3\n"), "{text}");
}

#[test]
fn a_finished_game_has_a_result_and_no_move() {
    let found = json_of(&["--game", "babylon", "a5,b7 b", "--grundy", "--winning-moves"]);
    assert_eq!([&found["result"], &found["bestmove"]], [&json!("p1win"), &json!(null)]);
    assert_eq!([&found["grundy"], &found["winning_moves"]], [&json!(0), &json!([])]);
}

#[test]
fn the_winning_moves_are_those_that_leave_a_loss() {
    let play = position("babylon-2-3-4", "startpos");
    let mut winning = play.legal_moves();
    winning.retain(|name| solve(&after(&play, name)).verdict.word() == "p1win");
    assert!((1..play.legal_moves().len()).contains(&winning.len()), "{winning:?}");
    assert_eq!(json_of(&["--game", "babylon-2-3-4", "--winning-moves"])["winning_moves"], json!(winning));
}

const OPEN_THREE: &str = "startpos moves e5 a1 e4 a2 e6 i9";

#[test]
fn the_winning_moves_that_are_proved_outlast_the_limit() {
    let found = json_of(&[OPEN_THREE, "--winning-moves", "--movetime", "5000"]);
    let listed = |key: &str, name: &str| found[key].as_array().unwrap().contains(&json!(name));
    assert!(listed("winning_moves", "e3") && listed("winning_moves", "e7"), "{found}");
    assert!(listed("unsettled_moves", "e5d4") && !listed("unsettled_moves", "e3"), "{found}");
    assert_eq!([&found["result"], &found["limit"]], ["p1win", "time"]);
}

#[test]
fn the_line_is_played_to_the_result_and_the_shortest_has_the_stated_length() {
    let cases = [
        ("hexquint", OPEN_THREE, 3),
        ("babylon-2-3-4", "startpos", 7),
        ("trax", "startpos moves @0+ A0\\ A0\\ B2\\ @3/ @3+ B4+", 5),
    ];
    for ((game, line, plies), threads) in cases.into_iter().zip(["1", "2", "3"]) {
        let found = json_of(&["--game", game, line, "--shortest", "--jobs", threads]);
        let mut play = position(game, line);
        let before = play.plies();
        play.play_all(found["line"].as_array().unwrap().iter().map(|name| name.as_str().unwrap())).unwrap();
        assert_eq!(play.outcome().unwrap().verdict.word(), found["result"]);
        assert_eq!((play.plies() - before, &found["within_plies"]), (plies, &json!(plies)), "{game}");
        assert_eq!((&found["shortest"], &found["line"][0]), (&json!(true), &found["bestmove"]));
    }
}

#[test]
fn threads_do_not_change_a_result() {
    for args in
        [&["--game", "babylon-5-5-5-5"][..], &["--game", "babylon-4-5-6-6", "--grundy"], &["--game", "diydraughts-2-3"]]
    {
        let [one, three] = ["Threads=1", "Threads=3"].map(|threads| json_of(&[args, &["--option", threads]].concat()));
        assert_eq!([&one["result"], &one["grundy"]], [&three["result"], &three["grundy"]], "{args:?}");
        assert_ne!(one["result"], "unknown");
    }
}

#[test]
fn a_file_of_positions_goes_on_after_a_bad_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a2,a3,b7 b\r\n\r\na1,z1 w\r\nstartpos moves a1a1\r\n").unwrap();
    let (status, out, err) =
        run(&["solve", "--game", "babylon-2-2", "--json", "--positions", file.path().to_str().unwrap()]);
    let rows: Vec<Value> = out.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!(rows.iter().map(|row| row["input_line"].clone()).collect::<Vec<_>>(), [1, 3, 4]);
    assert_eq!(rows[0]["result"], "p2win");
    assert_eq!(rows[2]["result"], solve(&position("babylon-2-2", "startpos moves a1a1")).verdict.word());
    assert!(status == 1 && rows[1]["error"].is_string() && err.contains("line 3: "), "{err}");
}

#[test]
fn the_time_limit_gives_unknown() {
    for game in ["hexquint", "hexnut", "diydraughts", "babylon-20-20-20-20"] {
        let found = json_of(&["--game", game, "--movetime", "20"]);
        assert_eq!([&found["result"], &found["bestmove"]], [&json!("unknown"), &json!(null)]);
        assert_eq!(found["limit"], "time");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its peak memory")]
fn a_short_search_does_not_wait_for_the_whole_of_a_large_table() {
    let command = crate::quintile(&["solve", "--game", "babylon-10-10-10-10", "--movetime", "10", "--memory", "512"]);
    let child = { command }.stdout(std::process::Stdio::null()).spawn().unwrap();
    // SAFETY: all zeroes are a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage: nix::libc::rusage = std::mem::zeroed();
        assert!(nix::libc::wait4(child.id().cast_signed(), std::ptr::null_mut(), 0, &mut usage) > 0);
        usage
    };
    assert!(usage.ru_maxrss < 128 << 10, "{} KiB", usage.ru_maxrss);
}

#[test]
fn the_table_has_a_row_for_each_start() {
    let (status, out, _) = run(&["solve", "--memory", "1", "--game", "babylon", "--table", "3", "--grundy"]);
    let rows = [
        "game tiles colours result bestmove grundy",
        "babylon-1 1 1 p2win none 0",
        "babylon-2 2 1 p1win a1a1 1",
        "babylon-1-1 2 2 p1win a1b1 1",
        "babylon-3 3 1 p2win a1a1 0",
        "babylon-1-2 3 2 p1win a1b1 2",
        "babylon-1-1-1 3 3 p1win a1b1 1",
    ];
    assert_eq!((status, out), (0, rows.join("\n").replace(' ', "\t") + "\n"));
}

#[test]
fn wrong_requests_are_refused_with_the_cause() {
    for (args, cause) in [
        (&["--grundy"][..], "impartial"),
        (&["--table", "5", "--game", "hexnut"], "impartial"),
        (&["--game", "babylon", "a1,z1 w"], "'z1' is not a stack"),
        (&["--memory", "0"], "--memory"),
        (&["--game", "babylon", "--grundy", "--option", "MaxPlies=3"], "MaxPlies"),
    ] {
        let (status, out, err) = run(&[&["solve"], args].concat());
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{args:?}: {err}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_was_found() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let args = ["solve", "--memory", "16", "--game", "babylon", "--table", "128", "--json"];
    let mut child = crate::quintile(&args).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(rows.next().unwrap().contains("p2win"));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert!(rows.all(|row| serde_json::from_str::<Value>(&row).is_ok()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
