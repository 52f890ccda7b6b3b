//! The `save` command. It appends, so that no earlier game is lost.

use crate::base::program::{Output, OutputKind, cannot_write};
use crate::record::{GameReader, MATCH_FILE, PGN_FILE, Source, StoredGame};
use anyhow::{Result, ensure};
use std::path::Path;

const PGN: OutputKind = OutputKind { name: "PGN in UTF-8", endings: &["pgn"], recognises: is_pgn, may_print: false };

/// Only UTF-16 has NULs.
fn is_pgn(start: &[u8]) -> bool {
    let mut games = GameReader::new(start).quietly();
    !start.contains(&0) && games.next().is_some_and(|game| game.is_ok_and(|game| game.source == Source::Pgn))
}

pub fn add_game(path: &Path, game: &StoredGame) -> Result<()> {
    ensure!(
        !(path.ends_with(PGN_FILE) && path.with_file_name(MATCH_FILE).exists()),
        "{}: its match writes it anew at each start; name another file",
        cannot_write(path)
    );
    let output = Output::new(path.into(), PGN)?;
    // Another program may have left its last line open.
    let gap = if path.metadata().is_ok_and(|file| file.len() > 0) { "\n\n" } else { "" };
    output.add(format!("{gap}{}", game.to_pgn()).as_bytes())
}
