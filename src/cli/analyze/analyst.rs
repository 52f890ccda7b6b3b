//! One worker: searches a position, and judges the move that was played in it.

use super::annotate::Annotated;
use super::tasks::{CheckedGame, Task};
use crate::engine::Options;
use crate::games::{Play, Variant};
use crate::record::StoredGame;
use crate::search::{Limits, Report, Searcher};
use crate::ugi::Score;
use anyhow::Context;
use serde::Serialize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The least loss of expected result for each mark, the gravest first.
const MARKS: [(f64, Mark); 3] = [(0.3, Mark::Blunder), (0.2, Mark::Mistake), (0.1, Mark::Inaccuracy)];

#[derive(Serialize)]
#[serde(untagged)]
pub enum Row {
    Bad {
        line: u64,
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
    pub line: u64,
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
    /// The game that the searcher's evaluation was loaded for.
    evaluated: Variant,
    searcher: Searcher,
    limits: Limits,
    /// The game of the last move that was judged, up to that move. A later move of it is reached by playing on.
    followed: Option<(Arc<CheckedGame>, Play)>,
}

impl Analyst {
    pub fn new(options: Options, searcher: Searcher, limits: Limits) -> Self {
        Self { evaluated: options.game.clone(), options, searcher, limits, followed: None }
    }

    pub fn analyze(&mut self, task: Task) -> Row {
        let (line, analysis) = match task {
            Task::Bad { line, error } => return Row::Bad { line, error },
            Task::Unreadable(error) => return Row::Unreadable(error),
            Task::Game(game) => return Row::Game(game),
            Task::Position(stored) => (stored.line, self.last_position(*stored)),
            Task::Move { game, plies } => (game.line, self.one_move(game, plies)),
        };
        match analysis {
            Ok(analysis) => Row::Good(Box::new(analysis)),
            Err(error) => Row::Bad { line, error: format!("{error:#}") },
        }
    }

    fn last_position(&mut self, mut stored: StoredGame) -> anyhow::Result<Analysis> {
        let game = CheckedGame::new(&mut stored, &self.options)?;
        self.position(&game, &game.play)
    }

    fn one_move(&mut self, game: Arc<CheckedGame>, plies: usize) -> anyhow::Result<Analysis> {
        let followed = self.followed.take().filter(|(last, _)| Arc::ptr_eq(last, &game));
        let mut play = followed.map_or_else(|| game.play.clone(), |(_, play)| play);
        play.truncate(plies);
        play.play_all(&game.moves[play.plies()..plies])?;
        let mut analysis = self.position(&game, &play)?;
        let best = analysis.score.context("the game was over before its last move")?;
        let name = game.moves[plies].clone();
        let move_score = match analysis.bestmove.as_ref() == Some(&name) {
            true => best,
            false => {
                // Scores compare only at equal depth. But a proof ends a search early, and a slower win needs more.
                let depth = if let Score::Mate(_) = best { self.limits.depth } else { Some(analysis.depth) };
                let limits = Limits { depth, only_moves: vec![name.clone()], ..self.limits.clone() };
                self.search(&play, &limits, &mut |_| {}).map_or(best, |report| report.score.into())
            }
        };
        let (loss, mark) = judge(best, move_score);
        let side = play.side_to_move().letter();
        let book = plies < game.opening_plies;
        analysis.played =
            Some(Played { ply: plies + 1, side, name, move_score, loss, mark: mark.filter(|_| !book), book });
        self.followed = Some((game, play));
        Ok(analysis)
    }

    fn position(&mut self, game: &CheckedGame, play: &Play) -> anyhow::Result<Analysis> {
        if self.evaluated != game.variant {
            self.searcher.evaluation = self.options.evaluation(&game.variant)?;
            self.evaluated = game.variant.clone();
        }
        // A result must not depend on what this worker happened to search before.
        self.searcher.clear();
        let mut lines = Vec::new();
        let report = self.search(play, &self.limits.clone(), &mut |report| {
            lines.truncate(report.rank - 1);
            lines.push(Line { score: report.score.into(), pv: report.pv.clone() });
        });
        Ok(Analysis {
            line: game.line,
            fen: play.fen(),
            result: play.outcome().map_or("none", |outcome| outcome.verdict.word()),
            bestmove: report.as_ref().and_then(|report| report.pv.first().cloned()),
            score: report.as_ref().map(|report| report.score.into()),
            depth: report.as_ref().map_or(0, |report| report.depth),
            nodes: report.as_ref().map_or(0, |report| report.nodes),
            pv: report.map(|report| report.pv).unwrap_or_default(),
            lines: (self.searcher.settings.multi_pv > 1).then_some(lines),
            game: game.variant.to_string(),
            played: None,
        })
    }

    fn search(&mut self, play: &Play, limits: &Limits, on_report: &mut dyn FnMut(&Report)) -> Option<Report> {
        play.searchable().search(&mut self.searcher, limits, &AtomicBool::new(false), on_report)
    }
}

fn judge(best: Score, played: Score) -> (f64, Option<Mark>) {
    let loss = ((expected_result(best) - expected_result(played)).max(0.0) * 1000.0).round() / 1000.0;
    (loss, MARKS.iter().find(|&&(least, _)| loss >= least).map(|&(_, mark)| mark))
}

fn expected_result(score: Score) -> f64 {
    match score {
        Score::Cp(value) => 1.0 / (1.0 + libm::exp(-f64::from(value) / 400.0)),
        Score::Mate(plies) => f64::from(plies > 0),
    }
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
