//! The board and its clicks. None of this needs an engine.

use crate::{Gtp, adapter};
use quintile::internal::base::rng::Rng;

#[test]
fn the_first_player_is_black_in_the_stones_the_text_and_the_result() {
    let mut gtp = Gtp::start(&["--game=quad"]);
    gtp.refused("final_score", "not over");
    gtp.click("A1 H8 A2 H7 A3 H6 A4");
    assert_eq!(
        gtp.ok("gogui-rules_board").replace('\n', "/"),
        ".......O/.......O/.......O/......../X......./X......./X......./X......."
    );
    assert_eq!([gtp.ok("final_score"), gtp.ok("gogui-rules_final_result")], ["B+1", "Black wins (quad)"]);
    assert!(gtp.ok("showboard").ends_with("Black wins (quad). In hand: Black 11 counters; White 12 counters"));
    assert!(gtp.ok("gogui-rules_board_gfx").contains("\nSQUARE A1 A2 A3 A4\n"));
    assert_eq!([gtp.ok("gogui-rules_captured_count"), gtp.ok("gogui-rules_legal_moves")], ["12 11", ""]);
    gtp.refused("play white H5", "the game is over");
    assert_eq!([gtp.ok("genmove white"), gtp.ok("genmove black")], ["pass", "pass"]);
}

#[test]
fn a_step_can_be_cancelled_made_and_undone() {
    let mut gtp = Gtp::start(&["--position=5/6/7/8/2wb5/4w3/7/6/4b w 9 9"]);
    let before = gtp.state();
    gtp.click("E4");
    assert_eq!(gtp.ok("gogui-rules_legal_moves"), "D3 D4 E3 E4 E5 F4 F5");
    gtp.click("E4");
    assert_eq!(gtp.state(), before);
    gtp.click("E4 E5");
    assert_eq!(gtp.ok("quintile-fen"), "5/6/7/8/2w1w4/8/7/6/4b b 9 9");
    assert!(gtp.ok("gogui-rules_board_gfx").contains("\nMARK D5\n"));
    gtp.ok("undo");
    gtp.ok("undo");
    assert_eq!(gtp.state(), before);
}

#[test]
fn bad_commands_get_an_error_and_change_nothing() {
    let mut gtp = Gtp::start(&[]);
    gtp.refused("undo", "cannot undo");
    gtp.click("E5 J9 E5");
    let before = gtp.state();
    for (line, cause) in [
        ("play black A1", "nearest legal clicks: D4"),
        ("play white E6", "black is to move"),
        ("play black pass", "may not pass"),
        ("play black A10", "off the board"),
        ("play black A0", "off the board"),
        ("play black I5", "not a vertex"),
        ("play black E99999999999", "not a vertex"),
        ("play black é5", "not a vertex"),
        ("play red E6", "black or white"),
        ("play black", "write play COLOUR VERTEX"),
        ("boardsize 19", "unacceptable size"),
        ("clear_board now", "no arguments"),
        ("time_settings -1 0 0", "not a valid number"),
        ("komi much", "not a valid number"),
        ("resign", "unknown command"),
        (&"x".repeat(2 << 20), "1 MiB"),
    ] {
        gtp.refused(line, cause);
    }
    assert_eq!(gtp.ask(b"\xff\xfe"), "? unknown command");
    assert_eq!(gtp.state(), before);
}

#[test]
fn failures_have_the_texts_that_gtp_fixes_and_their_causes_go_to_standard_error() {
    let mut gtp = Gtp::start(&[]);
    for (line, reply, cause) in [
        ("play white E5", "? illegal move", "illegal move: black is to move\n"),
        ("3 play black", "?3 syntax error", "syntax error: write play COLOUR VERTEX\n"),
        ("boardsize 19", "? unacceptable size", "unacceptable size: hexquint is played on size 9\n"),
        ("final_score", "? cannot score", "cannot score: the game is not over\n"),
        ("undo", "? cannot undo", ""),
    ] {
        assert_eq!([gtp.ask(line), gtp.logged()], [reply, cause]);
    }
}

#[test]
fn ids_comments_and_untidy_lines_follow_the_standard() {
    let mut gtp = Gtp::start(&[]);
    assert_eq!(gtp.ask("\n# nothing\n  7\tprotocol_version # why\r"), "=7 2");
    assert_eq!(gtp.ask("8 nonsense"), "?8 unknown command");
    assert_eq!([gtp.ok("known_command undo"), gtp.ok("known_command redo")], ["true", "false"]);
    assert_eq!([gtp.ask("play B e5"), gtp.ask("quit")], ["=", "="]);
    assert!(gtp.child.wait().unwrap().success());
}

