//! Each stated limit from both sides, in whole programs whose memory and processor time are capped.
//! The browser's server has its own, in `tests/web/guards.rs`.
#![cfg(unix)]

use assert_cmd::Command;
use quintile::internal::base::rng::Rng;
use quintile::internal::think::search::{Limits, Score, Searcher};
use quintile::{GameError, Variant};
use std::time::{Duration, Instant};

const QUINTILE: &str = env!("CARGO_BIN_EXE_quintile");
const REFEREE: &str = env!("CARGO_BIN_EXE_quintile-referee");
const GTP: &str = env!("CARGO_BIN_EXE_quintile-gtp");
const MIB: usize = 1 << 20;

/// The exit status, and all that was printed. `FILE` in the arguments holds the input too.
fn capped(program: &str, arguments: &str, input: &str) -> (i32, String) {
    capped_at(60, program, arguments, input)
}

fn capped_at(seconds: u32, program: &str, arguments: &str, input: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("FILE"), input).unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -d 600000 && ulimit -t {seconds} && exec \"$@\" < FILE"), "sh", program]);
    let output = command.args(arguments.split_whitespace()).current_dir(&folder).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.code().expect("no signal should end it"), printed)
}

/// At the limit the work is done, which shows as `proof`. Beyond it the error names the limit.
#[track_caller]
fn assert_edge(run: impl Fn(usize) -> (i32, String), [inside, outside]: [usize; 2], proof: &str, limit: &str) {
    let shown = |text: &str| text.chars().take(600).collect::<String>();
    let (status, printed) = run(inside);
    assert!(status == 0 && printed.contains(proof) && !printed.contains("error:"), "{status}: {}", shown(&printed));
    let (status, printed) = run(outside);
    let is_refused = printed.contains("error") && printed.contains(limit);
    assert!(status <= 2 && is_refused && printed.len() < 5000, "{status}: {}", shown(&printed));
}

fn padded(text: &str, bytes: usize) -> String {
    format!("{text}{}\n", " ".repeat(bytes - text.len()))
}

/// Position lines of up to 20,001 plies, in which three counters a side wander without a repetition.
fn long_games() -> impl Fn(usize) -> String {
    let first = "ww3/w5/7/8/9/8/7/5b/3bb w 0 0";
    let (mut play, mut rng) = (Variant::default().position(first).unwrap(), Rng::new(1));
    while play.plies() < 20_000 {
        let plies = play.plies();
        play.play(rng.choose(&play.legal_moves()).unwrap()).unwrap();
        if play.outcome().is_some() || play.fen().matches(['w', 'b']).count() < 7 {
            play.truncate(plies);
        }
    }
    assert_eq!(play.play(&play.legal_moves()[0]), Err(GameError::TooLong));
    let moves = [play.moves(), play.legal_moves()].concat();
    move |plies| format!("{first} moves {}\n", moves[..plies].join(" "))
}

#[test]
fn a_line_may_have_one_mebibyte() {
    for (program, arguments, line, proof) in [
        (QUINTILE, "", "query p1turn", "response true"),
        (QUINTILE, "analyze --depth 1 --format tsv", "startpos", "1\t5/6/7"),
        (QUINTILE, "render FILE", "startpos", "<svg"),
        (REFEREE, "match --openings FILE --games 2 --each nodes=1 --json", "startpos", "pentanomial"),
        (GTP, "", "name", "= Quintile"),
    ] {
        for beyond in [MIB + 1, 60 * MIB] {
            assert_edge(|bytes| capped(program, arguments, &padded(line, bytes)), [MIB, beyond], proof, "1 MiB");
        }
    }
}

