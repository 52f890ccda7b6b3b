//! The engines that the command line names, and the bound on their processes. The page never learns a command.

use anyhow::{Context, bail};
use quintile::Variant;
use quintile::client::{Engine, Launch};
use quintile::internal::base::program::{CommandLine, OptionSetting, OrUsage, usage};
use quintile::internal::base::text::excerpt;
use quintile::internal::talk::ugi::{OptionKind, same_name};
use serde::Serialize;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entrant {
    name: String,
    has_skill: bool,
    #[serde(skip)]
    launch: Launch,
}

pub struct Roster {
    pub engines: Vec<Entrant>,
    /// How long an engine may take to start, or overrun its time.
    pub patience: Duration,
    options: Vec<OptionSetting>,
    places: Arc<Semaphore>,
    max_engines: usize,
}

impl Roster {
    /// Starts each engine once, so that a wrong command or option is refused before the page opens.
    pub fn survey(
        mut commands: Vec<CommandLine>,
        options: Vec<OptionSetting>,
        max_engines: usize,
        patience: Duration,
    ) -> anyhow::Result<Self> {
        if options.iter().any(|option| same_name(&option.name, "Game")) {
            return Err(usage("choose the game with --game, not with --option"));
        }
        if commands.is_empty() {
            commands.push(CommandLine::bundled()?);
        }
        let (mut engines, mut undeclared) = (Vec::<Entrant>::new(), options.clone());
        let last = commands.len() - 1;
        for (index, command) in commands.into_iter().enumerate() {
            let launch = Launch::new(command.program).args(command.args).located().or_usage()?;
            let context = || format!("the engine {}", launch.program().display());
            let mut engine = Engine::start(&launch, patience).with_context(context).or_usage()?;
            apply(&mut engine, &options).with_context(context).or_usage()?;
            undeclared.retain(|option| !engine.has_option(&option.name));
            if let Some(option) = undeclared.first().filter(|_| index == last) {
                // The refusal names the valid options.
                engine.set_option(&option.name, &option.value).with_context(context).or_usage()?;
            }
            let mut name = excerpt(engine.name());
            if engines.iter().any(|other| other.name == name) {
                name = format!("{name} #{}", index + 1);
            }
            engines.push(Entrant { name, has_skill: engine.has_option("Skill"), launch });
        }
        Ok(Self { engines, patience, options, places: Arc::new(Semaphore::new(max_engines)), max_engines })
    }

    /// The value of an `--option`, if it was given and is a number.
    pub fn number(&self, name: &str) -> Option<usize> {
        self.options.iter().rfind(|option| same_name(&option.name, name))?.value.parse().ok()
    }

    /// The page knows an engine by its name, since its place may be another after a restart.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        (self.engines.iter().position(|engine| engine.name == name))
            .ok_or_else(|| format!("quintile-web was started without the engine '{}'", excerpt(name)))
    }

    /// The right to run one process. It waits a little, as the engines of a reloaded tab are still ending.
    pub async fn take_place(&self) -> Result<OwnedSemaphorePermit, String> {
        match tokio::time::timeout(Duration::from_secs(2), self.places.clone().acquire_owned()).await {
            Ok(Ok(place)) => Ok(place),
            _ => Err(format!(
                "the limit of {} running engines is reached; close another tab, or raise --max-engines",
                self.max_engines
            )),
        }
    }

    /// A process that is ready to play `variant`.
    pub fn start(&self, index: usize, variant: &Variant) -> anyhow::Result<Engine> {
        let mut engine = Engine::start(&self.engines[index].launch, self.patience)?;
        engine.set_game(variant.name())?;
        // Or a weak level would make the same mistakes in every game. An `--option Seed` comes after, and holds.
        set_nearest(&mut engine, "Seed", (RandomState::new().hash_one(()) >> 33) as i64)?;
        apply(&mut engine, &self.options)?;
        engine.new_game(self.patience)?;
        if let Some(complaint) = engine.take_complaint() {
            bail!("the engine refused its settings: {}", quintile::internal::base::text::printable(&complaint));
        }
        Ok(engine)
    }
}

/// Sets those options that the engine declares.
fn apply(engine: &mut Engine, options: &[OptionSetting]) -> anyhow::Result<()> {
    for option in options {
        if engine.has_option(&option.name) {
            engine.set_option(&option.name, &option.value)?;
        }
    }
    Ok(())
}

/// Sets a numeric option as near to `value` as its range allows, if the engine has it.
pub fn set_nearest(engine: &mut Engine, name: &str, value: i64) -> anyhow::Result<()> {
    let option = engine.options().iter().find(|option| same_name(&option.name, name));
    if let Some(&OptionKind::Spin { min, max }) = option.map(|option| &option.kind) {
        engine.set_option(name, &value.min(max).max(min).to_string())?;
    }
    Ok(())
}
