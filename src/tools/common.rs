//! The arguments that every subcommand takes.

use crate::base::program::{EngineOptions, OptionSetting, OrUsage, usage};
use crate::games::{Play, Variant};
use crate::record::{GameReader, StoredGame};
use crate::talk::engine::Options;
use crate::talk::ugi::same_name;
use crate::think::search::{FULL_SKILL, Limits, Searcher};
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

#[derive(clap::Args)]
pub struct CommonArgs {
    /// The game and variant, as `quintile games` lists them [default: hexquint]
    #[arg(long, global = true, value_name = "NAME", display_order = 800, value_parser = Variant::parse_to_solve)]
    game: Option<Variant>,
    #[command(flatten)]
    earlier: EngineOptions,
}

// `--option` after a subcommand's name. Were it one global argument, clap would drop those given before the name.
#[derive(clap::Args, Default)]
pub struct LaterOptions {
    /// Set an engine option, such as Hash=64; may be repeated
    #[arg(long = "option", global = true, value_name = "NAME=VALUE", display_order = 801)]
    later_options: Vec<OptionSetting>,
}

impl CommonArgs {
    /// Warns of each option that was given in vain. `used` names those that the subcommand obeys; the engine obeys all.
    pub fn resolve(self, later: LaterOptions, used: Option<(&str, &[&str])>) -> anyhow::Result<Common> {
        if used.is_none_or(|(command, _)| command != "solve") {
            self.game.clone().map(Variant::playable).transpose().or_usage()?;
        }
        let mut given: Vec<String> = self.game.iter().map(|_| "Game".into()).collect();
        let mut options = Options { game: self.game.clone().unwrap_or_else(Variant::unnamed), ..Options::default() };
        for OptionSetting { name, value } in self.earlier.options.iter().chain(&later.later_options) {
            given.push(options.set(name, value).or_usage()?);
        }
        if let Some(game) = self.game.filter(|game| *game != options.game) {
            log::warn!("--game {game} has no effect, since the option Game says {}", options.game);
        }
        for name in &given {
            match used {
                Some((command, used)) if !used.contains(&name.as_str()) => {
                    let others = if used.is_empty() { "none".into() } else { used.join(", ") };
                    log::warn!("the option {name} has no effect on {command}, which uses {others}");
                }
                Some(_) if name == "Seed" && options.settings.skill == FULL_SKILL => {
                    log::warn!("the option Seed has no effect unless Skill is below {FULL_SKILL}");
                }
                _ => {}
            }
        }
        let [game_given, seed_given] = ["Game", "Seed"].map(|option| given.iter().any(|name| name == option));
        Ok(Common { options, game_given, seed_given, passed_on: Vec::new() })
    }

    /// Leaves the options for another engine to judge, but obeys those that also shape our own work.
    pub fn resolve_for_other_engine(self, later: LaterOptions) -> anyhow::Result<Common> {
        let is_among = |option: &OptionSetting, names: &[&str]| names.iter().any(|name| same_name(name, &option.name));
        let all: Vec<OptionSetting> = self.earlier.options.into_iter().chain(later.later_options).collect();
        let options = all.iter().filter(|option| is_among(option, &["Game", "MaxPlies", "MultiPV"])).cloned().collect();
        let own =
            Self { game: self.game, earlier: EngineOptions { options } }.resolve(LaterOptions::default(), None)?;
        Ok(Common { passed_on: all.into_iter().filter(|option| !is_among(option, &["Game"])).collect(), ..own })
    }
}

/// What `--game` and `--option` asked for.
#[derive(Clone)]
pub struct Common {
    pub options: Options,
    /// False when the game is only the default.
    pub game_given: bool,
    pub seed_given: bool,
    /// The options for another engine.
    pub passed_on: Vec<OptionSetting>,
}

impl Common {
    pub fn game(&self) -> &Variant {
        &self.options.game
    }

    /// A fresh searcher with the options given.
    pub fn searcher(&self) -> anyhow::Result<Searcher> {
        self.options.searcher().or_usage()
    }

    /// Says once that the input names another game than `--game` did.
    pub fn warn_if_overridden(&self, stored: &StoredGame) {
        static WARNED: Once = Once::new();
        if let Some(name) = stored.game.as_deref().filter(|&name| self.game_given && name != self.game().name())
            && !WARNED.is_completed()
            && let Some(own) = Variant::parse(name).ok().filter(|own| own != self.game())
        {
            WARNED.call_once(|| log::warn!("--game {} has no effect on a game that says it is {own}", self.game()));
        }
    }
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct SearchLimit {
    /// Search each position this many plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes for each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
}

impl SearchLimit {
    pub fn limits(&self) -> Limits {
        let movetime = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        Limits { depth: self.depth, nodes: self.nodes, movetime, ..Limits::default() }
    }
}

// To be flattened into a subcommand's arguments, as its last positional one.
#[derive(clap::Args)]
pub struct PositionArg {
    /// `startpos` or a FEN, optionally followed by `moves …`, in quotes; - reads it from standard input [default: startpos]
    #[arg(value_name = "POSITION", allow_hyphen_values = true)]
    pub position: Option<String>,
}

impl PositionArg {
    /// The game that the argument describes, under `MaxPlies`, and the settings with the variant that it names.
    pub fn play(&self, common: &Common) -> anyhow::Result<(Play, Common)> {
        let is_piped = self.position.as_deref() == Some("-");
        let mut stored = match self.position.as_deref() {
            Some("-") => only_game_of_input()?,
            line => StoredGame::from_position_line(line.unwrap_or("startpos")).map_err(usage)?,
        };
        common.warn_if_overridden(&stored);
        let replayed =
            if is_piped { stored.replay(common.game()) } else { stored.replay_opening(common.game(), usize::MAX) };
        let (game, play) = replayed.or_usage()?;
        let play = play.under_tournament_rules()?;
        let options = Options { game, ..common.options.clone() };
        Ok((options.capped(play).or_usage()?, Common { options, ..common.clone() }))
    }
}

fn only_game_of_input() -> anyhow::Result<StoredGame> {
    let mut games = GameReader::open(Path::new("-"), None)?;
    let first = games.next().ok_or_else(|| usage("standard input holds no position"))?;
    let first = first.map_err(|error| usage(format!("standard input, line {}: {error}", error.line())))?;
    match games.next() {
        Some(_) => Err(usage("standard input holds more than one position; give one at a time")),
        None => Ok(first),
    }
}
