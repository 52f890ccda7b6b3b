//! Limits, repeatability, several lines, repetition and skill.

use crate::{nodes, search};
use quintile::internal::base::rng::Rng;
use quintile::internal::games::listings;
use quintile::internal::think::search::{Limits, Score, Searcher};
use quintile::{Play, Variant};
use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

fn play(game: &str, line: &str) -> Play {
    Variant::parse(game).unwrap().position(line).unwrap()
}

#[test]
fn a_cleared_searcher_repeats_a_fresh_one() {
    let mut used = Searcher::new(1).unwrap();
    for rules in Variant::rule_sets() {
        let start = play(rules.name(), "startpos");
        let run = |searcher: &mut Searcher| {
            search(start.searchable(), searcher, &nodes(10_000)).map(|report| (report.nodes, report.score, report.pv))
        };
        let fresh = run(&mut Searcher::new(1).unwrap());
        for _ in 0..2 {
            used.clear();
            assert_eq!(run(&mut used), fresh, "{}", rules.name());
        }
    }
}

#[test]
fn a_node_limit_is_met_exactly_and_the_line_is_legal() {
    for game in listings().map(|game| game.name).filter(|&game| play(game, "startpos").searchable().design().is_some())
    {
        for limit in (3000..4000).step_by(97) {
            let mut start = play(game, "startpos");
            let report = search(start.searchable(), &mut Searcher::new(1).unwrap(), &nodes(limit)).unwrap();
            assert_eq!(report.nodes, limit, "{game}");
            start.play_all(&report.pv).unwrap();
        }
    }
}

#[test]
fn several_lines_begin_differently_and_fall_in_score() {
    let (mut searcher, mut last) = (Searcher::new(1).unwrap(), Vec::new());
    searcher.settings.multi_pv = 4;
    let limits = Limits { depth: Some(5), ..Limits::default() };
    play("hexquint", "startpos moves e5 d4").searchable().search(
        &mut searcher,
        &limits,
        &AtomicBool::new(false),
        &mut |report| {
            last.truncate(report.rank - 1);
            let Score::Cp(score) = report.score else { panic!("{report:?}") };
            last.push((score, report.pv[0].clone()));
        },
    );
    assert!(last.is_sorted_by_key(|&(score, _)| -score));
    assert_eq!(last.iter().map(|(_, first)| first).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn several_lines_that_are_cut_short_come_from_one_depth_and_none_is_a_bound() {
    for limit in [3000, 10_000, 30_000, 100_000] {
        let mut searcher = Searcher::new(1).unwrap();
        searcher.settings.multi_pv = 5;
        let mut last = Vec::new();
        play("hexquint", "startpos").searchable().search(&mut searcher, &nodes(limit), &false.into(), &mut |report| {
            last.truncate(report.rank - 1);
            let Score::Cp(score) = report.score else { panic!("{report:?}") };
            last.push((score, report.depth, report.is_lower_bound));
        });
        assert_eq!(last.len(), 5);
        assert!(last.is_sorted_by_key(|&(score, ..)| -score), "{last:?}");
        assert!(last.iter().all(|&(_, depth, is_bound)| depth == last[0].1 && !is_bound), "{last:?}");
    }
}

#[test]
fn the_first_iteration_of_many_lines_obeys_stop() {
    let mut game = play("diydraughts", "startpos");
    let mut rng = Rng::new(1);
    let after_random_move = |_| {
        game.play_all(rng.choose(&game.legal_moves())).unwrap();
        game.clone()
    };
    let game = (0..60).map(after_random_move).max_by_key(|game| game.legal_moves().len()).unwrap();
    let nodes_used = |is_stopped: bool| {
        let mut searcher = Searcher::new(1).unwrap();
        searcher.settings.multi_pv = 256;
        let limits = Limits { depth: Some(1), ..Limits::default() };
        game.searchable().search(&mut searcher, &limits, &is_stopped.into(), &mut |_| {}).unwrap().nodes
    };
    let [stopped, whole] = [true, false].map(nodes_used);
    assert!(stopped < 3000 && whole > 10 * stopped, "{stopped} of {whole}");
}

#[test]
fn a_lost_side_takes_the_third_occurrence() {
    // White could have won on e5 each time, and will surely see it now.
    let game = play("hexquint", "4b/6/7/8/wwww5/5w2/7/6/w4 w 0 0 moves a1a2 i9i8 a2a1 i8i9 a1a2 i9i8 a2a1");
    let report = search(game.searchable(), &mut Searcher::new(1).unwrap(), &nodes(5000)).unwrap();
    assert_eq!(report.pv[0], "i8i9");
    assert_eq!(report.score, Score::Cp(0));
}

#[test]
fn the_lowest_skill_often_misses_a_win_and_the_seed_decides_when() {
    let game = play("hexquint", "4b/6/7/8/bwwww4/8/7/6/b3b w 11 11");
    let wins = |skill, seed| {
        let mut searcher = Searcher::new(1).unwrap();
        (searcher.settings.skill, searcher.settings.seed) = (skill, seed);
        search(game.searchable(), &mut searcher, &nodes(1000)).unwrap().pv[0] == "f5"
    };
    let [weakest, middling, full] = [0, 10, 20].map(|skill| (0..100).filter(|&seed| wins(skill, seed)).count());
    assert!(
        0 < weakest && weakest < 30 && 70 < middling && middling < full && full == 100,
        "{weakest} {middling} {full}"
    );
}
