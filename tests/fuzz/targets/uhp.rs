//! The commands of `quintile-uhp`, and the game that they change. That code belongs to the program.

use super::{all_bytes, refused};
use included::command::Command;
use included::game::UhpGame;

#[allow(dead_code, reason = "only what reads input is called")]
#[path = "../../../adapters/uhp"]
mod included {
    pub mod command;
    pub mod game;
}

pub fn session(bytes: &[u8]) -> bool {
    let mut game = UhpGame::parse("Base").unwrap();
    let mut obey = |line: &str| match Command::parse(line)? {
        Command::NewGame(text) => UhpGame::parse(&text).map(|new| game = new).map_err(|error| error.to_string()),
        Command::Play(text) => game.play(&text),
        Command::Undo(plies) => game.undo(plies).map_err(|error| error.to_string()),
        _ => Ok(()),
    };
    let is_accepted = String::from_utf8_lossy(bytes).lines().all(|line| obey(line).map_or_else(refused, |()| true));
    assert_eq!(UhpGame::parse(&game.game_string()).unwrap().game_string(), game.game_string());
    is_accepted
}

pub fn sessions() -> Vec<Vec<u8>> {
    all_bytes([
        "newgame Base+MLP\nplay wA1\nplay bP wA1-\nplay wQ \\wA1\nundo 2\nvalidmoves\nperft 2",
        "newgame Base+M;InProgress;White[3];wG1;bM wG1/;wQ /wG1;bQ bM/\nplay wQ -wG1\nundo",
        "bestmove time 1.00:00:05.5\nbestmove depthorseconds 3 0.5\noptions set Skill 3",
    ])
}
