//! An opening book: read and checked before play, then dealt out a round at a time.

use crate::base::rng::Rng;
use crate::record::durable::fingerprint;
use crate::record::{Collection, Entry, Format, StoredGame, game_files};
use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Shuffled by the seed
    Random,
    /// As in the file
    Sequential,
}

pub struct Opening<'a> {
    /// `None` for the start position.
    pub fen: Option<&'a str>,
    /// Parted by spaces.
    pub moves: &'a str,
}

/// The game that a book's first opening names. A pipe is not looked into, as it can be read only once.
pub fn named_game(path: &Path, format: Option<Format>) -> Option<String> {
    let files = (path.is_file() || path.is_dir()).then(|| game_files(&[path.into()]))?.ok()?;
    Collection::new(files, format).quietly().next()?.game.ok()?.game
}

/// Never empty.
pub struct Book {
    /// A line for each opening: its FEN, a tab and its moves. One string keeps a large book as small as its file.
    text: String,
    /// Where each opening begins in `text`, in the order of use.
    starts: Vec<usize>,
}

impl Book {
    /// Reads a book. `check` refuses an opening, or puts it in its standard form.
    pub fn read(
        path: &Path,
        format: Option<Format>,
        mut check: impl FnMut(&mut StoredGame) -> Result<()>,
    ) -> Result<Self> {
        let mut book = Self { text: String::new(), starts: Vec::new() };
        for Entry { file, game, .. } in Collection::new(game_files(&[path.into()])?, format) {
            let place = |line: u64| format!("{file}: line {line}");
            let mut game = game.map_err(|error| anyhow!("{}: {error}", place(error.line())))?;
            check(&mut game).with_context(|| place(game.line))?;
            book.starts.push(book.text.len());
            book.text.extend([game.fen.as_deref().unwrap_or_default(), "\t", &game.moves.join(" "), "\n"]);
        }
        ensure!(!book.starts.is_empty(), "{}: the book is empty: it has no opening", path.display());
        Ok(book)
    }

    /// Sets the order of use. `first` counts from 1.
    pub fn arrange(&mut self, order: Order, seed: u64, first: usize) -> Result<()> {
        ensure!(first <= self.count(), "the book has only {} openings, so it cannot start at {first}", self.count());
        if order == Order::Random {
            Rng::new(seed).shuffle(&mut self.starts);
        }
        self.starts.rotate_left(first - 1);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The hash of the openings themselves, which comments and line ends do not change.
    pub fn fingerprint(&self) -> std::io::Result<String> {
        fingerprint(self.text.as_bytes())
    }

    pub fn for_round(&self, round: u64) -> Opening<'_> {
        let line = self.text[self.starts[(round % self.count() as u64) as usize]..].lines().next();
        let (fen, moves) = line.and_then(|line| line.rsplit_once('\t')).unwrap_or_default();
        Opening { fen: Some(fen).filter(|fen| !fen.is_empty()), moves }
    }
}
