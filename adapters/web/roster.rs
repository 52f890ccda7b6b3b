//! The engines that the command line names, and the bound on their processes. The page never learns a command.

use anyhow::{Context, bail};
use quintile::Variant;
use quintile::client::{Engine, Launch, Player};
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
    /// Those of the command line that it declares.
    #[serde(skip)]
    options: Vec<OptionSetting>,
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
            let own: Vec<_> = options.iter().filter(|option| engine.has_option(&option.name)).cloned().collect();
            apply(&mut engine, &own).with_context(context).or_usage()?;
            undeclared.retain(|option| !engine.has_option(&option.name));
            if let Some(option) = undeclared.first().filter(|_| index == last) {
                // The refusal names the valid options.
                engine.set_option(&option.name, &option.value).with_context(context).or_usage()?;
            }
            let (name, has_skill) = (excerpt(engine.name()), engine.has_option("Skill"));
            engines.push(Entrant { name, has_skill, launch, options: own });
        }
        let names = seat_names(&engines.iter().map(|engine| engine.name.as_str()).collect::<Vec<_>>());
        engines.iter_mut().zip(names).for_each(|(engine, name)| engine.name = name);
        Ok(Self { engines, patience, options, places: Arc::new(Semaphore::new(max_engines)), max_engines })
    }

    /// The value of an `--option`, if it was given and is a number.
    pub fn number(&self, name: &str) -> Option<usize> {
        self.options.iter().rfind(|option| same_name(&option.name, name))?.value.parse().ok()
    }

    /// The page knows an engine by its name, since its place may be another after a restart. A stored game may
    /// name another version of it.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        let position =
            |spelling: fn(&str) -> String| self.engines.iter().position(|it| spelling(&it.name) == spelling(name));
        (position(str::to_owned).or_else(|| position(without_version)))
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
        if engine.has_option("ShowWDL") {
            engine.set_option("ShowWDL", "true")?;
        }
        apply(&mut engine, &self.engines[index].options)?;
        engine.new_game(self.patience)?;
        if let Some(complaint) = engine.take_complaint() {
            bail!("the engine refused its settings: {}", quintile::internal::base::text::printable(&complaint));
        }
        Ok(engine)
    }

    /// The engine with its own strength, and one line.
    pub fn reviewer(&self, index: usize, variant: Variant) -> Player {
        let Entrant { launch, options, .. } = &self.engines[index];
        let holds = |option: &&OptionSetting| !["Skill", "MultiPV"].iter().any(|name| same_name(name, &option.name));
        Player::new(launch.clone(), variant, options.iter().filter(holds).cloned().collect(), self.patience)
    }
}

/// A stored game must find its engine after an upgrade, so a name has its version only if that tells two apart.
fn seat_names(id_names: &[&str]) -> Vec<String> {
    let mut names = Vec::new();
    for (index, &own) in id_names.iter().enumerate() {
        let plain = without_version(own);
        let has_sibling = id_names.iter().any(|&other| other != own && without_version(other) == plain);
        let name = if has_sibling { own.to_owned() } else { plain };
        names.push(if names.contains(&name) { format!("{name} #{}", index + 1) } else { name });
    }
    names
}

/// Without words such as `0.2.1` or `v3`.
fn without_version(name: &str) -> String {
    let is_version = |word: &str| word.trim_start_matches('v').starts_with(|sign: char| sign.is_ascii_digit());
    let words = name.split(' ').enumerate().filter(|&(place, word)| place == 0 || !is_version(word));
    words.map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

fn apply(engine: &mut Engine, options: &[OptionSetting]) -> anyhow::Result<()> {
    Ok(options.iter().try_for_each(|option| engine.set_option(&option.name, &option.value))?)
}

/// Sets a numeric option as near to `value` as its range allows, if the engine has it.
pub fn set_nearest(engine: &mut Engine, name: &str, value: i64) -> anyhow::Result<()> {
    let option = engine.options().iter().find(|option| same_name(&option.name, name));
    if let Some(&OptionKind::Spin { min, max }) = option.map(|option| &option.kind) {
        engine.set_option(name, &value.min(max).max(min).to_string())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_version_only_beside_another_version() {
        let names = seat_names(&["Quintile 0.1.0", "Bee v2", "Quintile 0.1.0", "Bee v3", "8x8 Trax 1.2"]);
        assert_eq!(names, ["Quintile", "Bee v2", "Quintile #3", "Bee v3", "8x8 Trax"]);
    }
}
