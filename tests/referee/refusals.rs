//! What cannot work is refused before game 1, with its cause.

use crate::harness::*;

#[test]
fn a_program_that_is_no_engine() {
    let scratch = Scratch::new();
    scratch.write("plain", "text");
    scratch.write("engine.py", "print('ugiok')");
    #[cfg(unix)]
    scratch.script("exits", "echo no licence >&2");
    #[cfg(unix)]
    scratch.script("mute", "exec sleep 100");
    for (keys, cause) in [
        ("cmd=./missing", &["./missing", "no such file"][..]),
        ("cmd=./plain", &["./plain", "not executable"]),
        #[cfg(windows)]
        ("cmd=engine.py", &["engine.py", "name its interpreter"]),
        ("cmd=/", &["it is a folder"]),
        #[cfg(unix)]
        ("cmd=true", &["(true)", "exited", "ugiok"]),
        #[cfg(unix)]
        ("cmd=./exits", &["./exits", "no licence"]),
        #[cfg(unix)]
        ("cmd=./mute --startup-timeout 0.1", &["./mute", "no ugiok within 0.1 s"]),
        ("'cmd=./mock --fast'", &["arguments go in args"]),
        ("cmd=mock dir=nowhere", &["no folder \"nowhere\""]),
        ("name=a", &["engine 1", "no cmd"]),
    ] {
        assert_has(&scratch.refusal(&format!("--engine {keys}")), cause);
    }
}

#[test]
fn a_bad_option() {
    let scratch = Scratch::new();
    for (option, cause) in [
        ("Hsah=1", &["'Hsah'", "nearest is Hash", "Style"][..]),
        ("Hash=-16", &["from 1 to 1024", "'-16'"]),
        ("Style=odd", &["Calm, Wild"]),
        ("Game=shogi", &["refused", "unknown game 'shogi'"]),
        ("'Game=quad\nquit'", &["line break"]),
    ] {
        assert_has(&scratch.refusal(&format!("{QUICK} option.{option}")), cause);
    }
}

#[test]
fn a_bad_setting() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--games 3", "must be even"),
        ("--concurrency 0", "--concurrency"),
        ("--max-plies 20001", "20000"),
        ("--game hexqiunt", "nearest name is hexquint"),
        ("--game ugi:", "a game's name"),
        ("--game ugi:shogi", "unknown game 'shogi'"),
        ("--each nodez=5", "nearest is nodes"),
        ("--each tc=1,5", "tc must be"),
        ("--each tc=1 st=1", "not both"),
        ("--each tc=inf", "needs depth or nodes"),
        ("--each depth=0", "depth must be"),
        ("--each args=\\'", "unclosed quote"),
        ("--each proto=xboard", "proto must be ugi, uci, uai or uhp"),
        ("--sprt elo0=0", "both bounds"),
        ("--sprt elo0=5 elo1=0", "elo0 below elo1"),
        ("--sprt elo0=0 elo1=5 model=bayesian", "normalized or logistic"),
        ("--sprt elo0=0 elo1=5 --engine name=a --engine name=b --engine name=c", "exactly two engines"),
        ("--resign moves=3", "movecount"),
        ("--shard 1/2", "--games"),
        ("--shard 3/2 --games 4", "does not exist"),
        ("--judge ./mock", "ugi:hexquint"),
        ("--game babylon --random-plies 50", "or fewer"),
        ("--response-timeout 0", "expected seconds"),
        ("--log nowhere/wire", "there is no folder nowhere"),
        ("-tb tables", "-tb is not supported"),
        ("-pgnout file=a.pgn", "--out DIR"),
    ] {
        assert_has(&scratch.refusal(&format!("--each cmd=./mock {flags}")), &[cause]);
    }
}

#[test]
fn a_bad_folder() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("used")).unwrap();
    scratch.write("used/games.pgn", "someone's games");
    for (folder, cause) in
        [("used/games.pgn", "not a folder"), ("used/games.pgn/a", "games.pgn/a"), ("used", "no match.json")]
    {
        let finished = scratch.run(&format!("{QUICK} --out {folder}"));
        assert_eq!(finished.status, Some(2));
        assert_has(&finished.stderr, &[cause]);
    }
    assert_eq!(scratch.files("used").into_values().collect::<Vec<_>>(), [b"someone's games"]);
}
