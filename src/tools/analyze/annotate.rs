//! Results as annotated PGN: what the board's review adds to a game, added to all that the game came with.

use super::results::{Analysis, Place, Row};
use crate::games::{Play, Variant};
use crate::record::review::shown_start;
use crate::record::{Eval, GameResult, MoveTree, StoredGame};

/// A game that waits for the results of its moves, or for that of its position if it has none.
pub struct Annotated {
    stored: StoredGame,
    tree: MoveTree,
    /// The moves whose results have come.
    play: Play,
}

impl Annotated {
    pub fn new(mut stored: StoredGame, variant: &Variant, play: &Play, place: &Place) -> Self {
        let (tree, faults) = stored.tree(play);
        for fault in faults {
            log::warn!("{place}: {fault}");
        }
        stored.game = Some(variant.to_string());
        if let (GameResult::None, Some(outcome)) = (stored.result, play.outcome()) {
            stored.result = outcome.verdict.into();
        }
        if stored.tag("Annotator").is_none() {
            stored.set_tag("Annotator", concat!("Quintile ", env!("CARGO_PKG_VERSION")));
        }
        let mut play = play.clone();
        play.truncate(0);
        Self { stored, tree, play }
    }

    /// Takes the next result. After the last it gives the PGN.
    pub fn add(&mut self, row: &Row) -> Option<String> {
        let plies = self.play.plies();
        if let Row::Good(analysis) = row {
            self.annotate(plies, analysis);
        }
        if let Some(name) = self.stored.moves.get(plies) {
            self.play.play(name).expect("the game was checked");
        }
        (self.play.plies() == self.stored.moves.len()).then(|| self.stored.to_pgn_with(&self.tree))
    }

    /// `node` is the position that was searched.
    fn annotate(&mut self, node: usize, analysis: &Analysis) {
        let side = self.play.side_to_move();
        if node == MoveTree::ROOT {
            self.tree[node].eval = analysis.score.map(|score| Eval::new(score, side));
        }
        let mut lines = Vec::new();
        match &analysis.played {
            Some(played) => {
                let best = analysis.bestmove.as_ref().and_then(|name| self.play.move_text(name).ok());
                self.tree[node + 1].eval = played.judgement.eval;
                self.tree[node + 1].judge(played.judgement.mark.map(|mark| mark.sign()).zip(best));
                lines.extend(played.judgement.mark.map(|_| (shown_start(&analysis.pv), None)));
            }
            None => lines.push((&analysis.pv[..], None)),
        }
        let other_lines = (analysis.lines.iter().flatten())
            .filter(|line| analysis.played.as_ref().is_none_or(|played| line.pv[0] != played.name));
        lines.extend(other_lines.map(|line| (shown_start(&line.pv), Some(Eval::after_move(line.score, side)))));
        for (names, eval) in lines {
            if let Some(first) = self.tree.add_line(node, &mut self.play, names) {
                self.tree[first].eval = eval.or(self.tree[first].eval);
            }
        }
        if analysis.played.is_none() && self.stored.result == GameResult::None {
            self.tree.extend_game();
        }
    }
}
