//! PGN, and the reader of every file of games.

use crate::fixtures::{game, match_of, saved_forms};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quintile::internal::record::{GameReader, GameRecord, GameResult, Score, SearchNote, Source, StoredGame};

/// Each game as `LINE: POSITION`, and each error as `LINE! CAUSE`.
fn outline(text: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |game: Result<StoredGame, quintile::internal::record::ReadError>| match game {
        Ok(game) => format!("{}: {}", game.line, game.position_line()),
        Err(error) => format!("{}! {error}", error.line()),
    };
    GameReader::new(text.as_ref()).map(describe).collect()
}

fn only_game(text: impl AsRef<[u8]>) -> StoredGame {
    let mut games: Vec<_> = GameReader::new(text.as_ref()).map(Result::unwrap).collect();
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0)
}

fn sample() -> GameRecord {
    let note = |time_ms, depth, score| SearchNote { time_ms, depth, score };
    GameRecord {
        fen: "5/6/7/8/4w4/8/7/6/5 b 14 15".into(),
        moves: ["a1", "e6", "b2", "e7"].map(String::from).into(),
        searches: vec![
            note(1250, Some(7), Some(Score::Cp(-5))),
            note(3, None, None),
            note(0, Some(2), Some(Score::Mate(3))),
        ],
        ..game(&match_of(&["new \"x\"", "old\\"], 2), 1, 2)
    }
}

#[test]
fn pgn_has_tags_and_score_comments() {
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "1"]
[White "new \"x\""]
[Black "old\\"]
[Result "1-0"]
[Variant "hexquint"]
[SetUp "1"]
[FEN "5/6/7/8/4w4/8/7/6/5 b 14 15"]
[PlyCount "4"]
[GameId "1"]
[Termination "normal"]
[Reason "rules"]
[Ending "quint"]

1... a1 {book} 2. e6 {-0.05/7 1.250s} 2... b2 {0.003s} 3. e7 {+M3/2 0.000s}
{White wins: quint} 1-0

"#;
    let stored = StoredGame::from(sample());
    assert_eq!(stored.to_pgn(), expected);
    for form in saved_forms(expected) {
        let read = only_game(form);
        assert_eq!(
            StoredGame { line: 0, source: Source::Json, tags: stored.tags.clone(), annotations: Vec::new(), ..read },
            stored
        );
    }
}

#[test]
fn pgn_is_read_as_people_write_it() {
    let text = "% exported\n{ about\nthis file }\n[White \"René \"R\" X\"][variant \"Hex Nut\"]\n\
        1.c4!? $1 (1. d4 {no)} (1. x) e5 1-0) 1... {long\n# comment\n[%clk 1]} d5 ; e6\n2. c3c4:b3+ *";
    let game = only_game(text);
    assert_eq!((game.white.as_deref(), game.game.as_deref()), (Some("René \"R\" X"), Some("Hex Nut")));
    assert_eq!((game.line, game.moves.join(" ")), (4, "c4 d5 c3c4:b3+".into()));
    assert_eq!(only_game("[Result \"0-1\"]\n\n1. T@b2+P@b2").result, GameResult::P2Win);
    assert_eq!(
        outline("1. e5 f6\n2. a1\n1. d4 1-0 1. c3"),
        ["1: startpos moves e5 f6 a1", "3: startpos moves d4", "3: startpos moves c3"]
    );
}

