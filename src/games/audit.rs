//! What each game tells the search, against a plain search that knows only the rules. Every listed game is checked.

use super::Variant;
use crate::base::rng::Rng;
use crate::rules::{Game, History, Verdict};
use crate::think::nnue::Inputs;
use crate::think::proof::Verifiable;
use crate::think::search::{Candidates, Judge, Limits, Report, Score, Searchable, Searcher, Stage};
use crate::think::solve::{Solvable, Solver};
use std::sync::atomic::AtomicBool;

/// The plain search gives up on a claim after so many moves.
const PLAIN_NODES: u32 = 100_000;

/// Checks along games that begin at the current position.
pub trait Audit {
    fn check_stages(&self);
    fn check_inputs(&self);
    /// Returns how many claims there were that the plain search could settle.
    fn check_mates(&self, threads: usize, limits: &Limits) -> usize;
    /// Returns how many values were compared, and how many proofs were verified.
    fn check_solver(&self, games: u64) -> [usize; 2];
}

/// Each game's plainest rules, and those with the most words.
fn for_each_game(check: impl Fn(&Variant, &dyn Audit)) {
    let rule_sets: Vec<Variant> = Variant::rule_sets().collect();
    for of_game in rule_sets.chunk_by(|one, next| one.listing().name == next.listing().name) {
        for variant in of_game.iter().step_by((of_game.len() - 1).max(1)) {
            check(variant, variant.start().audit());
        }
    }
}

#[test]
fn the_stages_hold_every_move_that_matters_once() {
    for_each_game(|_, game| game.check_stages());
}

#[test]
fn a_position_reached_by_moves_is_judged_as_one_read_from_its_fen() {
    for_each_game(|_, game| game.check_inputs());
}

#[test]
fn claimed_mates_are_forced() {
    let limits = Limits { nodes: Some(2000), ..Limits::default() };
    for_each_game(|variant, game| assert!(game.check_mates(1, &limits) > 0, "no claim in {variant}"));
}

/// A defence that was dropped between threads would show as a false claim.
#[test]
fn what_several_threads_claim_is_forced() {
    let limits = Limits { depth: Some(7), nodes: Some(4000), ..Limits::default() };
    for_each_game(|variant, game| assert!(game.check_mates(3, &limits) > 0, "no claim in {variant}"));
}

/// `SOLVED_GAMES=500 cargo test --lib the_solver_agrees_with_a_plain_search -- --nocapture` makes a long run of it.
#[test]
fn the_solver_agrees_with_a_plain_search_and_proves_its_wins() {
    let games = std::env::var("SOLVED_GAMES").map_or(3, |games| games.parse().unwrap());
    let all_proofs = std::cell::Cell::new(0);
    for_each_game(|variant, game| {
        let [values, proofs] = game.check_solver(games);
        println!("{variant}: {values} values, {proofs} proofs");
        assert!(values > 0, "{variant}");
        all_proofs.update(|sum| sum + proofs);
    });
    assert!(all_proofs.get() > 100);
}

#[test]
fn every_design_has_its_network_embedded() {
    for variant in Variant::rule_sets() {
        if let Some(design) = variant.start().searchable().design() {
            assert!(design.shipped().is_some_and(|network| network.is_ok()), "{}", design.name);
            assert_eq!(design.shipped_for_solver().is_some(), design.for_solver.is_some());
        }
    }
}

/// Whether the side to move, if `is_winner`, or else the other can force a win within some plies. `None` if that takes
/// more moves than are left of `nodes`.
fn is_won<G: Game>(position: &G, is_winner: bool, plies: i32, nodes: &mut u32) -> Option<bool> {
    let winner = if is_winner { position.side_to_move() } else { !position.side_to_move() };
    if position.outcome().is_some() || plies == 0 {
        return Some(position.outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(winner)));
    }
    for mv in position.legal_moves() {
        *nodes = nodes.checked_sub(1)?;
        if is_won(&position.play(mv), !is_winner, plies - 1, nodes)? == is_winner {
            return Some(is_winner);
        }
    }
    Some(!is_winner)
}

fn wins_in_one<G: Game>(position: &G) -> bool {
    is_won(position, true, 1, &mut { u32::MAX }) == Some(true)
}

fn search(game: &dyn Searchable, searcher: &mut Searcher, limits: &Limits) -> Option<Report> {
    game.search(searcher, limits, &AtomicBool::new(false), &mut |_| {})
}

/// The unfinished positions of a game of moves that are by turns random and briefly searched, which gives threats of
/// every kind.
fn careless_game<G: Judge>(start: &G, seed: u64) -> Vec<G> {
    let (mut history, mut rng, mut searcher) = (History::new(start.clone()), Rng::new(seed), Searcher::new(1).unwrap());
    history.set_max_plies(Some(G::LONG_GAME.min(250)));
    let limits = Limits { nodes: Some(50), ..Limits::default() };
    while let Some(&random) = rng.choose(&history.legal_moves()) {
        let mv = match rng.below(3) {
            0 => random,
            _ => history.parse_move(&search(&history, &mut searcher, &limits).unwrap().pv[0]).unwrap(),
        };
        history.push(mv);
    }
    history.positions().iter().filter(|position| position.outcome().is_none()).cloned().collect()
}

fn moves_of<G: Judge>(position: &G, stages: &[Stage]) -> Vec<G::Move> {
    let mut candidates = Candidates::default();
    stages.iter().for_each(|&stage| position.candidates(stage, &mut candidates));
    candidates.moves().collect()
}

