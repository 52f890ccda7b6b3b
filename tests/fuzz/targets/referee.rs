//! What the referee reads besides UGI and its own records.

use super::{all_bytes, refused};
use quintile::internal::record::GameReader;
use quintile::internal::referee::Rules;
use quintile::internal::referee::ratings::{List, Results};
use quintile::internal::referee::report::Document;
use quintile::internal::referee::tune::{Parameter, Spsa, check_step, parse_step};
use quintile::internal::talk::drivers::uhp;

pub fn uhp_reply(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut reply = uhp::ReplyLines::default();
    let Some(lines) = text.lines().find_map(|line| reply.take(line)) else { return false };
    let _ = uhp::missing_expansion("Base+MLP", &lines);
    for line in &lines {
        let _ = (uhp::id_name(line), uhp::is_error(line), uhp::GameState::parse(line));
        assert!(!uhp::best_move(line).0.contains(';'));
        if let Some(option) = uhp::option(line) {
            let _ = uhp::set_option(std::slice::from_ref(&option), &option.name, &option.default).map_err(refused);
        }
    }
    true
}

pub fn uhp_replies() -> Vec<Vec<u8>> {
    all_bytes([
        "id Engine v1\nMosquito;Ladybug\nok",
        "Base+M;InProgress;White[2];wG1;bM wG1/\nok",
        "A;bool;True;False\nB;int;1;1;0;9\nC;double;0.5;0.5;0;1\nD;enum;x;x;x;y\nok",
        "wQ -bA1;3;1.5;bQ wQ/\ninvalidmove no\nok",
    ])
}

/// A FEN on the first line, and then moves.
pub fn opening(game: &str, bytes: &[u8]) -> bool {
    let rules = Rules::parse(game).unwrap();
    let text = String::from_utf8_lossy(bytes);
    let (fen, moves) = text.split_once('\n').unwrap_or((&text, ""));
    let Ok(mut board) = rules.board(Some(fen)).map_err(refused) else { return false };
    assert_eq!(rules.board(Some(&board.fen())).unwrap().fen(), board.fen());
    for name in board.legal_moves() {
        assert_eq!(board.play(&name), Ok(name));
        board.undo();
    }
    moves.split_whitespace().all(|name| board.play_written(name).map_or_else(refused, |_| true))
}

pub fn chess_openings() -> Vec<Vec<u8>> {
    all_bytes([
        "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9\nexd6 O-O bxa8=Q f8e8+",
        "4k3/8/8/8/8/8/4P3/4K3 b - - id \"a\";",
    ])
}

pub fn chess960_openings() -> Vec<Vec<u8>> {
    all_bytes(["1r2k1r1/1p4p1/8/8/8/8/8/RK5R w KQgb - 3 1\nb1h1 O-O-O"])
}

pub fn ataxx_openings() -> Vec<Vec<u8>> {
    all_bytes([
        "x5o/7/2-1-2/7/7/7/o5x x 0 1\nb6 g7e7 a7b7",
        "x------/-------/-------/-------/-------/-------/----1oo x\n0000",
    ])
}

pub fn ratings(bytes: &[u8]) -> bool {
    let mut results = Results::default();
    results.begin_file(None);
    for game in GameReader::new(bytes).flatten() {
        let _ = results.add(&game).map_err(refused);
    }
    results.end_file();
    List::new(&results, None).map_or_else(refused, |list| {
        assert!(!list.to_json().contains("\"elo\": null") && !list.to_text().contains('\x1B'));
        !list.to_html().contains("<script")
    })
}

pub fn rated_games() -> Vec<Vec<u8>> {
    let game = |(white, black, result)| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 {result}\n");
    all_bytes([[("a", "b", "1-0"), ("b", "c", "1-0"), ("c", "a", "1/2-1/2"), ("d", "a", "0-1")].map(game).concat()])
}

/// A `--parameter` on the first line, and then a line of `steps.jsonl`.
pub fn tuning(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let (word, line) = text.split_once('\n').unwrap_or((&text, ""));
    let Ok(parameter) = Parameter::parse(word).map_err(refused) else { return false };
    let range = parameter.min..=parameter.max;
    let spsa = Spsa { parameters: vec![parameter], steps: 50, rate: None, seed: 1 };
    let step = parse_step(line.as_bytes()).ok().filter(|step| check_step(step, &spsa).is_ok());
    let Some(mut step) = step else { return false };
    assert!(spsa.trial(step.step, &step.values).iter().all(|values| range.contains(&values[0])));
    spsa.update(step.step, 2, &mut step.values);
    range.contains(&step.values[0])
}

pub fn tunings() -> Vec<Vec<u8>> {
    let step = r#"{"format":1,"step":7,"results":["p1win","draw"],"reasons":["rules","time"],"values":[0.25]}"#;
    all_bytes(["Late Moves=1:-5:20", "Greed=0.5:0.1:0.9:0.02"].map(|word| format!("{word}\n{step}")))
}
