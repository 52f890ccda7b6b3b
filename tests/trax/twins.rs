//! The move generator and the keys against the plain twin, and against counts on which other programs agree.

use crate::plain::Table;
use crate::{ALL_RULES, after, random_game, reread};
use quintile::internal::rules::Game;
use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

#[test]
fn perft_counts_match() {
    let rows: Vec<&str> = include_str!("perft.tsv").lines().skip(1).collect();
    assert!(rows.len() > 30);
    for row in rows {
        let [game, moves, depth, count] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let found = after(game, moves).unwrap().perft(depth.parse().unwrap(), &AtomicBool::new(false));
        assert_eq!(found, count.parse().ok(), "{row}");
    }
}

#[test]
fn moves_layouts_and_results_are_those_of_the_plain_twin() {
    let mut illegal = 0;
    let mut endings = BTreeSet::new();
    for (seed, &rules) in (0..64).zip(ALL_RULES.iter().cycle()) {
        let mut table = Table::start(rules);
        for pair in random_game(rules, seed, if rules.is_eight_by_eight() { 64 } else { 28 }).windows(2) {
            let position = &pair[0];
            let mut expected = table.moves();
            let mut moves = position.legal_moves();
            moves.sort_by_cached_key(|&mv| position.move_name(mv));
            let children: Vec<_> = moves.iter().map(|&mv| (position.move_name(mv), position.play(mv).fen())).collect();
            let plain_children: Vec<_> = expected.iter().map(|(name, next)| (name.clone(), next.fen())).collect();
            assert_eq!(children, plain_children, "{}", position.fen());
            illegal += table.overfilling_moves();

            let (name, _) = children.iter().find(|(_, fen)| *fen == pair[1].fen()).unwrap();
            table = expected.remove(name).unwrap();
            assert_eq!(pair[1].outcome().map(|outcome| outcome.verdict), table.verdict(), "{}", table.fen());
            assert_eq!((reread(&pair[1]).key(), reread(&pair[1]).outcome()), (pair[1].key(), pair[1].outcome()));
            endings.extend(pair[1].outcome().map(|outcome| outcome.ending));
        }
    }
    assert!(illegal > 20 && endings.len() > 1, "{illegal} illegal moves, and the endings {endings:?}");
}

#[test]
fn turned_and_mirrored_layouts_share_a_symmetry_key() {
    let key = |moves| after("trax", moves).unwrap().symmetry_key();
    // A white straight, and a curve that extends it: at either end, and to either side.
    let images = [r"@0+ A0/", r"@0+ A0\", r"@0+ A2/", r"@0+ A2\"];
    assert!(images.iter().all(|moves| key(moves) == key(images[0])));
    assert_ne!(key(r"@0+ B1/"), key(images[0]), "there the curve extends the black straight");
    assert_eq!(key(r"@0/ A0+"), key(r"@0/ @1+"));

    // Of the 24 layouts after two moves, the classes are: two straights along either colour, a straight and a curve
    // along either, and two curves along either, bending the same way or not.
    let start = after("trax", "").unwrap();
    let replies = |first: &String| {
        let replies = after("trax", first).unwrap().legal_moves();
        replies
            .iter()
            .map(|second| after("trax", &format!("{first} {second}")).unwrap().symmetry_key())
            .collect::<Vec<_>>()
    };
    assert_eq!(start.legal_moves().iter().flat_map(replies).collect::<HashSet<_>>().len(), 8);
}
