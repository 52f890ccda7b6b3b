//! Merging the folders of a match. They are read side by side, lowest id first, so that few pairs wait in the tally.

use super::figures::counted;
use super::folder::{self, Folder, Records, USE_RATINGS};
use super::{Summary, Tally};
use crate::record::GameRecord;
use crate::referee::MatchInfo;
use crate::referee::stats::Sprt;
use anyhow::{Context, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The summary of one match, from any number of its folders. A game that several of them hold counts once.
pub fn summarise(paths: &[PathBuf]) -> anyhow::Result<Summary> {
    summarise_with(paths, None)
}

/// `sprt` takes the place of the match's own test.
pub fn summarise_with(paths: &[PathBuf], sprt: Option<Sprt>) -> anyhow::Result<Summary> {
    let folders = folder::find(paths)?;
    let merged = merge(&folders, sprt);
    // A joined file shows itself by games that seem to be repeated, or that do not fit the first match.
    if !matches!(merged, Ok((_, 0))) {
        folders.iter().try_for_each(Folder::check_not_joined)?;
    }
    let (mut summary, repeats) = merged?;
    summary.finished |= folders[0].has_no_schedule();
    if repeats > 0 {
        log::warn!("{} given more than once and counted once", counted(repeats, "game"));
    }
    Ok(summary)
}

/// Also returns how many games had a number that was already taken.
fn merge(folders: &[Folder], sprt: Option<Sprt>) -> anyhow::Result<(Summary, u64)> {
    let mut info = common_settings(folders)?;
    ensure!(sprt.is_none() || info.pairings.len() == 1, "--sprt needs exactly two engines, not {}", info.engines.len());
    info.sprt = sprt.or(info.sprt);
    let mut unread_copies: BTreeMap<u64, usize> = BTreeMap::new();
    folders.iter().for_each(|folder| *unread_copies.entry(folder.shard().index).or_default() += 1);
    let mut tally = Tally::of_shards(&info, folders[0].shard().count, unread_copies.keys().copied().collect());
    let mut logs = folders.iter().map(Folder::records).collect::<anyhow::Result<Vec<_>>>()?;
    // The next record of each folder, by its id and then by the folder's place.
    let mut heads: BTreeMap<(u64, usize), (u64, GameRecord)> = BTreeMap::new();
    let mut to_advance: Vec<usize> = (0..folders.len()).collect();
    let mut repeats = 0;
    loop {
        for at in to_advance.drain(..) {
            let shard = folders[at].shard().index;
            if let Some((line, record)) = next_record(&folders[at], &mut logs[at])? {
                heads.insert((record.id, at), (line, record));
            } else if *unread_copies.entry(shard).and_modify(|copies| *copies -= 1).or_default() == 0 {
                tally.close_shard(shard);
            }
        }
        let Some(((_, at), (line, record))) = heads.pop_first() else { break };
        let locate = |cause| anyhow!("{}: line {line}: {cause}", folders[at].games.display());
        repeats += u64::from(!tally.add(&record).map_err(locate)?);
        to_advance.push(at);
    }
    Ok((tally.summary(), repeats))
}

fn next_record(folder: &Folder, records: &mut Records) -> anyhow::Result<Option<(u64, GameRecord)>> {
    let file = folder.games.display();
    match records.next().transpose().with_context(|| file.to_string())? {
        Some((line, record)) if !folder.shard().has_pair(record.pair) => {
            bail!("{file}: line {line}: game {} does not belong to shard {}", record.id, folder.shard())
        }
        next => Ok(next),
    }
}

fn common_settings(folders: &[Folder]) -> anyhow::Result<MatchInfo> {
    let first = &folders[0];
    // Not every folder has a fingerprint of every file, so the first's are joined by those of the others.
    let mut common = first.stored.clone();
    for other in &folders[1..] {
        let both = format!("{} and {}", first.path.display(), other.path.display());
        if let Some(difference) = common.difference(&other.stored) {
            bail!("{both} are from different matches ({difference}); {USE_RATINGS}");
        }
        common.files.extend(other.stored.files.clone());
        if first.shard().count != other.shard().count {
            bail!("{both} are from different splits: shards {} and {}", first.shard(), other.shard());
        }
    }
    let infos = || folders.iter().map(|folder| &folder.stored.settings);
    Ok(MatchInfo {
        // Only some shards may have been resumed with more games.
        games: infos().try_fold(0, |most, info| Some(info.games?.max(most))),
        date: infos().filter_map(|info| info.date.clone()).min(),
        shard: None,
        ..common.settings
    })
}
