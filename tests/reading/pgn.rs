//! PGN's import format, and the PGN of Hive's programs.

use crate::{FEN, assert_refused, only_game, outline, outline_as};
use quintile::internal::record::{Format, GameReader, GameResult, Score, StoredGame, Token};

#[test]
fn one_game_is_read_however_it_is_numbered_marked_and_laid_out() {
    for text in [
        "1. e5\n1. ... e6\n2. d4",
        "1. e5\n1... e6\n2. d4",
        "1.e5 1…e6 2 . d4*",
        "1. e5 ... e6 2.\nd4",
        "1. e5 2. e6 3. d4",
        "1 e5 e6 2 d4 *",
        "e5 e6 d4 *",
        "e5\ne6 d4 1-0",
        "{\nA comment\n}\n1. e5 e6 2. d4",
        "{\"A quotation\" on top}\n1. e5 e6 2. d4",
        "My games\n========\n\n[Event \"x\"]\n1. e5 e6 2. d4",
        "My games of 12/25/2026\n1. e5 e6 2. d4",
        "A title\n1. e5 {a note} 1... e6 2. d4",
        "1. e5 {a note\n\n[Diagram]\n} e6 2. d4",
        "1. e5$1 e6 $14 2. d4$3$18",
        "1. e5 += e6 ± 2. d4 =",
        "1. e5+= e6± 2. d4=",
        "1. e5!? +- e6?!-/+ 2. d4 # 1-0",
        "1. e5 # e6 # 2. d4",
        "1. e5 e6 # and now\n2. d4 ; at last",
        "1. e5 (1. a1 a2 (1... b2) 1-0) 1... e6 2. d4",
        "[Seat: \"engine\"]\n[Time Control \"40/90\"]\n[Round 3]\n[Site 'here']\n1. e5 e6 2. d4",
        "[\nEvent\n\"x\"\n] [Site \"y\"] 1. e5 e6 2. d4",
    ] {
        assert_eq!(outline("hexquint", text), ["e5 e6 d4"], "{text}");
    }
}

#[test]
fn moves_above_a_comment_are_not_skipped_as_a_title() {
    for format in [None, Some(Format::Pgn)] {
        for text in ["1 @0/\n2 B1\\\n3 A2+\n; remark", "@0/\nB1\\ A2+\n{remark}", "A title\n1 @0/\n2 B1\\\n3 A2+"] {
            assert_eq!(outline_as("trax", format, text), ["@0/ B1\\ A2+"], "{text}");
        }
    }
    assert_eq!(outline("hive", "wS1 bS1 wS1- wQ -wS1\n; remark"), ["wS1 bS1,wS1- wQ,-wS1"]);
}

#[test]
fn numbers_that_do_not_fit_the_moves_are_refused() {
    for text in ["1... e6 2. d4", "... e6 *", "2. d4 f6", "1. e5 e6 3. c3", "1. e5 2. d4 f6 3. c3", "1. e5 e6 2... f6"]
    {
        assert_refused(&outline("hexquint", text), 1, &["the number is wrong", "missing"]);
    }
    assert_refused(&outline("hexquint", "1. e5\n1. e6\n2. d4"), 3, &["a new game", "go on with the one above"]);
    assert_eq!(outline("hexquint", "1. e5\n1. e6 d4"), ["e5", "e6 d4"]);
    for moves in ["1... d4 2. f6", "12... d4 13. f6", "1. d4 f6", "2. d4 3. f6"] {
        assert_eq!(outline("hexquint", format!("[FEN \"{FEN}\"]\n{moves}")), [format!("{FEN} moves d4 f6")]);
    }
}

#[test]
fn a_remark_in_brackets_does_not_begin_a_game() {
    assert_refused(&outline("hexquint", "[Event \"x\"]\ne5 [a remark] e6 *"), 2, &["is not a tag"]);
}

#[test]
fn a_game_of_tags_alone_does_not_take_the_next_ones() {
    let text = "[GameType \"Base\"]\n[Event \"\"]\n[GameType \"Base+M\"]\n[Event \"\"]\n1. wM\n\n[White \"a\"]\n\n[White \"b\"]";
    assert_eq!(outline("hexquint", text), ["startpos", "wM", "startpos", "startpos"]);
}

#[test]
fn the_signs_that_end_a_trax_move_are_no_marks() {
    for text in
        ["1. @0+ B1\\ 2. B2/ *", "1. @0+! B1\\? 2. B2/$1", "1. @0+ += B1\\ = 2. B2/ +-", "1. @0++ B1\\+= 2. B2/="]
    {
        assert_eq!(outline("trax", text), ["@0+ B1\\ B2/"], "{text}");
    }
    assert_refused(&outline("trax", "1. @0+ B1 +"), 1, &["illegal move 'B1'"]);
}

