//! Telling a file's format, and the formats with a game on each line.

use crate::{FEN, assert_refused, only_game, outline, outline_as, replayed};
use quintile::Variant;
use quintile::internal::record::{Format, GameReader};
use std::io::{self, Read};

#[test]
fn moves_below_a_position_are_refused_with_both_readings() {
    for moves in ["1... d4 2. f6", "\n1. d4 f6", "d4 f6 *"] {
        let read = outline("hexquint", format!("{FEN}\n{moves}"));
        assert_eq!(read[0], FEN);
        assert_refused(&read, 2 + u64::from(moves.starts_with('\n')), &["from the position above", "from the start"]);
    }
}

#[test]
fn a_line_that_could_be_several_things_gets_the_ways_out() {
    assert_refused(&outline("hexquint", "e5 e6 d4 f6"), 1, &["bad position", "startpos moves"]);
    let read = outline("hexquint", "My openings\nstartpos moves e5");
    assert_refused(&read[..1], 1, &["title", "'#'"]);
    assert_eq!(read[1..], ["e5"]);
    assert_eq!(outline("hexquint", "e5 e6\n[Event \"x\"]\n1. d4"), ["e5 e6", "d4"]);
}

#[test]
fn a_named_format_is_not_doubted() {
    assert_eq!(outline_as("hexquint", Some(Format::Pgn), "e5 e6\nd4 f6"), ["e5 e6 d4 f6"]);
    assert_refused(&outline_as("hexquint", Some(Format::Pgn), "startpos moves e5"), 1, &["illegal move"]);
    assert_refused(&outline_as("hexquint", Some(Format::Positions), "1. e5 e6"), 1, &["bad position"]);
    assert_refused(&outline_as("hexquint", Some(Format::Jsonl), "startpos"), 1, &["not a game record"]);
    let read = outline_as("hexquint", Some(Format::Table), "A title\nstartpos\nstartpos");
    assert!(read.len() == 1 && read[0].contains("no header"), "{read:?}");
}

#[test]
fn files_of_several_formats_may_be_joined() {
    let parts = ["startpos moves a1\n", "[Event \"x\"]\n\n1. b2 *\n\n", "{\"moves\": [\"c3\"]}\n", &format!("{FEN}\n")];
    let expected = ["a1", "b2", "c3", FEN];
    for first in 0..4 {
        for second in 0..4 {
            assert_eq!(
                outline("hexquint", [parts[first], parts[second]].concat()),
                [expected[first], expected[second]]
            );
        }
    }
}

#[test]
fn the_operations_of_epd_become_tags() {
    for operations in
        [" id \"one\";", "; id \"one\";", " bm d4; id \"one\"; c0 \"moves e5 # x\";", " note \"x\"; id one;"]
    {
        let game = only_game("hexquint", format!("{FEN}{operations}"));
        assert_eq!((game.position_line().as_str(), game.tag("id")), (FEN, Some("one")), "{operations}");
    }
    assert_eq!(outline("hexquint", format!("{FEN};")), [FEN]);
    let chess = GameReader::new(&b"8/8/8/8/2Pp4/8/8/K6k b - c3 hmvc 0;"[..]).next().unwrap().unwrap();
    assert_eq!((chess.fen.as_deref(), chess.tag("hmvc")), (Some("8/8/8/8/2Pp4/8/8/K6k b - c3"), Some("0")));
    for line in ["startpos moves e5;e6;d4;".into(), format!("{FEN};d4 f6"), format!("{FEN} id \"x\"; moves d4")] {
        assert!(replayed("hexquint", None, &line)[0].is_err(), "{line}");
    }
}

#[test]
fn a_game_string_names_its_game() {
    for (line, moves) in [
        ("Base+M;InProgress;White[2];wG1;bM wG1/", "wG1 bM,wG1/"),
        ("position fen Base+M;InProgress;Black[1];wG1 moves bM wG1/", "wG1 bM,wG1/"),
        ("{\"fen\": \"Base+M;InProgress;Black[1];wG1\"}", "wG1"),
        ("Base+M;NotStarted;White[1]", ""),
    ] {
        let game = only_game("hexquint", line);
        assert_eq!((game.game.as_deref(), game.fen, game.moves.join(" ")), (Some("hive-m"), None, moves.into()));
    }
}

