//! `quintile-referee tune`: finds better values for an engine's options, by playing it against itself.

mod args;
mod course;
mod folder;
mod parameter;
mod spsa;
mod summary;

pub use args::TuneArgs;
pub(super) use folder::TuneInfo;
pub use folder::{check_step, parse_step};
pub use parameter::Parameter;
pub use spsa::Spsa;

use super::Invocation;
use super::engines::{Entrant, Session};
use super::run::{Fixture, Job, Run, Worker, until_interrupted};
use super::setup::Stage;
use crate::base::program::{OrUsage, Status};
use crate::base::text::excerpt;
use crate::record::GameRecord;
use crate::record::durable::Journal;
use anyhow::{Context, Result, ensure};
use course::{Course, Step, TUNE_FORMAT, lead};
use folder::Folder;
use parking_lot::Mutex;
use serde_json::json;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use summary::Summary;

/// The names and values that one engine gets in one step.
type TrialOptions = Vec<(String, String)>;

pub fn run(args: TuneArgs, command: Option<Invocation>) -> Result<Status> {
    until_interrupted("run", args.play.out.as_ref(), |interrupted| tune(&args, command, interrupted))
}

fn tune(args: &TuneArgs, command: Option<Invocation>, interrupted: &AtomicBool) -> Result<Status> {
    let (stage, tuning, started) = Tuning::new(args, command).or_usage()?;
    if let played @ 1.. = tuning.games_recorded() {
        let _ = writeln!(io::stderr(), "resuming after {played} recorded games");
    }
    Run::new(&stage, interrupted).play(&tuning, args.play.concurrency, started)?;
    let summary = tuning.summary();
    io::stdout().write_all(if args.play.json { summary.to_json() } else { summary.to_text() }.as_bytes())?;
    if let Some(page) = &args.html {
        page.write(summary.to_html().as_bytes())?;
    }
    Ok(if summary.course.unscored_pairs > 0 { Status::Failed } else { Status::Done })
}

struct Tuning {
    folder: Option<Folder>,
    info: TuneInfo,
    engine: String,
    spsa: Spsa,
    confirmation: [Vec<String>; 3],
    state: Mutex<State>,
}

struct State {
    course: Course,
    steps: Option<Journal>,
    /// The last step that was handed to a worker.
    handed_out: u64,
}

impl Tuning {
    fn new(args: &TuneArgs, command: Option<Invocation>) -> Result<(Stage, Self, Vec<Session>)> {
        ensure!(args.games > 0, "--games must be at least 2");
        let rules = args.rules()?;
        let entrant = args.entrant(&rules)?;
        let mut parameters = args.parameters(&entrant)?;
        let confirmation = args.confirmation(&entrant, &rules);
        let players = ["plus", "minus"].map(|name| Entrant { name: Some(name.into()), ..entrant.clone() });
        let (stage, mut started) = Stage::new(&args.play, rules, players.into(), &[[0, 1]])?;
        if started.is_empty() {
            started.push(stage.roster.start(0)?);
        }
        for parameter in &mut parameters {
            let fitted = parameter.fit(started[0].engine.options());
            fitted.with_context(|| format!("--parameter {}", excerpt(&parameter.name)))?;
        }
        let mut settings = stage.settings(&args.play);
        settings["engines"] = json!([entrant.settings]);
        settings["parameters"] = json!(parameters);
        settings["rate"] = json!(args.rate);
        let hashes = if args.play.out.is_some() { stage.hashes()? } else { Default::default() };
        let info =
            TuneInfo { format: TUNE_FORMAT, game: stage.rules.name(), games: args.games, settings, hashes, command };
        let spsa = Spsa { parameters, steps: args.games / 2, rate: args.rate, seed: stage.openings.seed };
        let folder = stage.folder(&args.play, info.clone())?;
        let mut course = Course::new(&spsa);
        let steps = folder.as_ref().map(|folder| folder::open_steps(folder, &spsa, &mut course)).transpose()?;
        let engine = entrant.name.unwrap_or_else(|| started[0].engine.name().into());
        let state = State { course, steps, handed_out: 0 }.into();
        Ok((stage, Self { folder, info, engine, spsa, confirmation, state }, started))
    }

    fn summary(&self) -> Summary<'_> {
        let course = self.state.lock().course.clone();
        let Self { info, engine, spsa, confirmation, .. } = self;
        Summary { info, engine, parameters: &spsa.parameters, course, confirmation }
    }

    /// The next step that is still to be played, and the options of its two engines.
    fn next_trial(&self) -> Option<(u64, [TrialOptions; 2])> {
        let mut state = self.state.lock();
        let step = (state.handed_out + 1..=self.spsa.steps).find(|&step| !state.course.has(step))?;
        state.handed_out = step;
        let option = |(parameter, value): (&Parameter, f64)| (parameter.name.clone(), value.to_string());
        let trial = self.spsa.trial(step, &state.course.values);
        Some((step, trial.map(|values| self.spsa.parameters.iter().zip(values).map(option).collect())))
    }

    /// A step counts only once it is on disk. Other steps may have ended since it began, and it adds to theirs.
    fn record(&self, step: u64, games: [GameRecord; 2]) -> Result<()> {
        let results = games.each_ref().map(|game| game.result);
        let mut state = self.state.lock();
        let mut values = state.course.values.clone();
        self.spsa.update(step, lead(results).unwrap_or(0), &mut values);
        let step = Step { format: TUNE_FORMAT, step, results, reasons: games.map(|game| game.reason), values };
        state.steps.as_mut().map_or(Ok(()), |steps| steps.append(&step))?;
        // As it is read back, to the last bit, so that a resumed run goes the same way as an unbroken one.
        state.course.add(serde_json::from_str(&serde_json::to_string(&step)?)?);
        Ok(())
    }
}

impl Job for Tuning {
    fn work(&self, worker: &mut Worker) -> Result<()> {
        while let Some((step, [plus, minus])) = self.next_trial().filter(|_| !worker.run.is_stopping()) {
            let fixture = |id, players| Fixture { id, round: step - 1, players };
            let Some(first) = worker.play(fixture(2 * step - 1, [0, 1]), [&plus, &minus])? else { break };
            let Some(second) = worker.play(fixture(2 * step, [1, 0]), [&minus, &plus])? else { break };
            self.record(step, [first, second]).unwrap_or_else(|error| worker.run.fail_to_record(error));
        }
        Ok(())
    }

    fn length(&self) -> Option<u64> {
        Some(self.info.games)
    }

    fn games_recorded(&self) -> u64 {
        2 * self.state.lock().course.steps_done
    }

    fn running_score(&self) -> String {
        Summary::running_values(&self.spsa.parameters, &self.state.lock().course.values)
    }

    fn is_long_by_nature(&self) -> bool {
        true
    }

    fn forget_files(&self, names: &[String]) -> Result<()> {
        self.folder.as_ref().map_or(Ok(()), |folder| folder.forget(names))
    }

    fn checkpoint(&self, is_final: bool) -> Result<()> {
        if is_final {
            self.state.lock().steps.as_ref().map_or(Ok(()), Journal::sync)?;
        }
        let Some(folder) = &self.folder else { return Ok(()) };
        let summary = self.summary();
        folder::write_summary(folder, &summary.to_json(), &summary.to_html())
    }
}
