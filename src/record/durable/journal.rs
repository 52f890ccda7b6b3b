//! A locked file to which finished work is added, a line at a time.

use crate::base::os;
use crate::base::program::cannot_write;
use crate::record::log::{LogReader, Parse, TornLine, with_stamp};
use anyhow::{Context, Result, bail, ensure};
use crossbeam_channel::{Sender, TrySendError};
use serde::Serialize;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most work that a power cut can cost.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub struct Journal {
    path: PathBuf,
    file: File,
    bytes: u64,
    stamp: String,
    /// Wakes the thread that syncs, so that no worker waits for the disk.
    unsynced: Sender<()>,
    _lock: File,
}

impl Journal {
    /// A torn line is cut off, and a whole last line is ended.
    pub(super) fn open(path: PathBuf, lock: File, stamp: String, torn: Option<TornLine>) -> Result<Self> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        let mut mark = Vec::new();
        (&file).take(2).read_to_end(&mut mark)?;
        let is_utf16 = mark == b"\xFF\xFE" || mark == b"\xFE\xFF";
        ensure!(!is_utf16, "it was saved as UTF-16, so nothing can be added; save it as UTF-8");
        if let Some(TornLine { line }) = torn {
            log::warn!("{}: line {line} was cut short; that work will be done again", path.display());
            file.set_len(start_of_line(&file, line)?)?;
        }
        let mut last = [b'\n'];
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        if !is_line_end(last[0]) {
            file.write_all(b"\n")?;
        }
        let file = File::options().append(true).open(&path)?;
        let unsynced = sync_in_background(file.try_clone()?)?;
        Ok(Self { bytes: file.metadata()?.len(), path, file, stamp, unsynced, _lock: lock })
    }

    /// Hands a JSON object to the system in one write, after which it survives the program's death.
    pub fn append(&mut self, entry: &impl Serialize) -> Result<()> {
        self.check_intact()?;
        let line = with_stamp(serde_json::to_vec(entry)?, &self.stamp);
        if let Err(error) = self.file.write_all(&line) {
            // If even this fails, what is left is a torn last line, which every reader passes over.
            let _ = os::truncate(&self.path, self.bytes);
            return Err(error).with_context(|| cannot_write(&self.path));
        }
        self.bytes += line.len() as u64;
        let has_failed = self.unsynced.try_send(()) == Err(TrySendError::Disconnected(()));
        ensure!(!has_failed, "{}: it could not be synced to the disk", cannot_write(&self.path));
        Ok(())
    }

    /// Puts every entry beyond the reach of a power cut. It may be slow.
    pub fn sync(&self) -> Result<()> {
        self.check_intact()?;
        self.file.sync_data().with_context(|| cannot_write(&self.path))
    }

    /// An editor that replaces the file leaves us writing to one that has no name. The lengths then differ.
    fn check_intact(&self) -> Result<()> {
        ensure!(
            fs::metadata(&self.path).is_ok_and(|file| file.len() == self.bytes),
            "another program changed, replaced or removed {}; the same command resumes from what it now holds",
            self.path.display()
        );
        Ok(())
    }
}

/// The system frees the lock however the program ends.
pub(super) fn lock(journal: &Path) -> Result<File> {
    let path = if os::LOCKS_BAR_READERS { journal.with_extension("lock") } else { journal.into() };
    // Windows locks no file that is open only to append.
    let file = File::options().read(true).append(true).create(true).open(&path).with_context(|| cannot_write(&path))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!("the folder is in use by another run"),
        Err(TryLockError::Error(error)) => {
            log::warn!("cannot lock {}, so let only one run write it: {error}", journal.display())
        }
    }
    Ok(file)
}

pub(super) fn replay<E>(
    path: &Path,
    stamp: &str,
    parse: Parse<E>,
    mut take: impl FnMut(E) -> Result<()>,
) -> Result<Option<TornLine>> {
    let mut reader = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => LogReader::of(opened?, parse).stamped(Some(stamp.into())),
    };
    while let Some(entry) = reader.next() {
        take(entry?).with_context(|| format!("line {}", reader.line_number()))?;
    }
    Ok(reader.torn())
}

/// The thread ends when the sender is dropped, or when a sync fails.
fn sync_in_background(file: File) -> io::Result<Sender<()>> {
    let (sender, unsynced) = crossbeam_channel::bounded(1);
    std::thread::Builder::new().spawn(move || {
        while unsynced.recv().is_ok() && file.sync_data().inspect_err(|error| log::error!("{error}")).is_ok() {
            std::thread::sleep(SYNC_INTERVAL);
        }
    })?;
    Ok(sender)
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn start_of_line(mut file: &File, line: u64) -> io::Result<u64> {
    file.rewind()?;
    let (mut number, mut offset, mut previous) = (1, 0, 0);
    for byte in BufReader::new(file).bytes() {
        let byte = byte?;
        if [previous, byte] != *b"\r\n" {
            if number == line {
                break;
            }
            number += u64::from(is_line_end(byte));
        }
        (offset, previous) = (offset + 1, byte);
    }
    Ok(offset)
}
