//! The search, and what each game tells it, against plain twins.

mod judges;
mod limits;
mod mates;
mod threads;

use quintile::internal::base::rng::Rng;
use quintile::internal::rules::{Game, History};
use quintile::internal::think::search::{Limits, Report, Searchable, Searcher};
use std::sync::atomic::AtomicBool;

/// Calls a generic function on the start of each game that has knowledge of its own.
#[macro_export]
macro_rules! for_each_game {
    ($check:ident) => {{
        use quintile::internal::games::hexquint::{Hexagon, Position, Square};
        use quintile::internal::games::{diydraughts, hexnut, hive};
        $check(Position::<Hexagon>::start(15, false));
        $check(Position::<Hexagon>::start(22, true));
        $check(Position::<Square<5>>::start(20, true));
        $check(Position::<Square<4>>::start(12, true));
        $check(hexnut::Position::start());
        $check(hive::Position::start(hive::GameType::parse("Base+MLP").unwrap()));
        $check(diydraughts::Position::start(diydraughts::Hand { tiles: 20, pieces: 10 }, false));
        $check(diydraughts::Position::start(diydraughts::Hand { tiles: 5, pieces: 2 }, false));
    }};
}

pub fn search(game: &dyn Searchable, searcher: &mut Searcher, limits: &Limits) -> Option<Report> {
    game.search(searcher, limits, &AtomicBool::new(false), &mut |_| {})
}

pub fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// A game of moves that are by turns random and briefly searched, which gives threats of every kind.
pub fn careless_game<G: quintile::internal::think::search::Judge>(start: &G, seed: u64) -> History<G> {
    let (mut history, mut rng, mut searcher) = (History::new(start.clone()), Rng::new(seed), Searcher::new(1).unwrap());
    history.set_max_plies(Some(150));
    while let Some(&random) = rng.choose(&history.legal_moves()) {
        let mv = match rng.below(3) {
            0 => random,
            _ => history.parse_move(&search(&history, &mut searcher, &nodes(50)).unwrap().pv[0]).unwrap(),
        };
        history.push(mv);
    }
    history
}

pub fn unfinished_positions<G: quintile::internal::think::search::Judge>(start: &G, games: u64) -> Vec<G> {
    let all = (0..games).flat_map(|seed| careless_game(start, seed).positions().to_vec());
    all.filter(|position| Game::outcome(position).is_none()).collect()
}
