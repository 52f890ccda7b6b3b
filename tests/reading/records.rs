//! BoardSpace's SGF, and Trax records.

use crate::{SGF, TRX, assert_refused, only_game, outline, outline_as, replayed};
use quintile::internal::record::{Format, GameResult, StoredGame, Token};

const HIVE_MOVES: &str = r"wQ bL,wQ- wB1,\wQ bQ,bL/ wB1,wQ bA1,bL\";

fn facts(game: &StoredGame) -> (Option<&str>, Option<&str>, Option<&str>, GameResult) {
    (game.game.as_deref(), game.white.as_deref(), game.black.as_deref(), game.result)
}

#[test]
fn only_the_confirmed_drops_of_sgf_are_moves() {
    for text in [
        SGF.into(),
        SGF.replace('\n', ""),
        format!("My games\n\n{SGF}"),
        SGF.replace("P1[18 reset]", "P1[done];P1[undo]"),
    ] {
        let game = only_game("hexquint", text);
        assert_eq!(game.moves.join(" "), HIVE_MOVES);
        assert_eq!(facts(&game), (Some("hive-mlp"), Some("Ann"), Some("Bo"), GameResult::P2Win));
        assert_eq!((game.tag("Date"), game.tag("Termination")), (Some("2026.03.07"), Some("resignation")));
        assert_eq!(game.annotations, [(5, Token::Comment("On top [of her]".into()))]);
    }
    let branched = SGF.replace("; P1[13", "(; P1[13") + "(; P1[13 move B bS1 P 13 bL-]))";
    assert_eq!(outline("hexquint", branched), [HIVE_MOVES]);
    let with_log = format!("{SGF}(;GM[27]SU[hive]RE[Game won by Bo];P-1[vcr:@-1 doScrollTo 9])");
    assert_eq!(outline("hexquint", with_log), [HIVE_MOVES]);
    assert_eq!(outline("hexquint", SGF.replace("P0[21 resign]", "")), [HIVE_MOVES]);
}

#[test]
fn sgf_gives_its_result_in_any_language_and_the_first_player_is_white() {
    let unresigned = SGF.replace("P0[21 resign]", "");
    for (sentence, result) in [
        ("Partie gagnée par Ann", GameResult::P1Win),
        ("Bo hat gewonnen.", GameResult::P2Win),
        ("La partie est nulle", GameResult::Draw),
        ("Game won by Bob", GameResult::None),
    ] {
        assert_eq!(only_game("hive", unresigned.replace("Game won by Bo", sentence)).result, result, "{sentence}");
    }
    let black_first = "(;GM[27]SU[hive]P0[id \"Ann\"]P1[id \"Bo\"];P1[0 movedone B bS1 Z 1 .];P0[1 movedone W wG1 A 1 bS1-]\
        ;P1[2 offerdraw];P1[3 done];P0[4 acceptdraw];P0[5 done])";
    let game = only_game("hexquint", black_first);
    assert_eq!(
        (game.moves.join(" "), facts(&game)),
        ("wS1 bG1,wS1-".into(), (Some("hive"), Some("Bo"), Some("Ann"), GameResult::Draw))
    );
}

#[test]
fn a_bad_game_of_sgf_is_refused_with_its_cause_and_the_next_is_read() {
    let endless = format!("C[{}]", format!("{}\n", "x".repeat(1 << 19)).repeat(33));
    for (bad, line, cause) in [
        (SGF.replace("GM[27]", "GM[1]"), 2, "only BoardSpace's Hive"),
        (SGF.replace("Hive-PLM", "hive-ultimate"), 3, "'hive-ultimate' is not Hive"),
        (SGF.replace("18 reset", "18 juggle"), 27, "'18 juggle' is no command"),
        (SGF.replace("bL1 O 13", "bL1 T 13"), 13, "touches no other piece"),
        (SGF.replace("wB1 N 14", "wB1 O 14"), 1, "at ply 3"),
        (SGF.replace("; P1[5 done]", "; P1 5 done]"), 14, "not SGF"),
        (SGF[..SGF.find("; P0[21").unwrap()].into(), 1, "cut short"),
        (SGF[..SGF.find("resign").unwrap()].into(), 1, "cut short"),
        (SGF.replace("TM[2016]", &endless), 41, "16 MiB"),
    ] {
        let read = outline("hexquint", bad + SGF);
        assert_refused(&read[..1], line, &[cause]);
        assert_eq!(read[1..], [HIVE_MOVES]);
    }
    assert_refused(&outline("hexquint", SGF.replace("; P1[13", ")\n; P1[13")), 23, &["outside any game"]);
}

#[test]
fn a_trax_record_keeps_its_names_remarks_and_ending() {
    let games: Vec<StoredGame> = replayed("hexquint", None, TRX).into_iter().map(Result::unwrap).collect();
    let facts: Vec<_> = games.iter().map(facts).collect();
    assert_eq!(
        facts,
        [
            (Some("trax"), Some("Ann"), Some("Bo"), GameResult::P1Win),
            (Some("trax-loop"), None, None, GameResult::P2Win)
        ]
    );
    let mut first = games[0].clone();
    let (_, play) = first.replay(&quintile::Variant::default()).unwrap();
    assert_eq!(first.tree(&play).0[2].comment, "A remark that goes on in the next line.");
    assert_eq!(first.last_comment.unwrap(), "A few words on plan b, after the game.");
    assert_eq!((games[1].line, games[1].tag("Termination")), (13, Some("time forfeit")));
}

#[test]
fn a_trax_record_is_read_however_it_is_laid_out() {
    for text in [
        "1 @0/\n2 B1\\\n3 A2+",
        "TRAX\n@0/ B1\\\nA2+ Resign",
        "Trax\n1. @0/ b1\\ {or\nB1+} 2. A2+ 1-0",
        "Trax\n; A remark\n1 @0/ 2 B1\\ :a slip\n3 A2+\n4 win ;Black resigns",
        "Trax\n1 @0/;moves\n2 B1\\ ;plan b [or c]\nPlan b was better than this.\n3 A2+ ;position",
        "Trax\ngame,moves\ntrax,@0/ B1\\ A2+",
        "Trax\n[Variant \"trax\"]\n1. @0/ B1\\ 2. A2+ *",
    ] {
        assert_eq!(outline("hexquint", text), [r"@0/ B1\ A2+"], "{text}");
    }
    assert_eq!(only_game("trax-8x8", "1 @0/").game.unwrap(), "trax-8x8");
    assert_eq!(outline_as("hexquint", Some(Format::Trx), "@0/ B1\\"), [r"@0/ B1\"]);
    assert_eq!(outline("hexquint", format!("{TRX}{SGF}{TRX}startpos moves e5\n")).len(), 6);
}

#[test]
fn a_damaged_trax_move_is_never_taken_for_a_remark() {
    for (old, new, line, cause) in [
        ("  3 A2+", "  3 A2", 2, "illegal move 'A2'"),
        ("  3 A2+", "  3 somewhere", 2, "illegal move"),
        ("  3 A2+", "  E A2+", 2, "illegal move 'E'"),
        ("  3 A2+", "  5 A2+", 2, "missing"),
        ("  1 @0/\n", "  1 @0/\n  2 Draw\n", 6, "after its end"),
    ] {
        let read = outline("hexquint", TRX.replace(old, new));
        assert_refused(&read[..1], line, &[cause]);
        assert_eq!(read[1..], ["@0+ B1+"]);
    }
}
