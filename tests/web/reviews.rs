//! The board's review is that of `quintile analyze`.

use crate::harness::{Server, shell};
use crate::records::SHUFFLE;
use quintile::internal::boards::web::review::REVIEW_NODES;
use serde_json::json;

#[test]
fn the_board_and_analyze_give_the_same_scores_marks_and_better_moves() {
    let server = Server::start(&["--option", "Skill=0", "--option", "MultiPV=2"]);
    let repeating = format!("Base;InProgress;Black[7];{};wQ -wS1", SHUFFLE.replace(' ', ";").replace(',', " "));
    let mut marks = 0;
    for (file, plies) in [
        ("1. a1 {book} i9 2. b2 h9 3. c3 g9 4. d4 f9 5. a2 e9", &[0, 5, 7, 8, 9][..]),
        (include_str!("../data/boardspace.sgf"), &[0, 1]),
        (&repeating, &[11, 12]),
    ] {
        let reviewed = shell(&["analyze", "--format", "pgn", "--nodes", &REVIEW_NODES.to_string()], file);
        let entry = &server.open("hexquint", 0, reviewed.as_bytes())["entries"][0];
        let (nodes, mut socket) = (&entry["tree"]["nodes"], server.engine());
        for &ply in plies {
            let node = &nodes[ply + 1];
            socket.send(
                json!({ "review": { "id": 1, "game": entry["game"], "ply": ply, "book": node["book"] == true } }),
            );
            let found = &socket.verdict()["judgement"];
            let ours = [&found["after"], &found["mark"], &found["line"][0]["text"]];
            assert_eq!(ours, [&node["eval"], &node["marks"][0], &node["best"]], "ply {ply} of {reviewed}");
            assert!(found["before"].is_object() && (ply > 0 || found["before"] == nodes[0]["eval"]));
            marks += usize::from(found["mark"].is_string());
        }
    }
    assert!(marks > 0);
}
