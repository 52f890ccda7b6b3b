//! Cuts the input into pieces of work, each of which gives one result.

use crate::engine::Options;
use crate::game::GameError;
use crate::games::{Play, Variant};
use crate::record::{ReadError, Source, StoredGame};
use std::iter;
use std::sync::Arc;

pub enum Task {
    Bad {
        line: u64,
        error: String,
    },
    /// The last position of a game, which is not checked yet: the workers share that work too.
    Position(Box<StoredGame>),
    /// The move after the first `plies` of a game.
    Move {
        game: Arc<CheckedGame>,
        plies: usize,
    },
}

pub struct CheckedGame {
    pub line: u64,
    pub variant: Variant,
    pub play: Play,
    pub moves: Vec<String>,
}

impl CheckedGame {
    pub fn new(stored: &StoredGame, options: &Options) -> Result<Self, GameError> {
        let variant = stored.game.as_deref().map_or_else(|| Ok(options.game.clone()), Variant::parse)?;
        let options = Options { game: variant, ..options.clone() };
        let play = options.position(&stored.position_line())?;
        Ok(Self { line: stored.line, variant: options.game, moves: play.moves(), play })
    }
}

pub fn of(
    games: impl Iterator<Item = Result<StoredGame, ReadError>> + Send,
    options: Options,
    each_move: bool,
) -> impl Iterator<Item = Task> + Send {
    let mut advised = false;
    games.flat_map(move |stored| -> Box<dyn Iterator<Item = Task> + Send> {
        let one = |task| Box::new(iter::once(task));
        match stored {
            Err(error) => one(Task::Bad { line: error.line(), error: error.to_string() }),
            Ok(stored) if each_move => match CheckedGame::new(&stored, &options).map(Arc::new) {
                Ok(game) => Box::new((0..game.moves.len()).map(move |plies| Task::Move { game: game.clone(), plies })),
                Err(error) => one(Task::Bad { line: stored.line, error: error.to_string() }),
            },
            Ok(stored) => {
                if stored.source != Source::PositionLine && !stored.moves.is_empty() && !advised {
                    advised = true;
                    log::warn!("only the last position of each game is analysed; --each-move scores every move");
                }
                one(Task::Position(Box::new(stored)))
            }
        }
    })
}
