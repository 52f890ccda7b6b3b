//! Finding the matches that the paths on a command line stand for, and reading their files.

use crate::record::durable::Stored;
use crate::record::{GAMES_FILE, GameRecord, LogReader, MATCH_FILE, PGN_FILE};
use crate::referee::{MatchInfo, Shard};
use anyhow::{Context, bail, ensure};
use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const MAX_GUESSED_PAIRINGS: usize = 1000;

/// A match, or a shard of one.
pub struct Folder {
    pub path: PathBuf,
    pub games: PathBuf,
    pub stored: Stored<MatchInfo>,
}

impl Folder {
    pub fn shard(&self) -> Shard {
        self.stored.settings.shard.unwrap_or(Shard::WHOLE)
    }

    /// Whether it is a file of other people's games, to which no more are to come.
    pub fn has_no_schedule(&self) -> bool {
        self.path == self.games && !super::pgn::is_of_own_match(&self.games)
    }

    /// A match that has only just begun may have no file of games yet.
    pub fn records(&self) -> anyhow::Result<Records> {
        read_records(&self.games, self.stored.stamp.clone(), true)
    }

    /// Refuses a file in which two different games have one number, as when the files of several matches are joined.
    pub fn check_not_joined(&self) -> anyhow::Result<()> {
        let hasher = RandomState::new();
        let mut seen = HashMap::new();
        for (line, record) in read_records(&self.games, None, false)?.map_while(Result::ok) {
            let hash = hasher.hash_one(record.to_line());
            ensure!(
                *seen.entry(record.id).or_insert(hash) == hash,
                "{}: line {line}: this is a second game {}, so the file holds several matches; {USE_RATINGS}",
                self.games.display(),
                record.id
            );
        }
        Ok(())
    }
}

pub const USE_RATINGS: &str = "report on each by itself, or rate them together with 'quintile-referee ratings'";

/// The games of a file, each with its line. An error names the line, but not the file.
pub type Records = Box<dyn Iterator<Item = anyhow::Result<(u64, GameRecord)>>>;

fn read_records(path: &Path, stamp: Option<String>, warns: bool) -> anyhow::Result<Records> {
    if !super::pgn::is_log(path) {
        return Ok(Box::new(super::pgn::records(path, warns)?));
    }
    let mut log = open_log(path)?.stamped(stamp);
    let path = path.to_owned();
    Ok(Box::new(std::iter::from_fn(move || {
        let record = log.next();
        if let Some(torn) = log.torn().filter(|_| warns) {
            log::warn!("{}: line {} is unfinished, and was left out", path.display(), torn.line);
        }
        Some(record?.map(|record| (log.line_number(), record)).map_err(Into::into))
    })))
}

/// At least one folder, each with its settings.
pub fn find(paths: &[PathBuf]) -> anyhow::Result<Vec<Folder>> {
    let (mut folders, mut empty) = (Vec::new(), Vec::new());
    for path in paths {
        let kind = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        let own_folder = path.parent().filter(|_| path.ends_with(GAMES_FILE) || path.ends_with(MATCH_FILE));
        let folder = if kind.is_dir() { Some(path.as_path()) } else { own_folder };
        let loose_games = if kind.is_dir() { path.join(GAMES_FILE) } else { path.clone() };
        if let Some(folder) = folder.filter(|folder| folder.join(MATCH_FILE).exists()) {
            folders.push(open(folder)?);
        } else if path.ends_with(PGN_FILE) && path.with_file_name(MATCH_FILE).exists() {
            folders.push(Folder { games: path.clone(), ..open(&path.with_file_name(""))? });
        } else if loose_games.exists() {
            ensure!(paths.len() == 1, "{} has no {MATCH_FILE}, so it is no shard; {USE_RATINGS}", path.display());
            folders.push(without_settings(loose_games)?);
        } else {
            let inner = matches_in(path).with_context(|| format!("cannot read {}", path.display()))?;
            empty.extend(inner.is_empty().then_some(path));
            folders.extend(inner.iter().map(|folder| open(folder)).collect::<anyhow::Result<Vec<_>>>()?);
        }
    }
    for path in empty {
        let complaint = format!("{} holds no match: it has no {MATCH_FILE}", path.display());
        // A shard may have been killed before it wrote anything. It is then reported as missing.
        ensure!(
            folders.iter().any(|folder| folder.stored.settings.shard.is_some()),
            "{complaint}; give the --out folder of one"
        );
        log::warn!("{complaint}");
    }
    ensure!(!folders.is_empty(), "no folder was given");
    Ok(folders)
}

