//! One worker: searches a position, and judges the move that was played in it.

use super::results::{Analysis, Place, Played, Row};
use super::tasks::{CheckedGame, Done, Task};
use crate::games::Play;
use crate::record::StoredGame;
use crate::record::review::{self, Analyst, Thought};
use crate::talk::engine::Options;
use crate::think::search::Limits;
use std::sync::Arc;

pub struct Worker {
    options: Options,
    analyst: Box<dyn Analyst + Send>,
    limits: Limits,
    /// The game of the last move that was judged, up to that move. A later move of it is reached by playing on.
    followed: Option<(Arc<CheckedGame>, Play)>,
}

impl Worker {
    pub fn new(options: Options, analyst: Box<dyn Analyst + Send>, limits: Limits) -> Self {
        Self { options, analyst, limits, followed: None }
    }

    pub fn work(&mut self, task: Task) -> Done {
        let (place, analysis) = match task {
            Task::Done(done) => return done,
            Task::Position { stored, place } => (place.clone(), self.last_position(*stored, place)),
            Task::Move { game, plies } => (game.place.clone(), self.one_move(game, plies)),
        };
        Done::Row(match analysis {
            Ok(analysis) => Row::Good(Box::new(analysis)),
            Err(error) => Row::Bad { place, error: format!("{error:#}") },
        })
    }

    fn last_position(&mut self, mut stored: StoredGame, place: Place) -> anyhow::Result<Analysis> {
        let game = CheckedGame::new(&mut stored, place, &self.options)?;
        let think = || review::think(&mut *self.analyst, &game.variant, &game.play, &self.limits);
        let thought = game.play.outcome().is_none().then(think).transpose()?;
        Ok(self.analysis(&game, &game.play, thought))
    }

    fn one_move(&mut self, game: Arc<CheckedGame>, plies: usize) -> anyhow::Result<Analysis> {
        let followed = self.followed.take().filter(|(last, _)| Arc::ptr_eq(last, &game));
        let mut play = followed.map_or_else(|| game.play.clone(), |(_, play)| play);
        play.truncate(plies);
        play.play_all(&game.moves[play.plies()..plies])?;
        let (name, side) = (game.moves[plies].clone(), play.side_to_move());
        let thought = review::think(&mut *self.analyst, &game.variant, &play, &self.limits)?;
        let is_book = plies < game.opening_plies;
        let judgement = review::judge(&mut *self.analyst, &play, &name, is_book, &thought, &self.limits)?;
        let player = game.players[side.index()].clone();
        let played = Played { ply: plies + 1, side: side.letter(), player, name, judgement };
        let analysis = Analysis { played: Some(played), ..self.analysis(&game, &play, Some(thought)) };
        self.followed = Some((game, play));
        Ok(analysis)
    }

    /// There is no thought in a finished game.
    fn analysis(&self, game: &CheckedGame, play: &Play, thought: Option<Thought>) -> Analysis {
        let Thought { depth, nodes, lines } = thought.unwrap_or_default();
        let [white, black] = game.players.clone();
        Analysis {
            place: game.place.clone(),
            is_copy: game.is_copy,
            fen: play.fen(),
            result: play.outcome().map_or("none", |outcome| outcome.verdict.word()),
            bestmove: lines.first().map(|best| best.pv[0].clone()),
            score: lines.first().map(|best| best.score),
            wdl: lines.first().and_then(|best| best.wdl),
            depth,
            nodes,
            pv: lines.first().map(|best| best.pv.clone()).unwrap_or_default(),
            lines: (self.options.settings.multi_pv > 1).then_some(lines),
            game: game.variant.to_string(),
            number: game.place.number,
            white,
            black,
            played: None,
        }
    }
}
