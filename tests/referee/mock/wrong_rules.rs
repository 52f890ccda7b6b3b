//! Rules that the mock gets wrong on request, one at a time.

use quintile::internal::referee::Board;

pub fn moves(wrong_rule: &str, board: &dyn Board) -> Vec<String> {
    let mut moves = board.legal_moves();
    match wrong_rule {
        "no-steps" => moves.retain(|name| name.len() == 2),
        // A beetle's climb is the only move of Hive with no mark of direction.
        "no-climbing" => moves.retain(|name| !name.contains(',') || name.contains(['-', '/', '\\'])),
        _ => {}
    }
    moves
}

pub fn result(wrong_rule: &str, board: &dyn Board) -> &'static str {
    match (board.outcome(), wrong_rule) {
        (Some(_), "never-ends") => "none",
        (Some(outcome), _) => outcome.verdict.word(),
        (None, "six-wins") if board.fen().contains("wwwwww") => "p1win",
        (None, "six-wins") if board.fen().contains("bbbbbb") => "p2win",
        (None, _) => "none",
    }
}

/// The FEN of HexQuint after a step, with the counters that it captured left on the board.
pub fn without_captures(before: &str, after: &str) -> String {
    let cells = |fen: &str| {
        let expand = |letter: char| letter.to_digit(10).map_or(letter.to_string(), |gap| "1".repeat(gap as usize));
        fen.split(' ').next().unwrap().chars().map(expand).collect::<String>()
    };
    let (_, rest) = after.split_once(' ').unwrap();
    let keep = |(was, is): (char, char)| if rest.starts_with(was) { was } else { is };
    let board: String = cells(before).chars().zip(cells(after).chars()).map(keep).collect();
    let board = (2..=9).rev().fold(board, |board, gap| board.replace(&"1".repeat(gap), &gap.to_string()));
    format!("{board} {rest}")
}
