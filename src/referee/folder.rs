//! The `--out` folder: taking it, resuming from it, and adding each game to it.

use super::pgn_file::PgnFile;
use crate::os;
use crate::record::{GAMES_FILE, GameRecord, LogReader, MATCH_FILE, MatchInfo, TornLine, open_log_for_append};
use crate::report::{self, Summary, Tally};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const PGN_FILE: &str = "games.pgn";
const SUMMARY_FILE: &str = "summary.json";

pub struct Folder {
    path: PathBuf,
    /// The system frees it however the referee ends.
    _lock: File,
    log: File,
    log_bytes: u64,
    pgn: PgnFile,
}

impl Folder {
    /// Begins or resumes a match, and tallies the games that are there. A refusal changes nothing.
    pub fn open(path: &Path, info: &MatchInfo) -> Result<(Self, Tally)> {
        ensure!(path.is_dir() || !path.exists(), "it is a file, not a folder");
        fs::create_dir_all(path)?;
        // Taking the folder makes a file in it, which must not happen to one that was never ours.
        read_settings(path)?;
        let lock = take(path)?;
        let date = match read_settings(path)? {
            Some(earlier) => check_resumable(&earlier, info).map(|()| earlier.date)?,
            None => Some(today()),
        };
        let info = MatchInfo { date, ..info.clone() };

        let (log_path, mut tally) = (path.join(GAMES_FILE), Tally::new(&info));
        let last_id = super::schedule::last_id(&info);
        let torn = read_log(&log_path, |record| {
            match record.id <= last_id && tally.add(&record).map_err(anyhow::Error::msg)? {
                true => Ok(()),
                false => bail!("game {} is there twice, or is not in the schedule", record.id),
            }
        })?;
        if let Some(TornLine { line }) = torn {
            log::warn!("{}: line {line} was cut short; its game will be played again", log_path.display());
        }

        let log = open_log_for_append(&log_path, torn).context(GAMES_FILE)?;
        replace(&path.join(MATCH_FILE), &info.to_json())?;
        let mut pgn = PgnFile::create(&path.join(PGN_FILE), &info)?;
        read_log(&log_path, |record| pgn.add(record))?;
        Ok((Self { path: path.into(), _lock: lock, log_bytes: log.metadata()?.len(), log, pgn }, tally))
    }

    /// Hands the record to the system in one write, after which it survives the referee's death.
    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        let line = record.to_line();
        if let Err(error) = self.log.write_all(&line) {
            // If even this fails, what is left is a torn last line, which every reader passes over.
            let _ = self.log.set_len(self.log_bytes);
            return Err(error).with_context(|| format!("cannot write {}", self.path.join(GAMES_FILE).display()));
        }
        self.log_bytes += line.len() as u64;
        Ok(())
    }

    pub fn add_to_pgn(&mut self, record: GameRecord) -> Result<()> {
        self.pgn.add(record)
    }

    /// Writes what is left of the PGN; with `is_final`, also the games that wait for an earlier one.
    pub fn flush_pgn(&mut self, is_final: bool) -> Result<()> {
        self.pgn.flush(is_final)
    }
}

/// Puts the games so far beyond the reach of a power cut, and writes their summary. It may be slow.
pub fn checkpoint(folder: &Path, summary: &Summary) -> Result<()> {
    let log = folder.join(GAMES_FILE);
    let synced = File::options().append(true).open(&log).and_then(|file| file.sync_data());
    synced.with_context(|| format!("cannot write {}", log.display()))?;
    replace(&folder.join(SUMMARY_FILE), &summary.to_json())
}

fn take(folder: &Path) -> Result<File> {
    let name = if os::LOCKS_BAR_READERS { "lock" } else { GAMES_FILE };
    let file = File::options().append(true).create(true).open(folder.join(name)).context(name)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!("the folder is in use by another referee"),
        Err(TryLockError::Error(error)) => {
            log::warn!("cannot lock {}, so run one referee in it: {error}", folder.display())
        }
    }
    Ok(file)
}

fn read_settings(folder: &Path) -> Result<Option<MatchInfo>> {
    let path = folder.join(MATCH_FILE);
    if path.exists() {
        return report::read_settings(&path).map(Some);
    }
    for name in [GAMES_FILE, PGN_FILE, SUMMARY_FILE] {
        let is_used = folder.join(name).metadata().is_ok_and(|file| file.len() > 0);
        ensure!(!is_used, "it holds {name} but no {MATCH_FILE}, so it cannot be resumed; name another folder");
    }
    Ok(None)
}

fn check_resumable(earlier: &MatchInfo, now: &MatchInfo) -> Result<()> {
    const WAY_OUT: &str = "give the same command to resume it, or name another folder";
    match now.difference(earlier) {
        Some(difference) if difference.starts_with("hashes") => {
            bail!("it holds a match of another build of an engine, or another book ({difference}); name another folder")
        }
        Some(difference) => bail!("it holds a match with other settings ({difference} before); {WAY_OUT}"),
        None => {}
    }
    let part = |info: &MatchInfo| info.shard.map_or("the whole match".into(), |shard| format!("shard {shard}"));
    ensure!(earlier.shard == now.shard, "it holds {}, not {}; {WAY_OUT}", part(earlier), part(now));
    match (earlier.games, now.games) {
        (Some(before), Some(games)) if games < before => bail!("--games may be raised from {before}, but not lowered"),
        (None, Some(_)) => bail!("its test has no limit on games, and --games cannot add one; {WAY_OUT}"),
        _ => Ok(()),
    }
}

fn read_log(path: &Path, mut take: impl FnMut(GameRecord) -> Result<()>) -> Result<Option<TornLine>> {
    let mut reader = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => LogReader::new(opened.context(GAMES_FILE)?),
    };
    while let Some(record) = reader.next() {
        let record = record.map_err(|error| anyhow!("{GAMES_FILE}: {error}"))?;
        take(record).with_context(|| format!("{GAMES_FILE}: line {}", reader.line_number()))?;
    }
    Ok(reader.torn())
}

/// Gives a file new contents, so that a reader or a crash finds either the old or the new.
fn replace(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_extension("tmp");
    let write = |mut file: File| file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
    let replaced = File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| format!("cannot write {}", path.display()))
}

fn today() -> String {
    pgn_date(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400)
}

/// The date so many days after 1 January 1970.
fn pgn_date(mut days: u64) -> String {
    let (mut year, mut month) = (1970_u64, 1);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_follow_the_calendar() {
        assert_eq!(
            [0, 11_016, 20_818, 47_541].map(super::pgn_date),
            ["1970.01.01", "2000.02.29", "2026.12.31", "2100.03.01"]
        );
    }
}
