//! The files that the engines load, such as networks and scripts, told apart from those that they write.
//!
//! Any word of an engine's options, arguments or shell script may name a file. No protocol says which of them the
//! engine writes, so that is learnt from how each behaves while the engine runs.

use crate::base::os::quoting;
use crate::record::durable::{Fingerprints, fingerprint, fingerprint_of_file};
use crate::referee::engines::{Entrant, Roster};
use anyhow::{Result, bail};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Programs and networks, which no engine writes, by how their names end and by how they begin.
const LOADED_ENDINGS: [&str; 7] = ["bat", "cmd", "jar", "js", "nnue", "py", "sh"];
const LOADED_STARTS: [&[u8]; 4] = [b"#!", b"\x7FELF", b"MZ", b"QUINTNET"];

const MAX_SCRIPT_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unchanged,
    WrittenByEngine,
    Replaced,
}

struct Watched {
    /// As in `engine 1: nets/new.nnue`.
    name: String,
    entrant: usize,
    path: PathBuf,
    hash: String,
    length: u64,
    is_surely_loaded: bool,
    last_seen: Option<(u64, SystemTime)>,
    /// Until its engine has played so many more games, any change is the engine's doing.
    games_of_doubt: usize,
    state: State,
}

pub struct EngineFiles(Mutex<Vec<Watched>>);

impl EngineFiles {
    /// Must be called before any engine starts.
    pub fn find(roster: &Roster, concurrency: usize) -> Self {
        let mut hashes = HashMap::new();
        let mut files = Vec::new();
        for (place, entrant) in roster.entrants.iter().enumerate() {
            for (word, path) in named_files(entrant) {
                let last_seen = look_at(&path);
                let hash = hashes.entry(path.clone()).or_insert_with(|| fingerprint_of_file(&path).ok()).clone();
                let (Some(hash), Some((length, _))) = (hash, last_seen) else { continue };
                let start = start_of(&path);
                files.push(Watched {
                    name: format!("{}: {word}", roster.role(place)),
                    entrant: place,
                    is_surely_loaded: LOADED_ENDINGS.iter().any(|ending| has_ending(&path, ending))
                        || LOADED_STARTS.iter().any(|magic| start.starts_with(magic)),
                    path,
                    hash,
                    length,
                    last_seen,
                    // By then a process that is restarted for each game has also ended once.
                    games_of_doubt: 2 * concurrency,
                    state: State::Unchanged,
                });
            }
        }
        Self(files.into())
    }

    /// Of the files as they were found, but for those that the engines write.
    pub fn fingerprints(&self) -> Fingerprints {
        let files = self.0.lock();
        let loaded = files.iter().filter(|file| file.state != State::WrittenByEngine);
        loaded.map(|file| (file.name.clone(), file.hash.clone())).collect()
    }

    pub fn written(&self) -> Vec<String> {
        let files = self.0.lock();
        files.iter().filter(|file| file.state == State::WrittenByEngine).map(|file| file.name.clone()).collect()
    }

    /// Takes over what an earlier run learnt.
    pub fn keep_only(&self, loaded: &Fingerprints) {
        self.0.lock().retain(|file| loaded.contains_key(&file.name));
    }

    /// The engines have only just started or ended, which is when they open and close their files.
    pub fn after_start_or_end(&self) {
        self.0.lock().iter_mut().for_each(|file| file.review(true));
    }

    pub fn after_game(&self, entrants: &[usize]) {
        for file in self.0.lock().iter_mut().filter(|file| entrants.contains(&file.entrant)) {
            file.review(file.games_of_doubt > 0);
            file.games_of_doubt = file.games_of_doubt.saturating_sub(1);
        }
    }

    /// A new process would load the new file, and two networks would be scored as one.
    pub fn before_restart(&self, entrant: usize) -> Result<()> {
        for file in self.0.lock().iter_mut().filter(|file| file.entrant == entrant) {
            file.review(file.games_of_doubt > 0);
            if file.state == State::Replaced {
                bail!("{} was changed or removed during the match", file.name);
            }
        }
        Ok(())
    }
}

