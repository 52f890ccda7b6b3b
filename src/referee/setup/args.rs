//! The flags that `match` and `tune` share.

use crate::base::program::{Completing, Output, OutputFolder};
use crate::games::Variant;
use crate::referee::engines::{Entrant, Patience, WireLog};
use crate::referee::game::{Adjudication, Draw, Resign};
use crate::referee::keys::{MAX_CONCURRENCY, count, positive_seconds};
use crate::referee::openings::{OpeningArgs, named_game};
use crate::referee::rules::{Rules, judged_games};
use crate::rules::MAX_GAME_PLIES;
use crate::talk::drivers::Protocol;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::StringValueParser;
use std::time::Duration;

const DEFAULT_MAX_PLIES: usize = 400;
const STARTUP_EXTRA: Duration = Duration::from_secs(20);

pub const ENGINE_KEYS_HELP: &str = "\
Engine keys:
  cmd=PATH         the program, never split; 'builtin' is the bundled engine
  args=TEXT        its arguments, split by shell quoting
  dir=DIR          the folder in which it runs
  name=NAME        its name in the results [default: its id name]
  proto=PROTOCOL   ugi, uci, uai or uhp [default: uci for chess, uai for ataxx, or ugi]
  option.NAME=V    one of its options
  tc=[M/]S[+I]     S seconds (per M moves), I more a move [default: 1+0.01]
  st=S             seconds for each move
  depth=N nodes=N  limits on each search; without tc or st there is no clock
  timemargin=MS    how late a move may be [default: 50]
  ponder=on|off    whether it thinks on its opponent's time [default: off]
  restart=on|off   whether each game gets a fresh process [default: off]";

#[derive(clap::Args, Debug)]
pub struct PlayArgs {
    /// A built-in game, chess, chess960, ataxx, or ugi:NAME for any other [default: the book's game, chess for proto=uci, ataxx for proto=uai, or hexquint]
    #[arg(long, value_name = "NAME", value_parser = Completing(StringValueParser::new(), judged_games), hide_possible_values = true)]
    game: Option<String>,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1, MAX_CONCURRENCY))]
    pub concurrency: usize,
    /// Pin each game's engines to cores of their own (Linux)
    #[arg(long)]
    pub affinity: bool,
    #[command(flatten)]
    pub openings: OpeningArgs,
    /// Draw a game after N plies, its opening included [default: 400; chess and ataxx end by their own rules]
    #[arg(long, value_name = "N", value_parser = count(1, MAX_GAME_PLIES as u64))]
    max_plies: Option<usize>,
    /// Adjudicate losses: movecount=N score=CP [twosided=true]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    resign: Option<Vec<String>>,
    /// Adjudicate draws: movenumber=N movecount=N score=CP
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    draw: Option<Vec<String>>,
    /// The engine that judges a ugi: game, in place of the players' agreement
    #[arg(long, value_name = "COMMAND")]
    judge: Option<String>,
    /// How long to wait for a reply when no clock bounds it
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = positive_seconds)]
    response_timeout: Duration,
    /// How long an engine may take to start [default: 20 more than --response-timeout]
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    startup_timeout: Option<Duration>,
    /// Keep the results in this folder, from which 'resume' or the same command goes on
    #[arg(long, value_name = "DIR")]
    pub out: Option<OutputFolder>,
    /// Append every line to and from the engines to this file, with each game's start and end
    #[arg(long, value_name = "FILE", value_parser = WireLog::KIND)]
    pub log: Option<Output>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

impl PlayArgs {
    /// `keys` are the words of every `--engine` and `--each`.
    pub fn rules<'a>(&self, keys: impl Iterator<Item = &'a String>) -> Result<Rules> {
        if let Some(name) = &self.game {
            return Rules::parse(name);
        }
        let named_by_book =
            self.openings.openings.as_deref().and_then(|path| named_game(path, self.openings.openings_format));
        // A name that we do not know is refused with its line when the book is read.
        if let Some(rules) = named_by_book.and_then(|name| Rules::parse(&name).ok()) {
            return Ok(rules);
        }
        let protocols = keys.filter_map(|word| Protocol::from_str(word.strip_prefix("proto=")?, true).ok());
        let mut implied = protocols.filter_map(Rules::implied_by);
        let Some(rules) = implied.next() else { return Ok(Rules::BuiltIn(Variant::unnamed())) };
        ensure!(implied.all(|other| other.name() == rules.name()), "UCI is for chess and UAI for Ataxx; give --game");
        Ok(rules)
    }

    pub fn adjudication(&self, rules: &Rules) -> Result<Adjudication> {
        Ok(Adjudication {
            max_plies: self.max_plies.unwrap_or(if rules.is_from_a_crate() {
                MAX_GAME_PLIES
            } else {
                DEFAULT_MAX_PLIES
            }),
            resign: self.resign.as_deref().map(Resign::parse).transpose().context("--resign")?,
            draw: self.draw.as_deref().map(Draw::parse).transpose().context("--draw")?,
        })
    }

    pub fn patience(&self) -> Patience {
        let startup = self.startup_timeout.unwrap_or(self.response_timeout + STARTUP_EXTRA);
        Patience { response: self.response_timeout, startup }
    }

    pub fn judge(&self, rules: &Rules) -> Result<Option<Entrant>> {
        let Some(command) = &self.judge else { return Ok(None) };
        ensure!(
            rules.is_foreign(),
            "--judge is for games that are not built in; to have an engine judge this one, write --game ugi:{}",
            rules.name()
        );
        Entrant::judge(command, rules).map(Some).context("--judge")
    }

    /// The flags with which `match` plays games like these, from other openings.
    pub fn flags_for_a_new_match(&self, rules: &Rules) -> Vec<String> {
        let mut words = Vec::new();
        let mut add = |flag: &str, values: Option<Vec<String>>| {
            words.extend(values.into_iter().flat_map(|values| [flag.to_owned()].into_iter().chain(values)));
        };
        let one = |value: Option<String>| value.map(|value| vec![value]);
        let number = |value: Option<usize>| one(value.map(|value| value.to_string()));
        add("--game", one(Some(rules.name())));
        add("--openings", one(self.openings.openings.as_ref().map(|path| path.display().to_string())));
        let format = self.openings.openings_format.and_then(|format| format.to_possible_value());
        add("--openings-format", one(format.map(|format| format.get_name().into())));
        add("--openings-plies", number(self.openings.openings_plies));
        add("--random-plies", number(self.openings.random_plies));
        add("--seed", one(Some(self.openings.seed.wrapping_add(1).to_string())));
        add("--max-plies", number(self.max_plies));
        add("--resign", self.resign.clone());
        add("--draw", self.draw.clone());
        add("--judge", one(self.judge.clone()));
        add("--concurrency", number(Some(self.concurrency).filter(|&games| games > 1)));
        add("--affinity", self.affinity.then(Vec::new));
        words
    }
}
