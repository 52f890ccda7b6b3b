//! Cuts the input into pieces of work, each of which gives one result.

use super::annotate::Annotated;
use super::format::{Format, Layout};
use crate::games::{Play, Variant};
use crate::record::{ReadError, Source, StoredGame};
use crate::talk::engine::Options;
use crate::tools::Common;
use std::iter;
use std::sync::Arc;

pub enum Task {
    Bad {
        line: u64,
        error: String,
    },
    Unreadable(String),
    /// Passed on as it is, so that it comes just before the results of its moves.
    Game(Box<Annotated>),
    /// The last position of a game, which is not checked yet: the workers share that work too.
    Position {
        stored: Box<StoredGame>,
        number: u64,
    },
    /// The move after the first `plies` of a game.
    Move {
        game: Arc<CheckedGame>,
        plies: usize,
    },
}

pub struct CheckedGame {
    pub line: u64,
    /// Its place in the file, from 1.
    pub number: u64,
    /// White's name and Black's.
    pub players: [Option<String>; 2],
    pub variant: Variant,
    pub play: Play,
    pub moves: Vec<String>,
    pub opening_plies: usize,
}

impl CheckedGame {
    pub fn new(stored: &mut StoredGame, number: u64, options: &Options) -> anyhow::Result<Self> {
        let (variant, play) = stored.replay(&options.game)?;
        let StoredGame { line, opening_plies, .. } = *stored;
        let players = [stored.white.clone(), stored.black.clone()];
        Ok(Self {
            line,
            number,
            players,
            variant,
            play: options.capped(play)?,
            moves: stored.moves.clone(),
            opening_plies,
        })
    }
}

pub fn of(
    games: impl Iterator<Item = Result<StoredGame, ReadError>> + Send,
    common: Common,
    Layout { format, each_move, .. }: Layout,
) -> impl Iterator<Item = Task> + Send {
    let mut has_advised = false;
    games.zip(1..).flat_map(move |(stored, number)| -> Box<dyn Iterator<Item = Task> + Send> {
        let one = |task| Box::new(iter::once(task));
        let mut advise = |advice: &str| {
            if !std::mem::replace(&mut has_advised, true) {
                log::warn!("{advice}");
            }
        };
        let mut stored = match stored {
            Ok(stored) => stored,
            Err(ReadError::BadGame { line, cause }) => return one(Task::Bad { line, error: cause }),
            Err(error) => return one(Task::Unreadable(error.to_string())),
        };
        common.warn_if_overridden(&stored);
        let line = stored.line;
        if !each_move {
            if matches!(stored.source, Source::Pgn | Source::Json) && !stored.moves.is_empty() {
                advise("only the last position of each game is analysed; --each-move scores every move");
            }
            return one(Task::Position { stored: Box::new(stored), number });
        }
        let game = match CheckedGame::new(&mut stored, number, &common.options) {
            Ok(game) => Arc::new(game),
            Err(error) => return one(Task::Bad { line, error: error.to_string() }),
        };
        let mut first = Vec::new();
        if format == Format::Pgn {
            let position = game.moves.is_empty().then(|| Task::Position { stored: Box::new(stored.clone()), number });
            first.push(Task::Game(Box::new(Annotated::new(stored, &game))));
            first.extend(position);
        } else if game.moves.is_empty() {
            advise(&format!("line {line} has no moves; under --each-move such lines give no result"));
        }
        let moves = (0..game.moves.len()).map(move |plies| Task::Move { game: game.clone(), plies });
        Box::new(first.into_iter().chain(moves))
    })
}
