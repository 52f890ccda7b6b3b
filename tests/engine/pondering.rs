//! Thinking on the opponent's time.

use crate::driver::{Engine, WIN_IN_ONE, outline, piped, search_info};

#[test]
fn the_expected_answer_is_named_only_under_the_option() {
    let lines = piped(&[], "go depth 4\nsetoption name Ponder value true\ngo depth 4\n");
    let moves: Vec<&String> = lines.iter().filter(|line| line.starts_with("bestmove")).collect();
    let line = search_info(&lines[lines.len() - 2]).pv;
    assert_eq!(moves[0].split(' ').count(), 2);
    assert_eq!(*moves[1], format!("bestmove {} ponder {}", line[0], line[1]));
    let winning = piped(&["--option", "Ponder=true"], format!("{WIN_IN_ONE}\ngo depth 4\n"));
    assert_eq!(winning.last().unwrap(), "bestmove e5");
}

#[test]
fn no_limit_on_time_ends_a_search_before_the_hit_and_each_does_after_it() {
    let mut engine = Engine::start(&[]);
    for limits in ["movetime 0", "p1time 0 p2time 0"] {
        engine.send(&format!("uginewgame\ngo ponder {limits}"));
        assert!(outline(&engine.until("info depth 6 ")).is_empty());
        assert_eq!(outline(&engine.replies("ponderhit")), ["bestmove"]);
    }
}

#[test]
fn a_search_that_has_ended_holds_its_move_for_the_hit_or_for_stop() {
    let mut engine = Engine::start(&[]);
    for command in ["ponderhit", "stop"] {
        // A hit never reaches a later search.
        engine.send(&format!("ponderhit\n{WIN_IN_ONE}\ngo ponder depth 1"));
        engine.until("info depth");
        for _ in 0..20 {
            engine.send("isready");
            assert_eq!(outline(&engine.until("readyok")), ["readyok"]);
        }
        assert_eq!(engine.replies(command).last().unwrap(), "bestmove e5");
    }
}

#[test]
fn the_end_of_the_input_stops_pondering_but_not_a_search_that_was_hit() {
    let lines = piped(&[], "go ponder depth 6\nponderhit\ngo ponder depth 60\n");
    assert_eq!(outline(&lines), ["bestmove"; 2]);
    let first_move = lines.iter().position(|line| line.starts_with("bestmove")).unwrap();
    assert_eq!(search_info(&lines[first_move - 1]).depth, Some(6));
}
