//! `--json` and `--html`: the forms in which a summary or a rating list is given.

use crate::base::program::{Output, OutputKind, usage};
use anyhow::Result;
use std::io::{self, Write};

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
    #[arg(long, value_name = "FILE", value_parser = OutputKind { may_print: true, ..OutputKind::PAGE })]
    html: Option<Output>,
}

impl Outputs {
    fn prints_page(&self) -> bool {
        self.html.as_ref().is_some_and(Output::is_stdout)
    }

    pub fn check(&self) -> Result<()> {
        if self.prints_page() && self.json {
            return Err(usage("--json and --html - would both print to standard output; give --html a file"));
        }
        Ok(())
    }

    pub fn write(&self, document: &dyn Document) -> Result<()> {
        if let Some(page) = self.html.as_ref().filter(|_| !self.prints_page()) {
            page.write(document.to_html().as_bytes())?;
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
