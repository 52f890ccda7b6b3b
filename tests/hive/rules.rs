//! One test for each rule. `diagram.rs` says how to read the pictures.

use crate::diagram::{diagram, with_resting};
use crate::{position, refusal};
use quintile::internal::rules::Game;
use quintile::{Outcome, Side, Verdict};

#[test]
fn blacks_first_piece_goes_on_any_side_of_whites() {
    let mut play = position("startpos moves wA1");
    assert_eq!(play.legal_moves().iter().filter(|name| name.starts_with("bS1")).count(), 6);
    play.play("bS1 wA1/").unwrap();
    assert_eq!(play.fen(), ".bS1/wA1. w Base+MLP -");
}

#[test]
fn a_placed_piece_touches_its_own_colour_and_not_the_other() {
    diagram(
        "
            *       .
        *       wA1     bA1
            *       .",
    )
    .moves("wG1")
    .refuses("wG1 wA1/", "must touch its own colour, and not the other")
    .refuses("wG1 wA1", "empty cell")
    .refuses("bG1 bA1-", "it is White's turn");
}

#[test]
fn a_stack_has_the_colour_of_its_top() {
    diagram(
        "
            *       .
        *       wQ      wA1^bB1
            *       .",
    )
    .moves("wG1");
}

#[test]
fn the_queen_may_not_be_placed_on_the_first_turn() {
    assert!(refusal("startpos moves wQ").contains("may not be placed on the first turn"));
    assert!(refusal("startpos moves wA1 bQ,wA1-").contains("may not be placed on the first turn"));
}

#[test]
fn the_queen_must_be_placed_by_the_fourth_turn() {
    let fourth_turn = diagram("wA3     wA2     wA1     bA1     bA2     bA3");
    fourth_turn.moves("wG1").refuses("wG1 -wA3", "by the fourth turn");
    assert!(fourth_turn.after("wQ -wA3").fen().starts_with("wQwA3"));
}

#[test]
fn nothing_moves_before_its_own_queen_is_down() {
    diagram("wA2     wA1     bA1     bQ").moves("wA2").refuses("wA2 bQ-", "until its side's queen is placed");
}

#[test]
fn like_pieces_enter_in_the_order_of_their_numbers() {
    diagram("wA1     bA1").moves("wA3").refuses("wA3 -wA1", "wA2 must be placed before wA3");
}

#[test]
fn a_piece_that_holds_the_hive_together_is_pinned() {
    diagram("wQ      wA1     bQ").moves("wA1").refuses("wA1 bQ-", "that would split the hive");
}

#[test]
fn a_ring_pins_nothing() {
    diagram(
        "
                    *
        *       wQ      wA1
            bQ      .       wA2
                bA1     bA2",
    )
    .moves("wQ");
}

#[test]
fn a_queen_slides_one_step_along_the_hive() {
    diagram(
        "
            *
        wQ      bQ
            *",
    )
    .moves("wQ")
    .refuses("wQ -wQ", "that would split the hive")
    .refuses("wQ bQ-", "a queen moves one step")
    .refuses("wQ bQ", "only a beetle can climb")
    .refuses("wQ wQ", "must end on another cell");
}

#[test]
fn a_slide_cannot_pass_between_two_pieces() {
    diagram(
        "
        *       bQ      bA1
            wQ      .       bA2
        *       bG1     bA3",
    )
    .moves("wQ")
    .refuses("wQ -bA2", "too narrow");
}

#[test]
fn a_slide_cannot_hop_across_the_mouth_of_a_bay() {
    diagram(
        "
        *       wQ      .       bS1
            bQ      *       bG1
                bA1     bA2",
    )
    .moves("wQ")
    .refuses("wQ -bS1", "must keep touching the hive");
}

#[test]
fn an_ant_goes_anywhere_but_through_a_gate() {
    diagram(
        "
                *       *       *
            *       bQ      wQ      *
        *       bA1     .       *
            *       bA2     bA3     wA1
                *       *       *",
    )
    .moves("wA1")
    .refuses("wA1 bA1-", "too narrow");
}

