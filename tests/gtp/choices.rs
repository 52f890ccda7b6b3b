//! Clicks that are not on a cell: a piece in hand, the shape of a tile, and the swap.

use crate::Gtp;

/// The stones of the board's row with this number.
fn row(gtp: &mut Gtp, number: usize) -> String {
    gtp.ok("gogui-rules_board").lines().rev().nth(number - 1).unwrap().to_owned()
}

#[test]
fn each_hand_has_a_row_from_which_a_piece_is_picked_and_put_back() {
    let mut gtp = Gtp::start(&["--game=hive", "--size=13"]);
    let before = gtp.state();
    assert_eq!([row(&mut gtp, 13), row(&mut gtp, 12)], ["XXXXX........", "OOOOO........"]);
    assert_eq!(gtp.ok("gogui-rules_legal_moves"), "B13 C13 D13 E13", "all but the queen");
    gtp.click("E13 E13");
    assert_eq!(gtp.state(), before);
    gtp.click("E13 G6 B12 H6 A13 F6");
    assert_eq!(gtp.ok("quintile-moves"), "wA1 bS1,wA1- wQ,-wA1");
    assert_eq!([row(&mut gtp, 13), row(&mut gtp, 6)], [".XXXX........", ".....XXO....."]);
    assert_eq!([gtp.labelled("A1"), gtp.labelled("S2")].map(Option::unwrap), ["E12", "B12"]);
    assert_eq!(gtp.ok("gogui-rules_captured_count"), "10 9");
}

#[test]
fn a_piece_that_covers_another_says_so() {
    let mut gtp = Gtp::start(&["--game=hive", "--position=wQ(bQwB1) b Base -"]);
    assert!(gtp.labelled("B1+").is_some());
    assert!(gtp.ok("quintile-status").contains("Stacks: wB1 on bQ"));
}

#[test]
fn a_tile_is_a_cell_and_then_a_shape_and_stones_show_its_tracks() {
    let mut gtp = Gtp::start(&["--game=trax", "--size=13"]);
    gtp.click("G6");
    assert_eq!(gtp.labelled("\\"), None, "the first tile has two shapes");
    let shape = gtp.labelled("/").unwrap();
    gtp.click(&shape);
    assert_eq!(gtp.ok("quintile-moves"), "@0/");
    assert_eq!([7, 6, 5].map(|number| row(&mut gtp, number)), ["......X......", ".....X.O.....", "......O......"]);
    assert_eq!(gtp.ok("gogui-rules_legal_moves"), "E6 G4 G8 J6");
}

#[test]
fn the_swap_has_a_button_and_is_not_a_pass() {
    for game in ["--game=hexquint-swap", "--game=quint-swap"] {
        let mut gtp = Gtp::start(&[game]);
        gtp.click("E5");
        gtp.refused("play white pass", "may not pass");
        let swap = gtp.labelled("swap").unwrap();
        gtp.click(&swap);
        assert_eq!(gtp.ok("quintile-moves"), "e5 swap");
    }
}

#[test]
fn the_forms_of_a_pentomino_borrow_the_other_hands_row_and_it_is_laid_only_at_the_end() {
    let mut gtp = Gtp::start(&["--game=pentup", "--size=13", "--position=startpos moves W@f6f7g7g8h8"]);
    assert_eq!([row(&mut gtp, 13), row(&mut gtp, 12)], ["XXXXXXXX.XXX.", "OOOOOOOOOOOO."]);
    gtp.click("B12");
    assert_eq!([row(&mut gtp, 13), row(&mut gtp, 12)], ["OO...........", "OOOOOOOOOOOO."]);
    assert_eq!(gtp.labelled("I2").unwrap(), "B13");
    gtp.click("A13");
    let cell = gtp.ok("gogui-rules_legal_moves").split(' ').nth(1).unwrap().to_owned();
    gtp.click(&cell);
    assert_eq!(gtp.ok("quintile-moves"), "W@f6f7g7g8h8");
    let end = gtp.labelled("end").unwrap();
    gtp.click(&end);
    assert!(gtp.ok("quintile-moves").contains(" I@"));
}
