//! Games of the engine against itself. Each depends only on the recipe, the round's evaluation and its id.

use super::Recipe;
use super::data::{FORMAT, TrainingGame};
use super::folder::GameLog;
use crate::game::Verdict;
use crate::games::Variant;
use crate::program::progress_bar;
use crate::rng::Rng;
use crate::search::{Evaluation, Limits, STACK_BYTES, Score, Searcher};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// A game begins with this many random moves, so that the network also meets lopsided positions.
const RANDOM_PLIES: std::ops::Range<usize> = 3..11;
/// A game that lasts this long is drawn.
const MOST_PLIES: usize = 160;
/// The score that is stored for a forced win.
const WON: i32 = 10_000;
/// Small enough to stay in the cache.
const HASH_MIB: usize = 1;

pub struct Player<'a> {
    pub recipe: &'a Recipe,
    pub variants: &'a [Variant],
    pub evaluation: &'a Evaluation,
    pub round: u32,
}

impl Player<'_> {
    pub fn play_all(&self, ids: &[u64], jobs: usize, log: &mut GameLog) -> anyhow::Result<()> {
        let bar = progress_bar(Some(ids.len() as u64), "games").with_message(format!("round {}", self.round));
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, finished) = crossbeam_channel::bounded(jobs);
            for _ in 0..jobs {
                let (sender, next, mut searcher) = (sender.clone(), &next, Searcher::new(HASH_MIB)?);
                searcher.evaluation = self.evaluation.clone();
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    while let Some(&id) = ids.get(next.fetch_add(1, Ordering::Relaxed))
                        && sender.send(self.play(id, &mut searcher)).is_ok()
                    {}
                })?;
            }
            drop(sender);
            bar.wrap_iter(finished.into_iter()).try_for_each(|game| log.append(&game?))
        })
    }

    fn play(&self, id: u64, searcher: &mut Searcher) -> anyhow::Result<TrainingGame> {
        let mut rng = Rng::stream(self.recipe.seed, u64::from(self.round) << 40 | id);
        let variant = &self.variants[id as usize % self.variants.len()];
        let (mut play, mut scores) = (variant.start(), Vec::new());
        play.set_max_plies(Some(MOST_PLIES));
        for _ in 0..RANDOM_PLIES.start + rng.below(RANDOM_PLIES.len()) {
            if let Some(name) = rng.choose(&play.legal_moves()) {
                play.play(name)?;
                scores.push(None);
            }
        }
        searcher.clear();
        let limits = Limits { nodes: Some(self.recipe.nodes), ..Limits::default() };
        while let Some(report) = play.searchable().search(searcher, &limits, &AtomicBool::new(false), &mut |_| {}) {
            play.play(&report.pv[0])?;
            scores.push(Some(match report.score {
                Score::Cp(estimate) => estimate,
                Score::Mate(plies) => WON * plies.signum(),
            }));
        }
        let result = play.outcome().map_or(Verdict::Draw, |outcome| outcome.verdict).into();
        Ok(TrainingGame {
            format: FORMAT,
            id,
            game: variant.name().into(),
            moves: play.moves().join(" "),
            scores,
            result,
        })
    }
}
