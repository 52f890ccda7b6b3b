//! The files and folders of games that a command is given.

use super::Common;
use crate::base::program::{self, OrUsage, Status};
use crate::base::text::{excerpt, nearest, player_name, spelt_apart};
use crate::games::{Play, Variant};
use crate::record::{Collection, Entry, Format, GameFile, ReadError, StoredGame, game_files, input_name};
use crate::rules::Side;
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// More is not read twice just to give a progress bar its length.
const MAX_COUNTED_BYTES: u64 = 32 << 20;
/// So many names are kept, to point out those that are like `--player`.
const MAX_NAMES: usize = 10_000;

// To be flattened into a subcommand's arguments, after its files.
#[derive(clap::Args)]
pub struct Choice {
    /// The format of the files [default: told from their content]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    pub input_format: Option<Format>,
    /// Keep to the games of this player
    #[arg(long, value_name = "NAME", value_parser = |name: &str| Ok::<_, String>(player_name(name)))]
    pub player: Option<String>,
}

/// The games that were chosen. Only the fault of a file that stands alone [ends](ReadError::ends_file) them.
pub struct Games {
    /// What messages call them all.
    pub name: String,
    /// Whether a result has to say which file it is from.
    pub are_several: bool,
    files: Vec<GameFile>,
    format: Option<Format>,
    entries: Collection,
    player: Option<PlayerSearch>,
}

struct PlayerSearch {
    name: String,
    is_found: bool,
    others: BTreeSet<String>,
}

impl Games {
    pub fn open(paths: &[PathBuf], Choice { input_format, player }: &Choice) -> Result<Self> {
        let files = game_files(paths).or_usage()?;
        if paths.iter().any(|path| path == Path::new("-")) && io::stdin().is_terminal() {
            log::warn!("reading from the terminal; Ctrl-D ends the input");
        }
        Ok(Self {
            name: if let [path] = paths { input_name(path) } else { "the input".into() },
            are_several: !matches!(&files[..], [file] if file.is_named),
            entries: Collection::new(files.clone(), *input_format),
            files,
            format: *input_format,
            player: player.clone().map(|name| PlayerSearch { name, is_found: false, others: BTreeSet::new() }),
        })
    }

    /// The sum of `weigh` over the games, if a bar will be shown and counting is quick. A bad game counts 1.
    pub fn count_for_progress(&self, weigh: impl Fn(&StoredGame) -> u64) -> Option<u64> {
        let size = |file: &GameFile| {
            Some(file.path.metadata().ok().filter(|it| it.is_file() && file.path != Path::new("-"))?.len())
        };
        if !io::stderr().is_terminal() || self.files.iter().map(size).sum::<Option<u64>>()? > MAX_COUNTED_BYTES {
            return None;
        }
        let is_chosen = |game: &StoredGame| self.player.as_ref().is_none_or(|player| game.is_played_by(&player.name));
        let entries = Collection::new(self.files.clone(), self.format).quietly();
        Some(entries.map(|entry| entry.game.map_or(1, |game| if is_chosen(&game) { weigh(&game) } else { 0 })).sum())
    }

    /// Replays each game and hands it over. One that is bad, or that `take` refuses with a cause, is reported.
    pub fn for_each_replayed(
        self,
        common: &Common,
        mut take: impl FnMut(&Arc<str>, StoredGame, Variant, Play) -> Result<Result<(), String>>,
    ) -> Result<Tally> {
        let bar = program::progress_bar(None, "games");
        let mut tally = Tally { name: self.name.clone(), total: 0, bad: 0 };
        for Entry { file, game, .. } in self {
            let line = game.as_ref().map_or_else(ReadError::line, |game| game.line);
            let replayed = game.and_then(|mut game| {
                common.warn_if_overridden(&game);
                game.replay(common.game()).map(|(variant, play)| (game, variant, play))
            });
            let taken = match replayed {
                Ok((game, variant, play)) => take(&file, game, variant, play)?,
                Err(error) if error.ends_file() && tally.total == 0 => {
                    return Err(anyhow!("{file}: {error}")).or_usage();
                }
                Err(error) => Err(error.to_string()),
            };
            if let Err(cause) = taken {
                tally.bad += 1;
                log::error!("{file}, line {line}: {cause}");
            }
            tally.total += 1;
            bar.inc(1);
        }
        Ok(tally)
    }
}

impl Iterator for Games {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        for mut entry in self.entries.by_ref() {
            if let Some(error) = entry.game.as_ref().err().filter(|error| self.are_several && error.ends_file()) {
                entry.game = Err(ReadError::BadGame { line: error.line(), cause: error.to_string() });
            }
            if entry.game.as_ref().ok().zip(self.player.as_mut()).is_none_or(|(game, player)| player.is_in(game)) {
                return Some(entry);
            }
        }
        let cause = self.player.take()?.complaint()?;
        Some(Entry { file: self.name.as_str().into(), number: 0, game: Err(ReadError::NoGames { line: 1, cause }) })
    }
}

impl PlayerSearch {
    fn is_in(&mut self, game: &StoredGame) -> bool {
        for other in Side::BOTH.into_iter().filter_map(|side| game.player(side)).filter(|&other| other != self.name) {
            // The set keeps a name from being pointed out twice.
            let is_new = self.others.len() < MAX_NAMES && self.others.insert(other.into());
            if is_new && !spelt_apart([other, &self.name]).is_empty() {
                log::warn!("'{other}' is spelt apart from --player '{}', and so is another player", self.name);
            }
        }
        self.is_found |= game.is_played_by(&self.name);
        game.is_played_by(&self.name)
    }

    fn complaint(self) -> Option<String> {
        let advice = nearest(&self.name, self.others.iter().map(String::as_str))
            .map_or("the games name no players".into(), |name| format!("the nearest name is '{}'", excerpt(name)));
        (!self.is_found).then(|| format!("no game has a player named '{}'; {advice}", excerpt(&self.name)))
    }
}

/// How the reading went.
#[must_use]
pub struct Tally {
    name: String,
    pub total: u64,
    pub bad: u64,
}

impl Tally {
    /// `deed` is what could not be done with the bad games, such as `converted`.
    pub fn status(self, deed: &str) -> Result<Status> {
        let Self { name, total, bad } = self;
        if total == 0 {
            log::warn!("{name} holds no games");
        }
        if bad > 0 {
            bail!("{name}: {bad} of {total} could not be {deed}");
        }
        Ok(Status::Done)
    }
}
