//! A UGI engine as the analyst.

use super::analyst::{Analyst, BestLine, Thought};
use crate::base::program::OptionSetting;
use crate::games::{Play, Variant};
use crate::talk::client::{Player, Watcher};
use crate::talk::ugi::{Go, Info, same_name};
use crate::think::search::Limits;
use anyhow::{Context, Result};

const SHOW_WDL: &str = "ShowWDL";

pub struct OutsideAnalyst {
    player: Player,
    is_quintile: bool,
    interrupt: Interrupt,
}

struct Interrupt(Box<dyn Fn() -> bool + Send>);

impl Watcher for Interrupt {
    fn show(&mut self, _: &Info) {}

    fn wants_stop(&self) -> bool {
        self.0()
    }
}

impl OutsideAnalyst {
    /// Starts the engine, so that a wrong command or option is refused before any work.
    pub fn start(mut player: Player, wants_stop: impl Fn() -> bool + Send + 'static) -> Result<Self> {
        let is_quintile = player.engine_name()?.starts_with("Quintile ");
        let has_chances = player.declared_options()?.iter().any(|option| same_name(&option.name, SHOW_WDL));
        if has_chances && player.option(SHOW_WDL).is_none() {
            player.set_option(OptionSetting { name: SHOW_WDL.into(), value: "true".into() })?;
        }
        Ok(Self { player, is_quintile, interrupt: Interrupt(Box::new(wants_stop)) })
    }

    /// Of another engine, only what UGI itself has can be asked.
    pub fn is_quintile(&self) -> bool {
        self.is_quintile
    }
}

impl Analyst for OutsideAnalyst {
    fn begin(&mut self, game: &Variant) -> Result<()> {
        self.player.set_variant(game.clone());
        self.player.new_game();
        Ok(())
    }

    fn search(&mut self, play: &Play, limits: &Limits) -> Result<Thought> {
        let movetime = limits.movetime.map(|time| time.as_millis() as u64);
        let searchmoves = limits.only_moves.clone();
        let go = Go { depth: limits.depth, nodes: limits.nodes, movetime, searchmoves, ..Go::default() };
        let found = self.player.search(play, &go, &mut self.interrupt)?;
        let checked = |info: &Info| {
            let mut line = play.clone();
            let pv: Vec<String> = info.pv.iter().map_while(|name| line.play(name).ok()).collect();
            info.score.map(|score| BestLine {
                score,
                wdl: info.wdl.filter(|wdl| wdl.iter().map(|&part| u64::from(part)).sum::<u64>() == 1000),
                pv,
            })
        };
        let mut best = checked(&found.info).context("the engine gave no score")?;
        if best.pv.first() != Some(&found.best_move) {
            best.pv = vec![found.best_move.clone()];
        }
        let is_other = |line: &BestLine| line.pv.first().is_some_and(|name| *name != found.best_move);
        let others = found.other_lines.values().filter_map(checked).filter(is_other);
        let lines = std::iter::once(best).chain(others).collect();
        Ok(Thought { depth: found.info.depth.unwrap_or(0), nodes: found.info.nodes.unwrap_or(0), lines })
    }

    fn can_keep_to_one_move(&self) -> bool {
        self.is_quintile
    }
}
