//! Giving a file new contents, so that a reader or a crash finds either the old or the new.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".quintile-draft-";

/// No one is still writing a draft that was last changed this long ago.
const ABANDONED: Duration = Duration::from_secs(3600);

/// Asks no questions. A file that a user named goes through [`super::Output`].
pub(crate) fn replace<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let write = || -> Result<T> {
        let path = link_target(path);
        let (file, name) = draft_in(folder_of(&path))?.into_parts();
        let mut draft = BufWriter::new(&file);
        let filled = fill(&mut draft)?;
        draft.flush()?;
        // Some file systems have no permissions, and some cannot sync a folder.
        let _ = fs::metadata(&path).and_then(|earlier| file.set_permissions(earlier.permissions()));
        file.sync_data()?;
        // Unlike `persist`, this also replaces a file that someone is reading on Windows.
        fs::rename(&name, &path)?;
        let _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
        Ok(filled)
    };
    write().with_context(|| cannot_write(path))
}

/// Made like any other file, so that others may read it as the user's settings allow.
pub(super) fn draft_in(folder: &Path) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))
}

/// Removes what `kill -9` left behind.
pub(crate) fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && age() > Some(ABANDONED) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A symbolic link stays, and what it points to is replaced, or made.
pub(super) fn link_target(path: &Path) -> PathBuf {
    match path.read_link() {
        Ok(target) => path.canonicalize().unwrap_or_else(|_| folder_of(path).join(target)),
        Err(_) => path.into(),
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
