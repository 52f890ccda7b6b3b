//! Claims of a mate that no plain search could check.

use crate::{nodes, search};
use quintile::internal::base::rng::Rng;
use quintile::internal::think::search::{Score, Searcher};
use quintile::{Play, Variant, Verdict};

/// The defender tries random and searched moves, and the count must fall.
#[test]
fn long_claims_are_made_good_against_any_defence() {
    let (mut searcher, mut longest) = (Searcher::new(4).unwrap(), 0);
    for (game, seed) in ["hexquint", "quad", "hexnut"].into_iter().flat_map(|game| (0..6).map(move |seed| (game, seed)))
    {
        let (mut play, mut rng) = (Variant::parse(game).unwrap().start(), Rng::new(seed));
        let mut deadline = None;
        searcher.clear();
        while play.plies() < 100
            && let Some(report) =
                search(play.searchable(), &mut searcher, &nodes(if deadline.is_some() { 200_000 } else { 5000 }))
        {
            play.play(&report.pv[0]).unwrap();
            if let (Score::Mate(plies @ 1..), None) = (report.score, deadline) {
                (deadline, longest) = (Some(play.plies() - 1 + plies as usize), longest.max(plies));
            }
            let searched = search(play.searchable(), &mut Searcher::new(1).unwrap(), &nodes(100))
                .map(|report| report.pv[0].clone());
            let random = rng.choose(&play.legal_moves()).cloned().filter(|_| rng.below(6) == 0);
            play.play_all(random.or(searched)).unwrap();
        }
        if let Some(deadline) = deadline {
            assert_eq!(play.outcome().unwrap().verdict, Verdict::Win(quintile::Side::White), "{play:?}");
            assert!(play.plies() <= deadline, "{play:?}");
        }
    }
    assert!(longest >= 9, "{longest}");
}

/// Whether the side to move can force a win within some plies, by the rules alone.
fn wins_within(play: &mut Play, plies: i32) -> bool {
    let won = Verdict::Win(play.side_to_move());
    let after = |play: &mut Play, name: &str, unfinished: &dyn Fn(&mut Play) -> bool| {
        let before = play.plies();
        play.play(name).unwrap();
        let is_won = play.outcome().map_or_else(|| unfinished(play), |outcome| outcome.verdict == won);
        play.truncate(before);
        is_won
    };
    let holds_no_defence = |play: &mut Play| {
        plies > 2 && play.legal_moves().iter().all(|reply| after(play, reply, &|play| wins_within(play, plies - 2)))
    };
    play.legal_moves().iter().any(|name| after(play, name, &holds_no_defence))
}

#[test]
fn a_search_that_ends_by_itself_has_the_shortest_win_and_all_its_moves() {
    let (mut searcher, mut claims) = (Searcher::new(4).unwrap(), 0);
    for (game, seed) in ["trax", "quad", "six"].into_iter().flat_map(|game| (0..12).map(move |seed| (game, seed))) {
        let mut play = Variant::parse(game).unwrap().start();
        let mut rng = Rng::new(seed);
        (0..4).for_each(|_| _ = rng.choose(&play.legal_moves()).map(|name| play.play(name)));
        searcher.clear();
        while let Some(quick) = search(play.searchable(), &mut searcher, &nodes(60)).filter(|_| play.plies() < 60) {
            if matches!(quick.score, Score::Mate(3..=5)) {
                let report = search(play.searchable(), &mut searcher, &Default::default()).unwrap();
                let Score::Mate(plies) = report.score else { panic!("{play:?}") };
                assert!(!wins_within(&mut play, plies - 2), "{play:?}");
                let winner = play.side_to_move();
                play.play_all(&report.pv).unwrap();
                assert_eq!((report.pv.len() as i32, play.outcome().unwrap().verdict), (plies, Verdict::Win(winner)));
                claims += 1;
            } else {
                play.play(&quick.pv[0]).unwrap();
            }
        }
    }
    assert!(claims > 20, "{claims}");
}

#[test]
fn a_win_beyond_the_cap_on_plies_is_not_claimed() {
    let mut play = Variant::parse("hexquint").unwrap().position("4b/6/7/8/3www3/8/7/6/b3b w 12 12").unwrap();
    let mut searcher = Searcher::new(1).unwrap();
    for (cap, score) in [(3, Score::Mate(3)), (2, Score::Cp(0))] {
        play.set_max_plies(Some(cap));
        assert_eq!(search(play.searchable(), &mut searcher, &nodes(50_000)).unwrap().score, score);
    }
}

#[test]
fn babylon_is_played_perfectly_up_to_sixteen_tiles_with_no_time() {
    use quintile::internal::think::search::Limits;
    let instant = Limits { movetime: Some(std::time::Duration::ZERO), ..Limits::default() };
    for game in [
        "babylon-4-4-4-4",
        "babylon-8-8",
        "babylon-1-2-3-4-6",
        "babylon-2-2-2-2-2-2-2-2",
        "babylon-1-1-1-1-1-1-1-1-1-1-1-1-1-1-1-1",
    ] {
        let (mut play, mut searcher) = (Variant::parse(game).unwrap().start(), Searcher::new(16).unwrap());
        let mut winners = Vec::new();
        while let Some(report) = search(play.searchable(), &mut searcher, &instant) {
            let Score::Mate(plies) = report.score else { panic!("{} is unsolved", play.fen()) };
            winners.push(Verdict::Win(if plies > 0 { play.side_to_move() } else { !play.side_to_move() }));
            play.play(&report.pv[0]).unwrap();
        }
        assert!(winners.iter().all(|&winner| winner == play.outcome().unwrap().verdict), "{game}");
    }
}
