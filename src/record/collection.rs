//! The games of any number of files and folders.

use super::{Format, GAMES_FILE, GameReader, MATCH_FILE, ReadError, Source, StoredGame};
use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In a folder, the files with these endings are read.
const GAME_ENDINGS: [&str; 6] = ["pgn", "jsonl", "sgf", "trx", "csv", "tsv"];
pub const POSITION_ENDINGS: [&str; 3] = ["txt", "epd", "fen"];

#[derive(Clone)]
pub struct GameFile {
    pub path: PathBuf,
    /// False for one that was found in a folder, where it may well be something else.
    pub is_named: bool,
}

impl GameFile {
    pub fn has_ending(&self, endings: &[&str]) -> bool {
        self.path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    }
}

/// The files that these paths stand for. A match's folder stands for its records. The error names the path.
pub fn game_files(paths: &[PathBuf]) -> io::Result<Vec<GameFile>> {
    let mut files = Vec::new();
    for path in paths {
        let mut found = Vec::new();
        let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()));
        if path.is_dir() {
            gather(path, &mut HashSet::new(), &mut found).map_err(named)?;
            if found.is_empty() {
                let cause = format!(
                    "it has no games: no match, and no file that ends in .{}",
                    [&GAME_ENDINGS[..], &POSITION_ENDINGS].concat().join(", .")
                );
                return Err(named(io::Error::new(io::ErrorKind::InvalidInput, cause)));
            }
        } else {
            if path != Path::new("-") {
                path.metadata().map_err(named)?;
            }
            found.push(GameFile { path: path.clone(), is_named: true });
        }
        files.extend(found);
    }
    Ok(files)
}

fn gather(folder: &Path, visited: &mut HashSet<PathBuf>, files: &mut Vec<GameFile>) -> io::Result<()> {
    // A link may lead back.
    if !visited.insert(folder.canonicalize()?) {
        return Ok(());
    }
    if folder.join(GAMES_FILE).exists() && folder.join(MATCH_FILE).exists() {
        files.push(GameFile { path: folder.join(GAMES_FILE), is_named: false });
        return Ok(());
    }
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_by_cached_key(|name| in_natural_order(name.as_encoded_bytes()));
    for path in names.iter().map(|name| folder.join(name)) {
        if path.is_dir() {
            gather(&path, visited, files)?;
        } else {
            let file = Some(GameFile { path, is_named: false });
            files.extend(file.filter(|file| file.has_ending(&GAME_ENDINGS) || file.has_ending(&POSITION_ENDINGS)));
        }
    }
    Ok(())
}

/// A key by which `round-9` comes before `round-10`.
fn in_natural_order(name: &[u8]) -> Vec<(usize, Vec<u8>)> {
    let runs = name.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

/// A game of a collection, or why there is none.
pub struct Entry {
    /// What messages call its file.
    pub file: Arc<str>,
    /// Its place in that file, from 1.
    pub number: u64,
    pub game: Result<StoredGame, ReadError>,
}

struct OpenFile {
    name: Arc<str>,
    is_named: bool,
    games: GameReader<Box<dyn Read + Send>>,
    count: u64,
}

/// Opens one file at a time. The fault of one file does not end the others.
pub struct Collection {
    files: std::vec::IntoIter<GameFile>,
    format: Option<Format>,
    is_quiet: bool,
    current: Option<OpenFile>,
}

impl Collection {
    pub fn new(files: Vec<GameFile>, format: Option<Format>) -> Self {
        Self { files: files.into_iter(), format, is_quiet: false, current: None }
    }

    /// Gives no warnings, for a first look at files that will be read again.
    pub fn quietly(self) -> Self {
        Self { is_quiet: true, ..self }
    }
}

/// What messages call a file that may be `-`.
pub fn input_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

impl Iterator for Collection {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(file) = &mut self.current
                && let Some(game) = file.games.next()
            {
                let left_out = match &game {
                    Err(error @ ReadError::NoGames { .. }) => Some(error.to_string()),
                    Ok(game) if game.source == Source::Analysis => {
                        Some("it holds analyses or puzzles; name it, if it is meant".into())
                    }
                    _ => None,
                };
                let Some(cause) = left_out.filter(|_| !file.is_named) else {
                    file.count += 1;
                    return Some(Entry { file: file.name.clone(), number: file.count, game });
                };
                if !self.is_quiet {
                    log::warn!("{} is left out: {cause}", file.name);
                }
            }
            self.current = None;
            let GameFile { path, is_named } = self.files.next()?;
            let name: Arc<str> = input_name(&path).into();
            let games = match GameReader::open(&path, self.format) {
                Ok(games) if self.is_quiet => games.quietly(),
                Ok(games) => games,
                Err(cause) => {
                    let game = Err(ReadError::Io { line: 1, cause: cause.kind().into() });
                    return Some(Entry { file: name, number: 1, game });
                }
            };
            self.current = Some(OpenFile { name, is_named, games, count: 0 });
        }
    }
}
