//! The engine's options, as `setoption` and `--option` set them.

use crate::base::text::unquoted;
use crate::games::{Play, Variant};
use crate::rules::{GameError, MAX_GAME_PLIES, PositionLine};
use crate::talk::ugi::{OptionKind, OptionSpec, same_name};
use crate::think::search::{
    DEFAULT_HASH_MIB, Evaluation, FULL_SKILL, MAX_HASH_MIB, MAX_MULTI_PV, MAX_THREADS, Searcher, Settings,
};
use std::time::Duration;

const MAX_MOVE_OVERHEAD_MS: i64 = 60_000;
/// Sent by the sample settings of cutegames. We have no book, and log to stderr.
const IGNORED: [&str; 2] = ["OwnBook", "Debug"];

#[derive(Clone, Debug)]
pub struct Options {
    pub game: Variant,
    pub hash_mib: usize,
    pub settings: Settings,
    pub max_plies: Option<usize>,
    /// Whether `bestmove` names the answer that is expected. Some arbiters hang on a longer line.
    pub ponder: bool,
    pub shows_wdl: bool,
    /// Empty for the shipped network, `hand` for the hand evaluation, or else a path.
    pub eval_file: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            game: Variant::unnamed(),
            hash_mib: DEFAULT_HASH_MIB,
            settings: Settings::default(),
            max_plies: None,
            ponder: false,
            shows_wdl: false,
            eval_file: String::new(),
        }
    }
}

impl Options {
    /// Every option, with its present value as the default.
    pub fn declarations(&self) -> Vec<OptionSpec> {
        let declare = |name: &str, kind, default: String| OptionSpec { name: name.into(), kind, default };
        let spin = |name, value: u64, min, max| declare(name, OptionKind::Spin { min, max }, value.to_string());
        let settings = &self.settings;
        let usual = [
            declare("Game", OptionKind::String, self.game.to_string()),
            spin("Hash", self.hash_mib as u64, 1, MAX_HASH_MIB as i64),
            spin("Threads", settings.threads as u64, 1, MAX_THREADS as i64),
            spin("MultiPV", settings.multi_pv as u64, 1, MAX_MULTI_PV as i64),
            declare("Ponder", OptionKind::Check, self.ponder.to_string()),
            declare("ShowWDL", OptionKind::Check, self.shows_wdl.to_string()),
            spin("MoveOverhead", settings.move_overhead.as_millis() as u64, 0, MAX_MOVE_OVERHEAD_MS),
            spin("Skill", settings.skill.into(), 0, FULL_SKILL.into()),
            spin("Seed", settings.seed, 0, i64::MAX),
            spin("MaxPlies", self.max_plies.unwrap_or(0) as u64, 0, MAX_GAME_PLIES as i64),
            declare("EvalFile", OptionKind::String, self.eval_file.clone()),
        ];
        usual.into_iter().chain(self.search_parameters()).collect()
    }

    #[cfg(not(feature = "tune"))]
    fn search_parameters(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    #[cfg(feature = "tune")]
    fn search_parameters(&self) -> Vec<OptionSpec> {
        let declare = |(name, range, value): (&str, std::ops::RangeInclusive<i32>, &mut i32)| OptionSpec {
            name: name.into(),
            kind: OptionKind::Spin { min: (*range.start()).into(), max: (*range.end()).into() },
            default: value.to_string(),
        };
        self.game.start().searchable().tuning(&self.settings).parameters().into_iter().map(declare).collect()
    }

    /// Notes a valid value, and returns the option's standard name. It takes no memory and opens no file.
    pub fn set(&mut self, name: &str, value: &str) -> anyhow::Result<String> {
        if let Some(&ignored) = IGNORED.iter().find(|ignored| same_name(ignored, name)) {
            if unquoted(value).eq_ignore_ascii_case("true") {
                log::warn!("{ignored} has no effect: the engine has no book, and -v makes it log more");
            }
            return Ok(ignored.into());
        }
        let declared = self.declarations();
        let option = OptionSpec::find(&declared, name).map_err(anyhow::Error::msg)?;
        let value = option.check_value(unquoted(value)).map_err(anyhow::Error::msg)?;
        match option.name.as_str() {
            "Game" => self.game = value.parse()?,
            "Hash" => self.hash_mib = value.parse()?,
            "Threads" => self.settings.threads = value.parse()?,
            "MultiPV" => self.settings.multi_pv = value.parse()?,
            "Ponder" => self.ponder = value.parse()?,
            "ShowWDL" => self.shows_wdl = value.parse()?,
            "MoveOverhead" => self.settings.move_overhead = Duration::from_millis(value.parse()?),
            "Skill" => self.settings.skill = value.parse()?,
            "Seed" => self.settings.seed = value.parse()?,
            "MaxPlies" => self.max_plies = Some(value.parse()?).filter(|&plies| plies > 0),
            "EvalFile" => self.eval_file = if value == "<empty>" { String::new() } else { value },
            #[cfg(feature = "tune")]
            parameter => _ = self.settings.tuned.insert(parameter.into(), value.parse()?),
            #[cfg(not(feature = "tune"))]
            other => unreachable!("{other} is declared but cannot be set"),
        }
        Ok(option.name.clone())
    }

    /// The start of the game, under `MaxPlies`.
    pub fn start(&self) -> Play {
        let mut play = self.game.start();
        play.set_max_plies(self.max_plies);
        play
    }

    /// The game that a position line describes, under `MaxPlies`.
    pub fn position(&self, line: &str) -> Result<Play, GameError> {
        let line = PositionLine::parse(line)?;
        let mut play = match &line.fen {
            Some(fields) => self.capped(self.game.position(&fields.join(" "))?)?,
            None => self.start(),
        };
        play.play_all(line.moves)?;
        Ok(play)
    }

    /// The game under `MaxPlies`. A move beyond that cap is refused.
    pub fn capped(&self, mut play: Play) -> Result<Play, GameError> {
        play.set_max_plies(self.max_plies);
        if let Some(most) = self.max_plies.filter(|&most| most < play.plies()) {
            let name = play.moves().swap_remove(most);
            play.truncate(most);
            play.play(&name)?;
        }
        Ok(play)
    }

    /// What `EvalFile` names, for a game that need not be `Game`.
    pub fn evaluation(&self, game: &Variant) -> anyhow::Result<Evaluation> {
        Evaluation::named(&self.eval_file, game.start().searchable())
    }

    /// A fresh searcher for `Game`, with all these options.
    pub fn searcher(&self) -> anyhow::Result<Searcher> {
        let mut searcher = Searcher::new(self.hash_mib)?;
        searcher.settings = self.settings.clone();
        searcher.evaluation = self.evaluation(&self.game)?;
        Ok(searcher)
    }
}
