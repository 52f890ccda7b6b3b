//! Which stored games a round learns from.

use super::examples::Replay;
use super::folder::Folder;
use super::store::Store;
use super::{Recipe, TrainingGame, parallel};
use crate::base::program::progress_bar;
use crate::base::rng::Rng;
use crate::think::nnue::Design;
use crate::think::search::{Evaluation, Searcher};
use anyhow::{Context, Result, ensure};

/// One game in this many is held out, to show whether the network learns more than its examples.
const HELD_OUT: u64 = 32;
/// How many games are read before the threads take them.
const GAMES_AT_ONCE: usize = 2048;
/// The order of moves is learnt from so many of the latest rounds, and so many games of each.
const ROUNDS_OF_CHOICES: u32 = 3;
const GAMES_OF_CHOICES: u64 = 20_000;

pub struct Gathered {
    pub training: Store,
    pub held_out: Store,
    pub choices: Store,
}

/// The latest three quarters of the rounds, since earlier scores are those of a much weaker player; or, if `best`
/// scores them again, all rounds. A solver's network learns from the last round, in which `best` attempts the proofs.
pub fn gather(
    folder: &Folder,
    recipe: &Recipe,
    design: &Design,
    last_round: u32,
    best: &Evaluation,
    jobs: usize,
) -> Result<Gathered> {
    let first_round = match recipe.relabel {
        _ if recipe.for_solver => last_round,
        Some(_) => 1,
        None => last_round / 4 + 1,
    };
    let bar = progress_bar(Some(recipe.games * u64::from(last_round + 1 - first_round)), "games read");
    let store = || Store::new(folder.path());
    let mut gathered = Gathered { training: store()?, held_out: store()?, choices: store()? };
    let mut searchers = (0..jobs).map(|_| parallel::searcher(best)).collect::<Result<Vec<_>>>()?;
    for round in first_round..=last_round {
        let describe = |game: &TrainingGame, searcher: &mut Searcher| {
            let mut replay = Replay::new(game, design).with_context(|| format!("game {} of round {round}", game.id))?;
            if recipe.for_solver {
                let rng = &mut Rng::stream(recipe.seed, game.id);
                let (positions, choices) = replay.proofs(design, best.network_for(design).as_ref(), rng);
                return Ok((game.id, positions, Some(choices).filter(|_| design.move_features > 0)));
            }
            let has_choices =
                design.move_features > 0 && round + ROUNDS_OF_CHOICES > last_round && game.id <= GAMES_OF_CHOICES;
            let choices = has_choices.then(|| replay.choices(design, &mut Rng::stream(recipe.seed, game.id)));
            if let Some(nodes) = recipe.relabel.filter(|_| round < last_round) {
                replay.relabel(searcher, nodes);
            }
            Ok((game.id, replay.positions(design, recipe), choices))
        };
        let mut games = folder.games(round)?;
        loop {
            let some: Vec<TrainingGame> = games.by_ref().take(GAMES_AT_ONCE).collect::<Result<_>>()?;
            if some.is_empty() {
                break;
            }
            parallel::for_each(&some, &mut searchers, describe, |(id, positions, choices)| {
                let store = if id.is_multiple_of(HELD_OUT) { &mut gathered.held_out } else { &mut gathered.training };
                store.add((round, id), &positions)?;
                bar.inc(1);
                choices.map_or(Ok(()), |choices| gathered.choices.add((round, id), &choices))
            })?;
        }
    }
    ensure!(gathered.training.count() > 0, "the games hold no quiet position to learn from; raise --games");
    Ok(gathered)
}