fn matches_in(parent: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = fs::read_dir(parent)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    folders.retain(|folder| folder.join(MATCH_FILE).exists());
    folders.sort();
    Ok(folders)
}

fn open(path: &Path) -> anyhow::Result<Folder> {
    Ok(Folder { path: path.into(), games: path.join(GAMES_FILE), stored: Stored::read(&path.join(MATCH_FILE))? })
}

/// Reads a `match.json`, however it was saved. The error names the file.
pub fn read_settings(path: &Path) -> anyhow::Result<MatchInfo> {
    Ok(Stored::read(path)?.settings)
}

/// Makes do with the games alone: the engines are ordered as they first meet, and there is no SPRT.
fn without_settings(games: PathBuf) -> anyhow::Result<Folder> {
    ensure!(games.is_file(), "{} is not a regular file", games.display());
    let mut game = None;
    let mut last_pair = 0;
    let mut first_meetings = BTreeMap::new();
    for record in read_records(&games, None, false)? {
        let (_, record) = record.with_context(|| games.display().to_string())?;
        let mut names = [record.white, record.black];
        names.rotate_left(usize::from(record.id.is_multiple_of(2)));
        let mut key = names.clone();
        key.sort();
        let meeting = (record.id, names);
        let earliest = first_meetings.entry(key).or_insert_with(|| meeting.clone());
        *earliest = meeting.min(earliest.clone());
        ensure!(
            first_meetings.len() <= MAX_GUESSED_PAIRINGS,
            "{} has too many engines for one match; {USE_RATINGS}",
            games.display()
        );
        game.get_or_insert(record.game);
        last_pair = last_pair.max(record.pair);
    }
    let Some(game) = game else { bail!("{} holds no games, and has no {MATCH_FILE} beside it", games.display()) };
    let mut meetings: Vec<_> = first_meetings.into_values().collect();
    meetings.sort();
    let mut info = MatchInfo::new(&game, Vec::new());
    for (_, names) in meetings {
        let places = names.map(|name| {
            info.engines.iter().position(|known| *known == name).unwrap_or_else(|| {
                info.engines.push(name);
                info.engines.len() - 1
            })
        });
        info.pairings.push(places);
    }
    info.games = Some(2 * last_pair.div_ceil(info.pairings.len() as u64));
    log::warn!("{} has no {MATCH_FILE} beside it, so its settings and any SPRT are unknown", games.display());
    Ok(Folder { path: games.clone(), games, stored: Stored { settings: info, files: BTreeMap::new(), stamp: None } })
}

fn open_log(path: &Path) -> anyhow::Result<LogReader<Snapshot>> {
    let length = match fs::metadata(path) {
        Ok(kind) if kind.is_file() => kind.len(),
        Ok(_) => bail!("{} is not a regular file", path.display()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
        Err(error) => bail!("cannot read {}: {error}", path.display()),
    };
    Ok(LogReader::new(Snapshot { path: path.into(), offset: 0, length }))
}

/// A file up to the length that it had when first seen. It is open only during a read, since there may be more
/// shards than a process may have open files.
struct Snapshot {
    path: PathBuf,
    offset: u64,
    length: u64,
}

impl Read for Snapshot {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.offset == self.length {
            return Ok(0);
        }
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.take(self.length - self.offset).read(buffer).inspect(|&bytes| self.offset += bytes as u64)
    }
}
