//! The one writer of files that a user names.
//!
//! A flag for such a file is `#[arg(value_parser = KIND)] flag: Output`, and one for a folder is an [`OutputFolder`].
//! [`super::run`] checks them all before the command begins. Any `PathBuf` among the arguments counts as an input.

use super::replace::{cannot_write, draft_in, folder_of, link_target, replace};
use crate::base::os;
use anyhow::{Context, Result, bail, ensure};
use clap::ArgMatches;
use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use same_file::Handle;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf, absolute};

/// How much of a file is read to tell its kind.
const START_BYTES: u64 = 1 << 20;

/// A file with one of these endings is taken for that format, by people and by programs.
const TELLING_ENDINGS: [&str; 17] = [
    "bmp", "eps", "gif", "htm", "html", "jpeg", "jpg", "json", "jsonl", "nnue", "pdf", "pgn", "png", "svg", "tif",
    "tiff", "webp",
];

/// A kind of output. Only a file of the same kind is ever replaced or added to.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    /// With its article: `a proof`.
    pub name: &'static str,
    /// How the name of such a file may end.
    pub endings: &'static [&'static str],
    /// Whether a file that begins with these bytes is of this kind, from this release or any earlier one.
    pub recognises: fn(&[u8]) -> bool,
    /// Whether `-` means standard output.
    pub may_print: bool,
}

impl OutputKind {
    pub const PAGE: Self = Self {
        name: "a page by Quintile",
        endings: &["html", "htm"],
        recognises: |start| {
            let policy = br#"content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"#;
            start.starts_with(b"<!DOCTYPE html><html") && memchr::memmem::find(start, policy).is_some()
        },
        may_print: false,
    };
}

impl From<OutputKind> for ValueParser {
    fn from(kind: OutputKind) -> Self {
        PathBufValueParser::new().map(move |path| Output { path, kind }).into()
    }
}

/// A file that a command was told to write. It keeps its path to itself, so that nothing else can write there.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
}

impl Output {
    /// A checked output that no flag names by itself.
    pub fn new(path: PathBuf, kind: OutputKind) -> Result<Self> {
        let output = Self { path, kind };
        output.check(&[], &[]).map(|()| output)
    }

