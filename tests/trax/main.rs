//! Trax: each rule on a diagram, the perft vectors, and the fast paths against plain twins.

mod diagram;
mod evaluation;
mod notation;
mod plain;
mod rules;
mod size;
mod threats;
mod twins;

use quintile::internal::base::rng::Rng;
use quintile::internal::games::trax::{Position, Rules};
use quintile::internal::rules::Game;
use quintile::{Play, Variant};

const ALL_RULES: [Rules; 4] = [Rules::Unlimited, Rules::Loop, Rules::EightByEight, Rules::LastLoses];

fn position(game: &str, line: &str) -> Result<Play, String> {
    Variant::parse(game).unwrap().position(line).map_err(|error| error.to_string())
}

fn after(game: &str, moves: &str) -> Result<Play, String> {
    position(game, &format!("startpos moves {moves}"))
}

fn reread(position: &Position) -> Position {
    position.parse_fen(&position.fen().split(' ').collect::<Vec<_>>()).unwrap()
}

/// The positions of a random game that mostly avoids ending, and so grows caves and threats of every kind.
fn random_game(rules: Rules, seed: u64, most_plies: usize) -> Vec<Position> {
    let mut rng = Rng::new(seed);
    let mut game = vec![Position::start(rules)];
    while let Some(last) = game.last().filter(|last| last.outcome().is_none() && game.len() <= most_plies) {
        let moves = last.legal_moves();
        let tries: Vec<Position> = (0..8).map(|_| last.play(*rng.choose(&moves).unwrap())).collect();
        let is_calm = |next: &&Position| {
            next.outcome().is_none() && !quintile::internal::think::search::Tactics::wins_at_once(*next)
        };
        game.push(tries.iter().find(is_calm).unwrap_or(&tries[0]).clone());
    }
    game
}

/// The unfinished positions of random games, and a sample of those one move off them.
fn positions(games: u64) -> impl Iterator<Item = Position> {
    let played = (0..games).zip(ALL_RULES.iter().cycle()).flat_map(|(seed, &rules)| random_game(rules, seed, 40));
    let with_neighbours = played.flat_map(|position| {
        let children: Vec<_> = position.legal_moves().into_iter().step_by(13).map(|mv| position.play(mv)).collect();
        children.into_iter().chain([position])
    });
    with_neighbours.filter(|position| position.outcome().is_none())
}