#[test]
fn hive_is_read_as_its_programs_write_it() {
    let text = "[GameType \"Base+MLP\"]\n[White \"a\"]\n[Result \"BlackWins\"]\n\n{Before}\n1. wS1 \n2. bL wS1-\n\
        {+0.50/3 0.001s}\n3. wQ -wS1\n4. bQ bL\\\n\nBlackWins\n";
    let game = only_game("hexquint", text);
    assert_eq!((game.game.as_deref(), game.result), (Some("hive-mlp"), GameResult::P2Win));
    assert_eq!(game.moves, ["wS1", "bL,wS1-", "wQ,-wS1", "bQ,bL\\"]);
    assert_eq!(game.notes[1].unwrap().score, Some(Score::Cp(50)));
    assert_eq!(outline("hive-l", "1. wS1 bL wS1-! 2. wQ,-wS1 bQ bL\\+="), [game.moves.join(" ")]);
    assert_refused(&outline("hexquint", text.replace("-wS1", "bL-")), 1, &["'wQ bL-' at ply 3:"]);
}

#[test]
fn a_hive_move_is_not_made_a_climb_by_dropping_its_sign() {
    // The beetle may climb on the queen, or go east of her.
    let opening = "wS1 bS1 wS1/ wQ /wS1 bQ bS1/ wB1 /wQ bA1 bQ/ wB1 wQ\\ bA2 bA1/";
    let last = |ending: &str| outline("hive", format!("{opening} {ending} *"));
    assert!(last("wB1 wQ")[0].ends_with(" wB1,wQ") && !last("wB1 wQ-")[0].ends_with(" wB1,wQ"));
    assert_eq!(last("wB1 wQ-="), last("wB1 wQ-"));
    assert_refused(&last("wB1 wQ -"), 1, &["illegal move '-'"]);
    assert_refused(&last("wB1 wQ-+"), 1, &["with the mark +", "wB1,wQ with -+"]);
}

#[test]
fn comments_marks_and_variations_are_kept_in_place() {
    let game = only_game("hive", "1. wS1 bS1 wS1-?! {loose} (1... bG1 wS1/ {or this}) 2. wQ -wS1+= {The end} *");
    let text = |text: &str| text.to_owned();
    let without_numbers = game.annotations.iter().filter(|(_, token)| !matches!(token, Token::Number { .. }));
    let expected = [
        (2, Token::Mark(text("?!"))),
        (2, Token::Comment(text("loose"))),
        (2, Token::VariationStart),
        (2, Token::Move(text("bG1"))),
        (2, Token::Move(text("wS1/"))),
        (2, Token::Comment(text("or this"))),
        (2, Token::VariationEnd),
        (3, Token::Mark(text("+="))),
        (3, Token::Comment(text("The end"))),
    ];
    assert_eq!(without_numbers.cloned().collect::<Vec<_>>(), expected);
    assert_eq!(game.last_comment.as_deref(), Some("The end"));
}

#[test]
fn the_moves_of_other_games_pass_through_both_ways() {
    for moves in ["e4 O-O 0-0 Nf3+ e8=Q+ Qh4#", "4 4 3 pass 1", "P*5e a1b1 0000"] {
        let written = StoredGame { moves: moves.split(' ').map(String::from).collect(), ..StoredGame::default() };
        let read = GameReader::new(written.to_pgn().as_bytes()).next().unwrap().unwrap();
        assert_eq!(read.moves, written.moves);
    }
}

#[test]
fn written_numbers_follow_the_fen_and_come_again_after_a_comment() {
    let movetext = |fen: &str| {
        let moves = ["a", "b", "c"].map(String::from).into();
        let game = StoredGame { fen: Some(fen.into()), moves, opening_plies: 2, ..StoredGame::default() };
        game.to_pgn().trim_end().lines().last().unwrap().to_owned()
    };
    assert_eq!(movetext("4k3/8/8/8/8/8/8/4K3 b - - 3 12"), "12... a {book} 13. b {book} 13... c *");
    assert_eq!(movetext("x5o/7/7/7/7/7/o5x o 0 7"), "7... a {book} 8. b {book} 8... c *");
    assert_eq!(movetext("- w 20 10 20 10 0"), "1. a {book} 1... b {book} 2. c *");
}