#[test]
fn a_damaged_pgn_game_is_reported_and_the_next_is_read() {
    let too_long = format!("[Event \"a\"]\n{}*", "e5\n".repeat(40_001));
    for (damaged, error) in [
        ("[Event \"a\"]\n1. e5 {open\nf6 1-0", "2! a comment opens"),
        ("[Event \"a\"]\n1. e5 (f6 1-0", "1! a variation opens"),
        ("[Event \"a\"]\n1. e5 ) f6 1-0", "2! ')' closes nothing"),
        ("[Event \"a\"]\n[FEN 8/8\n1. e5 1-0", "2! '[FEN 8/8' is not a tag"),
        ("[Event \"a\"][FEN \"a\"]\n[FEN \"b\"]\n1. e5 1-0", "2! the game has two different FEN"),
        ("[Result \"0-1\"]\n1. e5 1-0", "1! the Result tag says 0-1"),
        ("[Event \"a\"]\n1. e5\n\0\0\nf6 1-0", "3! the line is not text"),
        (&too_long, "1! a game may have at most 20000 plies"),
    ] {
        let read = outline(format!("{damaged}\n\n[Event \"b\"]\n1. d4 *\n"));
        assert!(read.len() == 2 && read[0].starts_with(error) && read[1].ends_with(": startpos moves d4"), "{read:?}");
    }
    assert_eq!(only_game("1. ".to_owned() + &"e5\n".repeat(20_000)).moves.len(), 20_000);
}

#[test]
fn lines_of_every_kind_are_read_and_bad_ones_are_numbered() {
    let record = String::from_utf8(sample().to_line()).unwrap();
    let text = format!(
        "# book\nstartpos moves 1. e5 f6 # fine\n\n\"position fen - w 20 10 20 10\"\nstartpos e5\n{record}\
        {{\"moves\":[\"e5\"]}}\n{{\"id\":3}}\n{{\"moves\":[\"e5\\tf6\"]}}\n[1, 2]\nstartpos"
    );
    let expected = [
        "2: startpos moves e5 f6",
        "4: - w 20 10 20 10",
        "5! bad position",
        "6: 5/6/7/8/4w4/8/7/6/5 b 14 15 moves a1 e6 b2 e7",
        "7: startpos moves e5",
        "8! not a game record",
        "9! 'e5\\tf6' is not one move",
        "10! not a game record",
        "11: startpos",
    ];
    let read = outline(text);
    assert!(read.len() == expected.len() && read.iter().zip(expected).all(|(a, b)| a.starts_with(b)), "{read:#?}");
}

#[test]
fn json_that_is_not_one_record_a_line_gets_one_error() {
    let spread = [serde_json::to_string_pretty(&sample()), serde_json::to_string_pretty(&[sample()])];
    for text in spread.into_iter().chain([serde_json::to_string(&[sample()])]).map(Result::unwrap) {
        let read = outline(text);
        assert!(read.len() == 1 && read[0].contains("write one record a line, as jq -c"), "{read:?}");
    }
    assert!(outline(r#"{"format":1,"moves":["e5"]}"#)[0].starts_with("1! not a game record"));
}

#[test]
fn a_line_of_over_one_mebibyte_is_refused() {
    let read = outline(format!("startpos{0}\nstartpos {0}\nstartpos", " ".repeat((1 << 20) - 8)));
    assert!(read[1].starts_with("2! the line is longer than the limit of 1 MiB"), "{read:?}");
    assert_eq!([&read[0], &read[2]], ["1: startpos", "3: startpos"]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_name_move_or_comment_breaks_out_of_its_field(
        name in r#"x[\]\["\\{} a“”é#]{0,12}"#,
        moves in prop::collection::vec(r#"[\]\["\\{}();%$#*.!+a10-]{1,4}|1-0|1\."#, 0..30),
        remark in r#"x[\]\["{}\n a]{0,12}"#,
    ) {
        let written = StoredGame { white: Some(name), moves, last_comment: Some(remark), ..StoredGame::default() };
        let read = only_game(written.to_pgn());
        prop_assert_eq!((read.white, read.moves.len()), (written.white.map(|name| name.trim().into()), written.moves.len()));
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in r#"(\[Event "|"\]|1\.|1-0|[\]\["\\{}();%#\n é…”a]|\{book\}|\{\+M1/2\}){0,40}"#) {
        let lines = text.lines().count() as u64;
        for game in GameReader::new(text.as_bytes()) {
            prop_assert!((1..=lines).contains(&game.map_or_else(|error| error.line(), |game| game.line)));
        }
    }
}
