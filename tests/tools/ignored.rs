//! No option, flag or piped input is ignored in silence.

use crate::{QUINTILE, output, run};

#[track_caller]
fn assert_warns(args: &str, input: &str, warning: &str) {
    let run = run(QUINTILE, &args.split(' ').collect::<Vec<_>>(), input);
    assert!(run.code == Some(0) && run.stderr.contains(warning), "{args}: {}", run.stderr);
}

#[test]
fn an_option_that_a_subcommand_does_not_use_brings_a_warning() {
    for (command, option) in [
        ("games", "Hash=1"),
        ("perft 1", "Threads=2"),
        ("bench --depth 1", "MaxPlies=9"),
        ("play --side both", "MultiPV=2"),
        ("render", "Skill=1"),
        ("analyze --depth 1", "MoveOverhead=5"),
        ("analyze --depth 1", "Seed=5"),
        ("analyze --depth 1", "OwnBook=true"),
        ("solve --game babylon-2-2 --memory 1", "Hash=64"),
        ("openings --count 1 --nodes 10", "Threads=2"),
        ("completions bash", "Game=quad"),
    ] {
        let name = option.split('=').next().unwrap();
        assert_warns(&format!("{command} --option {option}"), "", &format!("{name} has no effect"));
    }
    let used = run(QUINTILE, &["analyze", "--depth", "1", "--option", "Skill=3", "--option", "Seed=5"], "startpos");
    assert_eq!(used.stderr, "");
}

#[test]
fn a_flag_that_something_else_overrides_brings_a_warning() {
    assert_warns("perft 1 --game quad --option Game=quint", "", "--game quad has no effect");
    assert_warns("analyze --depth 1 --game quad", "[Variant \"quint\"]\n*", "--game quad has no effect");
    assert_warns("analyze --depth 1 --each-move", "startpos moves e5\nstartpos", "line 2 has no moves");
    assert_warns("solve --game babylon-2-2 --memory 1 --table 2", "", "no effect on --table");
    assert_warns("solve --game babylon --memory 1 --table 2 --colours 3", "", "the table is empty");
}

#[test]
fn piped_input_that_is_not_read_brings_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("piped"), "a2,a3,b7 b\n").unwrap();
    std::fs::write(folder.path().join("named"), "startpos\n").unwrap();
    let warns = |args: &str| {
        let mut command = std::process::Command::new(QUINTILE);
        command.args(args.split(' ')).args(["--game", "babylon-2-2"]).current_dir(&folder);
        let ended = command.stdin(std::fs::File::open(folder.path().join("piped")).unwrap()).output().unwrap();
        assert!(ended.status.success(), "{args}");
        String::from_utf8_lossy(&ended.stderr).contains("standard input is not read")
    };
    for args in ["solve --memory 1", "perft 1", "render", "analyze --depth 1 named", "games"] {
        assert!(warns(args), "{args}");
    }
    for args in ["solve --memory 1 -", "perft 1 -", "render -", "analyze --depth 1"] {
        assert!(!warns(args), "{args}");
    }
    assert!(cfg!(windows) || !warns("analyze --depth 1 /dev/stdin"));
}

#[test]
fn a_dash_takes_the_position_from_a_pipe() {
    let args = ["solve", "--game", "babylon", "--memory", "1", "-"];
    assert!(output(QUINTILE, &args, "a2,a3,b7 b\n").starts_with("result: p2win (Black wins with the next move)"));
    for (input, cause) in [("", "no position"), ("startpos\nstartpos", "more than one")] {
        let run = run(QUINTILE, &args, input);
        assert!(run.code == Some(2) && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_game_string_serves_wherever_a_position_line_does() {
    let game = "Base+MLP;InProgress;Black[1];wS1";
    assert!(output(QUINTILE, &["perft", "1", game], "").ends_with("\nnodes 42\n"));
    assert!(output(QUINTILE, &["solve", "--json", "--movetime", "1", game], "").contains("\"game\":\"hive-mlp\""));
    assert!(output(QUINTILE, &["render", game], "").contains("<svg"));
    let script = format!("position {game}\nposition {game} moves bM wS1-\nquery p1turn\n");
    assert_eq!(output(QUINTILE, &["--game", "hive-mlp"], script), "response true\n");
}

#[test]
fn the_name_of_a_network_is_not_cut_at_a_hash() {
    let reply = |value: &str| output(QUINTILE, &[], format!("setoption name EvalFile value {value}\n"));
    assert!(reply("hand #2").contains("hand #2"), "{}", reply("hand #2"));
    assert_eq!(reply("hand # a comment"), "");
}
