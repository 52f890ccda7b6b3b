//! MoveStrings, GameStrings, FENs and the names of the game types.

use crate::{position, refusal};
use quintile::Variant;

#[test]
fn uhp_game_types_are_names_of_the_game() {
    for (typed, name) in [("Base", "hive"), ("Base+MLP", "hive-mlp"), ("base+lp", "hive-lp"), ("Hive M", "hive-m")] {
        assert_eq!(Variant::parse(typed).unwrap().name(), name);
    }
    assert!(Variant::parse("Base+X").is_err() && Variant::parse("hive-2").is_err());
}

#[test]
fn each_mark_names_one_neighbour() {
    let fen = |place: &str| position(&format!("startpos moves wA1 bA1,{place}")).fen();
    let boards = ["wA1-", "wA1/", "\\wA1", "-wA1", "/wA1", "wA1\\"]
        .map(|place| fen(place).split(' ').next().unwrap().to_owned());
    assert_eq!(boards, ["wA1bA1", ".bA1/wA1.", "bA1/wA1", "bA1wA1", ".wA1/bA1.", "wA1/bA1"]);
}

#[test]
fn every_spelling_is_read_and_one_is_printed() {
    let play = position("wQwA1bA1bQ w Base+MLP -");
    for text in ["wQ,\\wA1", "wQ \\wA1", "WQ  \\WA1", "wQ, \\wA1", "wQ wQ/", "wQ1 \\wA1"] {
        assert_eq!(play.check_move(text).as_deref(), Ok("wQ,\\wA1"), "{text}");
    }
    assert_eq!(play.move_text("wQ,wQ/").unwrap(), "wQ \\wA1");
}

#[test]
fn a_climb_names_the_top_piece_and_a_descent_the_one_uncovered() {
    let play = position("wB1(wQbB1)bQ w Base -");
    for text in ["wB1 bB1", "wB1 wQ", "wB1 -bQ"] {
        assert_eq!(play.check_move(text).as_deref(), Ok("wB1,bB1"), "{text}");
    }
    assert_eq!(position("(wQwB1)bQ w Base -").check_move("wB1 -wB1").as_deref(), Ok("wB1,-wQ"));
}

#[test]
fn a_game_string_and_both_forms_of_a_move_list_give_one_game() {
    let expected = position("startpos moves wS1 bG1,-wS1 wQ,wS1/");
    for line in [
        "Base+MLP;InProgress;Black[2];wS1;bG1 -wS1;wQ wS1/",
        "position base+mlp; InProgress; Black[2]; wS1; bG1 -wS1; wQ wS1/;",
        "fen Base+MLP;InProgress;Black[1];wS1 moves bG1,-wS1 wQ,wS1/",
        "startpos moves 1. wS1 2. bG1 -wS1 3. wQ wS1/",
    ] {
        assert_eq!(position(line).move_texts(), ["wS1", "bG1 -wS1", "wQ wS1/"], "{line}");
        assert_eq!(position(line).fen(), expected.fen(), "{line}");
    }
}

#[test]
fn bad_text_names_its_cause() {
    for (line, cause) in [
        ("startpos moves wA1 bA1,wQ-", "wQ is still in hand"),
        ("startpos moves wA1 bA1", "does not say where bA1 goes"),
        ("startpos moves wA4", "'wA4' is not the name of a piece"),
        ("startpos moves wA1 bA1,-wA1-", "not the name of a piece"),
        ("Base;InProgress;Black[1];wM", "Base has no mosquito"),
        ("Base;wA1;bA1 wA1-", "second field"),
        ("Base;InProgress;wA1", "third field"),
        ("Base+MLP;WhiteWins;White[9];wL;bL wL-", "White[2]; it may be cut short"),
        ("Base;InProgress;White[1];wA1", "Black[1]"),
        ("Base;NotStarted;Black[1];wA1", "NotStarted"),
        ("Base+MM;NotStarted;White[1]", "game type"),
        ("wQ.bQ w Base -", "one hive"),
        ("wQwQbQ w Base -", "wQ is on the table twice"),
        ("wQbM w Base -", "Base has no mosquito"),
        ("(wQbQ) w Base -", "only beetles and mosquitoes can climb"),
        ("(wQbB1 w Base -", "no ')'"),
        ("wQbX w Base -", "at 'bX'"),
        ("wQbA2 w Base -", "bA1 is still in hand"),
        ("wA1wA2wA3wG1bQ w Base -", "the queen must be one"),
        ("wA1 w Base -", "Black the second"),
        ("wQbQ x Base -", "side to move"),
        ("wQbQ w Base bA1", "resting piece"),
        ("wQbQ w", "4 fields"),
    ] {
        assert!(refusal(line).contains(cause), "{line}: {}", refusal(line));
    }
}

#[test]
fn turned_and_mirrored_hives_share_a_symmetry_key() {
    let mut keys = std::collections::HashSet::new();
    let mut play = position("Base");
    for first in play.legal_moves() {
        play.truncate(0);
        play.play(&first).unwrap();
        for second in play.legal_moves() {
            play.truncate(1);
            play.play(&second).unwrap();
            keys.insert(play.symmetry_key());
        }
    }
    assert_eq!(keys.len(), 4 * 4);
    let key = |moves: &str| position(&format!("startpos moves wA1 bA1,wA1- {moves}")).symmetry_key();
    assert_eq!(key("wQ,\\wA1"), key("wQ,/wA1"));
    assert_ne!(key("wQ,\\wA1"), key("wQ,-wA1"));
}
