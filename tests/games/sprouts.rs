//! Sprouts' notation and limits, and its moves against the published counts of game trees.

use quintile::Variant;
use quintile::internal::games::sprouts::Sprouts;
use quintile::internal::rules::Game;
use std::collections::{BTreeSet, HashMap};

/// Numbers a position's game tree, which is the set of its children's trees.
fn tree_of(position: &Sprouts, known: &mut HashMap<u64, usize>, trees: &mut HashMap<BTreeSet<usize>, usize>) -> usize {
    // The lowest bit is the side to move.
    let key = position.symmetry_key() >> 1;
    known.get(&key).copied().unwrap_or_else(|| {
        let children = position.legal_moves().into_iter().map(|mv| tree_of(&position.play(mv), known, trees)).collect();
        let unused = trees.len();
        *known.entry(key).or_insert(*trees.entry(children).or_insert(unused))
    })
}

/// Positions are told apart by the solver's key, so the counts would be off if it took unlike ones for the same.
#[test]
fn small_starts_have_the_known_numbers_of_game_trees() {
    let (mut known, mut trees) = (HashMap::new(), HashMap::new());
    let counts = [2, 3, 4, 5].map(|spots| {
        known.clear();
        trees.clear();
        tree_of(&Sprouts::start(spots, false), &mut known, &mut trees);
        trees.len()
    });
    assert_eq!(counts, [10, 55, 713, 10_461]);
}

fn fen(game: &str, line: &str) -> Result<String, String> {
    let play = Variant::parse(game).and_then(|game| game.position(line));
    play.map(|play| play.fen()).map_err(|error| error.to_string())
}

#[test]
fn a_move_that_is_not_listed_is_played_as_written() {
    assert_eq!(Variant::parse("sprouts-3").unwrap().start().legal_moves(), ["1:1", "1:1=2", "1:1=2+3", "1:2"]);
    assert_eq!(fen("sprouts", "startpos moves 6:4 5:5=7+4 5A:9A").unwrap(), "7/4:6/5:5=4+7/5a:9a b");
}

#[test]
fn a_wrong_move_or_position_gets_its_cause() {
    for (line, cause) in [
        ("startpos moves 1-2", "such as 1:2"),
        ("startpos moves 1:9", "no live spot 9"),
        ("startpos moves 1:200", "no live spot 200"),
        ("startpos moves 1:2a", "takes no letter"),
        ("startpos moves 1:2 3:8", "8a or 8b"),
        ("startpos moves 1:2 8a:8b", "a loop takes two lives"),
        ("startpos moves 1:1=2 2:3", "without crossing"),
        ("startpos moves 1:2=3", "takes no '='"),
        ("startpos moves 1:2 3:3=2", "once: 1, 4, 5, 6, 7"),
        ("startpos moves 1:1=2+2", "once: 2, 3"),
        ("startpos moves 1:2 2:1=3", "write 1:2"),
        ("16 w", "1 to 15 spots"),
        ("2/1:1/1:2 w", "the line '1:2': spot 1 has two lines"),
        ("2", "the spots, the lines and the side to move"),
    ] {
        let error = fen("sprouts", line).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert!(fen("sprouts-15", "startpos").is_ok());
    assert!(fen("sprouts-16", "startpos").unwrap_err().contains("1 to 15, or up to 32 in 'quintile solve'"));
}

#[test]
fn even_the_solver_takes_no_position_with_billions_of_moves() {
    let looped =
        |position: Sprouts, spot: u8| position.parse_move(&format!("{spot}:{spot}")).map(|mv| position.play(mv));
    let crowded = (1..=15).try_fold(Sprouts::start(32, false), looped).unwrap();
    assert!(crowded.parse_move("1a:33a=2+15+32").is_ok());
    assert_eq!(looped(crowded, 16).unwrap_err(), "a region may have at most 15 figures with lines".into());
}
