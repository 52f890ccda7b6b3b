//! A search as GoGui shows it: live on the board, and as the answer to an analyze command.

use crate::input::Input;
use quintile::client::Watcher;
use quintile::internal::boards::gtp::goban::Goban;
use quintile::internal::boards::gtp::paint;
use quintile::internal::boards::gtp::protocol::colour_letter;
use quintile::internal::talk::ugi::{Info, Score};
use std::io::Write;

/// GoGui's status bar is one short line.
const SHOWN_MOVES: usize = 8;

pub struct LiveGraphics<'a> {
    pub goban: &'a Goban,
    pub input: &'a Input,
    /// An endless search also gives way to the next command.
    pub is_endless: bool,
}

impl Watcher for LiveGraphics<'_> {
    fn show(&mut self, info: &Info) {
        // Nothing is lost if no one reads these.
        let _ = std::io::stderr().write_all(format!("gogui-gfx:\n{}\n\n", graphics(self.goban, info)).as_bytes());
    }

    fn wants_stop(&self) -> bool {
        self.input.is_interrupted() || (self.is_endless && self.input.has_moved_on())
    }
}

/// The board with the best move marked, and the score and line as its text.
pub fn graphics(goban: &Goban, info: &Info) -> String {
    let ahead = |value: i32| colour_letter(if value > 0 { goban.to_move() } else { !goban.to_move() });
    let score = info.score.map(|score| match score {
        Score::Cp(0) => "level".to_owned(),
        Score::Cp(value) => format!("{}+{:.2}", ahead(value), f64::from(value.unsigned_abs()) / 100.0),
        Score::Mate(plies) => format!("{} wins within {} plies", ahead(plies), plies.unsigned_abs()),
    });
    let line = goban.game().drawable().line_text(&info.pv[..info.pv.len().min(SHOWN_MOVES)]);
    let parts = [score, info.depth.map(|depth| format!("depth {depth}")), Some(line)];
    let turn = info.pv.first().and_then(|name| goban.turn(name));
    paint::suggestion(goban, turn.as_ref(), &parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
