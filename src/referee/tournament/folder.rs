//! The `--out` folder: taking it, resuming from it, and adding each game to it.

use super::pgn_file::PgnFile;
use crate::record::{GAMES_FILE, GameRecord, LogReader, MATCH_FILE, PGN_FILE, TornLine, open_log_for_append};
use crate::referee::MatchInfo;
use crate::referee::report::{self, Summary, Tally};
use crate::referee::store::{Journal, SUMMARY_FILE, lock_folder, replace, require_unused, sync};
use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::Timestamp;
use std::fs::{self, File};
use std::io;
use std::path::Path;

pub struct Folder {
    _lock: File,
    pub log: Journal,
    pub pgn: PgnFile,
}

impl Folder {
    /// Begins or resumes a match, and tallies the games that are there. A refusal changes nothing.
    pub fn open(path: &Path, info: &MatchInfo) -> Result<(Self, Tally)> {
        ensure!(path.is_dir() || !path.exists(), "it is a file, not a folder");
        fs::create_dir_all(path)?;
        // Taking the folder makes a file in it, which must not happen to one that was never ours.
        read_settings(path)?;
        let lock = lock_folder(path, GAMES_FILE)?;
        let now = Timestamp::now();
        let (date, started) = match read_settings(path)? {
            Some(earlier) => check_resumable(&earlier, info).map(|()| (earlier.date, earlier.started))?,
            None => (Some(now.strftime("%Y.%m.%d").to_string()), Some(now.to_string())),
        };
        let info = MatchInfo { date, started, ..info.clone() };

        let log_path = path.join(GAMES_FILE);
        let mut tally = Tally::new(&info);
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
        Ok((Self { _lock: lock, log: Journal::new(log_path, log)?, pgn }, tally))
    }
}

/// Puts the games so far beyond the reach of a power cut, and writes their summary. It may be slow.
pub fn checkpoint(folder: &Path, summary: &Summary) -> Result<()> {
    sync(&folder.join(GAMES_FILE))?;
    replace(&folder.join(SUMMARY_FILE), &summary.to_json())
}

fn read_settings(folder: &Path) -> Result<Option<MatchInfo>> {
    let path = folder.join(MATCH_FILE);
    if path.exists() {
        return report::read_settings(&path).map(Some);
    }
    require_unused(folder, MATCH_FILE, &[GAMES_FILE, PGN_FILE, SUMMARY_FILE]).map(|()| None)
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
