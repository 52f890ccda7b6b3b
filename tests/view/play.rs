//! `quintile play`, through a pipe.

use crate::{outcome, position, quintile};

fn play(arguments: &[&str], typed: &str) -> (i32, String, String) {
    outcome(quintile(&["play", "--depth=2"]).args(arguments).write_stdin(typed))
}

/// The moves in the last line, which gives the game.
fn moves(output: &str) -> Vec<&str> {
    let game = output.lines().last().unwrap().strip_prefix("The game: startpos moves ");
    game.map_or(Vec::new(), |moves| moves.split(' ').collect())
}

#[test]
fn the_engine_replies_and_undo_takes_back_both_moves() {
    let (status, output, _) = play(&[], "1. E5\nundo\na1\n");
    let moves = moves(&output);
    assert_eq!((status, moves.len(), moves[0]), (0, 2, "a1"));
    assert!(output.contains(&format!("Black plays {}\n", moves[1])));
    assert!(!output.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn hive_moves_are_typed_and_shown_with_their_space() {
    let (status, output, _) = play(&["--game=hive"], "wS1\nmoves\nhint\n");
    assert_eq!(status, 0);
    let (shown, record) = output.split_once("The game: ").unwrap();
    let reply = record.split_whitespace().last().unwrap();
    assert!(shown.contains(&format!("Black plays {}\n", reply.replace(',', " "))), "{output}");
    assert!(shown.contains(", wQ ") && !shown.contains(",w") && !shown.contains(",-"), "{output}");
    let (status, output, _) = play(&["--game=hive", "--side=both"], "wS1\n2. bs1 ws1-\nwQ,-wS1\n");
    assert_eq!((status, moves(&output)), (0, vec!["wS1", "bS1,wS1-", "wQ,-wS1"]));
}

#[test]
fn as_black_there_is_nothing_to_undo_at_first() {
    let (status, output, error) = play(&["--side=black"], "undo\n");
    assert_eq!((status, moves(&output).len(), &*error), (1, 1, "error: you have no move to take back\n"));
}

#[test]
fn a_hint_is_legal_and_changes_nothing() {
    let (_, output, _) = play(&["--game=hexnut"], "hint\n");
    let hint = output.split("Hint: ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(position("hexnut", "startpos").check_move(hint).is_ok());
    assert!(moves(&output).is_empty());
}

#[test]
fn mistakes_get_advice_and_change_nothing() {
    let (status, output, error) = play(&["--side=both"], "e5\ne5\nhnit\ne4 e3\n\x1b[2J\nf6\n");
    assert_eq!((status, moves(&output)), (1, vec!["e5", "f6"]));
    for advice in ["nearest legal moves", "did you mean hint?", "not one move"] {
        assert!(error.contains(advice), "{error}");
    }
    assert!(error.lines().count() == 4 && !error.contains('\x1b'));
}

#[test]
fn a_finished_game_is_saved_beside_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = quintile(&["play", "--game=babylon-2-2", "--side=both"]);
    let typed = "a1a1\nb1b1\na2b2\nsave my games.pgn\ngo\nnew\na1b1\nsave my games.pgn\nquit\nb1a1\n";
    let (_, output, error) = outcome(command.current_dir(&folder).write_stdin(typed));
    assert!(output.contains("White wins (stalemate)") && error.contains("the game is over"));
    assert_eq!(moves(&output), ["a1b1"]);
    let saved = std::fs::File::open(folder.path().join("my games.pgn")).unwrap();
    let games: Vec<_> = quintile::internal::record::GameReader::new(saved).map(Result::unwrap).collect();
    let summary: Vec<_> =
        games.iter().map(|game| (game.game.as_deref(), game.moves.len(), game.result.pgn())).collect();
    assert_eq!(summary, [(Some("babylon-2-2"), 3, "1-0"), (Some("babylon-2-2"), 1, "*")]);
}

#[test]
fn a_resignation_ends_the_game_until_it_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "e5\nresign\nf6\ngo\nresign\nsave game.pgn\nundo\nf6\n";
    let (_, output, error) = outcome(quintile(&["play", "--side=both"]).current_dir(&folder).write_stdin(typed));
    assert!(output.contains("Black resigns. White wins.") && moves(&output) == ["e5", "f6"], "{output}");
    assert_eq!(error.matches("the game is over").count(), 3, "{error}");
    let saved = std::fs::read_to_string(folder.path().join("game.pgn")).unwrap();
    assert!(saved.contains("[Termination \"resignation\"]") && saved.contains("1. e5 1-0"), "{saved}");
}

#[test]
fn a_weak_level_varies_its_games_unless_it_is_given_a_seed() {
    let games = |more: &[&str]| {
        let (_, output, _) =
            play(&[&["--side=both", "--option=Skill=0"], more].concat(), &("go\n".repeat(8) + "new\n").repeat(2));
        let played: Vec<String> = output.lines().filter(|line| line.contains(" plays ")).map(String::from).collect();
        assert_ne!(played[..8], played[8..]);
        played
    };
    assert_ne!(games(&[]), games(&[]));
    assert_eq!(games(&["--option=Seed=0"]), games(&["--option=Seed=0"]));
}
