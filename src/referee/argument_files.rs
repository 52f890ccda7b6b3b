//! `@FILE`: arguments that are kept in a file, written as for a shell.

use crate::base::program::split_words;
use crate::base::text::LineReader;
use anyhow::{Context, Result, anyhow, ensure};
use std::ffi::OsString;
use std::path::Path;

/// These end a file that names itself, and one that is no list of arguments.
const MAX_DEPTH: usize = 8;
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 4 << 20;

const NO_BREAK_SPACE: char = '\u{a0}';

/// Puts the words of each file in the place of its `@FILE`. What follows `--` is another program's, and is left alone.
pub fn expand_argument_files(arguments: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut expansion = Expansion::default();
    arguments.into_iter().try_for_each(|word| expansion.add(word, 0))?;
    Ok(expansion.words)
}

#[derive(Default)]
struct Expansion {
    words: Vec<OsString>,
    is_past_flags: bool,
    lines: usize,
    bytes: usize,
}

impl Expansion {
    fn add(&mut self, word: OsString, depth: usize) -> Result<()> {
        self.is_past_flags |= word == "--";
        match word.to_str().and_then(|word| word.strip_prefix('@')).filter(|_| !self.is_past_flags) {
            Some(path) => self.read(path, depth + 1),
            None => {
                self.words.push(word);
                Ok(())
            }
        }
    }

    fn read(&mut self, path: &str, depth: usize) -> Result<()> {
        ensure!(depth <= MAX_DEPTH, "@{path}: files of arguments name each other over {MAX_DEPTH} deep");
        let mut lines = LineReader::open(Path::new(path)).with_context(|| format!("@{path}"))?;
        let words_before = self.words.len();
        while let Some(line) = lines.next_text() {
            let line = line.map_err(|error| anyhow!("@{path}: line {}: {error}", error.number()))?;
            (self.lines, self.bytes) = (self.lines + 1, self.bytes + line.text.len());
            ensure!(
                self.lines <= MAX_LINES && self.bytes <= MAX_BYTES,
                "@{path}: files of arguments may have {MAX_LINES} lines and {} MiB in all",
                MAX_BYTES >> 20
            );
            // A pasted command may have a web page's spaces, and a backslash at the end of each line.
            let text = line.text.trim_end().replace(NO_BREAK_SPACE, " ");
            let words = split_words(&text).or_else(|cause| text.strip_suffix('\\').map_or(Err(cause), split_words));
            let mut words = words.map_err(|cause| anyhow!("@{path}: line {}: {cause}", line.number))?;
            words.pop_if(|word| word == "\\" && text.ends_with(" \\"));
            words.into_iter().try_for_each(|word| self.add(word.into(), depth))?;
        }
        ensure!(self.words.len() > words_before, "@{path}: it holds no arguments");
        Ok(())
    }
}
