//! Sprouts' solver, against the published results and a plain one that knows only the rules.

use crate::{after, position, run, solver};
use quintile::internal::base::rng::Rng;
use quintile::internal::think::search::{Limits, Searcher};
use quintile::{Play, Side, Verdict};
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

fn column(flags: &str, index: usize) -> Vec<String> {
    let (status, table, err) = run(&[&["solve", "--memory", "64"], &flags.split(' ').collect::<Vec<_>>()[..]].concat());
    assert_eq!((status, err.as_str()), (0, ""));
    table.lines().skip(1).map(|row| row.split('\t').nth(index).unwrap().to_owned()).collect()
}

/// As Lemoine and Viennot and the World Game of Sprouts Association give them.
#[test]
fn the_starts_have_their_published_nimbers_and_winners() {
    assert_eq!(column("--game sprouts --table 17 --grundy", 5).concat(), "00111000111000111");
    let winners = |flags| column(flags, 3).concat().replace("win", "").replace('p', "");
    assert_eq!(winners("--game sprouts --table 13 --jobs 3"), "2211122211122");
    assert_eq!(winners("--game sprouts-misere --table 8"), "12221122");
}

/// The nimber, and whether the side to move wins the misère game.
fn plain_values(play: &Play, known: &mut HashMap<u64, (u32, bool)>) -> (u32, bool) {
    known.get(&play.symmetry_key()).copied().unwrap_or_else(|| {
        let children: Vec<_> = play.legal_moves().iter().map(|name| plain_values(&after(play, name), known)).collect();
        let nimber = (0..).find(|&nimber| children.iter().all(|child| child.0 != nimber)).unwrap();
        let wins_misere = children.is_empty() || children.iter().any(|child| !child.1);
        *known.entry(play.symmetry_key()).or_insert((nimber, wins_misere))
    })
}

/// One table serves both kinds of play and another game, as it does for a file of positions.
#[test]
fn late_positions_have_the_values_that_the_rules_give_them() {
    let (mut rng, mut known, mut solver) = (Rng::new(3), HashMap::new(), solver(1));
    let mut nimbers = Vec::new();
    for (game, spots) in (3..=12).cycle().take(300).enumerate() {
        let mut play = position(&format!("sprouts-{spots}"), "startpos");
        while play.legal_moves().len() > 24 || play.plies() + 14 < 3 * spots {
            let Some(name) = rng.choose(&play.legal_moves()).cloned() else { break };
            play.play(&name).unwrap();
        }
        let (nimber, wins_misere) = plain_values(&play, &mut known);
        assert_eq!(play.solvable().grundy_value(&mut solver), Ok(nimber), "{play:?}");
        let verdict = position("sprouts-misere", &play.fen()).solvable().solve(&mut solver).unwrap().verdict;
        assert_eq!(verdict == Verdict::Win(play.side_to_move()), wins_misere, "{play:?}");
        nimbers.push(nimber);
        if game % 100 == 50 {
            assert_eq!(position("babylon-2-3-4", "startpos").solvable().grundy_value(&mut solver), Ok(1));
        }
    }
    assert!((0..5).all(|nimber| nimbers.contains(&nimber)), "{nimbers:?}");
}

#[test]
fn the_proofs_of_small_starts_are_verified() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["sprouts-1", "sprouts-2", "sprouts-3", "sprouts-4", "sprouts-5", "sprouts-misere-3"] {
        let path = folder.path().join(format!("{game}.jsonl"));
        let path = path.to_str().unwrap();
        assert_eq!(run(&["solve", "--memory", "16", "--game", game, "--proof", path]).0, 0, "{game}");
        assert_eq!(run(&["verify", path]).0, 0, "{game}");
    }
}

#[test]
fn the_engine_wins_eleven_spots_against_random_moves() {
    let (mut searcher, mut rng) = (Searcher::new(16).unwrap(), Rng::new(1));
    let limits = Limits { nodes: Some(1_000_000), ..Limits::default() };
    for _ in 0..20 {
        let mut play = position("sprouts-11", "startpos");
        while let Some(random) = rng.choose(&play.legal_moves()).cloned() {
            let mut search = || play.searchable().search(&mut searcher, &limits, &AtomicBool::new(false), &mut |_| {});
            let name = if play.side_to_move() == Side::White { search().unwrap().pv.remove(0) } else { random };
            play.play(&name).unwrap();
        }
        assert_eq!(play.outcome().unwrap().verdict, Verdict::Win(Side::White), "{play:?}");
    }
}

#[test]
fn a_search_keeps_to_a_move_that_is_not_listed() {
    let limits = Limits { nodes: Some(1000), only_moves: vec!["4:6".into()], ..Limits::default() };
    let (play, mut searcher) = (position("sprouts", "startpos"), Searcher::new(1).unwrap());
    let report = play.searchable().search(&mut searcher, &limits, &AtomicBool::new(false), &mut |_| {});
    assert_eq!(report.unwrap().pv[0], "4:6");
}

#[test]
fn only_the_solver_takes_more_spots_and_only_normal_play_has_nimbers() {
    for (line, status, text) in [
        ("solve --game sprouts-32 --movetime 50", 0, "limit: time"),
        ("solve --game sprouts-33", 2, "up to 32"),
        ("perft 1 --game sprouts-16", 2, "1 to 15"),
        ("--game sprouts-16", 2, "1 to 15"),
        ("solve --game sprouts-misere-3 --grundy", 2, "its last move loses"),
    ] {
        let (found, out, err) = run(&line.split(' ').collect::<Vec<_>>());
        assert!(found == status && (out.clone() + &err).contains(text), "{line}: {out}{err}");
    }
}
