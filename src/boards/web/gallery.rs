//! The front door: a card for each game of the list.

use super::rules::illustrated;
use crate::games::{Variant, listings};
use crate::view::{Scene, illustration};
use serde_json::{Value, json};

/// As `scripts/make-puzzles.sh` wrote them.
const PUZZLES: &str = include_str!("puzzles.jsonl");

pub fn cards() -> Value {
    listings().filter_map(|listing| Variant::parse(listing.name).ok()).map(|variant| card(&variant)).collect()
}

/// Its picture is the fullest of those that show the game's rules.
fn card(variant: &Variant) -> Value {
    let (listing, start) = (variant.listing(), variant.start());
    let rules = start.drawable().rules();
    let examples = rules.iter().filter(|rule| rule.pick.is_none()).filter_map(|rule| illustrated(variant, rule));
    let pieces = |scene: &Scene| scene.picture.cells.iter().filter(|cell| cell.piece.is_some()).count();
    let scene = examples.max_by_key(pieces).unwrap_or_else(|| start.drawable().scene());
    let is_own = |line: &&str| serde_json::from_str(line).is_ok_and(|puzzle: Value| puzzle["game"] == listing.name);
    json!({
        "name": listing.name,
        "title": listing.title,
        "credit": listing.credit,
        "summary": rules.first().filter(|_| listing.summary.is_empty()).map_or(listing.summary, |rule| &rule.text),
        "picture": illustration(scene),
        "puzzles": PUZZLES.lines().filter(is_own).collect::<Vec<_>>(),
    })
}
