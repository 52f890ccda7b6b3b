//! What Trax tells the search, against making every move.

use crate::positions;
use quintile::internal::games::trax::{Move, Position};
use quintile::internal::rules::Game;
use quintile::internal::think::search::{Candidates, Stage, Tactics};
use quintile::{Side, Verdict};

/// The endings by which some move completes a loop or a line that wins for `side`.
fn wins_for(position: &Position, side: Side) -> Vec<&'static str> {
    let outcomes = position.legal_moves().into_iter().filter_map(|mv| position.play(mv).outcome());
    let wins = outcomes.filter(|outcome| outcome.verdict == Verdict::Win(side) && outcome.ending != "stalemate");
    wins.map(|outcome| outcome.ending).collect()
}

fn staged(position: &Position, stage: Stage) -> Vec<Move> {
    let mut candidates = Candidates::default();
    position.candidates(stage, &mut candidates);
    candidates.moves().collect()
}

/// Whether some row or column has an empty cell between two tiles.
fn has_cave(position: &Position) -> bool {
    let cells: Vec<_> = position.tiles().map(|(cell, _)| [cell.file, cell.rank]).collect();
    let gapes = |&cell: &[i32; 2], along: usize| {
        let mut next = cell;
        next[along] += 1;
        !cells.contains(&next)
            && cells.iter().any(|other| other[1 - along] == cell[1 - along] && other[along] > cell[along])
    };
    cells.iter().any(|cell| gapes(cell, 0) || gapes(cell, 1))
}

#[test]
fn only_threats_through_caves_are_missed_and_such_a_win_is_tried_first() {
    let mut found = Vec::new();
    for position in positions(40) {
        let wins = wins_for(&position, position.side_to_move());
        let attacks = wins_for(&position, !position.side_to_move());
        let (seen, fen) = ((position.wins_at_once(), position.is_forced()), position.fen());
        let is_exact = seen == (!wins.is_empty(), wins.is_empty() && !attacks.is_empty());
        assert!(is_exact || has_cave(&position), "{fen}");
        assert!((!seen.0 || !wins.is_empty()) && (!seen.1 || !attacks.is_empty()), "{fen}");
        if !wins.is_empty() && !seen.0 {
            let won = Some(Verdict::Win(position.side_to_move()));
            let is_win = |&mv: &Move| position.play(mv).outcome().map(|outcome| outcome.verdict) == won;
            let tried = if seen.1 {
                staged(&position, Stage::Replies)
            } else {
                staged(&position, Stage::Promising)[..1].into()
            };
            assert!(tried.iter().any(is_win), "{fen}");
            found.push("missed");
        }
        found.extend(wins.first().or(attacks.first()).copied());
    }
    assert!(found.contains(&"missed"));
    for ending in ["loop", "line"] {
        assert!(found.iter().filter(|&&other| other == ending).count() > 30, "{ending}");
    }
}

#[test]
fn an_attack_that_is_handed_on_wins_only_where_it_is_not_stopped() {
    for position in positions(12).filter(Tactics::is_forced) {
        let mut next = position.clone();
        for reply in staged(&position, Stage::Replies) {
            position.play_into(reply, &mut next);
            if next.outcome().is_none() && next.wins_at_once() != position.play(reply).wins_at_once() {
                assert!(next.wins_at_once() && !wins_for(&next, next.side_to_move()).is_empty(), "{}", next.fen());
            }
        }
    }
}

#[test]
fn replies_leave_out_only_moves_that_lose() {
    let mut left_out = 0;
    for position in positions(16).filter(Tactics::is_forced) {
        let replies = staged(&position, Stage::Replies);
        let legal = position.legal_moves();
        assert_eq!(legal.iter().filter(|mv| replies.contains(mv)).count(), replies.len(), "{}", position.fen());
        let attacker = !position.side_to_move();
        for mv in legal.into_iter().filter(|mv| !replies.contains(mv)) {
            let next = position.play(mv);
            let is_lost = match next.outcome() {
                Some(outcome) => outcome.verdict == Verdict::Win(attacker),
                None => !wins_for(&next, attacker).is_empty(),
            };
            assert!(is_lost, "{} in {}", position.move_name(mv), position.fen());
            left_out += 1;
        }
    }
    assert!(left_out > 1000, "{left_out}");
}

#[test]
fn a_position_with_no_threat_offers_each_move_once() {
    for position in positions(12).filter(|position| !position.is_forced() && !position.wins_at_once()) {
        let legal = position.legal_moves();
        let all = [staged(&position, Stage::Promising), staged(&position, Stage::Rest)].concat();
        assert!(all.len() == legal.len() && legal.iter().all(|mv| all.contains(mv)), "{}", position.fen());
    }
}
