//! Answers each command. A command that fails changes nothing.

use crate::command::Command;
use crate::game::UhpGame;
use crate::input::Input;
use crate::options::Options;
use anyhow::{Context, Result, anyhow};
use quintile::Play;
use quintile::client::{Player, Score, Watcher};
use quintile::internal::base::program::OptionSetting;
use quintile::internal::base::text::printable;
use quintile::internal::talk::ugi::{Go, Info, same_name};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

const INFO: &str = concat!("id Quintile v", env!("CARGO_PKG_VERSION"), "\nMosquito;Ladybug;Pillbug");
const HELP: &str = "\
newgame [Base+MLP | GAMESTRING]
play MOVE
pass
validmoves
bestmove [time HH:MM:SS | depth N | seconds S | depthorseconds N S]
undo [N]
options [get NAME | set NAME VALUE]
perft N
info
exit";
/// What stands for a forced win in a reported line, less the plies that it takes.
const WIN: i32 = 100_000;

pub struct Session {
    player: Player,
    input: Input,
    options: Options,
    game: Option<UhpGame>,
    /// With one seed for all games, a lowered `Skill` would make the same mistakes in each.
    varies_seed: bool,
}

impl Session {
    pub fn new(mut player: Player, own_options: &[OptionSetting], input: Input) -> Result<Self> {
        let declared = player.declared_options()?;
        let varies_seed = player.option("Seed").is_none() && declared.iter().any(|spec| same_name(&spec.name, "Seed"));
        let mut options = Options::new(&declared);
        own_options
            .iter()
            .try_for_each(|OptionSetting { name, value }| options.set(name, value, &mut player).map(drop))?;
        Ok(Self { player, input, options, game: None, varies_seed })
    }

    pub fn serve(mut self) -> io::Result<()> {
        reply(INFO)?;
        while let Some(line) = self.input.next_line() {
            let command = line.map_err(|error| error.to_string()).and_then(|line| Command::parse(&line));
            if command == Ok(Command::Exit) {
                break;
            }
            let answer = command.map_err(anyhow::Error::msg).and_then(|command| self.answer(command));
            self.input.end_command();
            reply(&answer.unwrap_or_else(|error| format!("err {}", printable(&format!("{error:#}")))))?;
            self.pass_the_time();
        }
        Ok(())
    }

    fn pass_the_time(&mut self) {
        match self.game.as_ref().filter(|_| self.options.ponders).and_then(|game| game.unfinished().ok()) {
            None => self.player.stop_pondering(),
            Some(_) if self.input.has_moved_on() => {}
            Some(play) => self.player.ponder(play).unwrap_or_else(|error| log::warn!("cannot ponder: {error:#}")),
        }
    }

    fn answer(&mut self, command: Command) -> Result<String> {
        match command {
            Command::Info | Command::Exit => Ok(INFO.into()),
            Command::Help => Ok(HELP.into()),
            Command::NewGame(text) => Ok(self.new_game(UhpGame::parse(&text)?)),
            Command::Play(text) => {
                let game = started(self.game.as_mut())?;
                game.unfinished()?;
                Ok(game.play(&text).map_or_else(|cause| format!("invalidmove {cause}"), |()| game.game_string()))
            }
            Command::ValidMoves => {
                let names = started(self.game.as_ref())?.unfinished()?.legal_moves();
                Ok(move_string(&names.join(";")))
            }
            Command::BestMove { depth, time } => self.best_move(depth, time),
            Command::Undo(plies) => {
                let game = started(self.game.as_mut())?;
                game.undo(plies)?;
                Ok(game.game_string())
            }
            Command::ListOptions => Ok(self.options.list(&self.player)),
            Command::GetOption(name) => self.options.get(&name, &self.player),
            Command::SetOption { name, value } => self.options.set(&name, &value, &mut self.player),
            Command::Perft(depth) => {
                let count = started(self.game.as_ref())?.current().perft(depth, &self.input.interrupt);
                self.input.interrupt.store(false, SeqCst);
                Ok(format!("perft({depth}) = {}", count.context("the count was interrupted")?))
            }
        }
    }

    fn new_game(&mut self, game: UhpGame) -> String {
        self.player.set_variant(game.variant().clone());
        self.player.new_game();
        if self.varies_seed {
            let value = (RandomState::new().hash_one(()) as u16).to_string();
            if let Err(error) = self.player.set_option(OptionSetting { name: "Seed".into(), value }) {
                log::warn!("the engine took no new seed: {error:#}");
            }
        }
        self.game.insert(game).game_string()
    }

    fn best_move(&mut self, depth: Option<u32>, time: Option<Duration>) -> Result<String> {
        let game = started(self.game.as_ref())?;
        let play: &Play = game.unfinished()?;
        game.check_room().map_err(anyhow::Error::msg)?;
        let is_endless = depth.is_none() && time.is_none();
        let limits = Go {
            depth: depth.map(|depth| depth.max(1)),
            movetime: time.map(|time| (time.as_millis() as u64).max(1)),
            infinite: is_endless,
            ..Go::default()
        };
        let mut watcher = Watch { input: &self.input, is_endless, reports_lines: self.options.reports_lines };
        let best_move = match &play.legal_moves()[..] {
            [only] => Ok(only.clone()),
            _ => self.player.search(play, &limits, &mut watcher).map(|finding| finding.best_move),
        };
        self.input.interrupt.store(false, SeqCst);
        Ok(move_string(&best_move?))
    }
}

fn started<T>(game: Option<T>) -> Result<T> {
    game.ok_or_else(|| anyhow!("there is no game yet; use newgame"))
}

/// A move's name is its MoveString with a comma for the space.
fn move_string(name: &str) -> String {
    name.replace(',', " ")
}

fn reply(text: &str) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\nok\n").as_bytes())
}

struct Watch<'a> {
    input: &'a Input,
    is_endless: bool,
    reports_lines: bool,
}

impl Watcher for Watch<'_> {
    fn show(&mut self, info: &Info) {
        let score = match info.score {
            Some(Score::Cp(score)) => score,
            Some(Score::Mate(plies)) => plies.signum() * WIN - plies,
            None => 0,
        };
        if self.reports_lines {
            let line = format!("{};{};{score};{}", info.pv[0], info.depth.unwrap_or(0), info.pv.join(";"));
            // A closed pipe is noticed at the reply.
            let _ = writeln!(io::stdout(), "{}", printable(&move_string(&line)));
        }
    }

    fn wants_stop(&self) -> bool {
        self.input.interrupt.load(SeqCst) || (self.is_endless && self.input.has_moved_on())
    }
}
