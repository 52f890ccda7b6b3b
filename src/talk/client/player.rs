//! The UGI engine behind an adapter. It is started when it is first needed, and again after any failure.

use super::{Engine, Event, Launch};
use crate::base::program::OptionSetting;
use crate::base::text::excerpt;
use crate::games::{Play, Variant};
use crate::rules::{GameError, MAX_GAME_PLIES};
use crate::talk::ugi::{Go, Info, OptionSpec, same_name};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// How often a search looks for an interrupt, and shows what is new.
const POLL: Duration = Duration::from_millis(50);
const MOST_LINES: u32 = 1024;

/// Whoever follows a search.
pub trait Watcher {
    /// Shows the engine's latest best line.
    fn show(&mut self, info: &Info);
    fn wants_stop(&self) -> bool;
}

/// What a search found.
pub struct Finding {
    /// The standard name of a legal move.
    pub best_move: String,
    /// The last report of the best line.
    pub info: Info,
    /// Under `MultiPV`, the last report of each other line, by its rank.
    pub other_lines: BTreeMap<u32, Info>,
}

pub struct Player {
    launch: Launch,
    variant: Variant,
    options: Vec<OptionSetting>,
    /// How long an answer may take, beyond the time that a search was given.
    patience: Duration,
    engine: Option<Engine>,
    knows_game: bool,
    /// The key and the length of the game that the engine last pondered.
    pondered: Option<(u64, usize)>,
}

impl Player {
    pub fn new(launch: Launch, variant: Variant, options: Vec<OptionSetting>, patience: Duration) -> Self {
        Self { launch, variant, options, patience, engine: None, knows_game: false, pondered: None }
    }

    pub fn new_game(&mut self) {
        self.knows_game = false;
    }

    pub fn set_variant(&mut self, variant: Variant) {
        self.stop_pondering();
        if variant != self.variant
            && self.engine.as_mut().is_some_and(|engine| engine.set_game(variant.name()).is_err())
        {
            self.engine = None;
        }
        self.variant = variant;
    }

    /// The options that the engine declares.
    pub fn declared_options(&mut self) -> Result<Vec<OptionSpec>> {
        let engine = self.take_engine()?;
        Ok(self.engine.insert(engine).options().to_vec())
    }

    /// The engine's `id name`.
    pub fn engine_name(&mut self) -> Result<&str> {
        let engine = self.take_engine()?;
        Ok(self.engine.insert(engine).name())
    }

