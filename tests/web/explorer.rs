//! The explorer of the open files.

use crate::harness::{Server, assert_error, bundle, game, shell};
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use serde_json::{Value, json};

fn counts(explored: &Value) -> Vec<Value> {
    explored["rows"].as_array().unwrap().iter().map(|row| row["counts"].clone()).collect()
}

#[test]
fn it_lists_what_the_shell_lists() {
    let (server, mut rng) = (Server::start(&[]), Rng::new(3));
    for name in ["quad", "hive", "trax", "six"] {
        let (mut table, mut first_moves) = (String::from("game,white,black,result,moves\n"), Vec::new());
        for _ in 0..40 {
            let mut play = Variant::parse(name).unwrap().start();
            (0..3).for_each(|_| drop(play.play(rng.choose(&play.legal_moves()).unwrap())));
            let cells = ["Ann,Bo,1-0", "Bo,Ann,1-0", "Cy,Ann,1/2-1/2", "Bo,Cy,0-1", "Ann,Cy,*"];
            table += &format!("{name},{},\"{}\"\n", rng.choose(&cells).unwrap(), play.moves().join(" "));
            first_moves.push(play.moves().swap_remove(0));
        }
        assert_eq!(server.json(&format!("POST /api/index/quad/{name}"), &bundle(&[&table]))["games"], 40);
        for (moves, player, side, flags) in [
            ("", None, None, &[][..]),
            (&first_moves[0], None, None, &[]),
            ("", Some("Ann"), None, &["--player", "Ann"]),
            ("", Some("Ann"), Some("b"), &["--player", "Ann", "--side", "black"]),
        ] {
            let request = json!({ "index": name, "game": game(name, moves), "player": player, "side": side });
            let from = format!("startpos moves {moves}");
            let listed = shell(&[&["explore", "--format", "jsonl", "--from", &from], flags].concat(), &table);
            let mut rows: Vec<Value> = listed.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
            rows.iter_mut().for_each(|row| _ = row.as_object_mut().unwrap().remove("game"));
            assert!(!rows.is_empty());
            assert_eq!(counts(&server.post("explore", request)), rows, "{name} {from} {flags:?}");
        }
    }
}

#[test]
fn a_copy_counts_once_and_a_bad_game_or_a_position_not_at_all() {
    let server = Server::start(&[]);
    let sgf = include_str!("../data/boardspace.sgf");
    let files = bundle(&[sgf, &shell(&["convert", "--to", "pgn"], sgf), "1. z9 *", "startpos", "1. wS1 1-0"]);
    let contents = server.json("POST /api/index/hive-mlp/a", &files);
    assert_eq!(contents, json!({ "games": 2, "players": [["Ann", 1], ["Bo", 1]] }));
    let explored = server.post("explore", json!({ "index": "a", "game": game("hive-mlp", "") }));
    assert_eq!(explored["rows"][0]["move"], json!({ "name": "wQ", "text": "wQ" }));
    assert_eq!(server.post("explore", json!({ "index": "a", "game": game("hive", "") }))["games"], 0);
}

#[test]
fn only_the_latest_indexes_are_kept() {
    let server = Server::start(&[]);
    (0..5).for_each(|name| drop(server.json(&format!("POST /api/index/quad/{name}"), &bundle(&["1. a1 *"]))));
    let explore = |name| server.post("explore", json!({ "index": name, "game": game("quad", "") }));
    assert_eq!((explore("0"), counts(&explore("1")).len()), (json!({ "isGone": true }), 1));
    for body in ["", "3\nab", "1\nab", "x\n", "1  1\nab"] {
        assert_error(&server.json("POST /api/index/quad/a", body.as_bytes()), "malformed");
    }
}
