//! `quintile-referee report`.

use super::{Document, Outputs, Summary, summarise};
use crate::base::program::{OrUsage, Status};
use std::path::PathBuf;

/// Summarise a match from its folder, or merge the folders of its shards
///
/// It only reads the folders, so it also works while the match is being played.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee report results
  quintile-referee report results --html results.html
  quintile-referee report results/shard-* --json")]
pub struct ReportArgs {
    /// The --out folder of a match or of each shard, a folder that holds those, or one games.jsonl or PGN
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: ReportArgs) -> anyhow::Result<Status> {
    args.outputs.check()?;
    args.outputs.write(&summarise(&args.folders).or_usage()?)?;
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
