//! What the server says about positions, files and PGN.

use crate::harness::{Server, assert_error, game};
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use serde_json::{Value, json};

const RECORDS: &str = include_str!("../data/web/games.jsonl");

#[test]
fn the_targets_offered_lead_to_legal_moves_in_every_game() {
    let (server, mut rng) = (Server::start(&[]), Rng::new(1));
    for rules in Variant::rule_sets() {
        let mut play = rules.start();
        let mut entered = Vec::new();
        while play.plies() < 12 && play.outcome().is_none() {
            let game = game(rules.name(), &play.moves().join(" "));
            let view = server.post("view", json!({ "game": game, "ply": play.plies(), "entered": entered }));
            assert_eq!(view["fen"], play.fen());
            assert_ne!(view["about"]["rules"], json!([]));
            let target = rng.choose(view["scene"]["targets"].as_array().unwrap()).unwrap();
            entered.push(target["click"].clone());
            if let Some(name) = target["turn"]["name"].as_str() {
                play.play(name).unwrap();
                entered.clear();
            }
        }
    }
}

#[test]
fn an_earlier_position_comes_with_the_end_of_the_game_and_its_standard_spelling() {
    let server = Server::start(&[]);
    let view = server.post("view", json!({ "game": game("Hex Quint 15", "A1 i9 b1 i8 c1 i7 d1 i6 e1"), "ply": 2 }));
    assert_eq!(view["game"], game("hexquint", "a1 i9 b1 i8 c1 i7 d1 i6 e1"));
    assert_eq!(view["fen"], "4b/6/7/8/9/8/7/6/w4 w 14 14");
    assert_eq!((&view["scene"]["result"], &view["ending"]["result"]), (&Value::Null, &json!("p1win")));
}

#[test]
fn what_is_against_the_rules_gets_its_cause() {
    let server = Server::start(&[]);
    let bad_fen = json!({ "variant": "hexnut", "fen": "w9b w 1 1", "moves": [] });
    for (request, cause) in [
        (json!({ "game": game("hexnot", ""), "ply": 0 }), "the nearest name is hexnut"),
        (json!({ "game": bad_fen, "ply": 0 }), "bad position"),
        (json!({ "game": game("hexquint", "e5 e5"), "ply": 0 }), "illegal move 'e5' at ply 2"),
        (json!({ "game": game("hexquint", "e5"), "ply": 2 }), "no ply 2"),
        (json!({ "game": game("hexnut", ""), "ply": 0, "entered": [[i32::MIN, i32::MAX], "end"] }), "clicks"),
    ] {
        assert_error(&server.post("view", request), cause);
    }
    for body in [&b""[..], b"\xff\xfe", b"[]", br#"{"ply":-1}"#, &b"[".repeat(100_000)] {
        let response = server.send("POST /api/view", body);
        assert!(response.status == 400 && response.body.starts_with("malformed request"), "{}", response.body);
    }
}

#[test]
fn the_board_ends_a_game_where_max_plies_ends_it_for_the_engine() {
    let server = Server::start(&["--option", "MaxPlies=2"]);
    let ending = |moves| server.post("view", json!({ "game": game("hexquint", moves), "ply": 0 }))["ending"].take();
    assert_eq!(ending("e5"), Value::Null);
    assert_eq!(ending("e5 f6")["result"], "draw");
}

#[test]
fn a_referees_records_survive_opening_saving_and_opening_again() {
    let server = Server::start(&[]);
    let opened = server.open("quad", 0, RECORDS.as_bytes());
    assert_eq!(opened["total"], 4);
    for (line, entry) in RECORDS.lines().zip(opened["entries"].as_array().unwrap()) {
        let record: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&entry["game"]["variant"], &entry["game"]["moves"]), (&record["game"], &record["moves"]));
        let white = "\"] [Result \"0-1";
        let saved = server.post("export", json!({ "game": entry["game"], "white": white, "black": "b" }));
        let again = &server.open("quad", 0, saved["text"].as_str().unwrap().as_bytes())["entries"][0];
        assert_eq!(again["game"], entry["game"]);
        assert_eq!((&again["record"]["white"], &again["record"]["result"]), (&json!(white), &record["result"]));
    }
}

#[test]
fn a_long_file_comes_in_batches_and_a_bad_game_spoils_only_itself() {
    let server = Server::start(&[]);
    let file = "startpos moves a1\r\n".repeat(200) + "startpos moves z9\r\n8/8/8/8/8/8/8/w7 b 14 15";
    let utf16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(server.open("quad", 0, &utf16)["entries"].as_array().unwrap().len(), 100);
    let last = server.open("quad", 200, &utf16);
    assert_eq!((&last["total"], &last["entries"][0]["line"]), (&json!(202), &json!(201)));
    assert_error(&last["entries"][0], "illegal move 'z9'");
    assert_eq!(last["entries"][1]["game"]["fen"], "8/8/8/8/8/8/8/w7 b 14 15");
}

#[test]
fn a_tree_that_is_no_tree_is_refused() {
    let server = Server::start(&[]);
    let node = |parent: usize| json!({ "parent": parent, "move": "e5" });
    for (nodes, end) in [(json!([]), 0), (json!([{}, node(1)]), 0), (json!([{}, node(0), node(0)]), 2)] {
        let tree = json!({ "nodes": nodes, "end": end });
        let request = json!({ "game": game("hexquint", ""), "white": "", "black": "", "tree": tree });
        assert_eq!(server.send("POST /api/export", request.to_string().as_bytes()).status, 400);
    }
}

#[test]
fn every_ending_of_a_random_game_is_explained() {
    let mut rng = Rng::new(2);
    for rules in Variant::rule_sets() {
        let mut play = rules.start();
        play.set_max_plies(Some(300));
        while let Some(name) = rng.choose(&play.legal_moves()) {
            play.play(name).unwrap();
        }
        let text = play.drawable().explained_result().unwrap();
        let bare = format!(": {}", play.outcome().unwrap().ending.replace('-', " "));
        assert!(!text.ends_with(&bare) && !text.contains('{'), "{rules}: {text}");
    }
}
