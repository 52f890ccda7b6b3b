//! What each option does.

use crate::driver::{Engine, WIN_IN_ONE, assert_one_error, piped, search_info};
use quintile::Variant;
use quintile::internal::talk::engine::Options;
use quintile::internal::talk::ugi::OptionKind;
use quintile::internal::think::nnue::Network;
use std::collections::BTreeSet;

#[test]
fn every_number_is_accepted_at_its_bounds_and_refused_beyond_them() {
    for option in Options::default().declarations() {
        Options::default().set(&option.name, &option.default).unwrap();
        let OptionKind::Spin { min, max } = option.kind else { continue };
        for bound in [min, max] {
            let mut options = Options::default();
            options.set(&option.name, &bound.to_string()).unwrap();
            let now = options.declarations().into_iter().find(|other| other.name == option.name).unwrap();
            assert_eq!(now.default, bound.to_string(), "{}", option.name);
        }
        for beyond in [i128::from(min) - 1, i128::from(max) + 1] {
            assert!(Options::default().set(&option.name, &beyond.to_string()).is_err(), "{}", option.name);
        }
    }
}

#[test]
fn names_ignore_case_and_spaces_and_those_of_cutegames_are_accepted() {
    let script = "setoption name move overhead value 5\nsetoption name MULTIPV value 2\nsetoption name debug value false\n\
        setoption name ownbook value false\nsetoption name game value DIY Draughts\nquery game";
    assert_eq!(piped(&[], script), ["response diydraughts"]);
}

#[test]
fn a_change_of_game_leaves_nothing_of_the_last() {
    let fresh = Engine::start(&["--game", "quint"]).search("go nodes 2000");
    let mut engine = Engine::start(&["--game", "quad"]);
    engine.replies("go nodes 2000\nmoves a1\nposition nonsense");
    let changed = engine.search("setoption name Game value quint\ngo nodes 2000");
    assert_eq!((changed.pv, changed.nodes, changed.score), (fresh.pv, fresh.nodes, fresh.score));
}

#[test]
fn multipv_ranks_different_moves() {
    let lines = piped(&["--option", "MultiPV=3"], "go depth 2");
    let last: Vec<_> = lines[lines.len() - 4..lines.len() - 1].iter().map(|line| search_info(line)).collect();
    assert_eq!(last.iter().map(|info| info.multipv).collect::<Vec<_>>(), [Some(1), Some(2), Some(3)]);
    assert_eq!(last.iter().map(|info| &info.pv[0]).collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(lines.last(), Some(&format!("bestmove {}", last[0].pv[0])));
}

#[test]
fn max_plies_draws_from_the_given_start_unless_the_rules_end_the_game_there() {
    let mut engine = Engine::start(&["--option", "MaxPlies=2"]);
    for (commands, result) in [
        ("moves e5", "none"),
        ("moves e6", "draw"),
        ("position fen 5/6/7/8/4w4/8/7/6/5 b 14 15 moves e6", "none"),
        ("position fen 5/6/7/8/4w4/8/7/6/5 b 14 15 moves e6 e7", "draw"),
        ("setoption name MaxPlies value 0", "none"),
        (&format!("setoption name MaxPlies value 9\n{WIN_IN_ONE} e5"), "p1win"),
        (&format!("{WIN_IN_ONE} e1"), "draw"),
    ] {
        assert_eq!(engine.replies(&format!("{commands}\nquery result")), [format!("response {result}")], "{commands}");
    }
    assert_eq!(engine.replies("go depth 1"), ["bestmove 0000"]);
    assert_one_error(&engine.replies(&format!("{WIN_IN_ONE} e1 e9")), "max-plies");
}

#[test]
fn the_seed_varies_the_play_of_a_low_skill() {
    let mut engine = Engine::start(&["--option", "Skill=0"]);
    let mut first_move = |seed| engine.search(&format!("setoption name Seed value {seed}\nuginewgame\ngo depth 2")).pv;
    let moves: Vec<String> = (0..12).map(|seed| first_move(seed).remove(0)).collect();
    assert!(moves.iter().collect::<BTreeSet<_>>().len() > 1, "{moves:?}");
    assert_eq!(first_move(3)[0], moves[3]);
}

#[test]
fn a_refused_eval_file_leaves_the_evaluation_as_it_was() {
    let mut engine = Engine::start(&[]);
    let shipped = engine.replies("moves e5 a1 e6\neval");
    let hand = engine.replies("setoption name EvalFile value hand\neval");
    assert_eq!(hand, piped(&["--option", "EvalFile=hand"], "moves e5 a1 e6\neval"));
    assert_one_error(&engine.replies("setoption name EvalFile value Cargo.toml"), "Cargo.toml");
    assert_eq!(engine.replies("eval"), hand);
    for empty in ["", "value", "value <empty>"] {
        let commands = format!("setoption name EvalFile value hand\nsetoption name EvalFile {empty}\neval");
        assert_eq!(engine.replies(&commands), shipped);
    }
}

#[test]
fn a_network_serves_the_variants_of_its_game_and_is_dropped_for_another_game() {
    let design = Variant::default().start().searchable().design().unwrap();
    let zeros = vec![0; design.rows() * design.hidden];
    let constant = Network::new(design, &zeros, &zeros[..design.hidden], &zeros[..design.hidden], 1 << 20);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my #1 net.nnue");
    std::fs::write(&path, constant.to_bytes()).unwrap();
    let load = format!("setoption name EvalFile value \"{}\"", path.display());

    let mut engine = Engine::start(&[]);
    let (shipped, loaded) = (engine.replies("eval"), engine.replies(&format!("{load}\neval")));
    assert!(loaded != shipped && loaded[0].starts_with("eval cp "), "{loaded:?}");
    assert_eq!(engine.replies("setoption name Game value hexquint-22\nuginewgame\neval"), loaded);
    assert_eq!(engine.replies("setoption name Game value hexnut\neval"), piped(&["--game", "hexnut"], "eval"));
    assert_one_error(&engine.replies(&load), "net.nnue");
    assert_eq!(engine.replies("setoption name Game value hexquint\neval"), shipped);
    assert!(engine.finish().stderr.starts_with("warning: EvalFile is reset"));
}

#[test]
fn a_bad_argument_is_refused_before_any_work() {
    for (args, cause) in [
        (["--game", "hexnot"], "hexnut"),
        (["--option", "Hash"], "NAME=VALUE"),
        (["--option", "Hash=-16"], "from 1 to"),
        (["--option", "Thread=2"], "Threads"),
        (["--option", "Game=quad\nquit"], "line break"),
        (["--option", "EvalFile=no/such/file"], "no/such/file"),
    ] {
        let ending = Engine::start(&args).finish();
        assert_eq!((ending.code, ending.lines.len()), (Some(2), 0), "{args:?}");
        assert!(ending.stderr.contains(cause), "{}", ending.stderr);
    }
}
