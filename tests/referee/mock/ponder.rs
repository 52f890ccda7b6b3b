//! The mock on its opponent's time.

use crate::{Mock, write};
use std::path::Path;

impl Mock {
    pub fn ponder(&mut self) {
        self.is_pondering = self.text("pondering") != "hasty";
        if !self.is_pondering {
            self.go();
        } else if self.text("pondering") == "flood" && !Path::new("flooded").exists() {
            write("info nodes 1\n".repeat(80_000).as_bytes());
            std::fs::write("flooded", "").unwrap();
        }
    }

    pub fn await_file(&mut self) {
        let is_due = std::mem::replace(&mut self.has_moved, true);
        while is_due && !Path::new(self.text_or("awaits", ".")).exists() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    pub fn expected_answer(&self, own_move: &str) -> Option<String> {
        let kind = self.settings.get("ponders").filter(|_| self.text("proto") != "uhp")?;
        let mut board = self.board.copy();
        board.play(own_move).ok()?;
        let right = board.choose(false);
        match kind.as_str() {
            "right" => right,
            "wrong" => board.moves().into_iter().find(|name| Some(name) != right.as_ref()),
            word => Some(word.into()),
        }
    }
}
