//! `games` and `perft`.

use crate::{QUINTILE, output, run};
use quintile::Variant;

#[test]
fn games_names_every_published_variant_in_each_format() {
    let names = output(QUINTILE, &["games", "--names"], "");
    let (text, json) = (output(QUINTILE, &["games"], ""), output(QUINTILE, &["games", "--json"], ""));
    assert_eq!(names.lines().filter(|name| name.starts_with("hexquint")).count(), 16);
    assert_eq!(names.lines().count(), json.lines().count());
    for (name, line) in names.lines().zip(json.lines()) {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(object["name"], name);
        assert_eq!(object["fen"], Variant::parse(name).unwrap().start().fen());
        assert!(text.split_whitespace().any(|word| word == name), "{name}");
    }
    assert_eq!(output(QUINTILE, &["games", "--names", "--game", "Hex Nut"], ""), "hexnut\n");
}

#[test]
fn perft_takes_a_position_that_begins_with_a_hyphen() {
    let count = |args: &[&str]| output(QUINTILE, args, "").lines().last().unwrap().to_owned();
    let start = count(&["perft", "3", "--game", "diydraughts"]);
    assert_eq!(count(&["perft", "3", "- w 20 10 20 10 0", "--game", "diy-draughts"]), start);
    assert_eq!(count(&["--game", "diydraughts", "perft", "--split", "3", "- w 20 10 20 10"]), start);
    assert_eq!(count(&["perft", "1", "startpos moves e5"]), "nodes 60");
}

#[test]
fn perft_refuses_a_bad_position_as_wrong_usage() {
    let run = run(QUINTILE, &["perft", "1", "startpos moves e5 e5"], "");
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert!(run.stderr.starts_with("error: illegal move 'e5' at ply 2"), "{}", run.stderr);
}

#[test]
fn options_count_on_both_sides_of_the_subcommand() {
    let args = ["--option", "Game=quad", "perft", "1", "--option", "Hash=1"];
    assert!(output(QUINTILE, &args, "").ends_with("nodes 64\n"));
}
