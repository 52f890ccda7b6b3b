//! The rules beside a board, the rule that a click or a typed move breaks, and moves in words.

use crate::clicks::on;
use crate::position;
use quintile::Variant;
use quintile::internal::view::{Click, instructions};

const KO: &str = "startpos moves d4 d5 e6 e4e5 c4 c3c2:b2 e5d5";
const CAPTURE: &str = "3w/3B/WBBw w 17 9 17 7 0";

#[test]
fn every_variant_has_rules_with_pictures() {
    for variant in Variant::rule_sets().chain(Variant::published()) {
        let rules = variant.start().drawable().rules();
        assert!(rules.iter().any(|rule| rule.example.is_some()), "{variant}");
        for (line, pick) in rules.iter().filter_map(|rule| Some((rule.example?, rule.pick))) {
            let play = variant.position(line).unwrap_or_else(|error| panic!("{variant}, {line}: {error}"));
            assert_eq!(pick.and_then(|name| play.drawable().picked(name).err()), None, "{variant}, {line}");
        }
    }
}

#[test]
fn no_two_rule_sets_are_explained_alike() {
    let mut seen = Vec::new();
    for variant in Variant::rule_sets() {
        let texts: Vec<String> = variant.start().drawable().rules().into_iter().map(|rule| rule.text).collect();
        assert!(!seen.contains(&texts), "{variant}");
        seen.push(texts);
    }
}

#[test]
fn a_refused_click_gives_the_rule_that_it_breaks() {
    let diy = "diydraughts";
    for (game, line, cells, rule) in [
        ("hexquint", "startpos moves e5", "e5", "holds White's counter, and it is Black's turn"),
        ("hexquint", "startpos moves e5 a1", "e5 e7", "only to a neighbouring cell"),
        ("hexquint-dropall", "startpos moves e5 a1", "e5", "until its side's hand is empty"),
        ("quad", "startpos moves e5 a1", "d4", "only on the edge"),
        ("quint", "8/8/8/8/3w4/8/8/b7 w 0 0", "d4 e5", "along a file or a rank"),
        ("quint", "8/8/8/8/3w4/8/8/b7 w 0 0", "e5", "no counter left"),
        ("hexnut", "startpos", "a1", "more enemy tiles"),
        ("hexnut", "startpos", "b2 a1", "round a pivot"),
        ("hexnut", "startpos", "b2 e5", "by one cell only"),
        ("hexnut-ko", "wb w 0 0 moves b2c3", "b2 c3", "by the ko rule"),
        ("babylon", "a1,a2,b2,c3 w", "a1 b2", "the same height or the same top colour"),
        ("babylon", "a1,a2,b2,c3 w", "c3", "no other stack"),
        (diy, CAPTURE, "a2", "who can capture must"),
        (diy, CAPTURE, "b2 b3", "it jumps a line"),
        (diy, "wb/WB w 18 9 18 9 0", "d2 b3", "must be followed by it"),
        (diy, "wb/WB w 18 9 18 9 0", "c3", "a tile of its own colour"),
        (diy, "wb/WB w 18 9 18 9 0", "b2", "until both hands are empty"),
        ("hive", "bQ../bA1wA1wQ w Base -", "wA1", "split the hive: the white ant is pinned"),
        ("hive", "startpos moves wS1 bS1,wS1-", "wS1", "until its side's queen is placed"),
        ("hive", "bQ../bA1bG1./.wS1wQ w Base -", "wQ bQ", "only a beetle can climb"),
        ("hive", "bQ../bA1bG1./.wS1wQ w Base -", "bQ", "that piece is Black's"),
        ("trax", "startpos moves @0+", "A1", "a tile on A1 already"),
    ] {
        let play = position(game, line);
        let stage = play.drawable().stage(&[]);
        let clicks: Vec<Click> = cells.split(' ').map(|name| on(&stage.start(), name)).collect();
        let found = stage.refusal(&clicks).unwrap_or_default();
        assert!(found.contains(rule), "{game}, {line}, {cells}: {found}");
    }
}

