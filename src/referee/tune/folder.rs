//! The `--out` folder of a tuning run.

use super::course::{Course, Step, TUNE_FORMAT};
use super::spsa::Spsa;
use super::summary::Summary;
use crate::base::text::LineReader;
use crate::record::{MATCH_FILE, TornLine, open_log_for_append};
use crate::referee::first_difference;
use crate::referee::store::{Journal, SUMMARY_FILE, lock_folder, replace, require_unused, sync};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

const SETTINGS_FILE: &str = "tune.json";
const STEPS_FILE: &str = "steps.jsonl";
const PAGE_FILE: &str = "tune.html";

/// `tune.json`. All but `games` make up the identity of the run.
#[derive(Clone, Serialize, Deserialize)]
pub struct TuneInfo {
    pub format: u32,
    pub game: String,
    pub games: u64,
    pub settings: Value,
    pub hashes: BTreeMap<String, String>,
}

pub struct Folder {
    _lock: File,
    pub steps: Journal,
}

impl Folder {
    /// Begins or resumes a run, and follows the steps that are there. A refusal changes nothing.
    pub fn open(path: &Path, info: &TuneInfo, spsa: &Spsa) -> Result<(Self, Course)> {
        ensure!(path.is_dir() || !path.exists(), "it is a file, not a folder");
        fs::create_dir_all(path)?;
        // Taking the folder makes a file in it, which must not happen to one that was never ours.
        check_resumable(path, info)?;
        let lock = lock_folder(path, STEPS_FILE)?;
        check_resumable(path, info)?;
        let steps_path = path.join(STEPS_FILE);
        let mut course = Course::new(spsa);
        let torn =
            if steps_path.exists() { read_steps(&steps_path, spsa, &mut course).context(STEPS_FILE)? } else { None };
        if let Some(TornLine { line }) = torn {
            log::warn!("{}: line {line} was cut short; its pair will be played again", steps_path.display());
        }
        let file = open_log_for_append(&steps_path, torn).context(STEPS_FILE)?;
        replace(&path.join(SETTINGS_FILE), &(serde_json::to_string_pretty(info)? + "\n"))?;
        Ok((Self { _lock: lock, steps: Journal::new(steps_path, file)? }, course))
    }
}

/// Puts the steps so far beyond the reach of a power cut, and writes their summary and their page.
pub fn checkpoint(folder: &Path, summary: &Summary) -> Result<()> {
    sync(&folder.join(STEPS_FILE))?;
    replace(&folder.join(SUMMARY_FILE), &summary.to_json())?;
    replace(&folder.join(PAGE_FILE), &summary.to_html())
}

fn check_resumable(folder: &Path, now: &TuneInfo) -> Result<()> {
    let path = folder.join(SETTINGS_FILE);
    if !path.exists() {
        return require_unused(folder, SETTINGS_FILE, &[STEPS_FILE, SUMMARY_FILE, PAGE_FILE, MATCH_FILE]);
    }
    let mut lines = LineReader::open(&path)?;
    let text: Result<String, _> =
        std::iter::from_fn(|| lines.next_text()).map(|line| line.map(|line| line.text)).collect();
    let earlier: TuneInfo = serde_json::from_str(&text.context(SETTINGS_FILE)?).context(SETTINGS_FILE)?;
    ensure!(earlier.format == TUNE_FORMAT, "{SETTINGS_FILE} has format {}; upgrade Quintile", earlier.format);
    // Through text, so that both sides' decimal numbers are read alike.
    let identity =
        |info: &TuneInfo| serde_json::from_str(&serde_json::to_string(&TuneInfo { games: 0, ..info.clone() })?);
    match first_difference("", &identity(now)?, &identity(&earlier)?) {
        Some(difference) if difference.starts_with("hashes") => {
            bail!(
                "it holds a run with another build of the engine, or another book ({difference}); name another folder"
            )
        }
        Some(difference) => bail!(
            "it holds a run with other settings ({difference} before); give the same command to resume it, or name \
             another folder"
        ),
        None => ensure!(now.games >= earlier.games, "--games may be raised from {}, but not lowered", earlier.games),
    }
    Ok(())
}

/// Only the last line may be damaged.
fn read_steps(path: &Path, spsa: &Spsa, course: &mut Course) -> Result<Option<TornLine>> {
    let mut torn: Option<TornLine> = None;
    for line in LineReader::open(path)? {
        let line = line.map_err(|error| anyhow!("line {}: {error}", error.number()))?;
        if let Some(TornLine { line }) = torn {
            bail!("line {line}: it was cut short, and is not the last");
        }
        match read_step(&line.text, spsa).with_context(|| format!("line {}", line.number))? {
            Some(step) if course.has(step.step) => bail!("line {}: step {} is there twice", line.number, step.step),
            Some(step) => course.add(step),
            None => torn = Some(TornLine { line: line.number }),
        }
    }
    Ok(torn)
}

/// `None` for a line that was cut short.
pub fn read_step(line: &str, spsa: &Spsa) -> Result<Option<Step>> {
    let step: Step = match serde_json::from_str(line) {
        Err(error) if error.is_eof() => return Ok(None),
        read => read.context("not a step of a tuning run")?,
    };
    ensure!(step.format == TUNE_FORMAT, "format {} is not one that this release reads; upgrade Quintile", step.format);
    ensure!((1..=spsa.steps).contains(&step.step), "step {} is not in the run", step.step);
    ensure!(step.values.len() == spsa.parameters.len(), "it has another number of parameters than the run");
    Ok(Some(step))
}
