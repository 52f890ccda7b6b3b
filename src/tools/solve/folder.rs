//! The folder of `--out`: what is being solved, and each shard's journal of lemmas.

use crate::base::program::{OrUsage, OutputFolder};
use crate::games::{Play, Variant};
use crate::record::durable::{DurableFolder, Fingerprints, Journal, Settings};
use crate::record::{LogReader, check_format, json_cause, stated_format};
use crate::referee::Shard;
use crate::rules::{Side, Verdict};
use crate::think::solve::{Campaign, Case, Lemma, Limit, Progress, Share, Solver};
use anyhow::{Context, Result, bail};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
struct Problem {
    format: u32,
    game: String,
    /// The moves count, since they may lead to a repetition.
    fen: String,
    moves: String,
    plies_left: Option<usize>,
}

impl Settings for Problem {
    const FILE: &str = "solve.json";
    const FORMAT: u32 = FORMAT;
    const NOUN: &str = "a solver's work";

    // Journals are only added to, and those of the shards may be gathered in a new folder.
    fn owns(_name: &str) -> bool {
        false
    }
}

/// A [`Lemma`] as it is stored. It has either `within_plies` or `cost`.
#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    moves: String,
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    within_plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f32>,
    bestmove: Option<String>,
    nodes: u64,
}

impl Line {
    fn of(Lemma { attacker, moves, best, finding, work }: Lemma) -> Self {
        let (moves, result) = (moves.join(" "), Verdict::Win(attacker).word().into());
        let (within_plies, cost) = (finding.ok(), finding.err());
        Self { format: FORMAT, moves, result, within_plies, cost, bestmove: best, nodes: work as u64 }
    }

    fn parse(text: &[u8]) -> Result<Lemma, String> {
        check_format(stated_format(text), FORMAT)?;
        let line: Self =
            serde_json::from_slice(text).map_err(|error| format!("not a lemma: {}", json_cause(&error)))?;
        let attacker =
            Side::BOTH.into_iter().find(|&side| Verdict::Win(side).word().eq_ignore_ascii_case(&line.result));
        let finding = match (line.within_plies, line.cost) {
            (Some(plies), None) => Ok(plies),
            (None, Some(cost)) if cost.is_finite() => Err(cost),
            _ => return Err("a lemma has either within_plies or a cost".into()),
        };
        Ok(Lemma {
            attacker: attacker.ok_or("a lemma's result is p1win or p2win")?,
            moves: line.moves.split_whitespace().map(String::from).collect(),
            best: line.bestmove,
            finding,
            work: line.nodes as f32,
        })
    }
}

pub struct Folder<'a> {
    durable: DurableFolder<Problem>,
    shard: Option<Shard>,
    /// After a failure to write, the cause.
    journal: Mutex<Result<Journal>>,
    stop: &'a AtomicBool,
}

impl<'a> Folder<'a> {
    /// `stop` is raised if a lemma cannot be written.
    pub fn open(
        out: &OutputFolder,
        game: &Variant,
        play: &Play,
        shard: Option<Shard>,
        stop: &'a AtomicBool,
    ) -> Result<Self> {
        if play.solvable().has_own_solver() {
            bail!("{game} has a solver of its own, whose work cannot be kept; leave out --out");
        }
        let (game, fen, moves) = (game.to_string(), play.first_fen(), play.moves().join(" "));
        let problem = Problem { format: FORMAT, game, fen, moves, plies_left: play.solvable().plies_left() };
        let durable = DurableFolder::open(out, problem, Fingerprints::new())?;
        let Shard { index, count } = shard.unwrap_or(Shard::WHOLE);
        let name = format!("lemmas.{index}-of-{count}.jsonl");
        let journal = durable.journal(&name, durable.stamp(), Line::parse, |_| Ok(()))?;
        Ok(Self { durable, shard, journal: Mutex::new(Ok(journal)), stop })
    }

    /// Goes on from the lemmas of all shards, and gives `examine` the outcome.
    pub fn work(
        &self,
        play: &Play,
        solver: &mut Solver,
        examine: impl FnOnce(Result<&mut dyn Case, Limit>),
    ) -> Result<Option<Progress>> {
        let mut campaign = play.solvable().open_campaign(solver);
        for name in self.durable.names()?.iter().filter(|name| name.starts_with("lemmas") && name.ends_with(".jsonl")) {
            let path = self.durable.path().join(name);
            self.restore(&path, &mut *campaign).with_context(|| path.display().to_string()).or_usage()?;
        }
        let share = self.shard.map(|Shard { index, count }| Share { index: index as usize - 1, count: count as usize });
        examine(campaign.run(share, &|lemma| self.keep(lemma)));
        Ok(campaign.progress())
    }

    /// A torn last line is no error: it is still being written, or its work will be done again.
    fn restore(&self, path: &Path, campaign: &mut dyn Campaign) -> Result<()> {
        let mut lemmas = LogReader::of(File::open(path)?, Line::parse).stamped(Some(self.durable.stamp()));
        while let Some(lemma) = lemmas.next() {
            campaign.restore(&lemma?).with_context(|| format!("line {}", lemmas.line_number()))?;
        }
        Ok(())
    }

    fn keep(&self, lemma: Lemma) {
        let mut journal = self.journal.lock();
        if let Ok(Err(error)) = journal.as_mut().map(|journal| journal.append(&Line::of(lemma))) {
            *journal = Err(error);
            self.stop.store(true, Relaxed);
        }
    }

    pub fn close(self) -> Result<()> {
        self.journal.into_inner()?.sync()
    }
}