    pub fn is_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn has_ending(&self, ending: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    pub fn write(&self, contents: &[u8]) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(contents)?))
    }

    /// The file is replaced only if `fill` succeeds.
    pub fn write_with<T>(&self, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        if self.is_stdout() {
            return fill(&mut io::stdout());
        }
        if self.is_stream() {
            return fill(&mut self.open_to_add()?).with_context(|| cannot_write(&self.path));
        }
        self.prepare()?;
        replace(&self.path, fill)
    }

    /// Adds all of `contents` to the end of the file, or none.
    pub fn add(&self, contents: &[u8]) -> Result<()> {
        let mut file = self.open_to_add()?;
        let length = file.metadata()?.len();
        let added = file.write_all(contents).and_then(|()| if self.is_stream() { Ok(()) } else { file.sync_data() });
        added.inspect_err(|_| drop(os::truncate(&self.path, length))).with_context(|| cannot_write(&self.path))
    }

    pub fn open_to_add(&self) -> Result<File> {
        self.prepare()?;
        File::options().append(true).create(true).open(&self.path).with_context(|| cannot_write(&self.path))
    }

    /// Another file may have taken the name during the work, and an [`OutputFolder`] may be still to make.
    fn prepare(&self) -> Result<()> {
        let prepared = self.check_kind().and_then(|()| Ok(fs::create_dir_all(folder_of(&self.path))?));
        prepared.with_context(|| cannot_write(&self.path))
    }

    /// A device or a pipe has nothing to lose, and neither has a file that the shell opened for us.
    fn is_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
            || self.path.is_symlink() && (self.is(Handle::stdout()) || self.is(Handle::stderr()))
    }

    fn is(&self, other: io::Result<Handle>) -> bool {
        other.is_ok_and(|other| file_handle(&self.path).is_ok_and(|own| own == other))
    }

    fn check(&self, inputs: &[&PathBuf], folders: &[&OutputFolder]) -> Result<()> {
        os::survive_file_size_limit();
        let check = || {
            if self.is_stdout() {
                ensure!(self.kind.may_print, "standard output carries the result, so name a file");
                return Ok(());
            }
            let is_input = self.is(Handle::stdin()) || inputs.iter().any(|input| self.is(file_handle(input)));
            ensure!(!is_input, "it is the input, which would be lost; name another file");
            self.check_kind()?;
            self.check_ending()?;
            self.check_access(folders)
        };
        check().with_context(|| cannot_write(&self.path))
    }

    fn check_kind(&self) -> Result<()> {
        let names_folder = self.path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!names_folder && !self.path.is_dir(), "it is a folder; name a file");
        let mut start = Vec::new();
        if self.path.is_file() && !self.is_stream() {
            File::open(&self.path)?.take(START_BYTES).read_to_end(&mut start)?;
        }
        ensure!(
            start.is_empty() || (self.kind.recognises)(&start),
            "that would overwrite or spoil a file that is not {}; name another file, or remove that one",
            self.kind.name
        );
        Ok(())
    }

    fn check_ending(&self) -> Result<()> {
        let OutputKind { name, endings, .. } = self.kind;
        match TELLING_ENDINGS.iter().find(|ending| self.has_ending(ending) && !endings.contains(ending)) {
            Some(ending) => bail!("{name} is not a .{ending} file; end the name in .{}", endings.join(" or .")),
            None => Ok(()),
        }
    }

    fn check_access(&self, folders: &[&OutputFolder]) -> Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        let path = absolute(link_target(&self.path))?;
        let folder = folder_of(&path);
        let own = folders.iter().filter_map(|folder| absolute(&folder.0).ok()).find(|own| path.starts_with(own));
        ensure!(own.as_ref() != Some(&path), "it is also named as a folder; name another file");
        if !folder.is_dir() {
            ensure!(own.is_some(), "there is no folder {}", folder_of(&self.path).display());
            return Ok(());
        }
        match File::options().append(true).open(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(draft_in(folder).map(drop)?),
        }
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// Only of a regular file, since opening a pipe waits for its other end.
fn file_handle(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::NotFound.into()) }
}

/// A folder that a command was told to fill: with an [`Output`] for each file, or as a durable folder.
#[derive(Clone, Debug)]
pub struct OutputFolder(PathBuf);

impl OutputFolder {
    /// Makes the folder, if need be.
    pub(crate) fn make(&self) -> Result<&Path> {
        fs::create_dir_all(&self.0).with_context(|| cannot_write(&self.0))?;
        Ok(&self.0)
    }

    pub fn file(&self, name: &str, kind: OutputKind) -> Result<Output> {
        Output::new(self.make()?.join(name), kind)
    }

    fn check(&self) -> Result<()> {
        os::survive_file_size_limit();
        let check = || {
            let nearest = self.0.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
            ensure!(nearest.is_dir(), "{} is a file, not a folder", nearest.display());
            Ok(draft_in(nearest).map(drop)?)
        };
        check().with_context(|| cannot_write(&self.0))
    }
}

impl ValueParserFactory for OutputFolder {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().map(Self).into()
    }
}

impl fmt::Display for OutputFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

/// Refuses a command line with an output that cannot be written, or that would destroy something.
pub(super) fn check_all(matches: &ArgMatches) -> Result<()> {
    let (outputs, folders) = (values::<Output>(matches), values::<OutputFolder>(matches));
    folders.iter().try_for_each(|folder| folder.check())?;
    for (place, output) in outputs.iter().enumerate() {
        let is_same = |other: &&Output| absolute(&other.path).ok() == absolute(&output.path).ok();
        ensure!(!outputs[..place].iter().any(is_same), "{output} is named for two outputs; give each its own file");
        output.check(&values(matches), &folders)?;
    }
    Ok(())
}

/// All the arguments of one type, those of subcommands included.
fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches) -> Vec<&T> {
    let levels = std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
    let by_flag = levels.flat_map(|level| level.ids().filter_map(|id| level.try_get_many(id.as_str()).ok()?));
    by_flag.flatten().collect()
}
