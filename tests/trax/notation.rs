//! Both notations and the FEN, and the causes for which they are refused.

use crate::{after, position};

fn fen_after(moves: &str) -> String {
    after("trax", moves).unwrap().fen()
}

#[test]
fn moves_are_read_in_either_case_and_written_in_capitals() {
    let play = after("trax", "@0/ b1+").unwrap();
    assert_eq!(play.check_move(r"c1\").unwrap(), r"C1\");
}

#[test]
fn the_old_notation_names_the_same_moves() {
    for (old, standard) in [
        ("A1S", "@0+"),
        ("a1c", "@0/"),
        // A taken cell stands for the one left of it, or above it. 1A is above the corner.
        ("A1S A1S", "@0+ @1+"),
        ("A1S 1AS", "@0+ A0+"),
        ("A1S B1S B1S", "@0+ B1+ B0+"),
        ("A1S A2S A2S", "@0+ A2+ @2+"),
        // The letter is the side by which the extended track leaves.
        ("A1S B1U", "@0+ B1/"),
        ("A1S B1D", r"@0+ B1\"),
        ("A1S A2L", "@0+ A2/"),
        ("A1S 1AR", "@0+ A0/"),
        // Only one curve fits between two neighbours at a corner.
        ("A1S B1S A2S B2C", "@0+ B1+ A2+ B2\\"),
    ] {
        assert_eq!(fen_after(old), fen_after(standard), "{old}");
    }
}

#[test]
fn between_opposite_neighbours_the_old_letter_follows_the_white_track() {
    // White enters C4 from the left, and Black from the right.
    let layout = r"
          b   b   b   b   b
        w + w + w \ b / w + w
          b   b   w   w   b
        w + w .   .   . b / w
          b               w
        w \ b .   .   . b + b
          w   w       w   w
        b + b \ w . b + b \ w
          w   b       w   b
        ";
    let play = crate::diagram::drawn("trax", 'w', layout);
    assert_eq!(play.check_move("C4U").unwrap(), "C4/");
    assert_eq!(play.check_move("C4D").unwrap(), r"C4\");
}

#[test]
fn a_misspelt_move_says_what_is_wrong() {
    for (moves, cause) in [
        ("@0+ B1", "a column, a row and one of"),
        ("@0+ B1x", "a column, a row and one of"),
        ("@0+ 1B+", "a column, a row and one of"),
        ("@0+ é1+", "a column, a row and one of"),
        ("@0+ B999999999999+", "a column, a row and one of"),
        ("@0+ ZZ200+", "ZZ200 is beside none"),
        ("@0+ AH1+", "AH1 is beside none"),
        ("B2S", "must be A1S or A1C"),
        ("A1S B1C", "two curves fit on B1"),
        ("A1S B1L", "the side on which it enters"),
        ("A1S B1S A2S B2D", "extends two tracks"),
    ] {
        let error = after("trax", moves).unwrap_err();
        assert!(error.contains(cause), "{moves}: {error}");
    }
}

#[test]
fn a_fen_shows_each_tile_by_its_shape_and_the_colour_on_top() {
    assert_eq!(fen_after(""), "- w");
    assert_eq!(fen_after(r"@0+ B1/ C1\"), "Psb b");
    assert_eq!(fen_after("@0+ A0+ B2+"), "P1/PP b");
}

#[test]
fn a_bad_fen_names_its_cause() {
    for (game, fen, cause) in [
        ("trax", "P", "the 2 fields 'board side'"),
        ("trax", "P x", "w or b"),
        ("trax", "- b", "White makes the first move"),
        ("trax", "Pw b", "the letters PSBpsb"),
        ("trax", "P1 b", "bounding box"),
        ("trax", "PP/P w", "equally wide"),
        ("trax", "P1P w", "C1 lies apart"),
        ("trax", "P1/1P w", "connected through their sides"),
        ("trax", "Pp w", "A1 and B1 join a white track to a black one"),
        ("trax", "PP/B1 w", "enter the empty cell B2, so its forced tile is missing"),
        ("trax", "PPP/B1S w", "B2, which no legal move allows"),
        ("trax-8x8", "SsSsSsSsS w", "at most 8 cells wide"),
        ("trax", &format!("{} w", "P".repeat(65)), "more than 64 cells"),
    ] {
        let error = position(game, fen).unwrap_err();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}
