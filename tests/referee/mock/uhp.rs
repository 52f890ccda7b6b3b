//! The mock as a UHP engine.

use crate::Mock;
use crate::board::Board;
use std::process::exit;

impl Mock {
    pub fn greet_in_uhp(&self) {
        let name = self.text_or("name", "mock");
        self.say(&format!("id {name}\n{}\nok", self.text_or("expansions", "Mosquito;Ladybug;Pillbug")));
    }

    pub fn obey_uhp(&mut self, command: &str, rest: &str) {
        let reply = match (command, rest) {
            ("info", _) => return self.greet_in_uhp(),
            ("exit", _) if self.text("style") == "stubborn" => return,
            ("exit", _) => exit(0),
            ("options", "") => {
                Ok("Hash;int;16;16;1;1024\nPonder;bool;False;False\nGreed;double;0.5;0.5;0.1;0.9".into())
            }
            ("options", "set Hash 13") => Err("err unlucky".into()),
            ("options", _) => Ok(rest.replace("set ", "")),
            ("newgame", _) => self.new_uhp_game(rest),
            ("play", _) => self.play_uhp_move(rest),
            ("pass", _) => self.play_uhp_move("pass"),
            ("undo", _) => self.undo(rest.parse().unwrap_or(1)),
            ("validmoves", _) => Ok(self.board.moves().join(";").replace(',', " ")),
            ("bestmove", _) if self.state() != "InProgress" && !self.history.is_empty() => exit(101),
            ("bestmove", _) if self.understands(rest) => return self.go(),
            _ => Err("err unknown command".into()),
        };
        self.say(&format!("{}\nok", reply.unwrap_or_else(|error| error)));
    }

    fn understands(&self, limit: &str) -> bool {
        match limit.split_once(' ') {
            Some(("time", time)) => !time.contains('.') || self.text("times").is_empty(),
            Some(("seconds", _)) => self.text("times") == "seconds",
            Some((word, _)) => word == "depth",
            None => false,
        }
    }

    fn new_uhp_game(&mut self, game: &str) -> Result<String, String> {
        let mut fields = game.split(';');
        self.game_type = fields.next().filter(|name| !name.is_empty()).unwrap_or("Base").into();
        self.board = Board::new(&self.game_type, self.text("rule")).map_err(|cause| format!("err {cause}"))?;
        self.history.clear();
        fields.skip(2).try_for_each(|text| self.play_uhp_move(text).map(drop))?;
        Ok(self.game_string())
    }

    fn play_uhp_move(&mut self, text: &str) -> Result<String, String> {
        if self.text("lie") == "illegal" && self.history.len() == 5 {
            return Err("invalidmove never".into());
        }
        self.board.play(text).map_err(|cause| format!("invalidmove {cause}"))?;
        self.history.push(text.into());
        Ok(self.game_string())
    }

    fn undo(&mut self, plies: usize) -> Result<String, String> {
        let kept = self.history.len().checked_sub(plies).ok_or("err too far")?;
        self.new_uhp_game(
            &[&[self.game_type.clone(), String::new(), String::new()], &self.history[..kept]].concat().join(";"),
        )
    }

    fn state(&self) -> &'static str {
        match self.board.result() {
            _ if self.history.is_empty() => "NotStarted",
            "none" if self.text("lie") == "gameover" && self.history.len() >= 6 => "Draw",
            "none" => "InProgress",
            "p1win" => "WhiteWins",
            "p2win" => "BlackWins",
            _ => "Draw",
        }
    }

    fn game_string(&self) -> String {
        let turn = format!("{}[{}]", ["White", "Black"][self.history.len() % 2], self.history.len() / 2 + 1);
        [&[self.game_type.clone(), self.state().into(), turn], &self.history[..]].concat().join(";")
    }
}
