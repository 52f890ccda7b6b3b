//! What every `--out` folder needs: a lock, a log that survives any crash, and files that are replaced whole.

use crate::base::os;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

pub const SUMMARY_FILE: &str = "summary.json";

/// Locks a folder by its log. The system frees the lock however the referee ends.
pub fn lock_folder(folder: &Path, log: &str) -> Result<File> {
    let name = if os::LOCKS_BAR_READERS { "lock" } else { log };
    let file = File::options().append(true).create(true).open(folder.join(name)).context(name.to_owned())?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!("the folder is in use by another referee"),
        Err(TryLockError::Error(error)) => {
            log::warn!("cannot lock {}, so run one referee in it: {error}", folder.display())
        }
    }
    Ok(file)
}

/// Refuses a folder that lacks its `settings` file and yet holds one of these files, which we would overwrite.
pub fn require_unused(folder: &Path, settings: &str, files: &[&str]) -> Result<()> {
    for name in files {
        let is_used = folder.join(name).metadata().is_ok_and(|file| file.len() > 0);
        ensure!(!is_used, "it holds {name} but no {settings}, so it cannot be resumed; name another folder");
    }
    Ok(())
}

/// A file of lines, open for appending.
pub struct Journal {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl Journal {
    pub fn new(path: PathBuf, file: File) -> Result<Self> {
        Ok(Self { bytes: file.metadata()?.len(), path, file })
    }

    /// Hands a line to the system in one write, after which it survives the referee's death.
    pub fn append(&mut self, line: &[u8]) -> Result<()> {
        self.check_intact()?;
        if let Err(error) = self.file.write_all(line) {
            // If even this fails, what is left is a torn last line, which every reader passes over.
            let _ = self.file.set_len(self.bytes);
            return Err(error).with_context(|| cannot_write(&self.path));
        }
        self.bytes += line.len() as u64;
        Ok(())
    }

    /// An editor that replaces the file leaves us writing to one that has no name. The lengths then differ.
    pub fn check_intact(&self) -> Result<()> {
        ensure!(
            fs::metadata(&self.path).is_ok_and(|file| file.len() == self.bytes),
            "another program changed, replaced or removed {}; the same command resumes from what it now holds",
            self.path.display()
        );
        Ok(())
    }
}

/// Puts a file beyond the reach of a power cut. It may be slow.
pub fn sync(path: &Path) -> Result<()> {
    File::options().append(true).open(path).and_then(|file| file.sync_data()).with_context(|| cannot_write(path))
}

/// Gives a file new contents, so that a reader or a crash finds either the old or the new.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || {
        // A fixed name, so that a draft left by `kill -9` is used again, and does not pile up.
        let name = tempfile::TempPath::try_from_path(path.with_extension("tmp"))?;
        let mut draft = File::create(&name)?;
        draft.write_all(text.as_bytes())?;
        draft.sync_data()?;
        name.persist(path).map_err(|failure| failure.error)
    };
    write().with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
