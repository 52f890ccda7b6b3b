//! Hashes that tell whether two runs had the same files and settings.

use serde::Serialize;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const STAMP_DIGITS: usize = 12;

/// The [`fingerprint`] of each file, by the name under which the user knows it.
pub type Fingerprints = BTreeMap<String, String>;

/// The SHA-256, as `sha256sum` prints it.
pub fn fingerprint(mut source: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    let mut chunk = vec![0; 64 << 10];
    while let count @ 1.. = source.read(&mut chunk)? {
        hasher.update(&chunk[..count]);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

pub fn fingerprint_of_file(path: &Path) -> io::Result<String> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()));
    File::open(path).and_then(fingerprint).map_err(named)
}

/// A hash that is short enough to stand on every line.
pub fn stamp_of(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("a stamp's parts have only strings as keys");
    fingerprint(&json[..]).expect("memory can be read")[..STAMP_DIGITS].into()
}
