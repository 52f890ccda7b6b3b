//! Results as annotated PGN: what the board's review adds to a game, added to all that the game came with.

use super::analyst::{Analysis, Row};
use super::tasks::CheckedGame;
use crate::games::Play;
use crate::record::{BEST_LINE_PLIES, Eval, GameResult, MoveTree, StoredGame};
use crate::talk::ugi::Score;

/// A game that waits for the results of its moves, or for that of its position if it has none.
pub struct Annotated {
    stored: StoredGame,
    tree: MoveTree,
    /// The moves whose results have come.
    play: Play,
}

impl Annotated {
    pub fn new(mut stored: StoredGame, game: &CheckedGame) -> Self {
        let (tree, faults) = stored.tree(&game.play);
        for fault in faults {
            log::warn!("{}: a side line is kept as a comment: {fault}", game.place);
        }
        stored.game = Some(game.variant.to_string());
        if let (GameResult::None, Some(outcome)) = (stored.result, game.play.outcome()) {
            stored.result = outcome.verdict.into();
        }
        if stored.tag("Annotator").is_none() {
            stored.set_tag("Annotator", concat!("Quintile ", env!("CARGO_PKG_VERSION")));
        }
        let mut play = game.play.clone();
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
            if self.play.outcome().is_some() {
                self.tree[plies + 1].eval = None;
            }
        }
        (self.play.plies() == self.stored.moves.len()).then(|| self.stored.to_pgn_with(&self.tree))
    }

    /// `node` is the position that was searched.
    fn annotate(&mut self, node: usize, analysis: &Analysis) {
        let side = self.play.side_to_move();
        if node == MoveTree::ROOT {
            self.tree[node].eval = analysis.score.map(|score| Eval::new(score, side));
        }
        // A score is found before the move, and written after it.
        let after_move = |score: Score| match score {
            Score::Mate(plies) if plies.abs() > 1 => Eval::new(Score::Mate(plies - plies.signum()), side),
            _ => Eval::new(score, side),
        };
        let shortened = |pv: &[String]| pv[..pv.len().min(BEST_LINE_PLIES)].to_vec();
        let mut lines = Vec::new();
        match &analysis.played {
            Some(played) => {
                let best = analysis.bestmove.as_ref().and_then(|name| self.play.move_text(name).ok());
                self.tree[node + 1].eval = Some(after_move(played.move_score));
                self.tree[node + 1].judge(played.mark.map(|mark| mark.sign()).zip(best));
                lines.extend(played.mark.map(|_| (shortened(&analysis.pv), None)));
            }
            None => lines.push((analysis.pv.clone(), None)),
        }
        let other_lines = (analysis.lines.iter().flatten())
            .filter(|line| analysis.played.as_ref().is_none_or(|played| line.pv[0] != played.name));
        lines.extend(other_lines.map(|line| (shortened(&line.pv), Some(after_move(line.score)))));
        for (names, eval) in lines {
            if let Some(first) = self.tree.add_line(node, &mut self.play, &names) {
                self.tree[first].eval = eval.or(self.tree[first].eval);
            }
        }
        if analysis.played.is_none() && self.stored.result == GameResult::None {
            self.tree.extend_game();
        }
    }
}
