//! What the workers share: the next game to play, and the account of those that were played.

use super::folder::GameFiles;
use super::schedule;
use crate::record::GameRecord;
use crate::referee::MatchInfo;
use crate::referee::report::Tally;
use crate::referee::run::Fixture;
use anyhow::Result;

pub struct Ledger<'a> {
    info: &'a MatchInfo,
    pub tally: Tally,
    pub files: Option<GameFiles>,
    next_id: u64,
    /// Whether a game could not be recorded. None is after that.
    has_failed: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(info: &'a MatchInfo, tally: Tally, files: Option<GameFiles>) -> Self {
        Self { info, tally, files, next_id: schedule::first_id(info), has_failed: false }
    }

    /// The first game that is neither recorded nor handed out.
    pub fn next_fixture(&mut self) -> Option<Fixture> {
        while !self.tally.is_decided() && self.next_id <= schedule::last_id(self.info) {
            let id = self.next_id;
            self.next_id = schedule::id_after(self.info, id);
            if !self.tally.contains(id) {
                return Some(schedule::fixture(id, &self.info.pairings));
            }
        }
        None
    }

    /// A game is counted only once it is on disk.
    pub fn record(&mut self, record: GameRecord) -> Result<()> {
        if self.has_failed {
            return Ok(());
        }
        self.write(record).inspect_err(|_| self.has_failed = true)
    }

    fn write(&mut self, record: GameRecord) -> Result<()> {
        self.files.as_mut().map_or(Ok(()), |files| files.log.append(&record))?;
        self.tally.add(&record).map_err(anyhow::Error::msg)?;
        self.files.as_mut().map_or(Ok(()), |files| files.pgn.add(record))
    }
}
