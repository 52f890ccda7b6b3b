//! Whole games with the bundled engine, whatever moves it chooses.

use crate::Gtp;
use quintile::{Side, Variant, Verdict};
use std::collections::BTreeMap;

/// Plays as gogui-twogtp does: the colours alternate strictly, Black first, until both pass.
fn finish(arguments: &[&str]) -> [Gtp; 2] {
    let mut players = [Gtp::start(arguments), Gtp::start(arguments)];
    let mut passes = 0;
    for (seat, colour) in [(0, "b"), (1, "w")].into_iter().cycle().take(1000) {
        let vertex = players[seat].ok(&format!("genmove {colour}"));
        players[1 - seat].ok(&format!("play {colour} {vertex}"));
        passes = if vertex == "pass" { passes + 1 } else { 0 };
        if passes == 2 {
            return players;
        }
    }
    panic!("{arguments:?}: the game did not end");
}

#[test]
fn two_adapters_finish_each_game_and_agree_with_the_rules() {
    // A game's last rule set has the most options.
    let games: BTreeMap<_, _> = crate::rule_sets_on_grids().map(|rules| (rules.listing().name, rules)).collect();
    for game in games.values().map(Variant::name) {
        let mut players = finish(&["--game", game, "--movetime=1", "--option=MaxPlies=40"]);
        let line = format!("startpos moves {}", players[0].ok("quintile-moves"));
        let mut play = Variant::parse(game).unwrap().position(&line).unwrap();
        play.set_max_plies(Some(40));
        let expected = match play.outcome().unwrap().verdict {
            Verdict::Win(Side::White) => "B+1",
            Verdict::Win(Side::Black) => "W+1",
            Verdict::Draw => "0",
        };
        for player in &mut players {
            assert_eq!([player.ok("final_score"), player.ok("quintile-fen")], [expected, &play.fen()], "{game}");
        }
    }
}

#[test]
fn the_engine_scrolls_to_a_move_that_is_out_of_view() {
    let position = format!("--position=WBw{} w 1 1 1 1 0", "bw".repeat(14));
    let mut gtp = Gtp::start(&["--game=diydraughts", "--size=13", "--movetime=1", &position]);
    assert_eq!(gtp.labelled("<"), Some(gtp.ok("genmove black")));
    while gtp.ok("gogui-rules_side_to_move") == "black" {
        gtp.ok("genmove black");
    }
    assert_eq!(gtp.ok("quintile-moves"), "b2:d2");
}

#[test]
fn analysis_is_live_until_interrupted_and_changes_nothing() {
    use std::io::{BufRead, BufReader};
    let mut gtp = Gtp::spawn(crate::adapter(&[]).stderr(std::process::Stdio::piped()));
    let before = gtp.state();
    gtp.send("quintile-analyze");
    let mut live = BufReader::new(gtp.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(live.next().unwrap(), "gogui-gfx:");
    let graphics: Vec<String> = live.by_ref().take_while(|line| !line.is_empty()).collect();
    assert!(graphics.iter().any(|line| line.starts_with("SQUARE ")), "{graphics:?}");
    drop(live);
    assert!(gtp.ask("# interrupt").contains(", depth "));
    assert_eq!(gtp.state(), before);
}

#[test]
fn an_endless_analysis_gives_way_to_the_end_of_input() {
    let mut gtp = Gtp::start(&[]);
    gtp.send("quintile-analyze");
    drop(gtp.child.stdin.take());
    assert!(gtp.receive().contains("TEXT "));
}

#[test]
fn a_misspelt_option_is_named() {
    Gtp::start(&["--option=Hsah=1"]).refused("genmove black", "Hash");
}
