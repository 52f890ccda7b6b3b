//! The names of games, and each game's FENs and moves.

use super::{Target, all_bytes, refused};
use quintile::internal::base::rng::Rng;
use quintile::internal::games::listings;
use quintile::internal::think::search::{Limits, Searcher};
use quintile::internal::view::{Diagram, svg};
use quintile::{Play, Variant};
use std::cell::RefCell;
use std::sync::atomic::AtomicBool;

/// Each game is tried under its plainest rules, and those with the most words.
pub fn targets() -> impl Iterator<Item = Target> {
    listings().map(|listing| {
        let mut variants: Vec<Variant> =
            Variant::rule_sets().filter(|rules| rules.listing().name == listing.name).collect();
        variants.drain(1..variants.len().max(2) - 1);
        let seeds = lines(&variants);
        Target {
            name: listing.name,
            read: Box::new(move |bytes| line(&variants, bytes)),
            seeds: Box::new(move || seeds.clone()),
        }
    })
}

pub fn name(bytes: &[u8]) -> bool {
    let check = |variant: Variant| {
        assert_eq!(Variant::parse(variant.name()).unwrap(), variant);
        assert_eq!(variant.position(&variant.start().fen()).unwrap().key(), variant.start().key());
        true
    };
    Variant::parse(&String::from_utf8_lossy(bytes)).map_or_else(refused, check)
}

pub fn names() -> Vec<Vec<u8>> {
    let published = Variant::published();
    all_bytes(published.iter().map(Variant::name).chain(["Hex Nut", "DIY-Draughts 2 3", "babylon-1-2-3"]))
}

fn line(games: &[Variant], bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let accepts =
        |variant: &&Variant| variant.position(&text).map(|play| use_fully(variant, play)).map_err(refused).is_ok();
    games.iter().filter(accepts).count() > 0
}

/// A position that no game could reach may be accepted, but then everything must cope with it.
fn use_fully(variant: &Variant, mut play: Play) {
    thread_local!(static SEARCHER: RefCell<Searcher> = RefCell::new(Searcher::new(1).unwrap()));

    let again = variant.position(&play.fen()).unwrap();
    assert_eq!((again.fen(), again.symmetry_key()), (play.fen(), play.symmetry_key()));
    let scene = play.drawable().scene();
    assert!(!scene.text().is_empty() && !svg(&[Diagram { title: String::new(), scene }], 1).is_empty());

    let (moves, plies) = (play.legal_moves(), play.plies());
    assert_eq!(moves.is_empty(), play.outcome().is_some());
    for name in moves.iter().step_by(1 + moves.len() / 4) {
        assert_eq!(&play.play(name).unwrap(), name);
        assert_eq!(variant.position(&play.fen()).unwrap().symmetry_key(), play.symmetry_key());
        play.truncate(plies);
    }
    let limits = Limits { nodes: Some(20), ..Limits::default() };
    let report = SEARCHER
        .with_borrow_mut(|searcher| play.searchable().search(searcher, &limits, &AtomicBool::new(false), &mut |_| {}));
    assert!(report.is_none_or(|report| moves.contains(&report.pv[0])));
}

/// The ends of random games of all lengths: a FEN, and a few moves from it.
fn lines(games: &[Variant]) -> Vec<Vec<u8>> {
    let line = |(game, plies): (&Variant, u64)| {
        let (mut play, mut rng) = (game.start(), Rng::new(plies));
        for _ in 0..plies {
            play.play_all(rng.choose(&play.legal_moves())).unwrap();
        }
        let (moves, first) = (play.moves(), play.plies().saturating_sub(3));
        play.truncate(first);
        format!("{} moves {}", play.fen(), moves[first..].join(" "))
    };
    let lengths = games.iter().flat_map(|game| (0..10).map(move |step| (game, step * step)));
    all_bytes(lengths.map(line).chain(["position startpos".into()]))
}