#[test]
fn a_spider_slides_exactly_three_steps() {
    diagram(
        "
            .       .       *
        wS1     wQ      bQ      bA1
            .       .       *",
    )
    .moves("wS1")
    .refuses("wS1 wQ/", "exactly three steps");
}

#[test]
fn a_grasshopper_jumps_in_a_line_to_the_first_empty_cell() {
    diagram(
        "
        wG1     wQ      bQ^bB1  *       bA3
            bA1     bA2     bG2     bG1
                *",
    )
    .moves("wG1")
    .refuses("wG1 bA3-", "first empty cell");
}

#[test]
fn a_beetle_slides_or_climbs_one_step() {
    diagram(
        "
            *
        wB1     wQ*     bQ
            *",
    )
    .moves("wB1")
    .refuses("wB1 bQ", "a beetle moves one step");
}

#[test]
fn a_covered_piece_is_frozen() {
    diagram("wQ      bQ      wA1^bB1").moves("wA1").refuses("wA1 -wQ", "wA1 is covered by bB1");
}

#[test]
fn two_higher_stacks_are_a_gate_on_top_of_the_hive() {
    diagram(
        "
            *       wQ^bB1*
        *       bQ^wB1  .
            *       bA1^bB2*",
    )
    .moves("wB1")
    .refuses("wB1 bQ-", "too narrow");
}

#[test]
fn a_ladybug_takes_two_steps_on_top_and_one_down() {
    diagram(
        "
            .       *       *
        wL      wQ      bQ      bA1
            .       *       *",
    )
    .moves("wL")
    .refuses("wL bA1-", "two steps on top of the hive and one down");
}

#[test]
fn a_pillbug_throws_a_neighbour_to_an_empty_cell_beside_itself() {
    diagram(
        "
                    *       *
        bQ      wQ      wP      bA1
                    *       *",
    )
    .moves("bA1")
    .refuses("bA1 -bQ", "to an empty cell beside itself")
    .refuses("bQ wP/", "only a pillbug's throw moves a piece of the other side");
}

#[test]
fn a_pinned_piece_or_one_on_a_stack_cannot_be_thrown() {
    diagram("wQ      wP      bA1     bQ").moves("bA1").refuses("bA1 wP/", "that would split the hive");
    diagram("wQ      wP      bQ^bB1").moves("bB1").refuses("bB1 wP/", "on a stack cannot be thrown");
}

#[test]
fn a_throw_cannot_pass_between_two_stacks() {
    diagram(
        "
            *       wQ^wB1
        bA1     wP      .
            *       bQ^bB1",
    )
    .moves("bA1")
    .refuses("bA1 wP-", "too narrow for the throw");
}

#[test]
fn the_piece_that_has_just_changed_cell_rests() {
    with_resting("bQ      wQ      wP      bA1", "bA1")
        .moves("bA1")
        .refuses("bA1 wP/", "bA1 was moved in the last turn");
    with_resting("wQ      bQ      bP      wA1", "wA1")
        .moves("wA1")
        .refuses("wA1 -wQ", "wA1 was moved in the last turn");
    with_resting("wQ      bQ      bP      wP      bA1", "wP")
        .moves("bA1")
        .refuses("bA1 wP/", "wP was moved in the last turn");
}

#[test]
fn a_rest_lasts_one_turn() {
    let mut play = position("bQwQwPbA1 w Base+MLP - moves bA1,wP/");
    assert!(play.fen().ends_with(" bA1"));
    play.play_all(["bQ,\\wQ", "wA1,wP\\"]).unwrap();
    assert!(play.check_move("bA1,wA1-").is_ok());
}

#[test]
fn a_mosquito_moves_as_any_bug_that_it_touches() {
    diagram(
        "
            *
        wM      bB1*    wQ
            *",
    )
    .moves("wM");
    diagram("wM      bG1     wQ      bQ      *").moves("wM").refuses("wM \\bG1", "none of them could go there");
}

#[test]
fn a_mosquito_that_touches_only_a_mosquito_cannot_move() {
    diagram("wM      bM      wQ      bQ").moves("wM");
}

