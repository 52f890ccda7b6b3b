//! The command line of `match`.

use super::schedule::Tournament;
use crate::referee::Shard;
use crate::referee::engines::{EngineKeys, Entrant};
use crate::referee::keys::{self, even_count};
use crate::referee::rules::Rules;
use crate::referee::setup::{ENGINE_KEYS_HELP, PlayArgs};
use crate::referee::stats::Sprt;
use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

const DEFAULT_GAMES: u64 = 100;
const MAX_ENGINES: usize = 1000;

const AFTER_HELP: &str = "\
The bundled engine fills the seats when fewer than two are given. These flags of
fastchess and cutechess-cli work too: -engine -each -concurrency -sprt -rounds
-repeat -games -openings -srand -tournament -resign -draw -recover -use-affinity

Examples:
  quintile-referee match --game hive-mlp --games 20 --engine cmd=./mine --each tc=1+0.01
  quintile-referee match --game chess --engine cmd=./mine --engine cmd=stockfish
  quintile-referee match --engine cmd=./new --engine cmd=./old \\
      --sprt elo0=0 elo1=10 --concurrency 2 --out test";

#[derive(Args, Debug)]
#[command(after_help = format!("{ENGINE_KEYS_HELP}\n\n{AFTER_HELP}"))]
pub struct MatchArgs {
    #[command(flatten)]
    engines: EngineGroups,
    /// Keys for every engine, unless its --engine says otherwise
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    // What `-each` becomes: in fastchess and cutechess-cli its keys outrank an engine's own.
    #[arg(long, num_args = 1.., hide = true)]
    each_overriding: Vec<String>,
    /// Games for each pairing; must be even [default: 100, or no limit under --sprt]
    #[arg(long, value_name = "N", value_parser = even_count)]
    games: Option<u64>,
    /// Stop at a verdict: elo0=A elo1=B [alpha=0.05] [beta=0.05] [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Who meets whom
    #[arg(long, value_name = "KIND", default_value = "roundrobin")]
    pub tournament: Tournament,
    /// Play only pairs I, I+N, ...; 'report' merges the shards' folders, and those side by side share an SPRT
    #[arg(long, value_name = "I/N", requires = "games")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub play: PlayArgs,
}

impl MatchArgs {
    pub fn games(&self) -> Option<u64> {
        self.games.or(self.sprt.is_none().then_some(DEFAULT_GAMES))
    }

    pub fn rules(&self) -> Result<Rules> {
        self.play.rules(self.engines.0.iter().flatten().chain(&self.each).chain(&self.each_overriding))
    }

    /// The players, at least two.
    pub fn players(&self, rules: &Rules) -> Result<Vec<Entrant>> {
        let each = EngineKeys::parse(&self.each).context("--each")?;
        let overriding = EngineKeys::parse(&self.each_overriding).context("-each")?;
        let groups = &self.engines.0;
        ensure!(groups.len() <= MAX_ENGINES, "a tournament takes at most {MAX_ENGINES} engines");
        let player = |place: usize| {
            let own = match groups.get(place) {
                Some(words) => EngineKeys::parse(words)?.over(&each),
                None => each.clone().over(&EngineKeys::builtin()),
            };
            if groups.get(place).is_some() && overriding.contradicts(&own) {
                log::warn!("-each overrides a key of engine {}, as in fastchess; --each would not", place + 1);
            }
            Entrant::new(overriding.clone().over(&own), rules)
        };
        (0..groups.len().max(2)).map(|place| player(place).with_context(|| format!("engine {}", place + 1))).collect()
    }

    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let Some(words) = &self.sprt else { return Ok(None) };
        ensure!(self.engines.0.len() <= 2, "--sprt needs exactly two engines, not {}", self.engines.0.len());
        keys::sprt(words).map(Some)
    }
}

/// The words of each `--engine`. The derived parser would run them together.
#[derive(Debug)]
struct EngineGroups(Vec<Vec<String>>);

impl Args for EngineGroups {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append);
        command.arg(engine.help("An engine, by the keys below; give one --engine for each"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EngineGroups {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(groups.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|groups| *self = groups)
    }
}
