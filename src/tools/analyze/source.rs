//! Where the scores come from: our own search, or another engine.

use super::analyst::Line;
use crate::base::program::OptionSetting;
use crate::games::{Play, Variant};
use crate::rules::Verdict;
use crate::talk::client::{Launch, Player, Watcher};
use crate::talk::engine::Options;
use crate::talk::ugi::{Go, Info, Score};
use crate::think::search::{Limits, Searcher};
use anyhow::{Context, Result};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How long another engine may take to start, or overrun `--movetime`.
const PATIENCE: Duration = Duration::from_secs(30);

/// What a search of an unfinished position found.
#[derive(Default)]
pub struct Thought {
    pub depth: u32,
    pub nodes: u64,
    /// The best first. There is at least one.
    pub lines: Vec<Line>,
}

pub enum Source {
    Own { options: Box<Options>, searcher: Box<Searcher> },
    Other(Box<Player>),
}

struct Unwatched;

impl Watcher for Unwatched {
    fn show(&mut self, _: &Info) {}

    fn wants_stop(&self) -> bool {
        false
    }
}

impl Source {
    /// Starts the engine, so that a wrong command or option is refused before any work.
    pub fn other(launch: Launch, game: &Variant, options: &[OptionSetting]) -> Result<Self> {
        let mut player = Player::new(launch, game.clone(), options.to_vec(), PATIENCE);
        player.declared_options()?;
        Ok(Self::Other(Box::new(player)))
    }

    /// Forgets all earlier searches: a result must not depend on what a worker happened to search before.
    pub fn begin(&mut self, game: &Variant) -> Result<()> {
        match self {
            Self::Own { options, searcher } => {
                if options.game != *game {
                    searcher.evaluation = options.evaluation(game)?;
                    options.game = game.clone();
                }
                searcher.clear();
            }
            Self::Other(player) => {
                player.set_variant(game.clone());
                player.new_game();
            }
        }
        Ok(())
    }

    pub fn think(&mut self, play: &Play, limits: &Limits) -> Result<Thought> {
        match self {
            Self::Own { searcher, .. } => {
                let mut lines = Vec::new();
                let report = play.searchable().search(searcher, limits, &AtomicBool::new(false), &mut |report| {
                    lines.truncate(report.rank - 1);
                    lines.push(Line { score: report.score.into(), pv: report.pv.clone() });
                });
                report
                    .map(|report| Thought { depth: report.depth, nodes: report.nodes, lines })
                    .context("the game is over")
            }
            Self::Other(player) => ask(player, play, limits),
        }
    }

    /// The score of a move other than the best, which `best` has just found.
    pub fn score_move(&mut self, play: &Play, name: &str, best: &Thought, limits: &Limits) -> Result<Score> {
        // Scores compare only at equal depth. But a proof ends a search early, and a slower win needs more.
        let is_proved = matches!(best.lines[0].score, Score::Mate(_));
        let depth = if is_proved || best.depth == 0 { limits.depth } else { Some(best.depth) };
        if matches!(self, Self::Own { .. }) && play.legal_moves().iter().any(|legal| legal == name) {
            let limits = Limits { depth, only_moves: vec![name.into()], ..limits.clone() };
            return Ok(self.think(play, &limits)?.lines[0].score);
        }
        // Not every engine can be held to one move, and none to one that breaks a tournament rule.
        let mut after = play.clone();
        after.play(name)?;
        if let Some(outcome) = after.outcome() {
            return Ok(match outcome.verdict {
                Verdict::Win(winner) => Score::Mate(if winner == play.side_to_move() { 1 } else { -1 }),
                Verdict::Draw => Score::Cp(0),
            });
        }
        let limits = Limits { depth: limits.depth.map(|depth| (depth - 1).max(1)), ..limits.clone() };
        Ok(match self.think(&after, &limits)?.lines[0].score {
            Score::Cp(value) => Score::Cp(value.saturating_neg()),
            Score::Mate(plies) if plies > 0 => Score::Mate(-plies.saturating_add(1)),
            Score::Mate(plies) => Score::Mate(1i32.saturating_sub(plies)),
        })
    }
}

fn ask(player: &mut Player, play: &Play, limits: &Limits) -> Result<Thought> {
    let movetime = limits.movetime.map(|time| time.as_millis() as u64);
    let go = Go { depth: limits.depth, nodes: limits.nodes, movetime, ..Go::default() };
    let found = player.search(&play.under_tournament_rules()?, &go, &mut Unwatched)?;
    let checked = |info: &Info| {
        let mut line = play.clone();
        let pv: Vec<String> = info.pv.iter().map_while(|name| line.play(name).ok()).collect();
        info.score.map(|score| Line { score, pv })
    };
    let mut best = checked(&found.info).context("the engine gave no score")?;
    if best.pv.first() != Some(&found.best_move) {
        best.pv = vec![found.best_move.clone()];
    }
    let is_other = |line: &Line| line.pv.first().is_some_and(|name| *name != found.best_move);
    let lines = std::iter::once(best).chain(found.other_lines.values().filter_map(checked).filter(is_other)).collect();
    Ok(Thought { depth: found.info.depth.unwrap_or(0), nodes: found.info.nodes.unwrap_or(0), lines })
}
