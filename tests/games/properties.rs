//! One suite for every game in the list. A position read from its FEN is the plain twin of one reached by moves.

use quintile::internal::base::rng::Rng;
use quintile::{Play, Variant};
use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

/// Calls `check` on the positions of seeded random games of every rule set. A game's last one has the most options,
/// and gets more of them.
fn for_random_positions(most_positions: usize, mut check: impl FnMut(&Variant, &Play, &mut Rng)) {
    let mut rule_sets = Variant::rule_sets().peekable();
    while let Some(variant) = rule_sets.next() {
        let is_last = rule_sets.peek().is_none_or(|next| next.listing().name != variant.listing().name);
        let positions_each = if is_last { most_positions } else { most_positions / 5 };
        let (mut rng, mut play) = (Rng::new(7), variant.start());
        for _ in 0..positions_each {
            check(&variant, &play, &mut rng);
            match rng.choose(&play.legal_moves()) {
                Some(name) if play.plies() < 150 => drop(play.play(name).unwrap()),
                _ => play = variant.start(),
            }
        }
    }
}

/// Hive takes its keys from where the pieces lie on the table, which a FEN does not say. Its own tests check them.
fn has_keys_of_the_table(variant: &Variant) -> bool {
    variant.listing().name == "hive"
}

fn sorted_moves(play: &Play) -> Vec<String> {
    let mut names = play.legal_moves();
    names.sort();
    names
}

#[test]
fn a_fen_gives_back_the_same_position() {
    for_random_positions(600, |variant, play, _| {
        let fen = play.fen();
        let reread = variant.position(&fen).unwrap();
        assert_eq!((reread.fen(), reread.symmetry_key()), (fen.clone(), play.symmetry_key()));
        assert!(has_keys_of_the_table(variant) || reread.key() == play.key(), "{fen}");
        if play.outcome() != Some(quintile::Outcome::REPETITION) {
            assert_eq!((reread.outcome(), sorted_moves(&reread)), (play.outcome(), sorted_moves(play)), "{fen}");
        }
    });
}

#[test]
fn different_positions_have_different_keys() {
    let mut seen = HashMap::new();
    for_random_positions(3000, |variant, play, _| {
        let identity = if has_keys_of_the_table(variant) { play.symmetry_key().to_string() } else { play.fen() };
        assert_eq!(*seen.entry((variant.name().to_owned(), play.key())).or_insert(identity.clone()), identity);
    });
}

#[test]
fn names_are_distinct_and_are_read_back_in_any_case() {
    for_random_positions(300, |_, play, rng| {
        let names = play.legal_moves();
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len(), "{}", play.fen());
        assert_eq!(names.is_empty(), play.outcome().is_some());
        for _ in 0..10 {
            if let Some(name) = rng.choose(&names) {
                assert_eq!(play.check_move(&name.to_uppercase()).as_ref(), Ok(name));
            }
        }
    });
}

#[test]
fn bulk_counts_agree_with_generation() {
    for_random_positions(600, |variant, play, _| {
        let play = variant.position(&play.fen()).unwrap();
        assert_eq!(play.perft(1, &AtomicBool::new(false)), Some(play.legal_moves().len() as u64), "{}", play.fen());
    });
}

fn key_after(play: &Play, name: &str) -> u64 {
    let mut next = play.clone();
    next.play(name).unwrap();
    next.symmetry_key()
}

#[test]
fn a_name_is_accepted_only_if_generated() {
    let mut earlier: Vec<String> = Vec::new();
    for_random_positions(200, |variant, play, rng| {
        let names = play.legal_moves();
        for _ in 0..4 {
            if let Some(name) = rng.choose(&earlier) {
                // A Hive move has several spellings, and the others have one.
                let standard = play.check_move(name).unwrap_or(name.clone());
                // Sprouts lists only one of the moves that differ in their lone spots.
                let is_unlisted = variant.listing().name == "sprouts" && !names.contains(&standard);
                if is_unlisted && play.check_move(name).is_ok() {
                    assert!(names.iter().any(|listed| key_after(play, listed) == key_after(play, name)), "{name}");
                    continue;
                }
                assert_eq!(play.check_move(name).is_ok(), names.contains(&standard), "{name} in {}", play.fen());
                assert!(standard == *name || variant.listing().name == "hive", "{name} in {}", play.fen());
            }
        }
        earlier = names;
    });
}

#[test]
fn symmetric_openings_share_a_key() {
    for (game, distinct) in [("hexquint", 9), ("quint", 10), ("babylon", 2), ("diydraughts", 2), ("hexnut", 11)] {
        let start = Variant::parse(game).unwrap().start();
        let after = |name: &String| key_after(&start, name);
        assert_eq!(start.legal_moves().iter().map(after).collect::<HashSet<_>>().len(), distinct, "{game}");
    }
}

#[test]
fn damaged_lines_are_refused_or_playable() {
    const PARTS: [&str; 16] =
        ["w", "b", "W", "B", "/", " ", "0", "1", "9", "64", "999999999999", "-", ",", "é", ":", "@"];
    let (mut accepted, mut refused) = (0, 0);
    for_random_positions(600, |variant, play, rng| {
        let name = rng.choose(&play.legal_moves()).cloned().unwrap_or_default();
        let mut line = format!("{} moves {name}", play.fen());
        let at = rng.below(line.len());
        line.replace_range(at..line.len().min(at + rng.below(3)), rng.choose(&PARTS).unwrap());
        match variant.position(&line) {
            Ok(damaged) => {
                accepted += 1;
                assert_eq!(variant.position(&damaged.fen()).unwrap().symmetry_key(), damaged.symmetry_key(), "{line}");
                assert_eq!(damaged.legal_moves().is_empty(), damaged.outcome().is_some(), "{line}");
            }
            Err(error) => {
                refused += 1;
                assert!(!error.to_string().contains('\n'), "{line}");
            }
        }
    });
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}