#[test]
fn a_typed_move_gives_the_rule_that_it_breaks() {
    for (game, line, typed, rule) in [
        ("hexquint", "startpos", "a9", "no cell a9"),
        ("hexquint", "startpos", "e5e6", "no counter on e5"),
        ("hexnut", "startpos", "pass", "only when there is no other move"),
        ("hexnut", "startpos", "d3d4", "so write d3d4:"),
        ("babylon", "startpos", "a2b1", "no stack a2"),
        ("babylon", "a1,b1 w", "a1a1", "onto itself"),
        ("diydraughts", "startpos", "T@c3", "the first tile goes on b2"),
        ("diydraughts", "startpos", "b2", "write T@b2"),
        ("diydraughts", "startpos moves T@b2", "T@c3", "share a side"),
        ("diydraughts", "3w/3B/WBBw w 17 9 17 7 0", "b2:e2", "must jump again"),
        ("diydraughts", "3w/3B/WBBw w 17 9 17 7 0", "b2e2e4", "is written b2:e2:e4"),
    ] {
        let found = position(game, line).check_move(typed).unwrap_err().to_string();
        assert!(found.contains(rule), "{game}, {line}, {typed}: {found}");
    }
}

#[test]
fn where_the_ko_bans_one_pivot_the_other_must_still_be_chosen() {
    let play = position("hexnut-ko", KO);
    let stage = play.drawable().stage(&[]);
    let begun = ["d4", "c4"].map(|name| on(&stage.start(), name));
    assert_eq!(stage.completed(&begun), None);
    let scene = stage.scene(&begun).unwrap();
    assert_eq!(scene.targets.len(), 1);
    let pivots = ["c3", "d5"].map(|name| stage.refusal(&[begun[0], begun[1], on(&scene, name)]));
    assert!(matches!(&pivots, [Some(rule), None] | [None, Some(rule)] if rule.contains("ko rule")), "{pivots:?}");
}

#[test]
fn a_tile_that_matches_but_is_not_offered_is_explained() {
    let play = position("trax", r"startpos moves @0/ A2+ A0/ @1/ A0+ C1+ C0\ D1/ C5/ D2+ D5\");
    let stage = play.drawable().stage(&[]);
    let prompts = stage.start().targets.into_iter().filter_map(|target| stage.scene(&[target.click])?.picture.prompt);
    assert_eq!(prompts.filter(|prompt| prompt.contains("would lead three")).count(), 2);
}

#[test]
fn a_move_is_told_in_words() {
    for (game, line, name, words) in [
        ("hexquint", "startpos", "e5", "put a white counter on e5"),
        ("hexquint-swap", "startpos moves e5", "swap", "swap"),
        ("hexnut", "startpos", "d3d4:c3", "move the white tile from d3 to d4, then pick c3"),
        ("diydraughts", "startpos", "T@b2+P@b2", "put a white tile on b2, then put a white counter on b2"),
        ("diydraughts", "startpos", "T@b2", "put a white tile on b2, then end the turn"),
        (
            "diydraughts",
            "wb/WB w 18 9 18 9 0",
            "T@d2+b2:d2",
            "put a white tile on d2, then move the white counter from b2 to d2",
        ),
        ("hive", "startpos moves wS1", "bB1,wS1-", "put a black beetle on the marked cell"),
        ("hive", "bQbA1wB1/wQbS1. w Base -", "wB1,bA1", "move the white beetle to the top of the black ant"),
        ("trax", "startpos", "@0+", "put a straight tile with white from top to bottom on @0"),
    ] {
        let play = position(game, line);
        let stage = play.drawable().stage(&[]);
        assert_eq!(instructions(&*stage, &stage.turn(name).unwrap()), words);
    }
}
