//! The `--out` folder of any command that resumes.
//!
//! It holds the [`Settings`] with the [`Fingerprints`] of the files that the work depends on, one or more [`Journal`]s
//! of finished work, and files that are derived from those and replaced whole.

mod fingerprint;
mod journal;
mod settings;

pub use fingerprint::{Fingerprints, fingerprint, fingerprint_of_file, stamp_of};
pub use journal::Journal;
pub use settings::{Settings, Stored, read_json, settings_from_json};

use super::log::Parse;
use crate::base::program::{OutputFolder, remove_abandoned_drafts, replace};
use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use std::fs;
use std::path::{Path, PathBuf};

/// The last part of a refusal.
pub const WAY_OUT: &str = "give the same command to resume it, or name another folder";

pub struct DurableFolder<S> {
    path: PathBuf,
    stored: Mutex<Stored<S>>,
}

impl<S: Settings> DurableFolder<S> {
    /// Refuses a folder of other work, or of other things. No file is written before [`Self::journal`].
    pub fn open(out: &OutputFolder, settings: S, files: Fingerprints) -> Result<Self> {
        let stored = Mutex::new(Stored { settings, files, stamp: None });
        let folder = Self { path: out.make()?.into(), stored };
        folder.reconcile().with_context(|| folder.flag())?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The settings as they are stored, with what they took over from an earlier run.
    pub fn stored(&self) -> Stored<S> {
        self.stored.lock().clone()
    }

    /// Marks each line of a journal, so that one from other work is known wherever it is copied.
    pub fn stamp(&self) -> String {
        self.stored.lock().stamp.clone().unwrap_or_default()
    }

    /// The names of the files that are not empty.
    pub fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.path().metadata().is_ok_and(|file| file.len() > 0) {
                names.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        names.sort();
        Ok(names)
    }

    /// Locks a journal, and gives `take` each entry that it has. A refusal changes nothing.
    pub fn journal<E>(
        &self,
        name: &str,
        stamp: String,
        parse: Parse<E>,
        take: impl FnMut(E) -> Result<()>,
    ) -> Result<Journal> {
        let open = || -> Result<Journal> {
            let path = self.path.join(name);
            let lock = journal::lock(&path)?;
            // Another run may have begun the folder while this one had no lock.
            self.reconcile()?;
            let torn = journal::replay(&path, &stamp, parse, take).context(name.to_owned())?;
            let journal = Journal::open(path, lock, stamp, torn).context(name.to_owned())?;
            self.save(&self.stored.lock())?;
            remove_abandoned_drafts(&self.path);
            Ok(journal)
        };
        open().with_context(|| self.flag())
    }

    /// Replaces one of the folder's [own](Settings::owns) files.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        debug_assert!(name == S::FILE || S::owns(name), "{name} could be someone else's file");
        replace(&self.path.join(name), |file| Ok(file.write_all(contents)?))
    }

    /// Drops the fingerprints of files that the work has turned out not to depend on.
    pub fn forget(&self, names: &[String]) -> Result<()> {
        let mut stored = self.stored.lock();
        let dropped = names.iter().filter_map(|name| stored.files.remove(name)).count();
        if dropped > 0 { self.save(&stored) } else { Ok(()) }
    }

    fn flag(&self) -> String {
        format!("--out {}", self.path.display())
    }

    fn save(&self, stored: &Stored<S>) -> Result<()> {
        let text = serde_json::to_string_pretty(stored)? + "\n";
        // Shares of one job may run side by side, and need not all write it.
        let is_saved = fs::read(self.path.join(S::FILE)).is_ok_and(|saved| saved == text.as_bytes());
        if is_saved { Ok(()) } else { self.write(S::FILE, text.as_bytes()) }
    }

    /// Compares this run with what the folder holds, and takes over what must last.
    fn reconcile(&self) -> Result<()> {
        let mut now = self.stored.lock();
        // Another share writes the settings before any other file, so they are looked for last.
        let names = self.names()?;
        let path = self.path.join(S::FILE);
        if path.exists() {
            let has_work = names.iter().any(|name| name.ends_with(".jsonl"));
            now.follow(Stored::read(&path)?, has_work)?;
        } else if let Some(name) = names.iter().find(|name| S::owns(name)) {
            bail!("it holds {name} but no {}, so it cannot be resumed; name another folder", S::FILE);
        }
        if now.stamp.is_none() {
            now.stamp = Some(stamp_of(&(now.settings.identity(), &now.files)));
        }
        Ok(())
    }
}

impl<S: Settings> Stored<S> {
    fn follow(&mut self, earlier: Self, has_work: bool) -> Result<()> {
        let noun = S::NOUN;
        // Through text, so that both sides' decimal numbers are read alike.
        let own: S = serde_json::from_str(&serde_json::to_string(&self.settings)?)?;
        match own.difference(&earlier.settings) {
            Some(difference) if difference.starts_with("hashes") => {
                bail!(
                    "it holds {noun} of another build of an engine, or another book ({difference}); name another folder"
                )
            }
            Some(difference) => bail!("it holds {noun} with other settings ({difference} before); {WAY_OUT}"),
            None => self.settings.follow(&earlier.settings)?,
        }
        // Folders of the first releases have neither a stamp nor such fingerprints, and get them now.
        if earlier.stamp.is_some() && (has_work || self.files == earlier.files) {
            for (name, hash) in &earlier.files {
                ensure!(
                    self.files.get(name) == Some(hash),
                    "it holds {noun} that depends on a file which has since changed ({name}); put the earlier file \
                     back, or name another folder"
                );
            }
            (self.files, self.stamp) = (earlier.files, earlier.stamp);
        }
        Ok(())
    }
}