#[test]
fn a_mosquito_beside_a_pillbug_throws() {
    diagram(
        "
                            *       *
        wQ      bQ      bP      wM      bA1
                            *       *",
    )
    .moves("bA1");
}

#[test]
fn a_mosquito_on_top_is_a_beetle_and_nothing_else() {
    diagram(
        "
                    *       *
        wQ      bG1*    bQ^wM   bP*
                    *       *",
    )
    .moves("wM")
    .refuses("bP bQ/", "a pillbug, or a mosquito beside one")
    .refuses("wM -wQ", "so does a mosquito on top");
}

#[test]
fn a_player_passes_only_with_no_other_move() {
    diagram("wQ      bQ").refuses("pass", "only when there is no other move");
    let stuck = diagram("bQ      wQ      bA1").position;
    assert_eq!(stuck.legal_moves().iter().map(|&mv| stuck.move_name(mv)).collect::<Vec<_>>(), ["pass"]);
}

#[test]
fn a_surrounded_queen_loses_whoever_moved() {
    let picture = "
            bA1     bA2
        bA3     Q1      .
            wG1     Q2      wA1";
    for (surrounded, other, winner) in [("bQ", "wQ", Side::White), ("wQ", "bQ", Side::Black)] {
        let before = diagram(&picture.replace("Q1", surrounded).replace("Q2", other));
        let outcome = before.after(&format!("wA1 {surrounded}-")).outcome().unwrap();
        assert_eq!((outcome.verdict, outcome.ending), (Verdict::Win(winner), "queen-surrounded"));
    }
}

#[test]
fn surrounding_both_queens_at_once_is_a_draw() {
    let end = diagram(
        "
            bA1     .       bA2
        bA3     wQ      bQ      bG1
            wS1     wS2     wA1
        wG1",
    )
    .after("wG1 bA1-");
    assert_eq!(end.outcome().map(|outcome| outcome.verdict), Some(Verdict::Draw));
}

#[test]
fn the_third_occurrence_of_a_position_is_a_draw() {
    let there_and_back = "wQ,\\wA1 bQ,bA1/ wQ,-wA1 bQ,bA1-";
    let mut play = position(&format!("wQwA1bA1bQ w Base - moves {there_and_back}"));
    assert_eq!(play.outcome(), None);
    play.play_all(there_and_back.split(' ')).unwrap();
    assert_eq!(play.outcome(), Some(Outcome::REPETITION));
}

#[test]
fn like_pieces_that_change_places_repeat_a_position() {
    let change_places = |one: &str, other: &str| format!("{one},\\wQ bA1,bQ\\ {other},-wQ bA1,bQ/ {one},/wQ bA1,bQ-");
    let mut play = position(&format!("wA1wQbQbA1/wA2 w Base - moves {}", change_places("wA1", "wA2")));
    assert_eq!((play.fen().as_str(), play.outcome()), ("wA2wQbQbA1/wA1... w Base -", None));
    play.play_all(change_places("wA2", "wA1").split(' ')).unwrap();
    assert_eq!(play.outcome(), Some(Outcome::REPETITION));
}

#[test]
fn the_longest_hive_does_not_meet_itself() {
    let names = ["Q", "S1", "S2", "B1", "B2", "G1", "G2", "G3", "A1", "A2", "M", "L", "P", "A3"];
    let line: Vec<String> = (names.iter().rev().map(|name| format!("w{name}")))
        .chain(names.iter().map(|name| format!("b{name}")))
        .collect();
    let diagonal =
        line.iter().enumerate().map(|(rank, name)| format!("{}{name}{}", ".".repeat(27 - rank), ".".repeat(rank)));
    for board in [line.concat(), line.join("/"), diagonal.collect::<Vec<_>>().join("/")] {
        let start = position(&format!("{board} w Base+MLP -"));
        assert_eq!(start.fen(), format!("{board} w Base+MLP -"));
        assert_eq!(start.legal_moves().len(), 2 * 27 + 3);
        for name in start.legal_moves() {
            let mut play = start.clone();
            play.play(&name).unwrap();
            assert_eq!(position(&play.fen()).legal_moves().len(), play.legal_moves().len(), "{name}");
        }
    }
}
