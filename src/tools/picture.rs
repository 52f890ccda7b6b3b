//! Where a picture goes, and in which format.

use crate::base::program::usage;
use crate::view::png;
use anyhow::Context;
use same_file::Handle;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file with one of these endings would be taken for what it is not.
const OTHER_FORMATS: [&str; 11] = ["bmp", "eps", "gif", "jpeg", "jpg", "jsonl", "pdf", "pgn", "tif", "tiff", "webp"];

pub enum Output {
    Stdout,
    Svg(PathBuf),
    Png(PathBuf),
}

impl Output {
    /// `input` is what is to be drawn: a file, `-` or a position.
    pub fn choose(out: Option<&Path>, input: &Path) -> anyhow::Result<Self> {
        let Some(path) = out else { return Ok(Self::Stdout) };
        refuse_to_overwrite(path, input)?;
        match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
            "png" => Ok(Self::Png(path.into())),
            ending if OTHER_FORMATS.contains(&ending) => {
                Err(usage(format!("a picture cannot be written as .{ending}; end the name in .svg or .png")))
            }
            _ => Ok(Self::Svg(path.into())),
        }
    }

    pub fn write(&self, svg: &str) -> anyhow::Result<()> {
        let (path, bytes) = match self {
            Self::Stdout => return Ok(io::stdout().write_all(svg.as_bytes())?),
            Self::Svg(path) => (path, svg.into()),
            Self::Png(path) => {
                (path, png(svg).map_err(|error| usage(format!("{error}; write SVG, or draw fewer diagrams")))?)
            }
        };
        std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// `input` is a file, `-`, or anything else that is no file.
pub fn refuse_to_overwrite(out: &Path, input: &Path) -> anyhow::Result<()> {
    let source = if input == Path::new("-") { Handle::stdin() } else { file_handle(input) };
    match source.is_ok_and(|source| file_handle(out).is_ok_and(|target| target == source)) {
        true => Err(usage(format!("{} is the input, which would be lost; name another file", out.display()))),
        false => Ok(()),
    }
}

/// Only of a regular file, since opening a pipe waits for its other end.
fn file_handle(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::NotFound.into()) }
}
