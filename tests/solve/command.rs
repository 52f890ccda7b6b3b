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
