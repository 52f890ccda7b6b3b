//! The `--out` folder of a tuning run.

use super::course::{Course, Step, TUNE_FORMAT};
use super::spsa::Spsa;
use crate::record::durable::{DurableFolder, Fingerprints, Journal, Settings};
use crate::record::{MATCH_FILE, check_format, json_cause, stated_format};
use crate::referee::Invocation;
use crate::referee::match_info::{SUMMARY_FILE, check_not_lowered};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const STEPS_FILE: &str = "steps.jsonl";
const PAGE_FILE: &str = "tune.html";

pub type Folder = DurableFolder<TuneInfo>;

#[derive(Clone, Serialize, Deserialize)]
pub struct TuneInfo {
    pub format: u32,
    pub game: String,
    pub games: u64,
    pub settings: Value,
    pub hashes: Fingerprints,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<Invocation>,
}

impl Settings for TuneInfo {
    const FILE: &str = "tune.json";
    const FORMAT: u32 = TUNE_FORMAT;
    const NOUN: &str = "a tuning run";
    const MAY_DIFFER: &[&str] = &["games", "command"];

    // A match would write the same summary.
    fn owns(name: &str) -> bool {
        [STEPS_FILE, SUMMARY_FILE, PAGE_FILE, MATCH_FILE].contains(&name)
    }

    fn follow(&mut self, earlier: &Self) -> Result<()> {
        check_not_lowered(earlier.games, self.games)
    }
}

/// Begins or resumes a run, and follows the steps that are there. A refusal changes nothing.
pub fn open_steps(folder: &Folder, spsa: &Spsa, course: &mut Course) -> Result<Journal> {
    folder.journal(STEPS_FILE, folder.stamp(), parse_step, |step| {
        check_step(&step, spsa)?;
        ensure!(!course.has(step.step), "step {} is there twice", step.step);
        course.add(step);
        Ok(())
    })
}

pub fn write_summary(folder: &Folder, json: &str, html: &str) -> Result<()> {
    folder.write(SUMMARY_FILE, json.as_bytes())?;
    folder.write(PAGE_FILE, html.as_bytes())
}

pub fn parse_step(line: &[u8]) -> Result<Step, String> {
    check_format(stated_format(line), TUNE_FORMAT)?;
    serde_json::from_slice(line).map_err(|error| format!("not a step of a tuning run: {}", json_cause(&error)))
}

pub fn check_step(step: &Step, spsa: &Spsa) -> Result<()> {
    ensure!((1..=spsa.steps).contains(&step.step), "step {} is not in the run", step.step);
    ensure!(step.values.len() == spsa.parameters.len(), "it has another number of parameters than the run");
    Ok(())
}
