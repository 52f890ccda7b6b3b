//! Where a review's scores come from.

use crate::games::{Play, Variant};
use crate::talk::engine::Options;
use crate::talk::ugi::Score;
use crate::think::search::{Limits, Searcher};
use anyhow::{Context, Result};
use serde::Serialize;
use std::sync::atomic::AtomicBool;

#[derive(Serialize)]
pub struct BestLine {
    pub score: Score,
    /// The chances of a win, a draw and a loss, in thousandths, if the engine gives them.
    pub wdl: Option<[u32; 3]>,
    /// Never empty.
    pub pv: Vec<String>,
}

/// What a search of an unfinished position found.
#[derive(Default)]
pub struct Thought {
    pub depth: u32,
    pub nodes: u64,
    /// The best first. There is at least one.
    pub lines: Vec<BestLine>,
}

pub trait Analyst {
    /// Forgets all earlier searches: a result must not depend on what happened to be searched before.
    fn begin(&mut self, game: &Variant) -> Result<()>;

    fn search(&mut self, play: &Play, limits: &Limits) -> Result<Thought>;

    /// Whether it obeys [`Limits::only_moves`].
    fn can_keep_to_one_move(&self) -> bool;
}

/// Our own search, in this process.
pub struct OwnAnalyst {
    options: Options,
    searcher: Searcher,
}

impl OwnAnalyst {
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self { searcher: options.searcher()?, options })
    }
}

impl Analyst for OwnAnalyst {
    fn begin(&mut self, game: &Variant) -> Result<()> {
        if self.options.game != *game {
            self.searcher.evaluation = self.options.evaluation(game)?;
            self.options.game = game.clone();
        }
        self.searcher.clear();
        Ok(())
    }

    fn search(&mut self, play: &Play, limits: &Limits) -> Result<Thought> {
        let mut lines = Vec::new();
        let report = play.searchable().search(&mut self.searcher, limits, &AtomicBool::new(false), &mut |report| {
            lines.truncate(report.rank - 1);
            let wdl = Some(play.searchable().chances(report.score));
            lines.push(BestLine { score: report.score.into(), wdl, pv: report.pv.clone() });
        });
        report.map(|report| Thought { depth: report.depth, nodes: report.nodes, lines }).context("the game is over")
    }

    fn can_keep_to_one_move(&self) -> bool {
        true
    }
}
