//! Chess, Chess960 and Ataxx: their endings, their books and their PGN.

use crate::harness::*;
use quintile::internal::referee::{Board, Rules};
use serde_json::json;

fn board(game: &str, fen: &str, moves: &str) -> Box<dyn Board> {
    let mut board = Rules::parse(game).unwrap().board(Some(fen).filter(|fen| !fen.is_empty())).unwrap();
    for name in moves.split_whitespace() {
        assert_eq!(board.outcome(), None, "{fen} before {name}");
        board.play_written(name).unwrap();
    }
    board
}

fn perft(board: &mut dyn Board, depth: u32) -> usize {
    let moves = board.legal_moves();
    let below = |name: &String| {
        assert_eq!(&board.play(name).unwrap(), name);
        let count = perft(board, depth - 1);
        board.undo();
        count
    };
    if depth == 1 { moves.len() } else { moves.iter().map(below).sum() }
}

#[test]
fn every_legal_move_is_read_back_from_its_name() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    let fischer = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    for (game, fen, count) in [("chess", kiwipete, 97_862), ("chess960", fischer, 12_189), ("ataxx", "", 6460)] {
        assert_eq!(perft(board(game, fen, "").as_mut(), 3), count, "{game}");
    }
}

#[test]
fn every_ending_is_known() {
    for (game, fen, moves, expected) in [
        ("chess", "", "f3 e5 g4 Qh4#", "p2win checkmate"),
        ("chess", "7k/8/5K2/8/8/8/6Q1/8 w - -", "Qg6", "draw stalemate"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "draw repetition"),
        // The first position has an en passant square, to which only a bishop can go.
        ("chess", "4k3/8/8/8/5b2/8/4P3/4K3 w - -", "e4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", "draw repetition"),
        ("chess", "4k3/8/8/8/5p2/8/4P3/4K3 w - -", "e4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", "none"),
        ("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", "draw fifty-moves"),
        ("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8#", "p1win checkmate"),
        ("chess", "7k/8/8/8/8/8/r7/KN6 w - -", "Kxa2", "draw insufficient-material"),
        ("chess", "5b1k/8/8/8/8/8/8/K1B5 w - -", "", "draw insufficient-material"),
        ("chess", "4b2k/8/8/8/8/8/8/K1B5 w - -", "", "none"),
        ("chess", "7k/8/8/8/8/8/8/KNN5 w - -", "", "none"),
        ("ataxx", "7/7/7/7/7/7/x1o4 x", "b1", "p1win no-pieces"),
        ("ataxx", "x5o/7/7/7/7/7/o5x x 99 60", "a7a5", "draw fifty-moves"),
        ("ataxx", "xo-----/-------/-------/-------/-------/-------/------1 o", "", "draw count"),
        ("ataxx", "xo1----/-------/-------/-------/-------/-------/-----oo o", "c7", "p2win count"),
        ("ataxx", "x------/-------/-------/-------/-------/-------/----1oo x", "0000", "none"),
    ] {
        let outcome = board(game, fen, moves).outcome();
        assert_eq!(
            outcome.map_or("none".into(), |end| format!("{} {}", end.verdict.word(), end.ending)),
            expected,
            "{fen}"
        );
    }
}

#[test]
fn an_engine_must_write_its_move_in_full() {
    let mut promoting = board("chess", "7k/P7/8/8/8/8/8/K7 w - -", "");
    for name in ["a7a8", "a7a8k", "a7a8qq", "a8=Q", "a1b1q", "0000", "(none)", "a1é"] {
        assert!(promoting.play(name).is_err(), "{name}");
    }
    assert_eq!(promoting.play("A7A8Q").unwrap(), "a7a8q");
    let castling = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
    assert_eq!(board("chess", castling, "").play_written("0-0").unwrap(), "e1g1");
    assert_eq!(board("chess960", castling, "").play_written("O-O").unwrap(), "e1h1");
    assert!(board("chess960", castling, "").play("e1g1").is_err());
    let blocked = "x------/-------/-------/-------/-------/-------/----1oo x";
    assert_eq!(board("ataxx", blocked, "").play("a1a1").unwrap(), "0000");
    assert!(["0000", "a1a1", "a7a4", "g7f7", "é1"].iter().all(|name| board("ataxx", "", "").play(name).is_err()));
}

pub const CHESS: &str = "--each cmd=./mock args=proto=uci depth=1 --games 2";

