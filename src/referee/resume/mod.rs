//! `quintile-referee resume`: the command that a folder's work goes on with.

mod settings;

use super::invocation::shell_line;
use super::keys::{MAX_CONCURRENCY, count, even_count};
use super::tune::TuneInfo;
use super::{Invocation, MatchInfo};
use crate::record::durable::{Settings, Stored};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Go on with a match or a tuning run, from its folder alone
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  quintile-referee resume results
  quintile-referee resume results --games 2000 --concurrency 8")]
pub struct ResumeArgs {
    /// The --out folder of the match, the shard or the tuning run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Games played at once [default: as last time]
    #[arg(long, value_name = "N", value_parser = count(1, MAX_CONCURRENCY))]
    concurrency: Option<usize>,
    /// Raise the number of games [default: as last time]
    #[arg(long, value_name = "N", value_parser = even_count)]
    games: Option<u64>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl ResumeArgs {
    /// Enters the folder in which the work last ran, and returns the whole command line that goes on with it.
    pub fn prepare(&self) -> Result<Vec<OsString>> {
        let (subcommand, mut command) = self.earlier_command()?;
        for (flag, value) in [("--games", self.games), ("--concurrency", self.concurrency.map(|games| games as u64))] {
            value.into_iter().for_each(|value| command.set(flag, Some(value.to_string())));
        }
        let mut out = self.folder.clone();
        if let Some(earlier) =
            command.folder.filter(|earlier| std::env::current_dir().ok().as_deref() != Some(earlier.as_ref()))
        {
            out = std::path::absolute(out)?;
            if let Err(error) = std::env::set_current_dir(&earlier) {
                log::warn!("it last ran in {earlier}: {error}; its engines and book are looked for from here");
            }
        }
        let words = ["quintile-referee", subcommand].into_iter().chain(command.arguments.iter().map(String::as_str));
        let words = words.chain(self.json.then_some("--json")).chain(["--out"]).map(OsString::from);
        Ok(words.chain([out.into()]).collect())
    }

    fn earlier_command(&self) -> Result<(&'static str, Invocation)> {
        let shown = self.folder.display();
        let (subcommand, kept, arguments, hashes) = if let Some(info) = read::<MatchInfo>(&self.folder)? {
            ("match", info.command.clone(), settings::of_match(&info), info.hashes)
        } else if let Some(info) = read::<TuneInfo>(&self.folder)? {
            ("tune", info.command.clone(), settings::of_tuning(&info), info.hashes)
        } else {
            let mut entries = self.folder.read_dir().with_context(|| format!("cannot read the folder {shown}"))?;
            match entries
                .find_map(|entry| Some(entry.ok()?.path()).filter(|inner| inner.join(MatchInfo::FILE).exists()))
            {
                Some(inner) => bail!(
                    "{shown} holds matches or shards, such as {}; resume each by itself, or run the cluster's script again",
                    inner.display()
                ),
                None => bail!(
                    "{shown} has no {} or {}; give the --out folder of a match or a tuning run",
                    MatchInfo::FILE,
                    TuneInfo::FILE
                ),
            }
        };
        if let Some(command) = kept {
            return Ok((subcommand, command));
        }
        ensure!(
            !hashes.contains_key("book"),
            "{shown} is from a release that did not note where the book is. Give this command once, with the book's path \
             for BOOK, and 'resume' works from then on:\nquintile-referee {subcommand} --openings BOOK {}",
            shell_line(&[arguments, vec![format!("--out={shown}")]].concat())
        );
        log::warn!(
            "{shown} is from a release that did not note its command, so its engines are looked for from here, and \
             --concurrency is 1 unless it is given"
        );
        Ok((subcommand, Invocation { folder: None, arguments }))
    }
}

fn read<S: Settings>(folder: &Path) -> Result<Option<S>> {
    let path = folder.join(S::FILE);
    path.exists().then(|| Ok(Stored::read(&path)?.settings)).transpose()
}