#[test]
fn a_game_record_may_have_four_mebibytes() {
    let run = |bytes| capped(QUINTILE, "analyze --depth 1 --format jsonl", &padded(r#"{"moves": ["e5"]}"#, bytes));
    assert_edge(run, [4 * MIB, 4 * MIB + 1], "bestmove", "4 MiB");
}

#[test]
fn a_game_may_have_twenty_thousand_plies() {
    let (game, edge) = (long_games(), [20_000, 20_001]);
    let engine = |plies| capped(QUINTILE, "", &format!("position {}go depth 2\n", game(plies)));
    assert_edge(engine, edge, "info depth 2", "20000");
    assert_edge(|plies| capped(QUINTILE, "analyze --depth 2 --format jsonl", &game(plies)), edge, "pv", "20000");
    assert_edge(|plies| capped(QUINTILE, "render FILE", &game(plies)), edge, "<svg", "20000");
    let referee = |plies| {
        let arguments = format!("match --openings FILE --games 2 --each nodes=1 --json --max-plies {plies}");
        capped(REFEREE, &arguments, &game(19_998))
    };
    assert_edge(referee, edge, "\"max\": 20000", "20000");
    let sheet = |diagrams: usize| capped(QUINTILE, "render --sheet FILE", &game(diagrams - 1));
    assert_edge(sheet, [1000, 1001], "Ply 999", "1000");
    let mut gtp = Command::new(GTP);
    gtp.args(["--movetime", "1", "--position", game(20_000).trim()]).write_stdin("genmove black\n");
    let replies = String::from_utf8(gtp.output().unwrap().stdout).unwrap();
    assert!(replies.starts_with("? a game may have at most 20000 plies"), "{replies}");
}

/// A full layout of 60 by 60 tiles, where a move forces a whole row.
fn huge_trax() -> String {
    vec!["Ss".repeat(30) + "/" + &"sS".repeat(30); 30].join("/") + " w"
}

/// The limit is on the clock, so no machine is too slow for this.
#[test]
fn the_solver_gives_up_on_a_huge_layout_when_its_time_is_over() {
    let (_, printed) = capped_at(4, QUINTILE, "solve --game trax-loop --memory 64 --movetime 300 -", &huge_trax());
    assert!(printed.contains("limit: time"), "{printed}");
}

#[test]
fn a_late_search_of_a_huge_layout_ends_within_its_first_iteration_but_takes_a_win() {
    let search = |game| {
        let started = Instant::now().checked_sub(Duration::from_secs(1));
        let limits = Limits { movetime: Some(Duration::ZERO), started, ..Limits::default() };
        let play = Variant::parse(game).unwrap().position(&huge_trax()).unwrap();
        play.searchable().search(&mut Searcher::new(1).unwrap(), &limits, &false.into(), &mut |_| {}).unwrap()
    };
    assert!(search("trax-loop").nodes < 300);
    assert_eq!(search("trax").score, Score::Mate(1));
}

#[test]
fn every_limit_ends_a_first_iteration_in_which_threats_go_on_and_on() {
    // From a game of the engine against itself.
    let stairs = format!("{}4/{}4/", "Bb".repeat(22), "bB".repeat(22)).repeat(20);
    let corner = "BbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbPsSsb3/bBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBSBbPPBb1/\
                  BbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbBbspSPBbB1/\
                  40BppSsSsb/41bsbBpSB/41BSPsppp/42bPPspb/44PPsS/44PPB1/44BSs1 w";
    let fen = format!("1{}{corner}", &stairs[1..]);
    for limit in ["nodes 1000", "movetime 1", "infinite\nstop"] {
        let (_, printed) = capped(QUINTILE, "--game trax", &format!("position fen {fen}\ngo {limit}\n"));
        let nodes = printed.split(" nodes ").last().and_then(|rest| rest.split(' ').next()?.parse::<u64>().ok());
        assert!(nodes.is_some_and(|nodes| nodes <= 50_000) && printed.contains("bestmove"), "{printed}");
    }
}

#[test]
fn each_option_has_its_declared_range() {
    for (option, edge) in [
        ("Threads", [256, 257]),
        ("Threads", [1, 0]),
        ("MultiPV", [256, 257]),
        ("MoveOverhead", [60_000, 60_001]),
        ("Skill", [20, 21]),
        ("MaxPlies", [20_000, 20_001]),
        ("Hash", [1, 0]),
        ("Seed", [i64::MAX as usize, i64::MAX as usize + 1]),
    ] {
        let run = |value| capped(QUINTILE, "", &format!("setoption name {option} value {value}\ngo depth 1\n"));
        assert_edge(run, edge, "bestmove", &edge[0].to_string());
    }
    let run = |mib| capped(QUINTILE, "", &format!("setoption name Hash value {mib}\ngo depth 1\n"));
    assert_edge(run, [256, 1 << 20], "bestmove", "1048576");
}

#[test]
fn each_variant_has_its_stated_range() {
    let search = |game: String| capped(QUINTILE, &format!("--game {game}"), "go nodes 100\n");
    for (stem, edge) in [
        ("hexquint", [30, 31]),
        ("hexquint", [5, 4]),
        ("quad", [4, 3]),
        ("diydraughts-10", [20, 21]),
        ("diydraughts-3", [3, 2]),
    ] {
        assert_edge(|number| search(format!("{stem}-{number}")), edge, "bestmove", "takes");
    }
    assert_edge(|pieces| search(format!("diydraughts-{pieces}-20")), [10, 11], "bestmove", "1 to 10");
    assert_edge(|tiles| search(format!("babylon-64-{}", tiles - 64)), [128, 129], "bestmove", "128");
    assert_edge(|colours| search(format!("babylon{}", "-7".repeat(colours))), [16, 17], "bestmove", "16");
}

#[test]
fn each_flag_has_its_stated_range() {
    assert_edge(
        |depth| capped(QUINTILE, &format!("perft {depth} --game babylon-2-2"), ""),
        [255, 256],
        "nodes 0",
        "255",
    );
    for edge in [[25, 26], [13, 12]] {
        let run = |size| capped(GTP, &format!("--game hexnut --size {size}"), "gogui-rules_board_size\n");
        assert_edge(run, edge, &format!("= {} hex", edge[0]), &edge[0].to_string());
    }
}
