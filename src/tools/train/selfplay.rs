//! Games of the engine against itself. Each depends only on the recipe, the evaluations, the round and its id.

use super::data::{FORMAT, TrainingGame};
use super::{Recipe, parallel};
use crate::base::program::progress_bar;
use crate::base::rng::Rng;
use crate::games::{Play, Variant};
use crate::record::GameResult;
use crate::record::durable::Journal;
use crate::referee::stats::{Pentanomial, Sprt, SprtVerdict};
use crate::rules::{Side, Verdict};
use crate::think::search::{Evaluation, Limits, Report, Score, Searcher};
use anyhow::Result;

/// A game to learn from begins with this many random moves.
const RANDOM_PLIES: std::ops::Range<usize> = 3..11;
/// The games of a match begin with fewer, so that the opening seldom decides.
const MATCH_PLIES: usize = 4;
/// Random moves often decide a game, which then teaches little. So up to this many openings are drawn, until one scores
/// within the margin.
const OPENING_DRAWS: usize = 8;
const LEVEL_MARGIN: i32 = 200;
/// One game in this many takes its first opening, so that the network also meets lopsided positions.
const UNCHOSEN: usize = 5;
/// Sets the openings of a match apart from those that the network has learnt from.
const MATCH_STREAM: u64 = 1 << 39;
/// A match is tested after whole batches, so that it ends at the same pair with any number of threads.
const PAIRS_BETWEEN_TESTS: usize = 32;
/// The score that is stored for a forced win.
pub const WON: i32 = 10_000;

/// `None` if the game is over.
pub fn search(play: &Play, searcher: &mut Searcher, nodes: u64) -> Option<Report> {
    play.search(searcher, &Limits { nodes: Some(nodes), ..Limits::default() })
}

pub fn stored_score(report: &Report) -> i32 {
    match report.score {
        Score::Cp(score) => score,
        Score::Mate(plies) => WON * plies.signum(),
    }
}

pub struct Arena<'a> {
    pub recipe: &'a Recipe,
    pub variants: &'a [Variant],
    pub round: u32,
    pub jobs: usize,
}

impl Arena<'_> {
    pub fn play_games(&self, evaluation: &Evaluation, ids: &[u64], log: &mut Journal) -> Result<()> {
        let bar = progress_bar(Some(ids.len() as u64), "games").with_message(format!("round {}", self.round));
        let mut searchers = (0..self.jobs).map(|_| parallel::searcher(evaluation)).collect::<Result<Vec<_>>>()?;
        let play = |&id: &u64, searcher: &mut Searcher| self.play_game(id, searcher);
        parallel::for_each(ids, &mut searchers, play, |game| log.append(&game).inspect(|()| bar.inc(1)))
    }

    /// Plays pairs of games with the colours reversed, until a sequential test ends or the match is at its longest.
    /// Returns the count for `challenger`, and whether that takes over.
    pub fn play_match(&self, challenger: &Evaluation, holder: &Evaluation) -> Result<(Pentanomial, bool)> {
        let ids: Vec<u64> = (0..self.recipe.match_games.div_ceil(2)).collect();
        let bar = progress_bar(Some(ids.len() as u64), "pairs").with_message(format!("match {}", self.round));
        let seats = |_| Ok([parallel::searcher(challenger)?, parallel::searcher(holder)?]);
        let mut tables = (0..self.jobs).map(seats).collect::<Result<Vec<_>>>()?;
        let test = Sprt::settled_in(self.recipe.match_games.max(1));
        let mut pairs = Pentanomial::default();
        for some in ids.chunks(PAIRS_BETWEEN_TESTS) {
            parallel::for_each(
                some,
                &mut tables,
                |&id, seats| self.play_pair(id, seats),
                |half_points| {
                    pairs.0[half_points] += 1;
                    bar.inc(1);
                    Ok(())
                },
            )?;
            if test.verdict(test.llr(&pairs)) != SprtVerdict::Inconclusive {
                break;
            }
        }
        Ok((pairs, ids.is_empty() || test.llr(&pairs) > 0.0))
    }

    fn rng(&self, id: u64) -> Rng {
        Rng::stream(self.recipe.seed, u64::from(self.round) << 40 | id)
    }

    fn variant(&self, id: u64) -> &Variant {
        &self.variants[id as usize % self.variants.len()]
    }

    /// The first level one of so many random openings, or else the most level.
    fn opening(&self, variant: &Variant, plies: usize, draws: usize, searcher: &mut Searcher, rng: &mut Rng) -> Play {
        let mut best = (i32::MAX, variant.start());
        for _ in 0..draws {
            let mut play = variant.start();
            play.play_at_random(plies, rng);
            searcher.clear();
            let lead = search(&play, searcher, self.recipe.nodes).map_or(WON, |report| stored_score(&report).abs());
            if lead <= LEVEL_MARGIN {
                return play;
            } else if lead < best.0 {
                best = (lead, play);
            }
        }
        best.1
    }

    fn play_game(&self, id: u64, searcher: &mut Searcher) -> Result<TrainingGame> {
        let mut rng = self.rng(id);
        let variant = self.variant(id);
        let mut plies = RANDOM_PLIES.start + rng.below(RANDOM_PLIES.len());
        let mut draws = if rng.below(UNCHOSEN) == 0 { 1 } else { OPENING_DRAWS };
        let mut varied_plies = 0;
        // Under the swap rule all depends on judging the first move, so only that is random. The limits of the next
        // searches then vary, or there would be few distinct games.
        if variant.start().lessons().has_swap_ahead() {
            plies = 1;
            draws = 1;
            varied_plies = RANDOM_PLIES.end;
        }
        let mut play = self.opening(variant, plies, draws, searcher, &mut rng);
        let nodes = self.recipe.nodes;
        let mut scores = vec![None; play.plies()];
        searcher.clear();
        // The search is not told of the limit, so that no score near it is drawn towards 0.
        while play.plies() < play.lessons().long_game() && play.outcome().is_none() {
            if self.recipe.random_moves > 0 && rng.below(100) < self.recipe.random_moves.into() {
                play.play_at_random(1, &mut rng);
                scores.push(None);
                continue;
            }
            let is_varied = play.plies() < varied_plies;
            let limit = if is_varied { nodes.div_ceil(2) + rng.below(nodes as usize) as u64 } else { nodes };
            let Some(report) = search(&play, searcher, limit) else { break };
            play.play(&report.pv[0])?;
            scores.push(Some(stored_score(&report)));
        }
        let result = play.outcome().map_or(GameResult::None, |outcome| outcome.verdict.into());
        let moves = play.moves().join(" ");
        Ok(TrainingGame { format: FORMAT, id, game: variant.name().into(), moves, scores, result })
    }

    /// The first seat's half points.
    fn play_pair(&self, id: u64, seats: &mut [Searcher; 2]) -> Result<usize> {
        let rng = &mut self.rng(MATCH_STREAM | id);
        let mut opening = self.opening(self.variant(id), MATCH_PLIES, OPENING_DRAWS, &mut seats[1], rng);
        opening.set_max_plies(Some(opening.lessons().long_game()));
        let mut half_points = 0;
        for side in Side::BOTH {
            let mut play = opening.clone();
            seats.iter_mut().for_each(Searcher::clear);
            while let Some(report) =
                search(&play, &mut seats[usize::from(play.side_to_move() != side)], self.recipe.nodes)
            {
                play.play(&report.pv[0])?;
            }
            half_points += match play.outcome().map(|outcome| outcome.verdict) {
                Some(Verdict::Win(winner)) => 2 * usize::from(winner == side),
                _ => 1,
            };
        }
        Ok(half_points)
    }
}
