//! Players' own games on the board.

use crate::harness::{Server, assert_error, game};
use serde_json::{Value, json};

const SHUFFLE: &str = r"wS1 bB1,wS1- wQ,\wS1 bQ,bB1\ wQ,-wS1 bQ,bB1- wQ,\wS1 bQ,bB1\ wQ,-wS1 bQ,bB1- wQ,\wS1 bQ,bB1\";

fn open(server: &Server, text: &str) -> Value {
    server.json("POST /api/file/hexquint/0", text.as_bytes())["entries"][0].clone()
}

#[test]
fn a_recorded_game_may_open_with_the_queen_and_a_typed_move_may_not() {
    let server = Server::start(&[]);
    let entry = open(&server, include_str!("../data/boardspace.sgf"));
    assert_eq!(server.post("view", json!({ "game": entry["game"], "ply": 1 }))["fen"], "wQ b Base+MLP -");
    let mut socket = server.engine();
    socket.search(1, &entry["game"], 10);
    assert_eq!(socket.verdict()["error"], Value::Null);

    let mut typed = game("hive", "wQ");
    typed["typed"] = true.into();
    assert_error(&server.post("view", json!({ "game": typed, "ply": 1 })), "first turn");
}

#[test]
fn a_repetition_is_no_draw_where_the_game_went_on() {
    let server = Server::start(&[]);
    let mut repeated = game("hive", SHUFFLE);
    let result = |game: &Value| server.post("view", json!({ "game": game, "ply": 12 }))["ending"]["result"].clone();
    assert_eq!(result(&repeated), "draw");
    repeated["goesOn"] = true.into();
    assert_eq!(result(&repeated), Value::Null);
}

#[test]
fn a_persons_comments_come_back_from_a_saved_game() {
    let server = Server::start(&[]);
    let mut entry = open(&server, "1. e5 e6 2. d4 f6 3. a1 *");
    for (node, comment) in (1..).zip(["+1", "+0.5", "2/3", "5s", "book"]) {
        entry["tree"]["nodes"][node]["comment"] = comment.into();
    }
    let saved = server.post("pgn", json!({ "game": entry["game"], "white": "a", "black": "b", "tree": entry["tree"] }));
    assert_eq!(open(&server, saved["pgn"].as_str().unwrap())["tree"], entry["tree"]);
}
