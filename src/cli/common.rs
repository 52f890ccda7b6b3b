//! The arguments that every subcommand takes.

use crate::engine::Options;
use crate::games::{Play, Variant};
use crate::program::{EngineOptions, OptionSetting, OrUsage};
use crate::search::Searcher;

#[derive(clap::Args)]
pub struct CommonArgs {
    /// The game and variant, as `quintile games` lists them [default: hexquint]
    #[arg(long, global = true, value_name = "NAME", display_order = 800)]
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
    pub fn resolve(self, later: LaterOptions) -> anyhow::Result<Common> {
        let mut game_given = self.game.is_some();
        let mut options = Options { game: self.game.unwrap_or_default(), ..Options::default() };
        for OptionSetting { name, value } in self.earlier.options.iter().chain(&later.later_options) {
            game_given |= options.set(name, value).or_usage()? == "Game";
        }
        Ok(Common { options, game_given })
    }
}

/// What `--game` and `--option` asked for.
pub struct Common {
    pub options: Options,
    /// False when the game is only the default.
    pub game_given: bool,
}

impl Common {
    pub fn game(&self) -> &Variant {
        &self.options.game
    }

    /// A fresh searcher with the options given.
    pub fn searcher(&self) -> anyhow::Result<Searcher> {
        self.options.searcher().or_usage()
    }
}

// To be flattened into a subcommand's arguments, as its last positional one.
#[derive(clap::Args)]
pub struct PositionArg {
    /// `startpos` or a FEN, optionally followed by `moves …`, in quotes [default: startpos]
    #[arg(value_name = "POSITION", allow_hyphen_values = true)]
    pub position: Option<String>,
}

impl PositionArg {
    /// The game that the argument describes, under `MaxPlies`.
    pub fn play(&self, common: &Common) -> anyhow::Result<Play> {
        common.options.position(self.position.as_deref().unwrap_or("startpos")).or_usage()
    }
}