impl<G: Judge> Audit for History<G> {
    fn check_stages(&self) {
        let (mut earlier_tags, mut earlier_moves, mut last_moves) = (Vec::new(), Vec::new(), Vec::new());
        for position in (0..12).flat_map(|seed| careless_game(self.current(), seed)) {
            let (legal, fen) = (position.legal_moves(), position.fen());
            let tags: Vec<u32> = legal.iter().map(|&mv| position.move_tag(mv)).collect();
            for &tag in tags.iter().chain(&earlier_tags).filter(|&&tag| tag != 0) {
                let found = position.candidate_with_tag(tag).map(|candidate| candidate.mv);
                assert!(found.is_none_or(|mv| legal.contains(&mv) && position.move_tag(mv) == tag), "{fen}");
            }
            for &mv in legal.iter().take(8).chain(earlier_moves.iter().step_by(3)) {
                assert_eq!(position.is_legal(mv, &mut Vec::new()), legal.contains(&mv), "{mv:?} in {fen}");
            }
            (earlier_tags, earlier_moves) = (tags, std::mem::replace(&mut last_moves, legal.clone()));
            if position.wins_at_once() {
                assert!(wins_in_one(&position), "{fen}");
            } else if position.is_forced() {
                let replies = moves_of(&position, &[Stage::Replies]);
                assert!(replies.iter().all(|mv| legal.contains(mv)), "{fen}");
                assert!(legal.iter().all(|mv| replies.contains(mv) || wins_in_one(&position.play(*mv))), "{fen}");
            } else {
                let staged = moves_of(&position, &[Stage::Promising, Stage::Rest]);
                assert!(staged.len() == legal.len() && legal.iter().all(|mv| staged.contains(mv)), "{fen}");
                assert!(moves_of(&position, &[Stage::Forcing]).iter().all(|mv| legal.contains(mv)), "{fen}");
            }
        }
    }

    fn check_inputs(&self) {
        let Some(design) = G::NETWORK else { return };
        let view = |position: &G| {
            let mut inputs = Inputs::NONE;
            position.fill_inputs(&mut inputs);
            inputs.slots.sort();
            (position.evaluate(), inputs)
        };
        for position in (0..5).flat_map(|seed| careless_game(self.current(), seed)) {
            let (fen, seen) = (position.fen(), view(&position));
            assert_eq!(seen, view(&position.parse_fen(&fen.split(' ').collect::<Vec<_>>()).unwrap()), "{fen}");
            assert!(seen.1.slots.iter().all(|&slot| usize::from(slot) < design.patterns.size()), "{fen}");
            let features = position.legal_moves().into_iter().step_by(9).flat_map(|mv| position.move_features(mv));
            assert!(features.map(usize::from).all(|feature| feature < design.move_features.max(1)), "{fen}");
        }
    }

    fn check_mates(&self, threads: usize, limits: &Limits) -> usize {
        let (mut searcher, mut settled) = (Searcher::new(1).unwrap(), 0);
        searcher.settings.threads = threads;
        for position in (0..10).flat_map(|seed| careless_game(self.current(), seed).into_iter().rev().take(5)) {
            searcher.clear();
            let history = History::new(position.clone());
            let Some(Report { score: Score::Mate(plies @ -4..=5), pv, .. }) = search(&history, &mut searcher, limits)
            else {
                continue;
            };
            let loser = if plies > 0 { position.play(history.parse_move(&pv[0]).unwrap()) } else { position.clone() };
            let is_real = is_won(&loser, false, plies.abs() - i32::from(plies > 0), &mut { PLAIN_NODES });
            assert_ne!(is_real, Some(false), "mate {plies} in {}", position.fen());
            settled += usize::from(is_real.is_some());
        }
        settled
    }

    fn check_solver(&self, games: u64) -> [usize; 2] {
        let (mut values, mut proofs, never) = (0, 0, AtomicBool::new(false));
        let late = |seed| careless_game(self.current(), seed).into_iter().rev().zip([2, 2, 3, 4, 5]);
        for (position, plies) in (0..games).flat_map(late) {
            let (mover, fen) = (position.side_to_move(), position.fen());
            let wins = |is_mover| is_won(&position, is_mover, plies, &mut { PLAIN_NODES / 10 });
            let truth = match (wins(true), wins(false)) {
                (Some(true), _) => Verdict::Win(mover),
                (_, Some(true)) => Verdict::Win(!mover),
                (Some(false), Some(false)) => Verdict::Draw,
                _ => continue,
            };
            let (mut game, mut solver) = (History::new(position.clone()), Solver::new(8, &never, &|_| {}).unwrap());
            game.set_max_plies(Some(plies as usize));
            let mut case = game.open_case(&mut solver).unwrap();
            assert_eq!(case.solution().verdict, truth, "{plies} plies from {fen}");
            values += 1;
            if let Verdict::Win(winner) = truth {
                let mut steps = Vec::new();
                let written = case.write_strategy(&mut |step| {
                    steps.push(step.clone());
                    Ok(())
                });
                let verified = game.verify(winner, &mut (1..).zip(steps), &|_, cause| panic!("{cause}"));
                assert!(written.is_ok() && verified.is_ok_and(|proof| proof.longest <= plies as usize), "{fen}");
                proofs += 1;
            }
        }
        [values, proofs]
    }
}
