//! The `--out` folder of a match: resuming from it, and adding each game to it.

use super::pgn_file::PgnFile;
use crate::record::durable::{DurableFolder, Journal};
use crate::record::{GAMES_FILE, GameRecord, LogReader, PGN_FILE};
use crate::referee::MatchInfo;
use crate::referee::report::Tally;
use anyhow::{Result, bail};
use std::fs::File;

pub struct GameFiles {
    pub log: Journal,
    pub pgn: PgnFile,
}

impl GameFiles {
    /// Begins or resumes a match, and tallies the games that are there. A refusal changes nothing.
    pub fn open(folder: &DurableFolder<MatchInfo>) -> Result<(Self, Tally)> {
        let info = folder.stored().settings;
        let mut tally = Tally::new(&info);
        let last_id = super::schedule::last_id(&info);
        let log = folder.journal(GAMES_FILE, folder.stamp(), GameRecord::from_line, |record| {
            match record.id <= last_id && tally.add(&record).map_err(anyhow::Error::msg)? {
                true => Ok(()),
                false => bail!("game {} is there twice, or is not in the schedule", record.id),
            }
        })?;
        let mut pgn = PgnFile::create(&folder.path().join(PGN_FILE), &info)?;
        LogReader::new(File::open(folder.path().join(GAMES_FILE))?).try_for_each(|record| pgn.add(record?))?;
        Ok((Self { log, pgn }, tally))
    }
}
