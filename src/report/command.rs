//! `quintile-referee report`.

use super::summarise;
use crate::program::{OrUsage, Status, usage};
use crate::record::{GAMES_FILE, MATCH_FILE};
use anyhow::Context;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Summarise a match from its folder, or merge the folders of its shards
///
/// It only reads the folders, so it also works while the match is being played.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee report results
  quintile-referee report results --html results.html
  quintile-referee report results/shard-* --json")]
pub struct ReportArgs {
    /// The --out folder of a match or of each shard, a folder that holds those, or a games.jsonl
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Also write a self-contained page with plots; - prints it in place of the summary
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: ReportArgs) -> anyhow::Result<Status> {
    let prints_page = args.html.as_deref() == Some(Path::new("-"));
    if prints_page && args.json {
        return Err(usage("--json and --html - would both print to standard output; give --html a file"));
    }
    if let Some(page) = args.html.as_deref().filter(|page| holds_a_match(page, &args.folders)) {
        return Err(usage(format!("--html would overwrite {}; name another file", page.display())));
    }
    let summary = summarise(&args.folders).or_usage()?;
    if let Some(page) = args.html.filter(|_| !prints_page) {
        std::fs::write(&page, summary.to_html())
            .with_context(|| format!("cannot write {}", page.display()))
            .or_usage()?;
    }
    let output = match (prints_page, args.json) {
        (true, _) => summary.to_html(),
        (false, false) => summary.to_text(),
        (false, true) => {
            summary.notes().iter().for_each(|note| log::warn!("{note}"));
            summary.to_json()
        }
    };
    io::stdout().write_all(output.as_bytes())?;
    Ok(Status::Done)
}

/// Whether a file is one that could not be made again: a slip in `--html FILE` must not cost a night's games.
fn holds_a_match(file: &Path, inputs: &[PathBuf]) -> bool {
    file.canonicalize().is_ok_and(|file| {
        let is_input = |input: &PathBuf| input.canonicalize().is_ok_and(|input| input == file);
        file.ends_with(GAMES_FILE) || file.ends_with(MATCH_FILE) || inputs.iter().any(is_input)
    })
}
