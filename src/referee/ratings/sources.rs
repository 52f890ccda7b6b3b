//! Finding the files of games that the paths on a command line stand for, and reading them.

use super::Results;
use crate::base::text::excerpt;
use crate::record::{
    self, Examiner, GAMES_FILE, GameFile, GameReader, LogReader, MATCH_FILE, PGN_FILE, POSITION_ENDINGS, ReadError,
    StoredGame, game_files,
};
use crate::referee::report::read_settings;
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::path::PathBuf;

const MAX_WARNINGS: u64 = 10;

pub struct Source {
    path: PathBuf,
    /// Names the run of the referee that wrote the file, if it lies in that run's folder.
    run: Option<String>,
    /// Whether it was given by name, and not found in a folder.
    is_named: bool,
}

pub fn find(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let games_of =
        |path: &PathBuf| if path.ends_with(MATCH_FILE) { path.with_file_name(GAMES_FILE) } else { path.clone() };
    // Position lines name no players.
    let may_be_rated = |file: &GameFile| file.is_named || !file.has_ending(&POSITION_ENDINGS);
    game_files(&paths.iter().map(games_of).collect::<Vec<_>>())?
        .into_iter()
        .filter(may_be_rated)
        .map(Source::new)
        .collect()
}

impl Source {
    fn new(GameFile { path, is_named }: GameFile) -> Result<Self> {
        let settings = path.with_file_name(MATCH_FILE);
        let is_a_matchs = (path.ends_with(GAMES_FILE) || path.ends_with(PGN_FILE)) && settings.exists();
        let info = is_a_matchs.then(|| read_settings(&settings)).transpose()?;
        // A folder from before `started` was kept is known by its settings and its day.
        Ok(Self {
            path,
            is_named,
            run: info.map(|info| info.started.unwrap_or(format!("{:?}", (info.date, info.settings, info.hashes)))),
        })
    }

    pub fn read_into(&self, results: &mut Results) -> Result<()> {
        results.begin_file(self.run.as_deref());
        if self.run.is_some() && self.path.ends_with(GAMES_FILE) {
            self.read_log(results)?;
        } else {
            self.read_any(results)?;
        }
        results.end_file();
        Ok(())
    }

    /// A match may still be writing its last line.
    fn read_log(&self, results: &mut Results) -> Result<()> {
        let file = self.path.display();
        let mut log = LogReader::new(File::open(&self.path).with_context(|| format!("cannot read {file}"))?);
        let mut standard = Standardiser::default();
        while let Some(record) = log.next() {
            let game = standard.game(record.with_context(|| file.to_string())?.into())?;
            results.add(&game).with_context(|| format!("{file}: line {}", log.line_number()))?;
        }
        if let Some(torn) = log.torn() {
            log::warn!("{file}: line {} is unfinished, and was left out", torn.line);
        }
        Ok(())
    }

    fn read_any(&self, results: &mut Results) -> Result<()> {
        let file = self.path.display();
        let mut standard = Standardiser::default();
        let (mut has_games, mut has_positions, mut damaged, mut complaints) = (false, false, 0, Vec::new());
        for game in GameReader::open(&self.path, None)? {
            match game.and_then(|game| standard.game(game)) {
                Ok(game) if game.source == record::Source::Analysis => has_positions = true,
                Ok(game) => {
                    has_games = true;
                    results.add(&game).with_context(|| format!("{file}: line {}", game.line))?;
                }
                Err(error @ ReadError::NoGames { .. }) if !self.is_named => log::warn!("{file} is left out: {error}"),
                Err(error) if error.ends_file() => bail!("{file}: line {}: {error}", error.line()),
                Err(error) => {
                    damaged += 1;
                    complaints.extend((results.damaged + damaged <= MAX_WARNINGS).then_some(error));
                }
            }
        }
        if has_positions {
            log::warn!("{file} holds analyses or puzzles, which are not played games, and so are left out");
        }
        // An analysis has a line for each game that it could not read.
        if has_games || !has_positions {
            results.damaged += damaged;
            complaints.iter().for_each(|error| log::warn!("{file}: line {}: {error}", error.line()));
        }
        Ok(())
    }
}

/// Spells all copies of a game alike, so that they count once.
#[derive(Default)]
struct Standardiser {
    examiner: Examiner,
    /// A game's name, and the FEN of its usual start if we have its rules.
    start: (Option<String>, Option<String>),
}

impl Standardiser {
    fn game(&mut self, mut game: StoredGame) -> Result<StoredGame, ReadError> {
        // The referee has checked its own games.
        if game.tag("Reason").is_none() {
            if let Some(name) = [&game.white, &game.black].into_iter().flatten().find(|name| name.contains('\u{FFFD}'))
            {
                let cause =
                    format!("the name '{}' has lost a letter, so it may stand for several players", excerpt(name));
                return Err(ReadError::BadGame { line: game.line, cause });
            }
            // A game that was lost by an illegal move still has its result.
            if let Some(play) = self.examiner.examine(&mut game).ok().flatten().filter(|_| game.game.is_some()) {
                game.settle_result(&play)?;
            }
        }
        if game.game != self.start.0 {
            self.start = (game.game.clone(), self.examiner.named_rules(&game).map(|rules| rules.start().fen()));
        }
        game.fen.take_if(|fen| Some(&*fen) == self.start.1.as_ref());
        Ok(game)
    }
}
