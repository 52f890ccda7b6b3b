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

#[test]
fn every_win_and_every_attack_is_found_and_no_other() {
    let mut found = Vec::new();
    for position in positions(40) {
        let wins = wins_for(&position, position.side_to_move());
        let attacks = wins_for(&position, !position.side_to_move());
        assert_eq!(position.wins_at_once(), !wins.is_empty(), "{}", position.fen());
        assert_eq!(position.is_forced(), wins.is_empty() && !attacks.is_empty(), "{}", position.fen());
        found.extend(wins.first().or(attacks.first()).copied());
    }
    for ending in ["loop", "line"] {
        assert!(found.iter().filter(|&&other| other == ending).count() > 30, "{ending}");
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
