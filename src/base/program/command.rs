//! Commands that start an engine.

use super::replace::link_target;
use super::usage;
use crate::base::os::quoting;
use crate::base::text::excerpt;
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A `COMMAND` argument, split by shell quoting. No shell runs it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct CommandLine {
    pub program: PathBuf,
    pub args: Vec<String>,
}

impl CommandLine {
    /// The [`bundled_engine`].
    pub fn bundled() -> anyhow::Result<Self> {
        Ok(Self { program: bundled_engine()?, args: Vec::new() })
    }
}

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A bare path keeps its spaces.
        if Path::new(text).is_file() {
            return Ok(Self { program: text.into(), args: Vec::new() });
        }
        let mut words = split_words(text)?.into_iter();
        let program = words.next().filter(|word| !word.is_empty()).ok_or("the command is empty")?;
        Ok(Self { program: program.into(), args: words.collect() })
    }
}

/// See [`quoting::split`].
pub fn split_words(text: &str) -> Result<Vec<String>, String> {
    quoting::split(text).ok_or_else(|| format!("'{}' has an unclosed quote, or ends in a backslash", excerpt(text)))
}

/// The `quintile` that was installed beside the running program.
pub fn bundled_engine() -> anyhow::Result<PathBuf> {
    let running = std::env::current_exe().context("cannot find the running program, nor the engine beside it")?;
    // Some systems report a link to the program, in a folder that may hold nothing else.
    let engine = link_target(&running).with_file_name(format!("quintile{}", std::env::consts::EXE_SUFFIX));
    match engine.is_file() {
        true => Ok(engine),
        false => Err(usage(format!(
            "the bundled engine is not at {}; keep Quintile's programs in one folder, or name an engine with --engine",
            engine.display()
        ))),
    }
}