#[test]
fn books_are_read_as_epd_and_pgn_and_games_are_written_in_san() {
    let scratch = Scratch::new();
    scratch.write("book", "[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 d6 4. O-O Bg4 5. Bxc6+ 1/2-1/2\n");
    scratch.play(&format!("--game chess {CHESS} --openings book"));
    let record = &scratch.records("out")[0];
    assert_eq!(moves(record)[..9].join(" "), "e2e4 e7e5 g1f3 b8c6 f1b5 d7d6 e1g1 c8g4 b5c6");
    assert!(record["ending"].is_string());
    let pgn = scratch.read("out/games.pgn");
    assert_has(&pgn, &["4. O-O", "5. Bxc6+"]);
    assert!(!pgn.contains("[Variant") && !pgn.contains("[FEN"));

    let scratch = Scratch::new();
    scratch.write("book", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - hmvc\t3; fmvn\u{A0}7; id \"one\";\n");
    scratch.play(&format!("--game chess {CHESS} --openings book --max-plies 4"));
    assert_has(&scratch.read("out/games.pgn"), &["RNBQKBNR b KQkq - 3 7\"]", "\n7... "]);
}

#[test]
fn running_out_of_time_is_a_draw_against_a_side_that_cannot_mate() {
    for (pieces, can_win) in [
        ("7k/8/8/8/8/8/1r6/K7", false),
        ("7k/8/8/8/8/8/3q4/KN6", false),
        ("7k/8/8/8/8/8/3r4/KN6", true),
        ("7k/8/8/8/8/8/3r4/KB6", false),
        ("7k/8/8/8/8/8/3p4/KB6", true),
        ("7k/8/8/8/8/8/3b4/KB6", true),
        ("7k/8/8/8/8/8/3r4/KNN5", true),
    ] {
        assert_eq!(board("chess", &format!("{pieces} w - -"), "").can_win(quintile::Side::White), can_win, "{pieces}");
    }

    let scratch = Scratch::new();
    scratch.write("book", "7k/8/8/8/8/8/4P3/4K3 w - -");
    let engines = "--engine name=late 'args=proto=uci delay=400' st=0.01 --engine name=prompt";
    scratch.play(&format!("--game chess {CHESS} {engines} --openings book"));
    let ends: Vec<_> = scratch.records("out").iter().map(|game| json!([game["result"], game["reason"]])).collect();
    assert_eq!(ends, [json!(["draw", "time"]), json!(["p1win", "time"])]);
}

#[test]
fn chess960_draws_a_start_for_each_pair_and_reads_either_kind_of_fen() {
    let scratch = Scratch::new();
    scratch.play(&format!("--game chess960 {CHESS} --max-plies 30").replace("--games 2", "--games 4"));
    let fens: Vec<_> = scratch.records("out").iter().map(|record| record["fen"].clone()).collect();
    assert!(fens[0] == fens[1] && fens[1] != fens[2]);
    assert_has(&scratch.read("out/games.pgn"), &["[Variant \"Chess960\"]", "[FEN "]);

    let fen = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    assert_eq!(json!(board("chess960", fen, "").fen()), json!(fen.replace("KQkq", "HFhf")));
    scratch.write("book", fen);
    assert_has(&scratch.refusal(&format!("--game chess {CHESS} --openings book")), &["line 1", "--game chess960"]);
}

#[test]
#[cfg(unix)]
fn a_pawn_move_restarts_the_count_for_a_draw_which_comes_before_the_cap() {
    let scratch = Scratch::new();
    let answers = "uci) echo uciok;; isready) echo readyok;; position*) set -- $line; plies=$(($# > 2 ? $# - 3 : 0));; \
                   go*) set -- a2a3 a7a6 b2b3 b7b6 g1f3 g8f6 b1c3 b8c6; shift $plies; echo info score cp 0; echo bestmove $1;;";
    scratch.script("level", &format!("while read -r line; do case $line in {answers} esac; done"));
    let flags = "--game chess --each cmd=./level depth=1 --games 2 --random-plies 0 --max-plies 7";
    let summary = scratch.play(&format!("{flags} -draw movenumber=0 movecount=2 score=10"));
    assert_eq!(json!([summary["reasons"], summary["plies"]["min"]]), json!([{"adjudication": 2}, 7]));
}

#[test]
fn the_protocol_names_the_game_if_nothing_else_does() {
    for (protocol, game) in [("uci", "chess"), ("uai", "ataxx")] {
        let flags = format!("--each cmd=./mock proto={protocol} args=proto={protocol} depth=1 --games 2 --max-plies 8");
        let summary = Scratch::new().play(&flags);
        assert_eq!(json!([summary["game"], summary["reasons"]]), json!([game, {"max-plies": 2}]));
    }
    assert_has(&Scratch::new().refusal("--each cmd=./mock --engine proto=uci --engine proto=uai"), &["give --game"]);
}
