//! Every command but `go`.

use crate::driver::{Engine, WIN_IN_ONE, assert_one_error, count, games, piped};
use quintile::Variant;
use quintile::internal::base::rng::Rng;

const THREEFOLD: &str = "position startpos moves a1 i9 a1a2 i9i8 a2a1 i8i9 a1a2 i9i8 a2a1 i8i9";

#[test]
fn says_nothing_unasked() {
    let script = "\n  \n# a note\nstop\nuginewgame\nposition startpos\nmoves e5\nsetoption name Hash value 2\n";
    assert_eq!(piped(&[], script), [""; 0]);
}

#[test]
fn the_handshake_names_the_engine_and_options_repeats_its_options() {
    let mut engine = Engine::start(&["--game", "Hex Nut"]);
    let lines = engine.replies("ugi");
    assert!(lines[0].starts_with("id name Quintile ") && lines[1].starts_with("id author "));
    assert_eq!(lines[2], "option name Game type string default hexnut");
    assert_eq!(lines.last().unwrap(), "ugiok");
    assert_eq!(engine.replies("setoption name Hash value 3\noptions"), lines[2..lines.len() - 1]);
}

#[test]
fn queries_follow_the_game_to_its_end() {
    let mut engine = Engine::start(&[]);
    let state = |engine: &mut Engine| ["p1turn", "gameover", "result"].map(|question| engine.query(question));
    assert_eq!(state(&mut engine), ["true", "false", "none"]);
    assert_eq!(engine.query("game"), "hexquint");
    assert_eq!(engine.query("moves").split(' ').count(), 61);
    assert_eq!(engine.query("weather in Ghent"), "unknown");
    engine.send(WIN_IN_ONE);
    assert_eq!(
        ["islegal E5", "islegal a1", "islegal ?"].map(|question| engine.query(question)),
        ["true", "false", "false"]
    );
    engine.send("moves e5");
    assert_eq!(state(&mut engine), ["false", "true", "p1win"]);
    assert_eq!(engine.replies("query moves\nquery islegal e6"), ["response", "response false"]);
    engine.send(&format!("{WIN_IN_ONE} e1 e9"));
    assert_eq!(state(&mut engine), ["true", "true", "p2win"]);
    engine.send(THREEFOLD);
    assert_eq!(state(&mut engine), ["true", "true", "draw"]);
}

#[test]
fn positions_are_read_as_people_type_them() {
    let mut engine = Engine::start(&[]);
    let clean = engine.replies("position startpos moves e5 a1 e5f6\nquery fen");
    for typed in [
        "position startpos moves 1. E5 a1 2. e5-f6",
        "\tPosition  startpos\tmoves 1.e5 1... a1 2.E5F6  # the opening",
        "\"position startpos moves e5 a1 e5f6\"",
        "position fen 5/6/7/8/4w4/8/7/6/5 b 14 15 moves a1 e5f6",
        "position 5/6/7/8/4w4/8/7/6/5 b 14 15 moves a1\nmoves 2. e5-f6",
        "position startpos moves\nmoves\nmoves e5 a1 e5f6",
    ] {
        assert_eq!(engine.replies(&format!("uginewgame\n{typed}\nquery fen")), clean, "{typed}");
    }
}

#[test]
fn a_script_may_be_saved_by_any_editor() {
    let script = "# set up\nposition startpos moves e5\n\nquery fen\nquery p1turn";
    let utf16: Vec<u8> = format!("\u{FEFF}{script}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{FEFF}{}", script.replace('\n', "\r\n"));
    for saved in [script.as_bytes(), script.replace('\n', "\r").as_bytes(), marked.as_bytes(), &utf16] {
        assert_eq!(piped(&[], saved), ["response 5/6/7/8/4w4/8/7/6/5 b 14 15", "response false"]);
    }
}

