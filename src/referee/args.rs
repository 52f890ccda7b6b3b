//! The command line of `match`.

use super::arbiter::Rules;
use super::book::{self, Order};
use super::entrant::{EngineKeys, Entrant};
use super::keys;
use super::schedule::{MAX_GAMES, Tournament};
use crate::game::MAX_GAME_PLIES;
use crate::games::Variant;
use crate::record::Shard;
use crate::stats::Sprt;
use crate::text::excerpt;
use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_GAMES: u64 = 100;
const MAX_CONCURRENCY: u64 = 4096;
const MAX_ENGINES: usize = 1000;

pub const AFTER_HELP: &str = "\
Engine keys:
  cmd=PATH         the program, never split; 'builtin' is the bundled engine
  args=TEXT        its arguments, split by shell quoting
  dir=DIR          the folder in which it runs
  name=NAME        its name in the results [default: its id name]
  option.NAME=V    a UGI option
  tc=[M/]S[+I]     S seconds (per M moves), I more a move [default: 1+0.01]
  st=S             seconds for each move
  depth=N nodes=N  limits on each search; without tc or st there is no clock
  timemargin=MS    how late a move may be [default: 50]
  restart=on|off   whether each game gets a fresh process [default: off]

The bundled engine fills the seats when fewer than two are given. These flags of
fastchess and cutechess-cli work too: -engine -each -concurrency -sprt -rounds
-repeat -games -openings -srand -tournament -resign -draw -recover

Examples:
  quintile-referee match --game hexnut --games 20 --each tc=0.5+0.005
  quintile-referee match --engine cmd=./new --engine cmd=./old \\
      --sprt elo0=0 elo1=10 --concurrency 2 --out test";

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub struct MatchArgs {
    /// A built-in game, or ugi:NAME for any other [default: the game that the book names, or hexquint]
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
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
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1, MAX_CONCURRENCY))]
    pub concurrency: usize,
    /// A book of FENs, position lines or PGN games
    #[arg(long, value_name = "FILE", conflicts_with = "random_plies")]
    pub openings: Option<PathBuf>,
    /// The order in which the book is used
    #[arg(long, value_name = "ORDER", default_value = "random", requires = "openings")]
    pub openings_order: Order,
    /// Begin with the Nth opening of that order
    #[arg(long, value_name = "N", default_value_t = 1, requires = "openings", value_parser = count(1, u32::MAX.into()))]
    pub openings_start: usize,
    /// Use only the first N moves of each opening
    #[arg(long, value_name = "N", requires = "openings")]
    pub openings_plies: Option<usize>,
    /// Without a book, begin each pair with N random moves [default: 4]
    #[arg(long, value_name = "N", value_parser = count(0, MAX_GAME_PLIES as u64))]
    pub random_plies: Option<usize>,
    /// The seed of the random moves, and of the book's order
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Draw a game after N plies, its opening included
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = count(1, MAX_GAME_PLIES as u64))]
    pub max_plies: usize,
    /// Stop at a verdict: elo0=A elo1=B [alpha=0.05] [beta=0.05] [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Who meets whom
    #[arg(long, value_name = "KIND", default_value = "roundrobin")]
    pub tournament: Tournament,
    /// Adjudicate losses: movecount=N score=CP [twosided=true]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pub resign: Option<Vec<String>>,
    /// Adjudicate draws: movenumber=N movecount=N score=CP
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pub draw: Option<Vec<String>>,
    /// The engine that judges a ugi: game, in place of the players' agreement
    #[arg(long, value_name = "COMMAND")]
    judge: Option<String>,
    /// How long to wait for a reply when no clock bounds it
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = keys::positive_seconds)]
    pub response_timeout: Duration,
    /// How long an engine may take to start [default: 20 more than --response-timeout]
    #[arg(long, value_name = "SECONDS", value_parser = keys::positive_seconds)]
    pub startup_timeout: Option<Duration>,
    /// Keep the match in this folder; the same command then resumes it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Play only pairs I, I+N, ...; 'report' merges the shards' folders
    #[arg(long, value_name = "I/N", requires = "games")]
    pub shard: Option<Shard>,
    /// Append every line to and from the engines to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

fn count(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn even_count(text: &str) -> Result<u64> {
    let games = keys::whole("it", text, 0..=MAX_GAMES)?;
    ensure!(games.is_multiple_of(2), "it must be even, as each opening is played with both colours");
    Ok(games)
}

impl MatchArgs {
    pub fn rules(&self) -> Result<Rules> {
        if let Some(name) = &self.game {
            return Rules::parse(name);
        }
        let named_by_book = self.openings.as_deref().and_then(book::named_game);
        // A name that we do not know is refused with its line when the book is read.
        Ok(named_by_book.and_then(|name| Rules::parse(&name).ok()).unwrap_or(Rules::BuiltIn(Variant::default())))
    }

    pub fn games(&self) -> Option<u64> {
        self.games.or(self.sprt.is_none().then_some(DEFAULT_GAMES))
    }

    /// The players, at least two.
    pub fn players(&self) -> Result<Vec<Entrant>> {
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
            Entrant::new(overriding.clone().over(&own))
        };
        (0..groups.len().max(2)).map(|place| player(place).with_context(|| format!("engine {}", place + 1))).collect()
    }

    pub fn judge(&self, rules: &Rules) -> Result<Option<Entrant>> {
        let Some(command) = &self.judge else { return Ok(None) };
        ensure!(
            matches!(rules, Rules::Foreign(_)),
            "--judge is for games that are not built in; to have an engine judge this one, write --game ugi:{}",
            rules.name()
        );
        Entrant::judge(command).map(Some).context("--judge")
    }

    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let Some(words) = &self.sprt else { return Ok(None) };
        ensure!(self.engines.0.len() <= 2, "--sprt needs exactly two engines, not {}", self.engines.0.len());
        let mut sprt = Sprt::new(f64::NAN, f64::NAN);
        for word in words {
            let (key, value) = keys::split(word).context("--sprt")?;
            let number = || {
                let number = value.parse().ok().filter(|number: &f64| number.is_finite());
                number.ok_or_else(|| anyhow!("--sprt: {key} must be a number, not '{}'", excerpt(value)))
            };
            match key {
                "elo0" => sprt.elo0 = number()?,
                "elo1" => sprt.elo1 = number()?,
                "alpha" => sprt.alpha = number()?,
                "beta" => sprt.beta = number()?,
                "model" => sprt.model = value.parse().map_err(anyhow::Error::msg)?,
                _ => return Err(keys::unknown(key, &["elo0", "elo1", "alpha", "beta", "model"]).context("--sprt")),
            }
        }
        ensure!(!sprt.elo0.is_nan() && !sprt.elo1.is_nan(), "--sprt needs both bounds, such as elo0=0 elo1=10");
        sprt.validate().map_err(anyhow::Error::msg)?;
        Ok(Some(sprt))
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
