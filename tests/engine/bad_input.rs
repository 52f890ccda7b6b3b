//! Bad input gets one error and changes nothing.

use crate::driver::{Engine, WIN_IN_ONE, assert_one_error, count, games, outline, piped};
use quintile::internal::base::rng::Rng;
use quintile::internal::base::text::MAX_LINE_BYTES;

const AFTER_E5: &str = "5/6/7/8/4w4/8/7/6/5 b 14 15";

fn engine_after_e5() -> Engine {
    let mut engine = Engine::start(&[]);
    engine.send("position startpos moves e5");
    engine
}

#[track_caller]
fn assert_go_is_refused(engine: &mut Engine) {
    let lines = engine.replies("go depth 1");
    assert_one_error(&lines[..1], "position was refused");
    assert_eq!(lines[1..], ["bestmove 0000"]);
}

#[test]
fn a_refused_position_changes_nothing_and_is_never_searched() {
    for (line, cause) in [
        ("position", "startpos or a FEN"),
        ("position fen", "startpos or a FEN"),
        ("position fen 5/6/7 w 15 15", "bad position"),
        ("position fen 5/6/7/8/9/8/7/6/5 x 15 15", "bad position"),
        ("position startpos moves a1 a2 a1", "'a1' at ply 3: a counter must be dropped on an empty cell; nearest"),
        ("position startpos moves e5 a1 a1", "'a1' at ply 3"),
        (&format!("{WIN_IN_ONE} e5 e6"), "the game is over"),
    ] {
        let mut engine = engine_after_e5();
        assert_one_error(&engine.replies(line), cause);
        assert_eq!(engine.query("fen"), AFTER_E5, "{line}");
        assert_go_is_refused(&mut engine);
        assert_go_is_refused(&mut engine);
        engine.search("position startpos moves e5\ngo depth 1");
    }
}

#[test]
fn a_malformed_command_gets_one_line() {
    let mut engine = engine_after_e5();
    for (line, cause) in [
        ("moves a1 a2 a1", "'a1' at ply 4"),
        ("go depth", "needs a number"),
        ("go depth x", "not 'x'"),
        ("go depth -1", "not '-1'"),
        ("go nodes 1.5", "not '1.5'"),
        ("go dpeth 3", "the nearest is depth"),
        ("go searchmoves", "searchmoves"),
        ("go depth 1 searchmoves e5", "illegal move 'e5'"),
        ("perft", "depth from 0 to 255"),
        ("perft 256", "depth from 0 to 255"),
        ("split 2 3", "depth from 0 to 255"),
        ("query", "question"),
        ("query islegal", "one move"),
        ("uginewgame now", "no arguments"),
        ("setoption Hash 5", "setoption name NAME value VALUE"),
        ("setoption name Hsah value 5", "the nearest is Hash"),
        ("setoption name Hash value -16", "from 1 to"),
        ("setoption name Hash value 99999999999999999999", "from 1 to"),
        ("setoption name Hash", "from 1 to"),
        ("setoption name Game value hexnot", "the nearest name is hexnut"),
        ("setoption name EvalFile value no/such/file", "no/such/file"),
        ("go \x1B[2Jdepth 1", r"\u{1b}"),
    ] {
        assert_one_error(&engine.replies(line), cause);
        assert_eq!(engine.query("fen"), AFTER_E5, "{line}");
    }
    engine.search("go depth 1");
}

#[test]
fn an_unknown_command_is_a_warning_on_stderr_only() {
    let mut engine = Engine::start(&[]);
    engine.send("uci\nisready");
    let ending = engine.finish();
    assert_eq!(ending.lines, ["readyok"]);
    assert!(ending.stderr.starts_with("warning: unknown command 'uci'; the nearest is ugi"), "{}", ending.stderr);
}

#[test]
fn an_error_waits_its_turn_behind_a_search() {
    let lines = piped(&[], "go infinite\nquery\n");
    assert!(matches!(outline(&lines)[..], ["bestmove", error] if error.starts_with("info string error")));
}

#[test]
fn a_line_of_sixty_megabytes_is_refused_before_it_ends() {
    let mut engine = engine_after_e5();
    engine.send_bytes(b"position startpos moves ");
    let megabyte = "a1 ".repeat(333_334);
    (0..60).for_each(|_| engine.send_bytes(megabyte.as_bytes()));
    assert_one_error(&[engine.line()], "1 MiB");
    assert_eq!(engine.replies("\nquery fen"), [format!("response {AFTER_E5}")]);
    assert_go_is_refused(&mut engine);
}

#[test]
fn a_line_may_have_exactly_a_mebibyte() {
    let padded = |length: usize| format!("query{}p1turn\n", " ".repeat(length - "queryp1turn".len()));
    assert_eq!(piped(&[], padded(MAX_LINE_BYTES)), ["response true"]);
    assert_one_error(&piped(&[], padded(MAX_LINE_BYTES + 1)), "1 MiB");
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    let mut engine = engine_after_e5();
    for bytes in [&b"\xC3\x28 \xFF"[..], b"go\0depth 1"] {
        engine.send_bytes(bytes);
        assert_one_error(&engine.replies(""), "UTF-8");
    }
    engine.search("go depth 1");
    engine.send_bytes(b"position startpos moves \xE95");
    assert_one_error(&engine.replies(""), "UTF-8");
    assert_eq!(engine.query("fen"), AFTER_E5);
    assert_go_is_refused(&mut engine);
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_that_cannot_be_had_leaves_the_old_one() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -v 2000000 && exec \"$0\"", env!("CARGO_BIN_EXE_quintile")]);
    let mut engine = Engine::attach(crate::driver::Process::spawn(limited));
    let before = engine.search("go nodes 2000");
    assert_one_error(&engine.replies("setoption name Hash value 4096"), "4096 MiB");
    let after = engine.search("uginewgame\ngo nodes 2000");
    assert_eq!((after.pv, after.nodes), (before.pv, before.nodes));
}

#[test]
fn no_jumble_of_words_upsets_the_engine() {
    let words = "position fen startpos moves query islegal setoption name value MultiPV MaxPlies Skill uginewgame print \
        eval movelist searchmoves 0 1 2 -1 w b - / 5/6/7/8/9/8/7/6/5 a1,b1 bW wb e5 a1b1 b2c2 T@b2 P@b2 pass 1. \" é #";
    let words: Vec<&str> = words.split(' ').collect();
    let starts = ["", "position fen", "position startpos moves", "moves", "go depth 1", "setoption name"];
    for (seed, game) in games().enumerate() {
        let mut rng = Rng::new(seed as u64);
        let mut script = String::new();
        for _ in 0..500 {
            script += rng.choose(&starts).unwrap();
            (0..rng.below(5)).for_each(|_| script += &format!(" {}", rng.choose(&words).unwrap()));
            script += "\n";
        }
        let lines = piped(&["--game", game], script + "query game\n");
        assert_eq!(lines.last(), Some(&format!("response {game}")));
        assert!(count(&lines, "info string error") > 100 && lines.iter().all(|line| !line.is_empty()));
    }
}
