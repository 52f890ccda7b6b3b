//! The command line of `tune`.

use super::parameter::Parameter;
use crate::base::program::{Output, OutputKind};
use crate::base::text::excerpt;
use crate::referee::engines::{EngineKeys, Entrant};
use crate::referee::keys::even_count;
use crate::referee::rules::Rules;
use crate::referee::setup::{ENGINE_KEYS_HELP, PlayArgs};
use crate::talk::ugi::same_name;
use anyhow::{Context, Result, ensure};

const EXAMPLE: &str = "\
Example:
  quintile-referee tune --game chess --engine cmd=./mine tc=2+0.02 --openings book.epd \\
      --parameter RazorMargin=300:100:600 --parameter LmrBase=0.8:0.2:1.5 --games 20000 --out tuning";

/// Tune an engine's options by playing it against itself (SPSA)
#[derive(clap::Args, Debug)]
#[command(after_help = format!("{ENGINE_KEYS_HELP}\n\n{EXAMPLE}"))]
pub struct TuneArgs {
    /// The engine, by the keys below [default: the bundled engine]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Vec<String>,
    /// More keys for the engine, as in a match
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// An option to tune. A fourth number, :STEP, is how far trials differ from the current value [default: range/8]
    #[arg(long, value_name = "NAME=START:MIN:MAX", num_args = 1.., required = true)]
    parameter: Vec<String>,
    /// How many games to play; must be even, as each step is a pair
    #[arg(long, value_name = "N", value_parser = even_count)]
    pub games: u64,
    /// How far a won game moves a parameter at the end of the run, as a share of its step [default: by --games]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub rate: Option<f64>,
    /// Write a page that plots each parameter's path; --out keeps one too, as tune.html
    #[arg(long, value_name = "FILE", value_parser = OutputKind::PAGE)]
    pub html: Option<Output>,
    #[command(flatten)]
    pub play: PlayArgs,
}

fn share(text: &str) -> Result<f64> {
    text.parse().ok().filter(|&share| share > 0.0 && share <= 1.0).context("it must be above 0, and at most 1")
}

impl TuneArgs {
    pub fn rules(&self) -> Result<Rules> {
        self.play.rules(self.engine.iter().chain(&self.each))
    }

    pub fn entrant(&self, rules: &Rules) -> Result<Entrant> {
        let commands = self.engine.iter().filter(|word| word.starts_with("cmd=")).count();
        ensure!(commands <= 1, "tune takes one engine, which plays against itself");
        let each = EngineKeys::parse(&self.each).context("--each")?.over(&EngineKeys::builtin());
        Entrant::new(EngineKeys::parse(&self.engine).context("--engine")?.over(&each), rules).context("--engine")
    }

    pub fn parameters(&self, entrant: &Entrant) -> Result<Vec<Parameter>> {
        let mut parameters: Vec<Parameter> = Vec::new();
        for word in &self.parameter {
            let parameter = Parameter::parse(word).with_context(|| format!("--parameter {}", excerpt(word)))?;
            let is_it = |name: &String| same_name(name, &parameter.name);
            let name = excerpt(&parameter.name);
            ensure!(!parameters.iter().any(|other| is_it(&other.name)), "--parameter {name} is given twice");
            ensure!(
                !entrant.options.iter().any(|(fixed, _)| is_it(fixed)),
                "{name} is both tuned and set by option.{name}"
            );
            parameters.push(parameter);
        }
        Ok(parameters)
    }

    /// See [`super::summary::Summary::confirmation`].
    pub fn confirmation(&self, entrant: &Entrant, rules: &Rules) -> [Vec<String>; 3] {
        let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let key = |word: &str| word.split('=').next().map(|key| if key == "st" { "tc" } else { key }).map(String::from);
        let is_overridden = |word: &&String| self.engine.iter().any(|own| key(own) == key(word));
        let keys = self.each.iter().filter(|word| !is_overridden(word)).chain(&self.engine);
        let mut before = words("quintile-referee match");
        before.extend(self.play.flags_for_a_new_match(rules));
        before.extend(["--each".into(), format!("cmd={}", entrant.cmd)]);
        before.extend(keys.filter(|word| !word.starts_with("cmd=") && !word.starts_with("name=")).cloned());
        before.extend(words("--engine name=tuned"));
        [before, words("--engine name=start"), words("--sprt elo0=0 elo1=5")]
    }
}