/// The engine plays only the new moves of a `position` that extends the last. The library starts afresh each time.
#[test]
fn an_extended_position_equals_one_that_is_set_from_scratch() {
    for game in games() {
        let (variant, mut rng) = (Variant::parse(game).unwrap(), Rng::new(7));
        let (mut engine, mut play) = (Engine::start(&["--game", game]), variant.start());
        for _ in 0..80 {
            match rng.below(8) {
                0 => play.truncate(rng.below(play.plies() + 1)),
                1 => {}
                _ => drop(rng.choose(&play.legal_moves()).map(|name| play.play(name).unwrap())),
            }
            let line = format!("position startpos moves {}", play.moves().join(" "));
            if rng.below(8) == 0 {
                assert_one_error(&engine.replies(&format!("{line} zz99")), "zz99");
            }
            engine.send(&line);
            assert_eq!(engine.query("fen"), variant.position(&line).unwrap().fen(), "{line}");
            if let Some(name) = play.legal_moves().first().filter(|_| rng.below(4) == 0) {
                engine.send(&format!("moves {name}"));
            }
        }
    }
}

#[test]
fn a_position_that_only_looks_like_an_extension_is_read_whole() {
    let mut engine = Engine::start(&[]);
    assert_one_error(&engine.replies("position startpos moves e5\nposition startpos moves e5f6"), "'e5f6' at ply 1");
    assert_one_error(&engine.replies("position startpos\nposition startpos e5"), "moves");
}

#[test]
fn split_adds_up_to_perft() {
    for game in games() {
        let mut engine = Engine::start(&["--game", game]);
        let (perft, split) = (engine.replies("perft depth 2"), engine.replies("split 2"));
        let (each, totals) = split.split_at(split.len() - 2);
        let (names, counts): (Vec<&str>, Vec<&str>) = each.iter().map(|line| line.split_once(' ').unwrap()).unzip();
        let sum: u64 = counts.iter().map(|count| count.parse::<u64>().unwrap()).sum();
        assert_eq!(names.join(" "), engine.query("moves"));
        for lines in [totals, &perft] {
            assert!(lines[0].starts_with(&format!("info depth 2 nodes {sum} time ")), "{lines:?}");
            assert_eq!(lines[1..], [format!("nodes {sum}")]);
        }
        assert_eq!(engine.replies("split 0")[1..], ["nodes 1"]);
    }
}

#[test]
fn counts_ignore_repetition() {
    let mut engine = Engine::start(&[]);
    let fresh = engine.replies("position startpos moves a1 i9\nperft 2").pop();
    assert_eq!(engine.replies(&format!("{THREEFOLD}\nperft 2")).pop(), fresh);
    assert_eq!(engine.replies("split 2").pop(), fresh);
}

#[test]
fn a_long_count_can_be_stopped_and_then_gives_no_number() {
    let mut engine = Engine::start(&[]);
    assert_one_error(&engine.replies("perft 255\nstop"), "stopped");
    assert_one_error(&engine.replies("split 20\nstop"), "stopped");
    assert_eq!(engine.replies("perft 1\nisready")[1..], ["nodes 61", "readyok"]);
}

#[test]
fn the_commands_for_people_answer_in_every_game_with_no_blank_line() {
    for game in games() {
        let mut engine = Engine::start(&["--game", game]);
        let print = engine.replies("print");
        assert!(print.len() > 2 && print.iter().all(|line| !line.trim().is_empty()), "{print:?}");
        assert_eq!(print[print.len() - 2..], ["White to move".into(), format!("FEN: {}", engine.query("fen"))]);
        assert_eq!(engine.replies("movelist"), [engine.query("moves")]);
        assert_eq!(count(&engine.replies("eval"), "eval cp "), 1);
    }
    let over = piped(&[], format!("{WIN_IN_ONE} e5\nmovelist\neval"));
    assert_eq!(over, ["Game over: White wins (quint)"; 2]);
}

#[test]
fn help_lists_every_command() {
    let help = piped(&[], "help");
    let commands =
        "ugi options isready setoption uginewgame position moves go stop query perft split movelist print eval";
    for name in commands.split(' ').chain(["help", "quit"]) {
        assert!(help.iter().any(|line| line.starts_with(&format!("{name} "))), "{name}");
    }
}

#[test]
fn nothing_after_quit_is_read() {
    let mut engine = Engine::start(&[]);
    engine.send("isready\nquit\nisready");
    let ending = engine.await_end();
    assert_eq!((ending.lines, ending.code), (vec!["readyok".into()], Some(0)));
}
