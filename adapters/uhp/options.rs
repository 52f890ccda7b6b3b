//! The options that a UHP program shows its user.

use anyhow::{Context, Result, anyhow};
use quintile::client::Player;
use quintile::internal::base::program::OptionSetting;
use quintile::internal::talk::ugi::{OptionKind, OptionSpec};

/// The engine's options that mean something to a player.
const OFFERED: [&str; 3] = ["Skill", "Threads", "Hash"];
const PONDER: &str = "Ponder";
/// Under the name that Mzinga gives it.
const REPORTS: &str = "ReportIntermediateBestMoves";
/// The adapter's own options, which never reach the engine.
pub const OWN: [&str; 2] = [PONDER, REPORTS];

pub struct Options {
    offered: Vec<OptionSpec>,
    /// Whether the engine thinks between commands.
    pub ponders: bool,
    /// Whether a search prints its best line as it goes.
    pub reports_lines: bool,
}

impl Options {
    pub fn new(declared: &[OptionSpec]) -> Self {
        let mut offered: Vec<OptionSpec> =
            OFFERED.iter().filter_map(|name| OptionSpec::find(declared, name).ok()).cloned().collect();
        offered.retain(|option| matches!(option.kind, OptionKind::Spin { .. }));
        offered.extend(OWN.map(|name| OptionSpec {
            name: name.into(),
            kind: OptionKind::Check,
            default: "False".into(),
        }));
        Self { offered, ponders: false, reports_lines: false }
    }

    pub fn list(&self, player: &Player) -> String {
        self.offered.iter().map(|option| self.line(option, player)).collect::<Vec<_>>().join("\n")
    }

    pub fn get(&self, name: &str, player: &Player) -> Result<String> {
        Ok(self.line(self.find(name)?, player))
    }

    pub fn set(&mut self, name: &str, value: &str, player: &mut Player) -> Result<String> {
        let option = self.find(name)?;
        let value = option.check_value(value).map_err(anyhow::Error::msg)?;
        match option.name.as_str() {
            PONDER => self.ponders = value == "true",
            REPORTS => self.reports_lines = value == "true",
            name => player.set_option(OptionSetting { name: name.into(), value }).context("the engine failed")?,
        }
        self.get(name, player)
    }

    fn find(&self, name: &str) -> Result<&OptionSpec> {
        OptionSpec::find(&self.offered, name).map_err(|cause| anyhow!(cause))
    }

    fn line(&self, OptionSpec { name, kind, default }: &OptionSpec, player: &Player) -> String {
        match kind {
            OptionKind::Spin { min, max } => {
                // UHP programs read these as 32-bit numbers.
                let [min, max] = [min, max].map(|&bound| bound.clamp(i32::MIN.into(), i32::MAX.into()));
                format!("{name};int;{};{default};{min};{max}", player.option(name).unwrap_or(default))
            }
            _ => {
                let is_on = if name == PONDER { self.ponders } else { self.reports_lines };
                format!("{name};bool;{};{default}", if is_on { "True" } else { "False" })
            }
        }
    }
}
