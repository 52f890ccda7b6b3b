//! A stored game turned into what the fits read. An example is a short list of 16-bit numbers.
//!
//! That of a position is its target and then its rows of weights. That of a choice is the number of those rows, the
//! rows, the features of the move that was played, and then those of some that were not.

use super::store::Examples;
use super::{Recipe, TrainingGame, selfplay};
use crate::base::rng::Rng;
use crate::games::{Play, Variant};
use crate::rules::grid::bits;
use crate::rules::{Side, Verdict};
use crate::think::nnue::{Design, Inputs, MoveFeatures, SCORE_SCALE};
use crate::think::search::Searcher;
use anyhow::{Result, ensure};

/// Targets stay this far from 0 and 1, so that won positions keep finite and comparable scores.
const LEAST_DOUBT: f32 = 0.002;
/// How much of a position's expected result is taken from the next position.
const LAMBDA: f32 = 0.7;
/// How many of the moves that were not played stand for them all.
const REJECTED_MOVES: usize = 23;

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-value))
}

/// The expected result for the side to move, and the rows, of a position's example.
pub fn split_position(example: &[u16]) -> (f32, &[u16]) {
    (f32::from(example[0]) / f32::from(u16::MAX), &example[1..])
}

/// The rows and the moves of a choice's example.
pub fn split_choice(example: &[u16]) -> (&[u16], &[MoveFeatures]) {
    let (rows, moves) = example[1..].split_at(example[0].into());
    (rows, moves.as_chunks().0)
}

fn rows_of(inputs: &Inputs, design: &Design) -> impl Iterator<Item = u16> {
    let patterns = inputs.slots.iter().copied().filter(|&pattern| pattern != 0);
    let first_plane = design.patterns.size();
    let cells = (inputs.planes.iter().enumerate())
        .flat_map(move |(plane, &cells)| bits(cells).map(move |bit| (first_plane + 64 * plane + bit) as u16));
    patterns.chain(cells)
}

/// For each move, the mover's expected result by TD(λ): a mean of its score and, ever less, of those that followed.
/// The later searches saw further, and are much less noisy than the game's result.
fn lambda_returns(scores: &[Option<i32>]) -> Vec<Option<f32>> {
    let mut returns = vec![None; scores.len()];
    let mut next: Option<f32> = None;
    for (ply, score) in scores.iter().enumerate().rev() {
        let own = score.map(|score| sigmoid(score as f32 / SCORE_SCALE as f32));
        next = own.map(|own| next.map_or(own, |next| (1.0 - LAMBDA) * own + LAMBDA * (1.0 - next)));
        returns[ply] = next;
    }
    returns
}

/// A stored game, checked against the rules.
pub struct Replay {
    play: Play,
    scores: Vec<Option<i32>>,
}

impl Replay {
    pub fn new(game: &TrainingGame, design: &Design) -> Result<Self> {
        let mut play = Variant::parse(&game.game)?.start();
        ensure!(play.searchable().design().is_some_and(|own| own.name == design.name), "it is a game of {}", game.game);
        play.play_all(game.moves.split_whitespace())?;
        ensure!(play.plies() == game.scores.len(), "it has {} moves but {} scores", play.plies(), game.scores.len());
        Ok(Self { play, scores: game.scores.clone() })
    }

    /// Replaces the scores by those of a new search. It goes backwards, so that the table knows what followed.
    pub fn relabel(&mut self, searcher: &mut Searcher, nodes: u64) {
        let mut play = self.play.clone();
        searcher.clear();
        for (ply, score) in self.scores.iter_mut().enumerate().rev().filter(|(_, score)| score.is_some()) {
            play.truncate(ply);
            *score = selfplay::search(&play, searcher, nodes).as_ref().map(selfplay::stored_score);
        }
    }

    pub fn positions(&self, design: &Design, recipe: &Recipe) -> Examples {
        // The rules give the result, since format 1 stored a draw for a game that was given up.
        let verdict = self.play.outcome().map(|outcome| outcome.verdict);
        let result_share = if verdict.is_some() { f32::from(recipe.result_weight) / 100.0 } else { 0.0 };
        let mut examples = Examples::default();
        let movers = Side::BOTH.into_iter().cycle();
        for ((inputs, value), mover) in
            self.play.lessons().quiet_inputs().iter().zip(lambda_returns(&self.scores)).zip(movers)
        {
            let (Some(inputs), Some(value)) = (inputs, value) else { continue };
            let result = match verdict {
                Some(Verdict::Win(winner)) => f32::from(winner == mover),
                _ => 0.5,
            };
            let target = result_share * result + (1.0 - result_share) * value;
            let target = (target.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT) * f32::from(u16::MAX)).round() as u16;
            examples.push(std::iter::once(target).chain(rows_of(inputs, design)));
        }
        examples
    }

    /// Leaves out the moves of a side that has seen its defeat, which are all alike to it.
    pub fn choices(&self, design: &Design, rng: &mut Rng) -> Examples {
        let mut examples = Examples::default();
        for ply in (0..self.scores.len()).filter(|&ply| self.scores[ply].is_some_and(|score| score > -selfplay::WON)) {
            let (inputs, moves) = self.play.lessons().choice(ply, REJECTED_MOVES, rng);
            let rows = || rows_of(&inputs, design);
            examples.push(std::iter::once(rows().count() as u16).chain(rows()).chain(moves.into_iter().flatten()));
        }
        examples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_win_raises_the_winners_targets_back_to_the_last_random_move() {
        let returns = lambda_returns(&[Some(0), None, Some(0), Some(0), Some(selfplay::WON)]);
        let expected = [Some(0.5), None, Some(0.5 + 0.5 * LAMBDA * LAMBDA), Some(0.5 - 0.5 * LAMBDA), Some(1.0)];
        let rounded = |value: &Option<f32>| value.map(|value| (value * 1000.0).round());
        assert!(returns.iter().map(rounded).eq(expected.iter().map(rounded)), "{returns:?}");
    }
}
