//! The gallery's cards and its ready puzzles.

use crate::harness::Server;
use quintile::Variant;
use quintile::internal::games::listings;
use serde_json::Value;

#[test]
fn every_game_has_a_card_and_each_ready_puzzle_has_one_solution() {
    let cards = Server::start(&[]).json("GET /api/gallery", b"");
    let cards = cards.as_array().unwrap();
    assert!(cards.iter().map(|card| card["name"].as_str().unwrap()).eq(listings().map(|listing| listing.name)));
    let puzzles: Vec<_> = cards.iter().flat_map(|card| card["puzzles"].as_array().unwrap()).collect();
    assert_eq!(puzzles.len(), include_str!("../../src/boards/web/puzzles.jsonl").lines().count());
    for text in puzzles {
        let puzzle: Value = serde_json::from_str(text.as_str().unwrap()).unwrap();
        let variant = Variant::parse(puzzle["game"].as_str().unwrap()).unwrap();
        let play = variant.position(puzzle["fen"].as_str().unwrap()).unwrap();
        let plies = puzzle["line"].as_array().unwrap().len() as u16;
        assert_eq!(play.solvable().is_puzzle(plies, 10_000_000), Some(true), "{text}");
    }
}
