//! The course of a tuning run: which steps were played, and where they led. Its size does not grow with the run.

use super::spsa::Spsa;
use crate::record::{GameResult, Reason};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The version of `tune.json`, of the lines of `steps.jsonl` and of the summary.
pub const TUNE_FORMAT: u32 = 1;

/// A plot needs no more points than this.
const MAX_POINTS: u64 = 400;

/// The result is the mean over the last of this many parts of the run, which is less noisy than the last value.
const PARTS: u64 = 2;

/// A line of `steps.jsonl`: one pair of games.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub format: u32,
    pub step: u64,
    /// The first engine was White in the first game, and Black in the second.
    pub results: [GameResult; 2],
    pub reasons: [Reason; 2],
    /// The parameters after this step.
    pub values: Vec<f64>,
}

/// The first engine's wins less its losses; `None` if a game has no result.
pub fn lead(results: [GameResult; 2]) -> Option<i32> {
    let for_white = |result| match result {
        GameResult::P1Win => Some(1),
        GameResult::P2Win => Some(-1),
        GameResult::Draw => Some(0),
        GameResult::None => None,
    };
    Some(for_white(results[0])? - for_white(results[1])?)
}

#[derive(Clone)]
pub struct Course {
    pub values: Vec<f64>,
    pub steps_done: u64,
    pub unscored_pairs: u64,
    pub reasons: BTreeMap<Reason, u64>,
    /// The values after so many steps, at even intervals.
    path: Vec<(u64, Vec<f64>)>,
    /// The sums of the values over the last part of the run, and how many were added.
    late_sums: Vec<f64>,
    late_steps: u64,
    /// Every step below this was played, and so were those in `done_ahead`.
    first_missing: u64,
    done_ahead: BTreeSet<u64>,
    length: u64,
}

impl Course {
    pub fn new(spsa: &Spsa) -> Self {
        let values: Vec<f64> = spsa.parameters.iter().map(|parameter| parameter.start).collect();
        Self {
            path: vec![(0, values.clone())],
            late_sums: vec![0.0; values.len()],
            values,
            steps_done: 0,
            unscored_pairs: 0,
            reasons: BTreeMap::new(),
            late_steps: 0,
            first_missing: 1,
            done_ahead: BTreeSet::new(),
            length: spsa.steps,
        }
    }

    pub fn has(&self, step: u64) -> bool {
        step < self.first_missing || self.done_ahead.contains(&step)
    }

    /// Steps are added in the order in which they ended.
    pub fn add(&mut self, step: Step) {
        self.done_ahead.insert(step.step);
        while self.done_ahead.remove(&self.first_missing) {
            self.first_missing += 1;
        }
        self.steps_done += 1;
        self.unscored_pairs += u64::from(lead(step.results).is_none());
        step.reasons.into_iter().for_each(|reason| *self.reasons.entry(reason).or_default() += 1);
        self.values = step.values;
        if self.steps_done > self.length - self.length / PARTS {
            self.late_sums.iter_mut().zip(&self.values).for_each(|(sum, value)| *sum += value);
            self.late_steps += 1;
        }
        if self.steps_done.is_multiple_of(self.length.div_ceil(MAX_POINTS)) || self.is_finished() {
            self.path.push((self.steps_done, self.values.clone()));
        }
    }

    pub fn is_finished(&self) -> bool {
        self.steps_done == self.length
    }

    /// The best guess so far for a parameter.
    pub fn estimate(&self, place: usize) -> f64 {
        if self.late_steps == 0 { self.values[place] } else { self.late_sums[place] / self.late_steps as f64 }
    }

    /// A parameter's value by the number of games played.
    pub fn path(&self, place: usize) -> Vec<(f64, f64)> {
        self.path.iter().map(|(steps, values)| (2.0 * *steps as f64, values[place])).collect()
    }
}
