//! Rules that the mock gets wrong on request, one at a time.

use quintile::referee::Board;

pub fn moves(wrong_rule: &str, board: &dyn Board) -> Vec<String> {
    let mut moves = board.legal_moves();
    match wrong_rule {
        "no-captures" => moves.retain(|name| !is_hexquint_capture(name)),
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

/// A capture jumps two cells, where a step goes one.
fn is_hexquint_capture(name: &str) -> bool {
    let [from_file, from_rank, file, rank] = *name.as_bytes() else { return false };
    from_file.abs_diff(file).max(from_rank.abs_diff(rank)) == 2
}
