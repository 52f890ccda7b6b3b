//! Cuts the input into pieces of work, each of which gives one result.

use super::annotate::Annotated;
use super::format::{Format, Printer};
use super::results::{Place, Row};
use crate::games::{Play, Variant};
use crate::record::{Copies, Entry, ReadError, Source, StoredGame};
use crate::talk::engine::Options;
use crate::tools::Common;
use crate::tools::input::Games;
use std::iter;
use std::sync::Arc;

/// What a task gives.
pub enum Done {
    Row(Row),
    /// Why nothing more can be read.
    Unreadable(String),
    /// The game to which the next rows belong.
    Game(Box<Annotated>),
}

pub enum Task {
    /// Passed on as it is, so that it keeps its place among the results.
    Done(Done),
    /// The last position of a game, which is not checked yet: the workers share that work too.
    Position { stored: Box<StoredGame>, place: Place },
    /// The move after the first `plies` of a game.
    Move { game: Arc<CheckedGame>, plies: usize },
}

pub struct CheckedGame {
    pub place: Place,
    /// Whether it was given before, and so is in the totals already.
    pub is_copy: bool,
    /// White's name and Black's.
    pub players: [Option<String>; 2],
    pub variant: Variant,
    pub play: Play,
    pub moves: Vec<String>,
    pub opening_plies: usize,
}

impl CheckedGame {
    pub fn new(stored: &mut StoredGame, place: Place, options: &Options) -> anyhow::Result<Self> {
        let (variant, play) = stored.replay(&options.game)?;
        let players = [stored.white.clone(), stored.black.clone()];
        Ok(Self {
            place,
            is_copy: false,
            players,
            variant,
            play: options.capped(play)?,
            moves: stored.moves.clone(),
            opening_plies: stored.opening_plies,
        })
    }
}

pub fn of(
    games: Games,
    common: Common,
    Printer { format, each_move, has_files, .. }: Printer,
) -> impl Iterator<Item = Task> + Send {
    let mut has_advised = false;
    let mut copies = Copies::default();
    games.flat_map(move |Entry { file, number, game: stored }| -> Box<dyn Iterator<Item = Task> + Send> {
        let one = |task| Box::new(iter::once(task));
        let bad = |place, error| one(Task::Done(Done::Row(Row::Bad { place, error })));
        let mut advise = |advice: &str| {
            if !std::mem::replace(&mut has_advised, true) {
                log::warn!("{advice}");
            }
        };
        let line = stored.as_ref().map_or_else(ReadError::line, |stored| stored.line);
        let place = Place { file: has_files.then(|| file.to_string()), line, number };
        let mut stored = match stored {
            Ok(stored) => stored,
            Err(ReadError::BadGame { cause, .. }) => return bad(place, cause),
            Err(error) => return one(Task::Done(Done::Unreadable(error.to_string()))),
        };
        common.warn_if_overridden(&stored);
        if !each_move {
            if matches!(stored.source, Source::Pgn | Source::Json | Source::Sgf | Source::Trx)
                && !stored.moves.is_empty()
            {
                advise("only the last position of each game is analysed; --each-move scores every move");
            }
            return one(Task::Position { stored: Box::new(stored), place });
        }
        let game = match CheckedGame::new(&mut stored, place.clone(), &common.options) {
            Ok(game) => {
                Arc::new(CheckedGame { is_copy: copies.is_copy(&file, &mut stored.clone(), &game.variant), ..game })
            }
            Err(error) => return bad(place, error.to_string()),
        };
        let mut first = Vec::new();
        if format == Format::Pgn {
            let position = game.moves.is_empty().then(|| Task::Position { stored: Box::new(stored.clone()), place });
            first.push(Task::Done(Done::Game(Box::new(Annotated::new(
                stored,
                &game.variant,
                &game.play,
                &game.place,
            )))));
            first.extend(position);
        } else if game.moves.is_empty() {
            advise(&format!("{} has no moves; under --each-move such lines give no result", game.place));
        }
        let moves = (0..game.moves.len()).map(move |plies| Task::Move { game: game.clone(), plies });
        Box::new(first.into_iter().chain(moves))
    })
}