#[test]
fn a_fen_that_begins_with_a_dot_is_no_move_number() {
    let fen = Variant::parse("hive").unwrap().position("startpos moves wS1 bS1,wS1/").unwrap().fen();
    assert!(fen.starts_with('.'), "{fen}");
    assert_eq!(outline("hive", format!("{fen}\n{fen}")), [fen.clone(), fen]);
}

#[test]
fn a_start_is_not_lost_to_the_letter_case_of_its_key() {
    assert_eq!(outline("hexquint", format!(r#"{{"FEN": "{FEN}", "moves": "d4"}}"#)), [format!("{FEN} moves d4")]);
}

#[test]
fn the_games_of_a_training_round_are_read() {
    let games = replayed("hexquint", None, include_str!("../data/training-1/round-1.1-of-1.jsonl"));
    assert_eq!(games.len(), 12);
    assert!(games.iter().all(|game| game.as_ref().is_ok_and(|game| game.game.as_deref() == Some("hexnut"))));
    assert_eq!(games[0].as_ref().unwrap().moves[..2], ["d3c2:c3", "b1"]);
    let notes = &games[0].as_ref().unwrap().notes;
    assert!(notes[0].is_none() && notes[notes.len() - 1].is_some_and(|note| note.score.is_some()));
}

#[test]
fn a_compressed_file_gets_one_message() {
    for magic in [&b"\x1F\x8B\x08\0"[..], b"PK\x03\x04", b"\x28\xB5\x2F\xFD"] {
        let read = outline("hexquint", [magic, b"\n\xFF\0\n\x80\n"].concat());
        assert!(read.len() == 1 && read[0].contains("compressed"), "{read:?}");
    }
}

#[test]
fn a_game_is_given_without_waiting_for_the_next_line() {
    struct Blocks;
    impl Read for Blocks {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("read too far")
        }
    }
    for text in ["startpos", FEN, "- w", "Base;NotStarted;White[1]", "{\"moves\": []}", "1. e5 *", "fen,id\nstartpos,1"]
    {
        assert!(GameReader::new(format!("{text}\n").as_bytes().chain(Blocks)).next().unwrap().is_ok(), "{text}");
    }
}

#[test]
fn a_start_or_a_game_is_not_lost_under_another_name() {
    for text in [
        format!("[Position \"{FEN}\"]\n1. d4 *"),
        format!("[SetUp \"{FEN}\"]\n1. d4 *"),
        format!(r#"{{"start_fen": "{FEN}", "moves": ["d4"]}}"#),
        format!("Starting position,moves\n{FEN},d4"),
    ] {
        assert_eq!(outline("hexquint", &text), [format!("{FEN} moves d4")], "{text}");
    }
    for text in ["[Game \"Quad\"]\n1. a1 *", r#"{"variant": "quad", "moves": "a1"}"#, "rules,moves\nquad,a1"] {
        assert_eq!(only_game("hexquint", text).game.unwrap(), "quad", "{text}");
    }
    let others = format!("[Game \"7\"]\n[Start \"10:30\"]\n[CurrentPosition \"{FEN}\"]\n1. e5 *");
    assert_eq!(outline("hexquint", others), ["e5"]);
}

#[test]
fn a_game_whose_tags_show_a_missing_part_is_refused() {
    assert_refused(&outline("hexquint", "[SetUp \"1\"]\n1. e5 *"), 1, &["FEN tag is missing"]);
    assert_refused(&outline("hexquint", "[PlyCount \"4\"]\n1. e5 e6"), 1, &["cut short", "'*'"]);
    assert_refused(
        &outline("hexquint", "[GameType \"Base\"]\n[Variant \"hive-m\"]\n1. wS1 *"),
        1,
        &["different games"],
    );
    assert_eq!(outline("hexquint", "[PlyCount \"4\"]\n1. e5 e6 *"), ["e5 e6"]);
}

#[test]
fn a_title_and_the_fence_of_a_pasted_text_are_no_games() {
    for text in [
        "1. e5 e6",
        "[Event \"x\"]\n1. e5 e6 *",
        "Games\n{\"moves\": \"e5 e6\"}",
        "moves\ne5 e6",
        "startpos moves e5 e6",
    ] {
        assert_eq!(outline("hexquint", format!("```text\n{text}\n```\n")), ["e5 e6"], "{text}");
    }
}
