//! The file that says what a folder's work is.

use super::Fingerprints;
use crate::base::text::LineReader;
use crate::record::{check_format, stated_format};
use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::Path;

const MAX_JSON_BYTES: usize = 16 << 20;

/// All that decides the work of one kind of folder, as a JSON object with a `format`.
pub trait Settings: Clone + Serialize + DeserializeOwned {
    const FILE: &str;
    /// The newest format that this release reads.
    const FORMAT: u32;
    /// With its article: `a match`.
    const NOUN: &str;
    /// The keys that may differ between two runs of the same work, as far as [`Settings::follow`] allows.
    const MAY_DIFFER: &[&str] = &[];

    /// Whether the work may overwrite a file of this name. A folder that has one, but no settings, is refused.
    fn owns(name: &str) -> bool;

    /// Refuses settings that were read, but make no sense.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a change that cannot be resumed from, and takes over what must last.
    fn follow(&mut self, _earlier: &Self) -> Result<()> {
        Ok(())
    }

    fn identity(&self) -> Value {
        let mut identity = serde_json::to_value(self).unwrap_or_default();
        if let Some(keys) = identity.as_object_mut() {
            keys.retain(|key, _| key != "format" && !Self::MAY_DIFFER.contains(&key.as_str()));
        }
        identity
    }

    /// The first setting in which two runs differ, as `NAME: OURS against THEIRS`; `None` if they are of one work.
    fn difference(&self, other: &Self) -> Option<String> {
        first_difference("", &self.identity(), &other.identity())
    }
}

pub fn settings_from_json<S: Settings>(text: &str) -> Result<S, String> {
    check_format(stated_format(text.as_bytes()), S::FORMAT)?;
    let settings: S =
        serde_json::from_str(text).map_err(|error| format!("not the settings of {}: {error}", S::NOUN))?;
    settings.validate().map(|()| settings)
}

/// The whole of a [`Settings::FILE`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored<S> {
    #[serde(flatten)]
    pub settings: S,
    #[serde(default, skip_serializing_if = "Fingerprints::is_empty")]
    pub files: Fingerprints,
    /// Made when the folder was begun, and kept from then on.
    pub stamp: Option<String>,
}

impl<S: Settings> Stored<S> {
    /// The error names the file.
    pub fn read(path: &Path) -> Result<Self> {
        read_json(path, |text| {
            // Read by themselves, the settings give an error that has its line.
            let settings = settings_from_json(text)?;
            let Stored { files, stamp, .. } =
                serde_json::from_str::<Stored<Value>>(text).map_err(|error| error.to_string())?;
            Ok(Self { settings, files, stamp })
        })
    }

    /// Like [`Settings::difference`], with the files of which both have a fingerprint.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let changed = self.files.iter().find(|&(name, hash)| other.files.get(name).is_some_and(|own| own != hash));
        self.settings.difference(&other.settings).or(changed.map(|(name, _)| format!("{name} is not the same file")))
    }
}

/// Reads a small file of JSON, however it was saved. The error names the file.
pub fn read_json<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
    let mut lines = LineReader::open(path)?;
    let mut text = String::new();
    while let Some(line) = lines.next_text() {
        let line = line.map_err(|error| anyhow!("{}: line {}: {error}", path.display(), error.number()))?;
        text.extend([if line.text.trim_start().starts_with('#') { "" } else { &line.text }, "\n"]);
        ensure!(text.len() <= MAX_JSON_BYTES, "{}: it is too large to be a file of settings", path.display());
    }
    parse(&text).map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

/// The first place at which two values differ, as `PATH: OURS against THEIRS`.
fn first_difference(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Object(our_keys), Value::Object(their_keys)) => {
            // Whatever else differs usually changes a hash too, and says more.
            let mut keys: Vec<&String> = our_keys.keys().chain(their_keys.keys()).collect();
            keys.sort_by_key(|key| *key == "hashes");
            keys.into_iter().find_map(|key| first_difference(&format!("{path}.{key}"), &ours[key], &theirs[key]))
        }
        (Value::Array(our_items), Value::Array(their_items)) if our_items.len() == their_items.len() => {
            (0..our_items.len()).find_map(|at| first_difference(&format!("{path}[{at}]"), &ours[at], &theirs[at]))
        }
        _ => Some(format!("{}: {ours} against {theirs}", path.trim_start_matches('.').escape_debug())),
    }
}
