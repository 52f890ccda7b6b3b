//! The SPRT of a whole match, as one shard follows it in the folders beside its own.
//!
//! Pairs are tested in order, so only the shard with the next one is read. However many shards there are, a look that
//! finds nothing new opens one file.

use crate::record::durable::{DurableFolder, Stored};
use crate::record::{GAMES_FILE, GameRecord, LogReader, MATCH_FILE};
use crate::referee::MatchInfo;
use crate::referee::report::figures::counted;
use crate::referee::report::{SprtSummary, Tally};
use anyhow::{Context, Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;

const MAX_LINE_BYTES: u64 = 64 << 20;

pub struct Siblings {
    parent: PathBuf,
    own: Stored<MatchInfo>,
    /// The folders whose settings were read, of this match or not.
    seen: BTreeSet<PathBuf>,
    /// By the number of the shard, this one's included.
    logs: BTreeMap<u64, Log>,
    tally: Tally,
    /// Whether it has given up, as it cannot tell which games are the match's.
    is_lost: bool,
}

struct Log {
    folder: PathBuf,
    stamp: Option<String>,
    bytes_read: u64,
}

impl Siblings {
    /// `None` unless the folder is one of several shards of an SPRT.
    pub fn of(folder: &DurableFolder<MatchInfo>) -> Option<Self> {
        // As it is read back, so that its decimal numbers are read as the others' are.
        let own = Stored::<MatchInfo>::read(&folder.path().join(MATCH_FILE)).ok()?;
        own.settings.sprt.and(own.settings.shard).filter(|shard| shard.count > 1)?;
        let parent = std::path::absolute(folder.path()).ok()?.parent()?.into();
        let tally = Tally::of_all_shards(&own.settings);
        Some(Self { parent, own, seen: BTreeSet::new(), logs: BTreeMap::new(), tally, is_lost: false })
    }

    /// Tests the games that have come since the last look.
    pub fn catch_up(&mut self) {
        if let Some(Err(error)) = (!self.is_lost).then(|| self.read_on()) {
            log::warn!("this shard cannot follow the SPRT, and will play all its games: {error:#}");
            self.is_lost = true;
        }
    }

    pub fn verdict(&self) -> Option<SprtSummary> {
        self.tally.sprt().filter(|_| self.tally.is_decided())
    }

    /// Where the test stands, for a line of progress.
    pub fn standing(&self) -> String {
        let awaited = self.tally.awaited_shard();
        match self.tally.sprt().filter(|_| !self.is_lost) {
            None => String::new(),
            Some(_) if !self.logs.contains_key(&awaited) && !self.tally.is_decided() => {
                format!("The LLR waits for shard {awaited} to begin; this shard: ")
            }
            Some(sprt) => format!("LLR {} in {}; this shard: ", sprt.llr_text(), counted(sprt.pairs, "pair")),
        }
    }

    fn read_on(&mut self) -> Result<()> {
        while !self.tally.is_decided() {
            let awaited = self.tally.awaited_shard();
            if !self.logs.contains_key(&awaited) {
                self.find_shards()?;
            }
            let Some(record) = self.logs.get_mut(&awaited).and_then(Log::next_record) else { break };
            self.tally.add(&record).map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }

    fn find_shards(&mut self) -> Result<()> {
        let entries = self.parent.read_dir().with_context(|| format!("cannot read {}", self.parent.display()))?;
        for folder in entries.flatten().map(|entry| entry.path()) {
            let unseen = Some(folder.join(MATCH_FILE)).filter(|path| !self.seen.contains(&folder) && path.is_file());
            let Some(other) = unseen.and_then(|path| Stored::<MatchInfo>::read(&path).ok()) else { continue };
            self.seen.insert(folder.clone());
            let count = self.own.settings.shard.map(|own| own.count);
            let shard = other.settings.shard.filter(|shard| Some(shard.count) == count);
            let Some(shard) = shard.filter(|_| self.own.difference(&other).is_none()) else { continue };
            if let Some(twin) = self.logs.get(&shard.index) {
                if same_file::is_same_file(&twin.folder, &folder).is_ok_and(|is_same| is_same) {
                    continue;
                }
                bail!("{} and {} are both shard {shard}", twin.folder.display(), folder.display());
            }
            self.logs.insert(shard.index, Log { folder, stamp: other.stamp, bytes_read: 0 });
        }
        Ok(())
    }
}

impl Log {
    /// A line that cannot be read may be half written, or not yet whole on this machine, so the next look tries again.
    fn next_record(&mut self) -> Option<GameRecord> {
        // Opened anew each time, since a network file system shows another machine's writes only then.
        let mut file = File::open(self.folder.join(GAMES_FILE)).ok()?;
        file.seek(SeekFrom::Start(self.bytes_read)).ok()?;
        let (mut lines, mut text) = (BufReader::new(file.take(MAX_LINE_BYTES)), Vec::new());
        while lines.read_until(b'\n', &mut text).ok()? > 0 && text.ends_with(b"\n") {
            if let Some(record) = LogReader::new(&text[..]).stamped(self.stamp.clone()).next() {
                return record.ok().inspect(|_| self.bytes_read += text.len() as u64);
            }
        }
        None
    }
}
