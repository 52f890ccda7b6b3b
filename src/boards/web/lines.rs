//! What an engine says, as the page shows it.

use super::request::Search;
use crate::games::Play;
use crate::talk::ugi::{Info, Score};
use crate::view::{Piece, Spot, Stage, Turn, instructions, placements};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MAX_LINE_PLIES: usize = 16;

#[derive(Serialize)]
struct ShownLine {
    score: Score,
    wdl: Option<[u32; 3]>,
    depth: Option<u32>,
    nodes: Option<u64>,
    nps: Option<u64>,
    /// The first move, for its arrow.
    turn: Turn,
    shown: Vec<(Spot, Piece)>,
    /// The moves, for people.
    text: String,
}

/// The newest line of each rank, cut short where it stops being legal.
pub struct ShownLines<'a> {
    search: &'a Search,
    play: &'a Play,
    stage: Box<dyn Stage + 'a>,
    by_rank: BTreeMap<u32, ShownLine>,
    has_news: bool,
}

impl<'a> ShownLines<'a> {
    pub fn new(search: &'a Search, play: &'a Play) -> Self {
        let stage = play.drawable().stage(&search.game.clicks);
        Self { search, play, stage, by_rank: BTreeMap::new(), has_news: false }
    }

    pub fn is_empty(&self) -> bool {
        self.by_rank.is_empty()
    }

    pub fn note(&mut self, info: Info) {
        let Info { multipv, score, wdl, depth, nodes, nps, pv, .. } = info;
        let rank = multipv.unwrap_or(1).max(1);
        let Some(score) = score.filter(|_| rank <= self.search.lines) else { return };
        let Some(turn) = pv.first().and_then(|name| self.stage.turn(name)) else { return };
        let text = self.play.drawable().line_text(&pv[..pv.len().min(MAX_LINE_PLIES)]);
        let shown = self.chosen_pieces(&turn);
        // Partway through a depth, a move that has risen still has its old, lower rank.
        self.by_rank.retain(|&other, line| other < rank || line.turn.name != turn.name);
        self.by_rank.insert(rank, ShownLine { score, wdl, depth, nodes, nps, turn, shown, text });
        self.has_news = true;
    }

    /// A report of the lines, if they have changed since the last.
    pub fn news(&mut self) -> Option<Value> {
        std::mem::take(&mut self.has_news).then(|| json!({ "id": self.search.id, "lines": self.lines() }))
    }

    /// The report that ends the search; `None` if the move is illegal.
    pub fn answer(&self, best_move: &str, score: Option<Score>) -> Option<Value> {
        let turn = self.stage.turn(best_move)?;
        Some(json!({
            "id": self.search.id,
            "lines": self.lines(),
            "turn": turn,
            "shown": self.chosen_pieces(&turn),
            "score": score,
            "words": instructions(&*self.stage, &turn),
        }))
    }

    fn lines(&self) -> Vec<&ShownLine> {
        self.by_rank.values().collect()
    }

    /// What a turn puts on the table, if that is a choice which an arrow or a ring would not tell.
    fn chosen_pieces(&self, turn: &Turn) -> Vec<(Spot, Piece)> {
        if turn.clicks.len() > 1 { placements(&*self.stage, turn) } else { Vec::new() }
    }
}
