//! The training folder: the recipe, and each round's games, record and network.

use super::data::{FORMAT, Recipe, Round, TrainingGame};
use crate::base::program::OutputFolder;
use crate::record::durable::{
    DurableFolder, Fingerprints, Journal, Settings, fingerprint, fingerprint_of_file, read_json, stamp_of,
};
use crate::record::{LogReader, check_format, stated_format};
use crate::referee::Shard;
use crate::think::nnue::Design;
use crate::think::search::{Evaluation, Searchable};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::{Path, PathBuf};

pub const PAGE_FILE: &str = "progress.html";

/// A copy of the shipped network, if the run began with that. A later release may ship another.
const START_FILE: &str = "shipped-at-start.nnue";

#[derive(Clone, Serialize, Deserialize)]
struct TrainInfo {
    format: u32,
    #[serde(flatten)]
    recipe: Recipe,
}

impl Settings for TrainInfo {
    const FILE: &str = "train.json";
    const FORMAT: u32 = FORMAT;
    const NOUN: &str = "a training run";

    // Files of games are only added to, and those of the shards may be gathered in a new folder.
    fn owns(name: &str) -> bool {
        let stem = name.strip_suffix(".json").or(name.strip_suffix(".nnue"));
        let is_a_rounds =
            stem.and_then(|stem| stem.strip_prefix("round-")).is_some_and(|round| round.parse::<u32>().is_ok());
        is_a_rounds || [PAGE_FILE, START_FILE].contains(&name)
    }
}

pub struct Folder {
    durable: DurableFolder<TrainInfo>,
    recipe: Recipe,
    /// The stamp of each round's games, up to the first round that has no network. It covers the network that played.
    stamps: Vec<String>,
    /// The fingerprint of the best network so far, unless that is still the start.
    best: Option<String>,
    /// What is still to be written to [`START_FILE`].
    shipped: Option<Vec<u8>>,
}

impl Folder {
    /// Begins a folder, or reopens one that has the same recipe. Also returns the evaluation that the run starts with.
    pub fn open(
        out: &OutputFolder,
        recipe: &Recipe,
        game: &dyn Searchable,
        design: &Design,
    ) -> Result<(Self, Evaluation)> {
        let name = recipe.start.as_deref().unwrap_or("hand");
        let mut start = Evaluation::named(name, game)?;
        let copy = out.make()?.join(START_FILE);
        let mut shipped = None;
        let hash = match (&start, start.network_for(design)) {
            (Evaluation::Network(_), _) => Some(fingerprint_of_file(Path::new(name))?),
            (Evaluation::Shipped, _) if copy.exists() => {
                start = Evaluation::load(&copy, game)?;
                Some(fingerprint_of_file(&copy)?)
            }
            (_, Some(network)) => Some(fingerprint(&shipped.insert(network.to_bytes())[..])?),
            (_, None) => None,
        };
        let files = Fingerprints::from_iter(hash.map(|hash| (format!("--start {name}"), hash)));
        let durable = DurableFolder::open(out, TrainInfo { format: FORMAT, recipe: recipe.clone() }, files)?;
        let mut folder = Self { durable, recipe: recipe.clone(), stamps: Vec::new(), best: None, shipped };
        folder.begin_round()?;
        Ok((folder, start))
    }

    pub fn path(&self) -> &Path {
        self.durable.path()
    }

    pub fn network(&self, round: u32) -> PathBuf {
        self.path().join(format!("round-{round}.nnue"))
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        self.durable.write(name, contents)
    }

    /// The network comes last, since it marks the round as done.
    pub fn finish_round(&self, record: &Round, network: &[u8]) -> Result<()> {
        let stamp = Some(stamp_of(&(self.stamp(record.round), fingerprint(network)?)));
        let json = serde_json::to_vec_pretty(&Round { stamp, ..record.clone() })?;
        self.write(&format!("round-{}.json", record.round), &json)?;
        self.write(&format!("round-{}.nnue", record.round), network)
    }

    /// Checks a finished round, and goes on to the next. Returns its record, which a round of format 1 lacks.
    pub fn pass_round(&mut self, round: u32) -> Result<Option<Round>> {
        let path = self.path().join(format!("round-{round}.json"));
        let parse = |text: &str| -> Result<Round, String> {
            check_format(stated_format(text.as_bytes()), FORMAT)?;
            serde_json::from_str(text).map_err(|error| format!("not the record of a round: {error}"))
        };
        let record = path.exists().then(|| read_json(&path, parse)).transpose()?;
        let hash = fingerprint_of_file(&self.network(round))?;
        let is_own = match &record {
            Some(record) => record.stamp.as_ref().is_none_or(|stamp| *stamp == stamp_of(&(self.stamp(round), &hash))),
            None => self.games(round)?.next().transpose()?.is_none_or(|game| game.format == 1),
        };
        ensure!(
            is_own,
            "{} is not the network that this folder's round-{round}.json was written for; move it away, and the \
             round is fitted again",
            self.network(round).display()
        );
        if record.as_ref().is_none_or(|record| record.promoted) {
            self.best = Some(hash);
        }
        self.begin_round()?;
        Ok(record)
    }

    /// A share from another run is found by its first game, before any work.
    fn begin_round(&mut self) -> Result<()> {
        let round = self.stamps.len() as u32 + 1;
        self.stamps.push(stamp_of(&(self.durable.stamp(), round, &self.best)));
        for path in self.shares(round)? {
            self.read_share(round, path)?.next().transpose()?;
        }
        Ok(())
    }

    fn stamp(&self, round: u32) -> &str {
        &self.stamps[round as usize - 1]
    }

    /// Locks a shard's games for appending.
    pub fn open_games(&mut self, round: u32, shard: Shard) -> Result<Journal> {
        let name = format!("round-{round}.{}-of-{}.jsonl", shard.index, shard.count);
        let log = self.durable.journal(&name, self.stamp(round).into(), TrainingGame::from_line, |_| Ok(()))?;
        self.shipped.take().map_or(Ok(()), |network| self.write(START_FILE, &network))?;
        Ok(log)
    }

    /// The games of all shards of a round.
    pub fn games(&self, round: u32) -> Result<impl Iterator<Item = Result<TrainingGame>>> {
        Ok(self.shares(round)?.into_iter().flat_map(move |path| {
            let (games, failure) = match self.read_share(round, path) {
                Ok(games) => (Some(games), None),
                Err(error) => (None, Some(Err(error))),
            };
            games.into_iter().flatten().chain(failure)
        }))
    }

    fn shares(&self, round: u32) -> Result<Vec<PathBuf>> {
        let prefix = format!("round-{round}.");
        let names =
            self.durable.names()?.into_iter().filter(|name| name.starts_with(&prefix) && name.ends_with(".jsonl"));
        Ok(names.map(|name| self.path().join(name)).collect())
    }

    /// A torn last line is no error: it is still being written, or its game will be played by another.
    fn read_share(&self, round: u32, path: PathBuf) -> Result<impl Iterator<Item = Result<TrainingGame>>> {
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let games = LogReader::of(file, TrainingGame::from_line).stamped(Some(self.stamp(round).into()));
        // The first releases stamped no games, so this is all that can be known of theirs.
        let check = move |game: TrainingGame| {
            let is_due = (1..=self.recipe.games).contains(&game.id) && self.recipe.variants.contains(&game.game);
            ensure!(is_due, "game {} is from a run with other settings; move the file out of the folder", game.id);
            Ok(game)
        };
        Ok(games.map(move |game| game.map_err(Into::into).and_then(check).with_context(|| path.display().to_string())))
    }
}
