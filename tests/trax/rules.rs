//! Each rule of Trax, on a diagram.

use crate::after;
use crate::diagram::{assert_shows, drawn};
use quintile::Verdict::{self, Draw, Win};
use quintile::{Play, Side};

trait Ending {
    fn ending(&self) -> Option<(Verdict, &'static str)>;
}

impl Ending for Play {
    fn ending(&self) -> Option<(Verdict, &'static str)> {
        self.outcome().map(|outcome| (outcome.verdict, outcome.ending))
    }
}

fn played(play: &Play, name: &str) -> Play {
    let mut next = play.clone();
    next.play(name).unwrap();
    next
}

fn assert_refused(play: &Play, name: &str, cause: &str) {
    let error = play.check_move(name).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
    assert!(!play.legal_moves().iter().any(|legal| legal == name), "{name}");
}

#[test]
fn the_first_tile_has_white_at_the_top() {
    let start = after("trax", "").unwrap();
    assert_eq!(start.legal_moves(), ["@0+", "@0/"]);
    let straights = r"
          w
        b + b
          w
        ";
    let curves = r"
          w
        w / b
          b
        ";
    assert_shows(&played(&start, "@0+"), straights);
    assert_shows(&played(&start, "@0/"), curves);
    for name in [r"@0\", "A1+"] {
        assert_refused(&start, name, "the first move must be @0+ or @0/");
    }
}

#[test]
fn a_tile_goes_on_an_empty_cell_beside_another_and_may_extend_either_colour() {
    let layout = r"
          w
        w / b
          b
        ";
    let play = drawn("trax", 'b', layout);
    assert_eq!(play.legal_moves().len(), 4 * 3);
    assert_refused(&play, "A1+", "there is a tile on A1 already");
    assert_refused(&play, "B2+", "a tile must touch another");
    assert_refused(&play, "pass", "a column, a row and one of");
}

#[test]
fn colours_must_match_on_every_shared_side() {
    let layout = r"
          w   w
        b + b + b
          w   w
        b + b .
          w
        ";
    let play = drawn("trax", 'b', layout);
    assert!(play.check_move("B2+").is_ok() && play.check_move(r"B2\").is_ok());
    assert_refused(&play, "B2/", "would join a white track to a black one");
}

#[test]
fn two_tracks_of_one_colour_force_the_tile_that_joins_them() {
    let before = r"
          w
        b + b
          w
        w / b
          b
        ";
    let forced = r"
          w   w
        b + b \ w
          w   b
        w / b / w
          b   w
        ";
    assert_shows(&played(&drawn("trax", 'w', before), r"B1\"), forced);
}

#[test]
fn a_forced_tile_can_force_more() {
    let before = r"
          b   w   b   w
        w + w / b / w / b
          b   b   w   b
        ";
    let forced = r"
          b   b   w   b
        w + w \ b \ w \ b
          b   w   b   w
        w + w / b / w / b
          b   b   w   b
        ";
    assert_shows(&played(&drawn("trax", 'w', before), "A0+"), forced);
}

#[test]
fn a_move_that_leads_three_tracks_of_one_colour_into_a_cell_is_illegal() {
    let layout = r"
          b   w   b
        b / w / b / w
          w   b   w
          .   . w / b
                  b
          .   . w + w
          b   b   b
        w + w + w + w
          b   b   b
        w + w .   .
          b
        ";
    assert_refused(&drawn("trax", 'b', layout), "A2/", "the forced plays would lead three of");
}

#[test]
fn such_a_move_is_illegal_even_if_it_also_closes_a_loop() {
    let layout = r"
          b   b   b   w
        b / w + w \ b \ w
          w   b   w   b
        b + b / w / b / w
          w   w   b   w
          .   .   . w / b
                      b
          .   .   . w + w
              b   b   b
          . w + w + w + w
              b   b   b
          . w + w .   .
              b
        ";
    assert_refused(&drawn("trax", 'w', layout), r"A3\", "the forced plays would lead three of");
}

#[test]
fn a_tile_may_go_into_a_hole() {
    let layout = r"
          w   w   w   w
        w / b + b \ w / b
          b   w   b   b
        w \ b .   . w + w
          w           b
        w / b .   . w + w
          b   w   b   b
        b / w / b / w + w
          w   b   w   b
        ";
    let filled = r"
          w   w   w   w
        w / b + b \ w / b
          b   w   b   b
        w \ b \ w + w + w
          w   b   b   b
        w / b / w + w + w
          b   w   b   b
        b / w / b / w + w
          w   b   w   b
        ";
    assert_shows(&played(&drawn("trax", 'w', layout), r"B2\"), filled);
}

#[test]
fn a_loop_wins_for_its_colour_whoever_closes_it() {
    let before = r"
          w   w
        w / b \ w
          b   b
        ";
    let closed = r"
          w   w
        w / b \ w
          b   b
        w \ b / w
          w   w
        ";
    for side in ['w', 'b'] {
        let play = played(&drawn("trax", side, before), r"A2\");
        assert_shows(&play, closed);
        assert_eq!((play.ending(), play.legal_moves().len()), (Some((Win(Side::Black), "loop")), 0));
    }
}

#[test]
fn a_move_that_completes_both_colours_wins_for_the_mover() {
    let layout = r"
          w           w
        w / b .   . b + b
          b           w
        w \ b .   . b + b
          w   w   w   w
        w / b \ w / b \ w
          b   b   b   b
        ";
    for side in Side::BOTH {
        assert_eq!(played(&drawn("trax", side.letter(), layout), r"B1\").ending(), Some((Win(side), "loop")));
    }
}

const SEVEN_ACROSS: &str = r"
          w   w   w   w   w   w   w
        b + b + b + b + b + b + b + b
          w   w   w   w   w   w   w
        ";

#[test]
fn a_line_must_cross_eight_columns_and_leave_by_opposite_sides() {
    let play = drawn("trax", 'w', SEVEN_ACROSS);
    assert_eq!(play.ending(), None);
    assert_eq!(played(&play, "H1+").ending(), Some((Win(Side::Black), "line")));
    assert_eq!(played(&play, "H1/").ending(), None);
}

#[test]
fn a_line_must_cross_the_whole_layout() {
    let layout = r"
          w   w   w   w   w   w   w   w   b
        b + b + b + b + b + b + b + b + b / w
          w   w   w   w   w   w   w   w   w
        b + b + b + b + b + b + b + b .   .
          w   w   w   w   w   w   w
        ";
    let eight_of_nine = played(&drawn("trax", 'w', layout), "H2+");
    assert_eq!(eight_of_nine.ending(), None);
    assert_eq!(played(&eight_of_nine, "I2+").ending(), Some((Win(Side::Black), "line")));
}

#[test]
fn in_loop_trax_a_line_counts_for_nothing() {
    assert_eq!(played(&drawn("trax-loop", 'w', SEVEN_ACROSS), "H1+").ending(), None);
    assert_eq!(after("trax-loop", r"@0/ B1\ A2\").unwrap().ending(), Some((Win(Side::Black), "loop")));
}

#[test]
fn in_8x8_trax_the_layout_may_grow_either_way_but_not_past_eight() {
    for game in ["trax-8x8", "trax-8x8-lastloses"] {
        for eighth in ["@1/", "H1/"] {
            let play = played(&drawn(game, 'w', SEVEN_ACROSS), eighth);
            assert_refused(&play, "@1+", "more than 8 cells wide");
            assert_refused(&play, "I1+", "more than 8 cells wide");
            assert!(play.check_move("A0+").is_ok());
        }
    }
}

#[test]
fn with_no_legal_move_8x8_trax_is_drawn_or_lost_by_the_last_mover() {
    // Every tile in the hole would lead three tracks of one colour into a cell.
    let layout = r"
          w   w   b   b   b   b   w   w
        b + b \ w \ b / w + w \ b + b + b
          w   b   w   w   b   w   w   w
        w / b / w / b \ w \ b \ w / b + b
          b   w   b   b   w   b   b   w
        w \ b + b / w \ b \ w + w \ b + b
          w   w   w   w   b   b   w   w
        b + b + b + b \ w + w \ b + b \ w
          w   w   w   b   b   w   w   b
        b \ w / b + b / w \ b \ w / b / w
          b   b   w   w   w   b   b   w
        b / w .   .   . b \ w \ b / w / b
          w               b   w   w   b
        b + b .   .   . w + w / b \ w + w
          w   w   b   b   b   b   b   b
        b + b \ w + w \ b / w + w + w + w
          w   b   b   w   w   b   b   b
        ";
    assert_eq!(drawn("trax-8x8", 'b', layout).ending(), Some((Draw, "stalemate")));
    assert_eq!(drawn("trax-8x8-lastloses", 'b', layout).ending(), Some((Win(Side::Black), "stalemate")));
    assert_eq!(drawn("trax", 'b', layout).ending(), None);
}

#[test]
fn cells_are_named_afresh_after_a_tile_to_the_left_or_above() {
    let layout = r"
          w   w
        b + b + b
          w   w
        b + b .
          w
        ";
    assert_shows(&after("trax", "@0+ @1+ A2+").unwrap(), layout);
    assert_shows(&after("trax", "@0+ A0+ B1+").unwrap(), layout);
}