impl Watched {
    fn review(&mut self, suspects_engine: bool) {
        let now = look_at(&self.path);
        if self.state == State::WrittenByEngine || std::mem::replace(&mut self.last_seen, now) == now {
            return;
        }
        let hash = File::open(&self.path).and_then(|file| fingerprint(file.take(self.length)));
        let begins_as_before = hash.is_ok_and(|hash| hash == self.hash);
        let has_grown = now.is_some_and(|(length, _)| length > self.length);
        self.state = match begins_as_before {
            _ if suspects_engine && !self.is_surely_loaded => State::WrittenByEngine,
            true if !has_grown => State::Unchanged,
            true if !self.is_surely_loaded => State::WrittenByEngine,
            _ => State::Replaced,
        };
    }
}

/// The length and the time of change, of a regular file with something in it.
fn look_at(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
    Some((file.len(), file.modified().ok()?))
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MAX_SCRIPT_BYTES).read_to_end(&mut start));
    start
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Each file that an engine's keys name, or its shell scripts do, by the word that names it.
fn named_files(entrant: &Entrant) -> BTreeMap<String, PathBuf> {
    let folder = Path::new(entrant.dir.as_deref().unwrap_or("."));
    let options = entrant.options.iter().map(|(name, value)| format!("{name}={value}"));
    let keys: Vec<String> = entrant.args.iter().cloned().chain(options).collect();
    let mut words: Vec<_> = words_of(&keys).into_iter().map(|word| (word.to_owned(), folder.join(word))).collect();
    words.extend(words_of_script(entrant.launch.program(), folder));
    let mut files = BTreeMap::new();
    while let Some((word, path)) = words.pop() {
        if !files.contains_key(&word) && look_at(&path).is_some() && !has_ending(&path, "log") {
            words.extend(words_of_script(&path, folder));
            files.insert(word, path);
        }
    }
    files
}

/// Whatever may be a path: a whole phrase, what follows its `=`, and each of its pieces. What is called a log is left
/// out, since an engine may write that unseen, as it outlives a killed referee.
fn words_of(phrases: &[impl AsRef<str>]) -> Vec<&str> {
    let says_log = |key: &str| {
        let mut words = key.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| ["log", "logfile"].iter().any(|log| word.eq_ignore_ascii_case(log)))
    };
    let mut words = Vec::new();
    let mut previous = "";
    for phrase in phrases.iter().map(AsRef::as_ref) {
        let (key, value) = match phrase.split_once('=') {
            Some(parts) => parts,
            None if previous.starts_with('-') && !previous.contains('=') => (previous, phrase),
            None => ("", phrase),
        };
        if !says_log(key) {
            words.extend([phrase, value]);
            words.extend(phrase.split(|letter: char| letter.is_whitespace() || "=,:;&|<>()\"'`@".contains(letter)));
        }
        previous = phrase;
    }
    words
}

/// The words of a shell script or batch file, as paths from where it runs, from its own folder or, after `exec`, from `PATH`.
fn words_of_script(script: &Path, folder: &Path) -> Vec<(String, PathBuf)> {
    let start = start_of(script);
    let text = String::from_utf8_lossy(&start);
    let interpreter = text.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
    let is_named_so = ["sh", "bat", "cmd"].iter().any(|ending| has_ending(script, ending));
    if !is_named_so && !interpreter.split_whitespace().any(|word| word.ends_with("sh")) {
        return Vec::new();
    }
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let phrases: Vec<String> =
        lines.flat_map(|line| quoting::split(line).unwrap_or_else(|| vec![line.into()])).collect();
    let places = |word: &str| {
        // As in `$HERE/engine`, `$(dirname "$0")/engine` and `%~dp0engine.exe`.
        let tail = word.split_once('/').filter(|(head, _)| head.is_empty() || head.starts_with('$'));
        let tail = tail.map_or(word, |(_, tail)| tail);
        let tail = word.split_once("%~dp0").map_or(tail, |(_, tail)| tail.trim_start_matches('\\'));
        [(tail.to_owned(), script.with_file_name("").join(tail)), (word.to_owned(), folder.join(word))]
    };
    let commands = phrases.windows(2).filter(|pair| pair[0] == "exec" && !pair[1].contains('/'));
    let on_path = commands.filter_map(|pair| Some((pair[1].clone(), which::which(&pair[1]).ok()?)));
    words_of(&phrases).into_iter().flat_map(places).chain(on_path).collect()
}