    /// The value that was last given to an option.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|option| same_name(&option.name, name)).map(|option| option.value.as_str())
    }

    /// Sets an option now, and at every restart. A value that the engine refuses changes nothing.
    pub fn set_option(&mut self, setting: OptionSetting) -> Result<()> {
        let mut engine = self.take_engine()?;
        engine.set_option(&setting.name, &setting.value)?;
        self.await_options(&mut engine)?;
        self.options.retain(|option| !same_name(&option.name, &setting.name));
        self.options.push(setting);
        self.engine = Some(engine);
        Ok(())
    }

    /// Has the engine fill its table from an unfinished game, until it is next needed. It does not wait.
    pub fn ponder(&mut self, game: &Play) -> Result<()> {
        let wanted = Some((game.key(), game.plies()));
        if std::mem::replace(&mut self.pondered, wanted) != wanted
            || !self.engine.as_ref().is_some_and(Engine::is_searching)
        {
            let mut engine = self.take_engine()?;
            self.begin_search(&mut engine, game, &Go { infinite: true, ..Go::default() })?;
            self.engine = Some(engine);
        }
        Ok(())
    }

    pub fn stop_pondering(&mut self) {
        if let Some(Err(error)) = self.engine.as_mut().map(|engine| engine.abandon(self.patience)) {
            log::warn!("the engine failed as it pondered, and will be restarted: {error}");
            self.engine = None;
        }
    }

    fn take_engine(&mut self) -> Result<Engine> {
        self.stop_pondering();
        self.engine.take().map_or_else(|| self.start().context("the engine did not start"), Ok)
    }

    /// Searches an unfinished game.
    pub fn search(&mut self, game: &Play, limits: &Go, watcher: &mut impl Watcher) -> Result<Finding> {
        // Or the engine would be blamed for a move that the game has no room for.
        ensure!(game.plies() < MAX_GAME_PLIES, GameError::TooLong);
        let mut engine = self.take_engine()?;
        let finding = self.consult(&mut engine, game, limits, watcher);
        let finding = finding.context("the engine failed, and will be restarted at the next request")?;
        self.engine = Some(engine);
        Ok(finding)
    }

    fn start(&mut self) -> Result<Engine> {
        self.knows_game = false;
        let mut engine = Engine::start(&self.launch, self.patience)?;
        engine.set_game(self.variant.name())?;
        for OptionSetting { name, value } in &self.options {
            // The adapter keeps the cap on plies itself, so an engine need not know it.
            if engine.has_option(name) || !same_name(name, "MaxPlies") {
                engine.set_option(name, value)?;
            }
        }
        self.await_options(&mut engine)?;
        Ok(engine)
    }

    fn await_options(&self, engine: &mut Engine) -> Result<()> {
        engine.wait_ready(self.patience)?;
        match engine.take_complaint() {
            Some(complaint) => bail!("it refused an option: {complaint}"),
            None => Ok(()),
        }
    }

    fn begin_search(&mut self, engine: &mut Engine, game: &Play, limits: &Go) -> Result<()> {
        if !std::mem::replace(&mut self.knows_game, true) {
            engine.new_game(self.patience)?;
        }
        let first = game.first_fen();
        engine.set_position(if first == self.variant.start().fen() { "startpos" } else { &first }, &game.moves())?;
        Ok(engine.go(limits.to_string().trim_start_matches("go").trim())?)
    }

    fn consult(
        &mut self,
        engine: &mut Engine,
        game: &Play,
        limits: &Go,
        watcher: &mut impl Watcher,
    ) -> Result<Finding> {
        self.begin_search(engine, game, limits)?;
        let clock = [limits.p1time, limits.p2time][game.side_to_move().index()];
        let allowed = limits.movetime.into_iter().chain(clock).min().map(Duration::from_millis);
        let found = self.follow(engine, allowed, watcher)?;
        let best_move = game.check_move(&found.best_move).map_err(|_| {
            let cause = engine.take_complaint().unwrap_or_else(|| format!("does it play {}?", self.variant));
            anyhow!("it chose the illegal move '{}' ({cause})", excerpt(&found.best_move))
        })?;
        Ok(Finding { best_move, ..found })
    }

    fn follow(&self, engine: &mut Engine, allowed: Option<Duration>, watcher: &mut impl Watcher) -> Result<Finding> {
        let started = Instant::now();
        let (mut latest, mut is_news, mut shown) = (Info::default(), false, Duration::ZERO);
        let mut other_lines = BTreeMap::new();
        let mut stopped: Option<Duration> = None;
        loop {
            match engine.next_event(POLL)? {
                Some(Event::BestMove(reply)) => {
                    return Ok(Finding { best_move: reply.best_move, info: latest, other_lines });
                }
                Some(Event::Info(info)) if !info.pv.is_empty() && info.multipv.is_none_or(|rank| rank <= 1) => {
                    (latest, is_news) = (info, true);
                }
                Some(Event::Info(info)) => match info.multipv {
                    Some(rank @ 2..=MOST_LINES) if !info.pv.is_empty() => _ = other_lines.insert(rank, info),
                    // Some engines give a score and no line.
                    None | Some(..=1) if info.score.is_some() && latest.pv.is_empty() => latest = info,
                    _ => {}
                },
                _ => {}
            }
            let now = started.elapsed();
            if is_news && now >= shown + POLL {
                watcher.show(&latest);
                (is_news, shown) = (false, now);
            }
            if stopped.is_none() && watcher.wants_stop() {
                engine.stop()?;
                stopped = Some(now);
            }
            if allowed.into_iter().chain(stopped).min().is_some_and(|due| now > due + self.patience) {
                bail!("it sent no move in {:.1} s", now.as_secs_f64());
            }
        }
    }
}
