//! `quintile explore`.

use crate::programs::Desk;
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use quintile::internal::record::{Explorer, GameResult};
use std::collections::HashMap;

const KEYS: [&str; 5] = ["moves", "games", "p1win", "p2win", "draw"];
/// The corners `a1` and `i9` are images of each other.
const TABLE: &str = "white,black,result,moves
Ann,Bo,1-0,a1 e5 b2 e6
Bo,Ann,0-1,i9 e5 h8
Ann,Cy,1/2-1/2,b2 e5 a1 e6
Ann,Cy,*,a1 a2
Cy,Bo,0-1,e5
";

#[test]
fn moves_are_counted_with_their_images_and_transpositions() {
    let desk = Desk::with(&[("games", TABLE)]);
    let rows = |flags: &str| desk.rows(&format!("quintile explore games --format jsonl {flags}"), &KEYS);
    assert_eq!(rows(""), ["[a1] 3 1 1 0", "[b2] 1 0 0 1", "[e5] 1 0 1 0"]);
    assert_eq!(rows("--plies 3"), ["[a1,e5,b2] 3 1 1 1", "[a1,a2] 1 0 0 0", "[e5] 1 0 1 0"]);
    assert_eq!(rows("--from 'startpos moves i9 e5'"), ["[h8] 2 1 1 0"]);
    assert_eq!(rows("--from 'startpos moves a1 e5 b2'"), ["[e6] 2 1 0 1"]);
    assert_eq!(rows("--player Ann"), ["[a1] 3 1 1 0", "[b2] 1 0 0 1"]);
    assert_eq!(rows("--player Ann --side black"), ["[i9] 1 0 1 0"]);
    assert!(desk.out("quintile explore games --format tsv").contains("draw\tgame\na1\t3\t1\t1\t0\thexquint\n"));
    desk.run("quintile explore games").assert_says(0, &["hexquint: 5 of 5 games", "60.0 %", "White's score"]);
    desk.run("quintile explore games --from 'startpos moves z9'").assert_says(2, &["--from", "z9"]);
    desk.run("quintile explore games --from 'startpos moves c3'").assert_says(0, &["none of the chosen games"]);
}

#[test]
fn each_variant_is_explored_by_itself_and_a_copy_counts_once() {
    let long = "[White \"a\"]\n[Black \"b\"]\n1. a1 i9 2. b2 h9 3. c3 g9 4. d4 f9 5. a2 a3 1-0\n";
    let desk =
        Desk::with(&[("all/games.pgn", long), ("all/hive.txt", "Base;Draw;Black[1];wS1\nBase+M;Draw;Black[1];wS1")]);
    desk.write("all/reviewed.pgn", desk.out("quintile analyze all/games.pgn --depth 1 --format pgn"));
    desk.write("all/last.jsonl", desk.out("quintile analyze all/games.pgn --depth 1 --format jsonl"));
    assert_eq!(
        desk.rows("quintile explore all --format jsonl", &["game", "games"]),
        ["hexquint 1", "hive 1", "hive-m 1"]
    );
    assert_eq!(desk.rows("quintile analyze all --player a --totals --depth 1 --format jsonl", &["games"]), ["1", "1"]);
}

#[test]
fn in_every_game_each_line_is_legal_and_leads_where_its_games_went() {
    let mut rng = Rng::new(4);
    for variant in Variant::rule_sets() {
        let random_game = |_| {
            let mut play = variant.start();
            (0..4).for_each(|_| drop(rng.choose(&play.legal_moves()).map(|name| play.play(name).unwrap())));
            play
        };
        let games: Vec<_> = (0..40).map(random_game).filter(|play| play.plies() == 4).collect();
        let mut position = games[0].clone();
        position.truncate(2);
        let mut explorer = Explorer::new(position.clone(), 2);
        let mut expected = HashMap::new();
        for game in &games {
            explorer.add(game, &game.moves(), GameResult::Draw);
            *expected.entry(game.symmetry_key()).or_insert(0) +=
                u64::from(game.symmetry_key_at(2) == position.symmetry_key());
        }
        expected.retain(|_, games| *games > 0);
        let end = |moves: &[String]| {
            let mut play = position.clone();
            play.play_all(moves).map(|()| play.symmetry_key()).unwrap()
        };
        let found: HashMap<u64, u64> =
            explorer.into_continuations().iter().map(|it| (end(&it.moves), it.games)).collect();
        assert_eq!(found, expected, "{variant}");
    }
}
