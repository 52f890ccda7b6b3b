//! `--json` and `--html`: the forms in which a summary or a rating list is given.

use crate::base::program::{OrUsage, usage};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Each form ends with a newline, and shows users' text harmlessly.
pub trait Document {
    /// What a reader must know before trusting the figures, as sentences. The text and the page include them.
    fn notes(&self) -> Vec<String>;
    fn to_text(&self) -> String;
    fn to_json(&self) -> String;
    fn to_html(&self) -> String;
}

#[derive(clap::Args, Debug)]
pub struct Outputs {
    /// Print JSON in place of the text
    #[arg(long)]
    json: bool,
    /// Also write a self-contained page with plots; - prints it in place of the text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Outputs {
    fn prints_page(&self) -> bool {
        self.html.as_deref() == Some(Path::new("-"))
    }

    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        if self.prints_page() && self.json {
            return Err(usage("--json and --html - would both print to standard output; give --html a file"));
        }
        self.html.as_deref().map_or(Ok(()), |page| check_page_path(page, inputs))
    }

    pub fn write(&self, document: &dyn Document) -> Result<()> {
        if let Some(page) = self.html.as_ref().filter(|_| !self.prints_page()) {
            let written = std::fs::write(page, document.to_html());
            written.with_context(|| format!("cannot write {}", page.display())).or_usage()?;
        }
        let output = match (self.prints_page(), self.json) {
            (true, _) => document.to_html(),
            (false, false) => document.to_text(),
            (false, true) => {
                document.notes().iter().for_each(|note| log::warn!("{note}"));
                document.to_json()
            }
        };
        Ok(io::stdout().write_all(output.as_bytes())?)
    }
}

/// Refuses a file that could not be made again: a slip in `--html FILE` must not cost a night's games.
pub fn check_page_path(page: &Path, inputs: &[PathBuf]) -> Result<()> {
    let holds_results =
        page.extension().is_some_and(|kind| ["json", "jsonl", "pgn"].iter().any(|own| kind.eq_ignore_ascii_case(own)));
    let is_input = |input: &PathBuf| same_file::is_same_file(input, page).unwrap_or(false);
    if page.is_file() && (holds_results || inputs.iter().filter(|input| input.is_file()).any(is_input)) {
        return Err(usage(format!("--html would overwrite {}; name another file", page.display())));
    }
    match page.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(usage(format!("cannot write {}: there is no folder {}", page.display(), folder.display()))),
        None => Ok(()),
    }
}