/// GoGui mirrors the hidden cells across the diagonal, and a cell that it hides cannot be clicked.
#[test]
fn only_symmetric_boards_hide_cells() {
    let board = Gtp::start(&["--game=hexquint"]).ok("gogui-rules_board").replace('\n', " ");
    assert_eq!(board, "????..... ???...... ??....... ?........ ......... ........? .......?? ......??? .....????");
    assert!(!Gtp::start(&["--game=hexnut"]).ok("gogui-rules_board").contains('?'));
}

#[test]
fn a_carried_clump_is_shown_before_it_moves() {
    let mut gtp = Gtp::start(&["--game=hexnut"]);
    gtp.click("L9 L10");
    assert_eq!(gtp.ok("gogui-rules_side_to_move"), "black", "two pivots are possible");
    assert!(gtp.ok("gogui-rules_board_gfx").contains("\nTRIANGLE J8 K9 M10\n"));
    gtp.click("K9");
    assert_eq!(gtp.ok("quintile-moves"), "d3d4:c3");
}

#[test]
fn a_games_own_pass_is_not_the_pass_of_a_waiting_colour() {
    let mut gtp = Gtp::start(&["--game=hexnut", "--position=1bb/bwb/bb1 w 0 4", "--movetime=1"]);
    gtp.ok("play white pass");
    assert_eq!(gtp.ok("quintile-moves"), "");
    assert_eq!(gtp.ok("gogui-rules_legal_moves"), "T19 pass");
    for command in ["play black pass", "play black T19", "genmove black"] {
        assert_ne!(gtp.ok(command), "pass");
        assert_eq!(gtp.ok("quintile-moves"), "pass");
        gtp.ok("undo");
    }
}

#[test]
fn a_tile_can_be_taken_back_or_end_the_turn() {
    let mut gtp = Gtp::start(&["--game=diydraughts"]);
    let before = gtp.state();
    gtp.click("K9");
    let [cancel, end] = ["esc", "end"].map(|label| gtp.labelled(label).unwrap());
    gtp.click(&cancel);
    assert_eq!(gtp.state(), before);
    gtp.click(&format!("K9 {end} J9 J9"));
    assert_eq!(gtp.ok("quintile-moves"), "T@b2 T@a2+P@a2");
    assert_eq!(gtp.ok("gogui-rules_board").lines().nth(10), Some("........O.........."));
}

#[test]
fn a_layout_that_outgrows_the_board_is_followed_and_then_scrolled() {
    let mut gtp = Gtp::start(&["--game=diydraughts", "--size=13"]);
    let row = |gtp: &mut Gtp| -> Vec<String> {
        gtp.ok("gogui-rules_legal_moves").split(' ').filter(|vertex| &vertex[1..] == "6").map(String::from).collect()
    };
    for _ in 0..30 {
        let rightmost = row(&mut gtp).pop().unwrap();
        gtp.click(&format!("{rightmost} pass"));
    }
    assert_eq!(gtp.ok("quintile-fen"), format!("{} w 5 10 5 10 0", "wb".repeat(15)));
    assert_eq!(gtp.labelled(">"), None);
    while let Some(left) = gtp.labelled("<") {
        gtp.click(&left);
    }
    gtp.click("A6 pass");
    assert!(gtp.ok("quintile-moves").ends_with(" T@ae2 T@a2"));
}

/// GoGui replays every game to a copy that has seen other lines, and repeats the last click.
#[test]
fn what_is_shown_depends_on_the_clicks_alone() {
    for rules in crate::rule_sets_on_grids() {
        let game = format!("--game={}", rules.name());
        let (mut player, mut ruler, mut rng) = (Gtp::start(&[&game]), Gtp::start(&[&game]), Rng::new(1));
        let mut plays = Vec::new();
        while plays.len() < 40 {
            let legal = player.ok("gogui-rules_legal_moves");
            let Some(&vertex) = rng.choose(&legal.split_whitespace().collect::<Vec<_>>()) else { break };
            let play = format!("play {} {vertex}", player.ok("gogui-rules_side_to_move"));
            player.ok(&play);
            ruler.ask(&play);
            ruler.ask(&play);
            plays.push(play);
            ruler.ok("clear_board");
            plays.iter().for_each(|play| ruler.send(play));
            assert!(plays.iter().all(|_| ruler.receive() == "="), "{game} {plays:?}");
            assert_eq!(ruler.state(), player.state(), "{game} {plays:?}");
        }
    }
}

#[test]
fn bad_arguments_are_refused_before_any_command() {
    for (arguments, cause) in [
        (&["--game=chess"][..], "unknown game"),
        (&["--engine=./no-such-engine"], "no such file"),
        (&["--game=sprouts"], "play it in quintile-web"),
        (&["--size=19"], "boardless"),
        (&["--game=hexnut", "--size=12"], "13..=25"),
        (&["--game=hexnut", "--size=26"], "13..=25"),
        (&["--position=startpos moves z9"], "illegal move"),
        (&["--option=Game=quad"], "--game"),
    ] {
        let output = adapter(arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains(cause), "{arguments:?}: {error}");
    }
}
