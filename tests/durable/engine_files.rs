//! The files that an engine loads bar resuming when they change, and those that it writes do not.

use crate::harness::{Scratch, assert_has, finish};
use crate::{NETWORK, assert_refused, assert_refused_untouched, other_network, spawn, succeed};

fn line(keys: &str, games: u32) -> String {
    let game = if keys.contains("--judge") { "ugi:babylon" } else { "babylon" };
    format!("quintile-referee match --game {game} --each depth=1 {keys} --games {games} --out out")
}

#[test]
fn a_replaced_network_is_refused_in_a_match_and_between_its_shards() {
    let scratch = Scratch::new();
    let shard = |index: u32, out: &str| {
        let engines = "--each cmd=builtin depth=1 --engine option.EvalFile=n.nnue --max-plies 6";
        format!("quintile-referee match {engines} --games 4 --shard {index}/2 --out {out}")
    };
    scratch.write("n.nnue", NETWORK);
    succeed(&scratch, &shard(1, "first"));
    succeed(&scratch, &shard(2, "second"));
    succeed(&scratch, "quintile-referee report first second");
    scratch.write("n.nnue", other_network());
    assert_refused_untouched(&scratch, &shard(1, "first"), "first", &["has since changed (engine 1: n.nnue)"]);
    succeed(&scratch, &shard(2, "other"));
    assert_refused(&scratch, "quintile-referee report first other", &["engine 1: n.nnue is not the same file"]);
    let copied = "cp other/games.jsonl second; quintile-referee report first second";
    assert_refused(&scratch, copied, &["second/games.jsonl: line 1", "other settings"]);
    let joined = "cat first/games.jsonl other/games.jsonl > all.jsonl; quintile-referee report all.jsonl";
    assert_refused(&scratch, joined, &["all.jsonl: line 3", "other settings"]);
}

#[test]
fn a_file_is_found_however_it_is_named() {
    for (keys, file) in [
        ("cmd=sh args=bin/engine", "bin/engine"),
        ("cmd=sh args=engine dir=bin", "bin/weights"),
        ("cmd=bin/engine", "bin/weights"),
        ("cmd=sh arg=-c 'arg=./mock network=bin/weights'", "bin/weights"),
        ("cmd=./mock 'arg=network=my weights'", "my weights"),
        ("cmd=./mock --judge './mock rules=bin/weights queries=moves'", "bin/weights"),
    ] {
        let scratch = Scratch::new();
        succeed(&scratch, "mkdir bin; echo 1 > 'my weights'; cp 'my weights' bin/weights");
        scratch.script("bin/engine", r#"here=$(dirname "$0"); exec "$here/../mock" network="$here/weights""#);
        let line = |games| line(keys, games);
        succeed(&scratch, &line(2));
        succeed(&scratch, &format!("touch '{file}'; {}", line(4)));
        scratch.write(file, scratch.read(file) + "# more\n");
        assert_refused_untouched(&scratch, &line(6), "out", &["has since changed"]);
    }
}

#[test]
fn the_program_that_a_wrapper_finds_on_the_path_counts_too() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("bin")).unwrap();
    scratch.script("wrapper", "exec real-engine");
    let line = |games| format!("PATH=\"$PWD/bin:$PATH\"; {}", line("cmd=./wrapper", games));
    scratch.script("bin/real-engine", "exec ./mock");
    succeed(&scratch, &line(2));
    scratch.script("bin/real-engine", "exec ./mock style=best");
    assert_refused_untouched(&scratch, &line(4), "out", &["has since changed (engine 1: real-engine)"]);
}

#[test]
fn a_file_that_the_engine_writes_does_not_bar_resuming() {
    let at_each_move =
        r#"while read -r line; do case $line in go*) echo $$ "$line" WRITE "$1";; esac; echo "$line"; done | ./mock"#;
    for engine in [
        r#"echo $$ > "$1"; exec ./mock"#,
        &at_each_move.replace("WRITE", ">>"),
        &at_each_move.replace("WRITE", ">"),
        r#"./mock; echo $$ > "$1""#,
    ] {
        for earlier in ["true", "echo earlier > notes"] {
            let scratch = Scratch::new();
            scratch.script("engine", engine);
            let line = |games| line("cmd=./engine args=notes", games);
            succeed(&scratch, &format!("{earlier}; {}", line(4)));
            succeed(&scratch, &format!("echo later >> notes; {}", line(6)));
            succeed(&scratch, &format!("rm -f notes; {}", line(8)));
        }
    }
}

#[test]
fn what_is_called_a_log_is_never_an_input() {
    let scratch = Scratch::new();
    let line =
        |games| format!("echo {games} | tee a.log > b; {}", line("cmd=./mock 'args=trace=a.log logfile=b'", games));
    succeed(&scratch, &line(2));
    succeed(&scratch, &line(4));
}

#[test]
fn a_killed_match_has_already_learnt_which_file_its_engine_writes() {
    let scratch = Scratch::new();
    scratch.script("engine", r#"while read -r line; do case $line in go*) echo move >> "$1";; esac; echo "$line"; done | ./mock fault=silent every=3"#);
    let line = line("cmd=./engine args=notes", 4);
    let mut referee = spawn(&scratch, &format!("echo earlier > notes; {line}"));
    scratch.await_lines("out/games.jsonl", "\n", 2);
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert_has(&succeed(&scratch, &line).stderr, &["resuming after 2"]);
}

#[test]
fn an_engine_is_not_restarted_with_a_replaced_file() {
    let scratch = Scratch::new();
    scratch.write("weights", "1");
    let line = line("cmd=./mock args=network=weights restart=on", 1_000_000);
    let referee = spawn(&scratch, &line);
    scratch.await_lines("out/games.jsonl", "\n", 2);
    scratch.write("weights", "2");
    let finished = finish(referee);
    assert_eq!(finished.status, Some(1));
    assert_has(&finished.stderr, &["weights was changed or removed during the match"]);
    assert_refused_untouched(&scratch, &line, "out", &["has since changed"]);
}
