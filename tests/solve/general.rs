//! The general solver on the real games, against plain minimax.

use crate::{after, position, solve, solver};
use quintile::internal::base::rng::Rng;
use quintile::internal::think::solve::Limit;
use quintile::{Play, Side, Verdict};
use std::collections::HashMap;

/// For a game without repetition, or one whose cap is too near for any.
fn minimax(play: &mut Play, memo: &mut HashMap<(String, usize), Verdict>) -> Verdict {
    if let Some(outcome) = play.outcome() {
        return outcome.verdict;
    }
    let (mover, plies) = (play.side_to_move(), play.plies());
    let key = (play.fen(), plies);
    if let Some(&verdict) = memo.get(&key) {
        return verdict;
    }
    let mut best = Verdict::Win(!mover);
    for name in play.legal_moves() {
        play.play(&name).unwrap();
        let verdict = minimax(play, memo);
        play.truncate(plies);
        if verdict != Verdict::Win(!mover) {
            best = verdict;
        }
        if best == Verdict::Win(mover) {
            break;
        }
    }
    memo.insert(key, best);
    best
}

fn check_against_minimax(play: &Play) -> Verdict {
    let (solution, memo) = (solve(play), &mut HashMap::new());
    assert_eq!(solution.verdict, minimax(&mut play.clone(), memo), "{play:?}");
    assert_eq!(solution.verdict, minimax(&mut after(play, &solution.best_move.unwrap()), memo), "{play:?}");
    solution.verdict
}

/// A random game, taken back to `plies` before its end.
fn near_the_end(game: &str, plies: usize, rng: &mut Rng) -> Play {
    let mut play = position(game, "startpos");
    while let Some(name) = rng.choose(&play.legal_moves()) {
        play.play(name).unwrap();
    }
    play.truncate(play.plies().saturating_sub(plies));
    play
}

#[test]
fn small_draughts_games_agree_with_minimax() {
    for game in ["diydraughts-1-1", "diydraughts-1-2", "diydraughts-2-2"] {
        check_against_minimax(&position(game, "startpos"));
    }
    let mut rng = Rng::new(1);
    let verdicts: Vec<Verdict> = (0..12)
        .map(|_| {
            let mut play = near_the_end("diydraughts-2-3", 0, &mut rng);
            play.truncate(6.min(play.plies() - 1));
            check_against_minimax(&play)
        })
        .collect();
    assert!(verdicts.contains(&Verdict::Win(Side::White)) && verdicts.contains(&Verdict::Win(Side::Black)));
}

#[test]
fn the_last_plies_of_random_games_agree_with_minimax() {
    let mut rng = Rng::new(2);
    for game in ["quad", "hexnut"] {
        for plies in [1, 2, 2] {
            let mut play = near_the_end(game, plies, &mut rng);
            play.set_max_plies(Some(play.plies() + plies));
            check_against_minimax(&play);
        }
    }
}

#[test]
fn a_forced_win_is_played_out_against_random_defence() {
    let mut rng = Rng::new(3);
    let start = position("hexquint", "startpos moves e5 a1 e4 a2 e6 i9");
    let promised = solve(&start).within_plies.unwrap() as usize;
    let mut play = start.clone();
    while let Some(random) = rng.choose(&play.legal_moves()).cloned() {
        let solution = solve(&play);
        assert_eq!(solution.verdict, Verdict::Win(Side::White));
        play = after(&play, &if play.side_to_move() == Side::White { solution.best_move.unwrap() } else { random });
    }
    assert_eq!(play.outcome().unwrap().verdict, Verdict::Win(Side::White));
    assert_eq!(play.plies() - start.plies(), promised);
}

#[test]
fn endless_shuffling_is_proved_a_draw() {
    assert_eq!(solve(&position("hexquint", "4b/6/7/8/9/8/7/6/w4 w 0 0")).verdict, Verdict::Draw);
    assert_eq!(solve(&position("hexnut", "3b/1bw1/w3 w 0 0")).verdict, Verdict::Draw);
}

#[test]
fn too_little_memory_gives_no_value() {
    assert_eq!(position("babylon-9-9-9-9", "startpos").solvable().solve(&mut solver(1)), Err(Limit::Memory));
}
