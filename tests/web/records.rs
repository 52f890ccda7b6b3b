//! Players' own games on the board.

use crate::harness::{Server, assert_error, bundle, game, shell};
use serde_json::{Value, json};

pub const SHUFFLE: &str =
    r"wS1 bB1,wS1- wQ,\wS1 bQ,bB1\ wQ,-wS1 bQ,bB1- wQ,\wS1 bQ,bB1\ wQ,-wS1 bQ,bB1- wQ,\wS1 bQ,bB1\";

fn open(server: &Server, text: &str) -> Value {
    server.open("hexquint", 0, text.as_bytes())["entries"][0].clone()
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
    let saved =
        server.post("export", json!({ "game": entry["game"], "white": "a", "black": "b", "tree": entry["tree"] }));
    assert_eq!(open(&server, saved["text"].as_str().unwrap())["tree"], entry["tree"]);
}

#[test]
fn the_board_saves_what_convert_writes_in_each_form_that_can_hold_the_game() {
    let server = Server::start(&[]);
    let first = |text: &'static str, next| text.split(next).next().unwrap();
    let record = first(include_str!("../data/web/games.jsonl"), "\n").replace("5/6/7/8/9/8/7/6/5 w 15 15", "startpos");
    for (file, forms) in [
        (include_str!("../data/boardspace.sgf"), "pgn mzinga gamestring jsonl positions"),
        (first(include_str!("../data/records.trx"), "Loop Trax"), "pgn trx jsonl positions"),
        (&record, "pgn jsonl positions"),
        ("[Variant \"hive\"] [FEN \"wQbQ w Base -\"] *", "pgn jsonl positions"),
    ] {
        let Value::Object(entry) = open(&server, file) else { panic!("{file}") };
        let offered = server.post("view", json!({ "game": entry["game"], "ply": 0 }))["forms"].take();
        assert_eq!(offered, json!(forms.split(' ').collect::<Vec<_>>()));
        for form in forms.split(' ') {
            let [white, black] = ["white", "black"].map(|side| entry["record"][side].as_str().unwrap_or("?"));
            let request = json!({
                "game": entry["game"], "tags": entry["tags"], "tree": entry["tree"],
                "white": white, "black": black, "result": entry["record"]["result"], "form": form,
            });
            let (saved, written) = (server.post("export", request), shell(&["convert", "--to", form], file));
            assert_eq!(saved["text"], written);
            assert_eq!(saved["warnings"] != json!([]), form == "mzinga", "the queen opens");
        }
    }
}

#[test]
fn files_that_are_opened_together_keep_their_own_formats_and_lines() {
    let server = Server::start(&[]);
    let utf16: Vec<u8> = "\u{feff}1. a1 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = bundle(&[&b"moves,result\ne5,1-0"[..], b"", &utf16, b"\n\nstartpos moves z9"]);
    let entries = server.json("POST /api/file/hexquint/0", &files)["entries"].take();
    let found = entries.as_array().unwrap().iter().map(|it| json!([it["file"], it["line"], it["game"]["moves"]]));
    assert_eq!(json!(found.collect::<Vec<_>>()), json!([[0, 2, ["e5"]], [2, 1, ["a1"]], [3, 3, null]]));
}
