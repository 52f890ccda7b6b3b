//! `quintile-referee report`.

use super::merge::summarise_with;
use super::{Document, Outputs, Summary};
use crate::base::program::{OrUsage, Status};
use crate::referee::keys;
use std::path::{Path, PathBuf};

/// Summarise a match from its folder, or merge the folders of its shards
///
/// It only reads the folders, so it also works while the match is being played.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee report results
  quintile-referee report results --html results.html
  quintile-referee report results/shard-* --json
  quintile-referee report results --sprt elo0=0 elo1=20")]
pub struct ReportArgs {
    /// The --out folder of a match or of each shard, a folder that holds those, or one games.jsonl or PGN
    #[arg(value_name = "DIR", required_unless_present = "sprt")]
    folders: Vec<PathBuf>,
    /// Test the games against these bounds, not the match's own: elo0=A elo1=B [alpha=0.05] [beta=0.05] [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Vec<String>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: ReportArgs) -> anyhow::Result<Status> {
    args.outputs.check()?;
    // The folders may follow the keys.
    let is_key = |word: &String| word.contains('=') && !Path::new(word).exists();
    let (keys, more_folders): (Vec<_>, Vec<_>) = args.sprt.iter().cloned().partition(is_key);
    let sprt = (!args.sprt.is_empty()).then(|| keys::sprt(&keys)).transpose().or_usage()?;
    let folders: Vec<PathBuf> = args.folders.into_iter().chain(more_folders.into_iter().map(Into::into)).collect();
    args.outputs.write(&summarise_with(&folders, sprt).or_usage()?)?;
    Ok(Status::Done)
}

impl Document for Summary {
    fn notes(&self) -> Vec<String> {
        self.notes()
    }

    fn to_text(&self) -> String {
        self.to_text()
    }

    fn to_json(&self) -> String {
        self.to_json()
    }

    fn to_html(&self) -> String {
        self.to_html()
    }
}
