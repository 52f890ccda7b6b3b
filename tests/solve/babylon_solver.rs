//! Babylon's own solver, against the published results and against the definition of the Grundy value.

use crate::{after, position, solve, solver};
use quintile::internal::base::rng::Rng;
use quintile::internal::games::babylon::Babylon;
use quintile::internal::games::babylon::FAMILY;
use quintile::internal::rules::{Game, History};
use quintile::internal::think::search::{Budget, Busy, OwnSolver};
use quintile::internal::think::solve::Solvable;
use quintile::{Side, Verdict};
use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::AtomicU64;

fn plain_grundy(position: &Babylon, memo: &mut HashMap<String, u32>) -> u32 {
    if let Some(&value) = memo.get(&position.fen()) {
        return value;
    }
    let options: Vec<u32> = position.legal_moves().iter().map(|&mv| plain_grundy(&position.play(mv), memo)).collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    memo.insert(position.fen(), value);
    value
}

fn parse(fen: &str) -> Babylon {
    Babylon::start(&[1]).unwrap().parse_fen(&fen.split(' ').collect::<Vec<_>>()).unwrap()
}

fn random_position(rng: &mut Rng) -> Babylon {
    let (colours, unit) = (1 + rng.below(5), [1, 1, 5][rng.below(3)]);
    let mut stack = |_| format!("{}{}", ["a", "c", "d", "k", "p"][rng.below(colours)], unit * (1 + rng.below(3)));
    let stacks: Vec<String> = (0..7).map(&mut stack).collect();
    parse(&format!("{} {}", stacks[rng.below(3)..].join(","), ["w", "b"][rng.below(2)]))
}

#[test]
fn values_match_the_definition_in_any_amount_of_shared_memory() {
    let mut rng = Rng::new(1);
    let tall =
        ["a64,b64 w", "a65,b63 w", "a32,b32,c64 w", "a63,a1,b32,c32 b", "a60,a10,b29,c29 w", "a32,a32,b32,c32 w"];
    let positions: Vec<Babylon> = (0..150).map(|_| random_position(&mut rng)).chain(tall.map(parse)).collect();
    let (mut memo, mut values) = (HashMap::new(), BTreeSet::new());
    for words in [0, 40, 1 << 16] {
        let memory: Vec<AtomicU64> = (0..words).map(|_| AtomicU64::new(0)).collect();
        let mut budget = Budget { memory: &memory, busy: &Busy::new(1), nodes: 0, exhausted: &|_| false };
        for position in &positions {
            let value = plain_grundy(position, &mut memo);
            assert_eq!(position.grundy_value(&mut budget), Some(value), "{}", position.fen());
            let winner = if value > 0 { position.side_to_move() } else { !position.side_to_move() };
            let proof = position.solve(&mut budget).unwrap();
            assert_eq!(proof.verdict, Verdict::Win(winner), "{}", position.fen());
            assert_eq!(proof.within_plies % 2 == 1, value > 0);
            values.insert(value);
        }
    }
    assert!(values.len() >= 4, "{values:?}");
}

#[test]
fn a_solve_that_is_cut_short_leaves_only_truths() {
    let start = Babylon::start(&[4, 4, 4, 5]).unwrap();
    let fresh = || (0..1 << 16).map(|_| AtomicU64::new(0)).collect::<Vec<_>>();
    let (memory, mut attempts) = (fresh(), 0);
    let resumed = std::iter::repeat_with(|| {
        attempts += 1;
        start.grundy_value(&mut Budget { memory: &memory, busy: &Busy::new(1), nodes: 0, exhausted: &|_| true })
    });
    let value = resumed.take(1000).flatten().next();
    assert!(attempts > 1);
    assert_eq!(
        value,
        start.grundy_value(&mut Budget { memory: &fresh(), busy: &Busy::new(1), nodes: 0, exhausted: &|_| false })
    );
}

#[test]
fn the_second_player_wins_the_published_game() {
    let mut play = position("babylon", "startpos");
    while play.outcome().is_none() {
        let solution = solve(&play);
        assert_eq!(solution.verdict, Verdict::Win(Side::Black));
        play = after(&play, &solution.best_move.unwrap());
    }
    assert_eq!(play.outcome().unwrap().verdict, Verdict::Win(Side::Black));
}

#[test]
fn the_two_colour_theorem_holds_up_to_26_tiles() {
    let mut solver = solver(16);
    for tiles in 2..=26 {
        for fewer in 1..=tiles / 2 {
            let start = History::new(Babylon::start(&[fewer, tiles - fewer]).unwrap());
            let winner = if tiles % 2 == 0 && fewer >= 3 { Side::Black } else { Side::White };
            assert_eq!(start.solve(&mut solver).unwrap().verdict, Verdict::Win(winner), "{fewer} of {tiles}");
        }
    }
}

#[test]
fn the_starts_are_the_partitions() {
    let starts = |tiles| (1..=tiles).flat_map(move |colours| (FAMILY.listings[0].starts_of_size)(tiles, colours));
    assert_eq!([1, 5, 10, 16].map(|tiles| starts(tiles).count()), [1, 7, 42, 231]);
    assert_eq!(starts(17).count(), 297 - 1, "there are only 16 colours");
    assert_eq!(starts(16).collect::<BTreeSet<_>>().len(), 231);
    assert!(starts(16).all(|counts| counts.is_sorted() && counts[0] > 0 && counts.iter().sum::<u32>() == 16));
}

#[test]
fn a_cap_on_the_length_draws_what_cannot_be_won_in_time() {
    let mut play = position("babylon-6", "startpos");
    for (cap, verdict) in [(4, Verdict::Draw), (5, Verdict::Win(Side::White))] {
        play.set_max_plies(Some(cap));
        assert_eq!(solve(&play).verdict, verdict);
    }
}
