//! Text diagrams and SVG.

use crate::position;
use quintile::internal::view::{Diagram, svg};

fn text(game: &str, line: &str) -> String {
    format!("\n{}", position(game, line).drawable().scene().text())
}

#[test]
fn a_hex_board_marks_a_step_and_its_captures() {
    let expected = "
         9   .   .   .   .   .
       8   .   .   .   .   .   .
     7   .   .   W   .   .   .   .
   6   .   .   .  -.-  .   .   .   .
 5   .   .   W  -.- [W] -.-  W   .   .
   4   .   .   .   .  (.)  .   .   .   i
     3   .   .   .   .   .   .   .   h
       2   .   .   .   .   .   .   g
         1   .   .   .   .   .   f
               a   b   c   d   e
In hand: White 11 counters; Black 12 counters
Black to move
";
    assert_eq!(text("hexquint", "5/6/2w4/3b4/2wb1bw2/4w3/7/6/5 w 11 12 moves e4e5"), expected);
}

#[test]
fn a_boardless_game_is_labelled_with_the_names_of_the_next_move() {
    let expected = "
 3  .  .  .  .  .
 2  . [W]-b-(w) .
 1  .  .  .  .  .
    a  b  c  d  e
In hand: White 18 tiles, 9 pieces; Black 19 tiles, 9 pieces
Black to move
";
    assert_eq!(text("diydraughts", "BW w 19 9 19 9 0 moves T@a2+c2:a2"), expected);
}

#[test]
fn stacks_stay_where_they_lie() {
    let expected = "
(.)   a1
[a2]  b1   b1
Black to move
";
    assert_eq!(text("babylon-2-3", "startpos moves a1b1"), expected);
}

#[test]
fn a_hive_shows_its_stacks_and_the_names_of_the_pieces_in_hand() {
    let expected = "
     .     .    (.)
  .    wQ   [wB1]   .
     .     .     .
Stacks: wB1 on bQ
White holds wS1 wS2, wB2, wG1 wG2 wG3, wA1 wA2 wA3
Black holds bS1 bS2, bB1 bB2, bG1 bG2 bG3, bA1 bA2 bA3
Black to move
";
    assert_eq!(text("hive", "..wB1/wQbQ. w Base - moves wB1,bQ"), expected);
}

#[test]
fn tiles_show_the_colours_of_their_edges_and_which_were_forced() {
    let expected = r"
     @   A   B   C
 0       .   .
         o   o
 1   . # + #[\]o .
         o   #
 2   . o / #{/}o .
         #   o
 3       .   .
White is o, Black is #
Black to move
";
    assert_eq!(text("trax", r"startpos moves @0/ A0+ B1\"), expected);
}

#[test]
fn a_full_width_layout_of_8x8_trax_offers_no_cell_beyond_it() {
    let scene = position("trax-8x8", "startpos moves @0/ B1+ C1+ D1+ E1+ F1+ G1+ H1+").drawable().scene();
    assert_eq!(scene.picture.cells.len(), 3 * 8);
    assert_eq!(scene.targets.len(), 2 * 8);
}

#[test]
fn the_winning_line_runs_from_neighbour_to_neighbour() {
    for (game, line, length) in [
        ("hexquint", "5/6/4w2/1wwww3/1bbbbbb2/6w1/7/6/5 w 9 9 moves g7g6", 5),
        ("quad", "8/8/8/8/1w6/1w6/w1ww4/1w6 w 5 5 moves b2", 4),
        ("hexnut", "2ww/1ww1/www1/wb2 b 2 9", 8),
        ("six", "startpos moves d2 a2 a2 c3 d1 d4 e2 c2 b4 b5 e4 a2 g4", 7),
        ("six", "2w/1ww/www/bbb b 5 5", 7),
        ("six", "wwwwww/bb4 b 5 5", 6),
    ] {
        let picture = position(game, line).drawable().scene().picture;
        assert_eq!(picture.winning.len(), length, "{game}");
        for pair in picture.winning.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|spot| picture.shape.centre(spot));
            assert!(((from.0 - to.0).hypot(from.1 - to.1) - 1.0).abs() < 1e-9, "{game}: {pair:?}");
            assert_eq!(picture.cell(pair[1]).unwrap().piece.as_ref().unwrap().owner, Some(quintile::Side::White));
        }
    }
}

#[test]
fn colour_adds_nothing_that_the_letters_do_not_say() {
    for (game, line) in [
        ("diydraughts", "WBBw w 18 9 18 8 0 moves b2:e2"),
        ("babylon", "startpos moves a1b1"),
        ("hive", "startpos moves wA1 bS1,wA1-"),
        ("trax", "startpos moves @0/ B1+"),
    ] {
        let scene = position(game, line).drawable().scene();
        let coloured = scene.coloured_text();
        assert!(coloured.contains("\x1b["));
        let stripped: String =
            format!("m{coloured}").split('\x1b').map(|part| part.split_once('m').unwrap().1).collect();
        assert!(stripped.lines().map(str::trim_end).eq(scene.text().lines()), "{stripped}");
    }
}

#[test]
fn a_title_stays_text() {
    let scene = position("quad", "startpos").drawable().scene();
    let picture = svg(&[Diagram { title: "<script>&\u{0}".into(), scene }], 1);
    assert!(picture.contains(">&lt;script&gt;&amp; <"));
}
