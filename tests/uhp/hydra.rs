//! A stand-in for hivegame.com and its hive-hydra, which runs the bot that the manual sets up.

use crate::{UHP, Viewer};
use quintile::internal::base::rng::Rng;

/// A setting of the bot in the manual's `hive-hydra.yaml`.
fn setting(key: &str) -> &'static str {
    let mut lines = include_str!("../../docs/hivegame.md").lines();
    lines.find_map(|line| line.trim().strip_prefix(key)?.strip_prefix(": ")).expect(key)
}

/// The site sends no turn, so hive-hydra leaves that field empty, unless the game has not begun.
fn game_string(game_type: &str, history: &[String]) -> String {
    match history {
        [] => format!("{game_type};NotStarted;White[1]"),
        _ => format!("{game_type};InProgress;;{}", history.join(";")),
    }
}

/// Each move has a new process, whose input is closed at once. The move is the first line after the second `ok`.
fn bot_move(game_string: &str, limit: &str) -> String {
    let mut words = setting("ai_command").split_whitespace();
    assert_eq!(words.next(), Some("quintile-uhp"));
    let input = format!("newgame {game_string}\nbestmove {limit}\n");
    let output = assert_cmd::Command::new(UHP).args(words).write_stdin(input).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let replies: Vec<&str> = text.split_terminator("\nok\n").collect();
    assert!(replies.len() == 3 && !replies[2].contains('\n'), "{text}");
    replies[2].into()
}

#[test]
fn the_bot_plays_whole_games_with_either_colour() {
    for (game_type, bots_side, win) in [("Base+MLP", 0, ";WhiteWins;"), ("Base", 1, ";BlackWins;")] {
        let (mut site, mut rng, mut history) = (Viewer::start(&[]), Rng::new(1), Vec::new());
        let mut state = site.ask(&format!("newgame {game_type}"));
        while !state.contains("Wins") {
            assert!(history.len() < 200);
            let valid = site.ask("validmoves");
            // The site makes a forced pass itself.
            let chosen = match history.len() % 2 == bots_side && valid != "pass" {
                true => bot_move(&game_string(game_type, &history), "depth 4"),
                false => (*rng.choose(&valid.split(';').collect::<Vec<_>>()).unwrap()).to_owned(),
            };
            assert!(valid.split(';').any(|valid| valid == chosen), "{chosen} in {state}");
            state = site.ask(&format!("play {chosen}"));
            history.push(chosen);
        }
        assert!(state.contains(win), "{state}");
    }
}

#[test]
fn it_takes_its_time_though_its_input_has_ended() {
    let (limit, start) = (setting("bestmove_command_args"), std::time::Instant::now());
    let chosen = bot_move(&game_string("Base+MLP", &["wL".into()]), limit);
    assert!(chosen.starts_with('b') && chosen.contains("wL"), "{chosen}");
    let seconds: f64 = limit.strip_prefix("seconds ").unwrap().parse().unwrap();
    assert!(start.elapsed().as_secs_f64() > seconds / 2.0);
}
