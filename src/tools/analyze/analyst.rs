//! One worker: searches a position, and judges the move that was played in it.

use super::annotate::Annotated;
use super::source::{Source, Thought};
use super::tasks::{CheckedGame, Place, Task};
use crate::games::Play;
use crate::record::StoredGame;
use crate::talk::engine::Options;
use crate::talk::ugi::Score;
use crate::think::search::Limits;
use serde::Serialize;
use std::sync::Arc;

/// The least loss of expected result for each mark, the gravest first.
const MARKS: [(f64, Mark); 3] = [(0.3, Mark::Blunder), (0.2, Mark::Mistake), (0.1, Mark::Inaccuracy)];

#[derive(Serialize)]
#[serde(untagged)]
pub enum Row {
    Bad {
        #[serde(flatten)]
        place: Place,
        error: String,
    },
    Good(Box<Analysis>),
    /// Why nothing more can be read.
    Unreadable(String),
    /// The game to which the next results belong.
    #[serde(skip)]
    Game(Box<Annotated>),
}

#[derive(Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip)]
    pub is_copy: bool,
    pub fen: String,
    pub result: &'static str,
    pub bestmove: Option<String>,
    pub score: Option<Score>,
    pub depth: u32,
    pub nodes: u64,
    pub pv: Vec<String>,
    /// Only under `MultiPV`: the best lines, the best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<Line>>,
    pub game: String,
    /// The place of the game or position in its file, from 1.
    pub number: u64,
    pub white: Option<String>,
    pub black: Option<String>,
    #[serde(flatten)]
    pub played: Option<Played>,
}

#[derive(Serialize)]
pub struct Line {
    pub score: Score,
    pub pv: Vec<String>,
}

#[derive(Serialize)]
pub struct Played {
    /// From 1.
    pub ply: usize,
    pub side: char,
    pub player: Option<String>,
    #[serde(rename = "move")]
    pub name: String,
    pub move_score: Score,
    /// How much of the expected result, from 0 to 1, the move gives up against the best one.
    pub loss: f64,
    pub mark: Option<Mark>,
    /// Whether it came from the opening. No player chose it, so it gets no mark.
    pub book: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub fn sign(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "?!",
            Mark::Mistake => "?",
            Mark::Blunder => "??",
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "inaccuracy",
            Mark::Mistake => "mistake",
            Mark::Blunder => "blunder",
        }
    }
}

pub struct Analyst {
    options: Options,
    source: Source,
    limits: Limits,
    /// The game of the last move that was judged, up to that move. A later move of it is reached by playing on.
    followed: Option<(Arc<CheckedGame>, Play)>,
}

impl Analyst {
    pub fn new(options: Options, source: Source, limits: Limits) -> Self {
        Self { options, source, limits, followed: None }
    }

    pub fn analyze(&mut self, task: Task) -> Row {
        let (place, analysis) = match task {
            Task::Bad { place, error } => return Row::Bad { place, error },
            Task::Unreadable(error) => return Row::Unreadable(error),
            Task::Game(game) => return Row::Game(game),
            Task::Position { stored, place } => (place.clone(), self.last_position(*stored, place)),
            Task::Move { game, plies } => (game.place.clone(), self.one_move(game, plies)),
        };
        match analysis {
            Ok(analysis) => Row::Good(Box::new(analysis)),
            Err(error) => Row::Bad { place, error: format!("{error:#}") },
        }
    }

    fn last_position(&mut self, mut stored: StoredGame, place: Place) -> anyhow::Result<Analysis> {
        let game = CheckedGame::new(&mut stored, place, &self.options)?;
        let thought = game.play.outcome().is_none().then(|| self.think(&game, &game.play)).transpose()?;
        Ok(self.analysis(&game, &game.play, thought))
    }

    fn one_move(&mut self, game: Arc<CheckedGame>, plies: usize) -> anyhow::Result<Analysis> {
        let followed = self.followed.take().filter(|(last, _)| Arc::ptr_eq(last, &game));
        let mut play = followed.map_or_else(|| game.play.clone(), |(_, play)| play);
        play.truncate(plies);
        play.play_all(&game.moves[play.plies()..plies])?;
        let thought = self.think(&game, &play)?;
        let best = &thought.lines[0];
        let name = game.moves[plies].clone();
        let move_score = match best.pv[0] == name {
            true => best.score,
            false => self.source.score_move(&play, &name, &thought, &self.limits)?,
        };
        let (loss, mark) = judge(best.score, move_score);
        let side = play.side_to_move();
        let book = plies < game.opening_plies;
        let played = Played {
            ply: plies + 1,
            side: side.letter(),
            player: game.players[side.index()].clone(),
            name,
            move_score,
            loss,
            mark: mark.filter(|_| !book),
            book,
        };
        let analysis = Analysis { played: Some(played), ..self.analysis(&game, &play, Some(thought)) };
        self.followed = Some((game, play));
        Ok(analysis)
    }

    fn think(&mut self, game: &CheckedGame, play: &Play) -> anyhow::Result<Thought> {
        self.source.begin(&game.variant)?;
        self.source.think(play, &self.limits)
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

fn judge(best: Score, played: Score) -> (f64, Option<Mark>) {
    let loss = ((best.expected_result() - played.expected_result()).max(0.0) * 1000.0).round() / 1000.0;
    (loss, MARKS.iter().find(|&&(least, _)| loss >= least).map(|&(_, mark)| mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_follows_the_chances_given_up_and_not_the_points() {
        assert_eq!(judge(Score::Cp(0), Score::Cp(-100)), (0.062, None));
        assert_eq!(judge(Score::Cp(0), Score::Cp(-200)).1, Some(Mark::Inaccuracy));
        assert_eq!(judge(Score::Cp(0), Score::Cp(-400)).1, Some(Mark::Mistake));
        assert_eq!(judge(Score::Cp(0), Score::Mate(-2)), (0.5, Some(Mark::Blunder)));
        assert_eq!(judge(Score::Cp(3000), Score::Cp(2000)).1, None);
        assert_eq!(judge(Score::Mate(1), Score::Mate(9)), (0.0, None));
        assert_eq!(judge(Score::Cp(0), Score::Cp(50)), (0.0, None));
    }
}
