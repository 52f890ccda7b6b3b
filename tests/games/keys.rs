//! What the solver relies on in a key.

use quintile::internal::base::rng::Rng;
use quintile::internal::games::{diydraughts, hexnut, hive, trax};
use quintile::internal::rules::Game;
use std::collections::HashMap;

/// Compares the positions four plies after some random ones. The plain key must fail there, or nothing was tested.
fn check<G: Game>(start: &G) {
    let moves = |position: &G| if position.outcome().is_some() { Vec::new() } else { position.legal_moves() };
    let (mut rng, mut root, mut plain_failures) = (Rng::new(7), start.clone(), 0);
    for _ in 0..12 {
        let mut positions = vec![root.clone()];
        for width in [40, 4, 40, 1] {
            let some_moves = |position: &G| moves(position).into_iter().take(width);
            positions = positions.iter().flat_map(|it| some_moves(it).map(|mv| it.play(mv))).collect();
        }
        let (mut by_key, mut by_key_for_moves) = (HashMap::new(), HashMap::new());
        for position in &positions {
            let has_moves_of = |twin: &G| {
                let (own, others) = (moves(position), moves(twin));
                others.iter().all(|&mv| own.contains(&mv) && position.play(mv).key() == twin.play(mv).key())
            };
            let is_alike = |twin: &G| std::ptr::eq(twin, position) || has_moves_of(twin);
            assert!(
                is_alike(by_key_for_moves.entry(position.key_for_moves()).or_insert(position)),
                "{}",
                position.fen()
            );
            plain_failures += usize::from(!is_alike(by_key.entry(position.key()).or_insert(position)));
        }
        root = rng.choose(&moves(&root)).map_or(start.clone(), |&mv| root.play(mv));
    }
    assert!(plain_failures > 0, "{}", start.fen());
}

#[test]
fn moves_mean_the_same_wherever_their_key_is_the_same() {
    check(&hive::Position::start(hive::GameType::BASE));
    check(&hexnut::Position::start());
    check(&trax::Position::start(trax::Rules::Unlimited));
    check(&diydraughts::Position::start(diydraughts::Hand { tiles: 8, pieces: 8 }, false));
}

#[test]
fn a_piece_does_not_cancel_the_hands_whose_numbers_it_shares() {
    let cubeo = quintile::Variant::parse("cubeo").unwrap();
    let [one, other] = ["(b1)(w2)(b2) b 0 1 0,0", "(w1)(w2)(b2) b 0 0 0,0"].map(|fen| cubeo.position(fen).unwrap());
    assert_ne!(one.key(), other.key());
}
