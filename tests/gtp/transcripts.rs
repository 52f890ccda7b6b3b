//! Sessions recorded from GoGui and gogui-twogtp.
//!
//! A file holds the game, the moves that were played, and then each command with its reply, parted by blank lines.
//! A mock engine plays the recorded moves, so that a change in the search changes nothing here.

use crate::engines::Mocked;

/// Their replies may grow from release to release.
const UNCOMPARED: [&str; 3] = ["version", "list_commands", "gogui-analyze_commands"];

#[test]
fn recorded_sessions_get_the_same_replies() {
    let files: Vec<_> = std::fs::read_dir("tests/data/gtp").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 12, "the player and the rules copy of GoGui, and a twogtp player, in four games");
    for path in files {
        let text = std::fs::read_to_string(&path).unwrap();
        let mut blocks = text.trim_end().split("\n\n");
        let (game, moves) = blocks.next().unwrap().split_once('\n').unwrap();
        let on_go = format!("set -- {moves}; shift $plies; echo bestmove $1");
        let mut mocked = Mocked::start(&on_go, &["--game", game]);
        for (command, expected) in blocks.map(|block| block.split_once('\n').unwrap()) {
            let reply = mocked.gtp.ask(command);
            match UNCOMPARED.contains(&command) {
                true => assert!(reply.starts_with('='), "{path:?}: {command}"),
                false => assert_eq!(reply, expected, "{path:?}: {command}"),
            }
        }
    }
}
