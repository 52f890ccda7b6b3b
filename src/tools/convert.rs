//! `quintile convert`.

use super::Common;
use super::input::{Choice, Games};
use crate::base::program::{self, OrUsage, OutputFolder, OutputKind, Status};
use crate::record::{Form, StoredGame};
use crate::rules::Side;
use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;

const MAX_NAME_CHARS: usize = 24;

/// Any other file may be someone's only copy of a game, or hold their notes on this one.
const GAME: OutputKind = OutputKind {
    name: "this very game",
    endings: &["pgn", "jsonl", "txt", "trx"],
    recognises: |_| false,
    may_print: false,
};

/// Write games in another form
///
/// Every game is checked against its rules. A bad one is reported with its file and line, and the rest go on.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile convert boardspace/ --to pgn > all.pgn
  quintile convert all.pgn --player Ann --to mzinga --out for-mzinga
  quintile convert match/games.pgn --to jsonl | jq -r .result")]
pub struct Args {
    /// Files of games, and folders that hold them; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The form to write
    #[arg(long, value_enum, value_name = "FORM", ignore_case = true)]
    to: Form,
    /// Write a file for each game into this folder [default: all to standard output]
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<OutputFolder>,
    #[command(flatten)]
    choice: Choice,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let mut written = 0;
    let tally =
        Games::open(&args.files, &args.choice)?.for_each_replayed(common, |file, mut game, variant, play| {
            let (text, warnings) = match game.written_as(args.to, &variant, &play) {
                Ok(converted) => converted,
                Err(cause) => return Ok(Err(cause)),
            };
            for warning in warnings {
                log::warn!("{file}, line {}: {warning}", game.line);
            }
            written += 1;
            match &args.out {
                Some(folder) => {
                    let done = write_file(folder, &file_name(written, &game, args.to), &text);
                    if written == 1 { done.or_usage()? } else { done? }
                }
                None => program::without_progress(|| io::stdout().write_all(text.as_bytes()))?,
            }
            Ok(Ok(()))
        })?;
    if args.to == Form::Mzinga && args.out.is_none() && written > 1 {
        log::warn!("MzingaViewer and hivegame.com read one game from a file; --out FOLDER writes a file for each");
    }
    tally.status("converted")
}

fn write_file(folder: &OutputFolder, name: &str, text: &str) -> Result<()> {
    let is_written = std::fs::read(folder.make()?.join(name)).is_ok_and(|old| old == text.as_bytes());
    if is_written { Ok(()) } else { folder.file(name, GAME)?.write(text.as_bytes()) }
}

/// Such as `00001-Ann-Bo.pgn`.
fn file_name(number: u64, game: &StoredGame, form: Form) -> String {
    let safe = |name: &str| -> String {
        name.chars().take(MAX_NAME_CHARS).map(|sign| if sign.is_alphanumeric() { sign } else { '_' }).collect()
    };
    let names: String =
        Side::BOTH.into_iter().filter_map(|side| Some(format!("-{}", safe(game.player(side)?)))).collect();
    format!("{number:05}{names}.{}", form.ending())
}
