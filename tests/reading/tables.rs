//! CSV and TSV.

use crate::{FEN, assert_refused, only_game, outline, replayed};
use quintile::internal::record::GameResult;

#[test]
fn a_table_is_read_as_spreadsheets_save_it() {
    for text in [
        "fen\nFEN\n",
        "id,fen\n1,FEN\n",
        "#;\"Fen\";note\n1;\"FEN\";\"two\n\nlines; and \"\"quotes\"\"\"\n;;\n",
        "sep=;\nMy positions;\n\n Position ;Game\nFEN;17\n",
        "line\tfen\tresult\terror\n# a comment\n1\tFEN\tnone\n",
        "fen,,\n'FEN,,,\nfen,,\n",
    ] {
        assert_eq!(outline("hexquint", text.replace("FEN", FEN)), [FEN], "{text}");
    }
}

#[test]
fn a_row_may_hold_a_whole_game() {
    let game = only_game("hexquint", "Variant,White,Result,Moves\nhive,Ann,1-0,\"1. wS1 bS1,wS1- 2. wQ -wS1\"\n");
    assert_eq!((game.moves.join(" "), game.line), ("wS1 bS1,wS1- wQ,-wS1".into(), 2));
    assert_eq!((game.white.as_deref(), game.result), (Some("Ann"), GameResult::P1Win));
    assert_eq!(outline("trax", "moves\n'@0+ B1\\\n"), ["@0+ B1\\"]);
}

#[test]
fn a_row_that_could_mean_two_things_is_refused() {
    assert_refused(&outline("babylon", "id,fen\n\n1,a1,a2 w"), 3, &["more cells", "double quotes"]);
    assert_refused(&outline("hexquint", format!("fen,fen\nstartpos,{FEN}")), 2, &["two columns"]);
    assert_refused(&outline("hexquint", format!("some_fen,moves\n{FEN},d4")), 2, &["'some_fen' or at the start"]);
    assert_refused(&outline("hexquint", "line\tfen\terror\n1\t\tbad"), 2, &["no position"]);
    assert_refused(&outline("hexquint", "fen,note\nstartpos,\"open\nstartpos,x\n"), 2, &["never closed"]);
}

#[test]
fn the_rows_after_a_bad_one_are_read() {
    let games = replayed("hexquint", None, format!("fen\nrubbish\n{}\nstartpos\n", "x".repeat(5 << 20)));
    let lines: Vec<_> =
        games.iter().map(|game| game.as_ref().map(|game| game.line).map_err(|error| error.line())).collect();
    assert_eq!(lines, [Err(2), Err(3), Ok(4)]);
}
