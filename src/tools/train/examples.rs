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
use crate::think::nnue::{Design, Inputs, MoveFeatures, Network, SCORE_SCALE};
use crate::think::search::{Evaluation, Searcher};
use anyhow::{Result, ensure};
use std::sync::Arc;

/// Targets stay this far from 0 and 1, so that won positions keep finite and comparable scores.
const LEAST_DOUBT: f32 = 0.002;
/// How much of a position's expected result is taken from the next position.
const LAMBDA: f32 = 0.7;
/// For a solver's network: the attempts at proofs in each game.
const ATTEMPTS: usize = 4;
const PLIES_BEFORE_WIN: usize = 8;
const MOST_NODES_OF_ATTEMPT: u64 = 1 << 19;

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

fn position(inputs: &Inputs, target: f32, design: &Design) -> impl Iterator<Item = u16> {
    let target = (target.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT) * f32::from(u16::MAX)).round() as u16;
    std::iter::once(target).chain(rows_of(inputs, design))
}

fn choice(inputs: &Inputs, moves: Vec<MoveFeatures>, design: &Design) -> impl Iterator<Item = u16> {
    let rows = || rows_of(inputs, design);
    std::iter::once(rows().count() as u16).chain(rows()).chain(moves.into_iter().flatten())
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
            examples.push(position(inputs, result_share * result + (1.0 - result_share) * value, design));
        }
        examples
    }

    /// The positions and the choices of some attempts at proofs, mostly from just before the engine saw the end.
    pub fn proofs(&self, design: &Design, network: Option<&Arc<Network>>, rng: &mut Rng) -> (Examples, Examples) {
        let (mut positions, mut choices) = (Examples::default(), Examples::default());
        let seen = self.scores.iter().position(|&score| score == Some(selfplay::WON)).unwrap_or(self.scores.len());
        for attempt in 0..ATTEMPTS {
            let mut play = self.play.clone();
            play.truncate(seen.saturating_sub(rng.below(if attempt == 0 { seen + 1 } else { PLIES_BEFORE_WIN })));
            play.play_at_random(rng.below(3), rng);
            let Some(score) = play.searchable().static_score(&Evaluation::Shipped) else { continue };
            let winner = if score >= 0 { play.side_to_move() } else { !play.side_to_move() };
            let nodes = MOST_NODES_OF_ATTEMPT >> rng.below(5);
            for lesson in play.solvable().proof_lessons(winner, nodes, network.cloned(), rng) {
                positions.push(position(&lesson.inputs, sigmoid(lesson.score / SCORE_SCALE as f32), design));
                lesson.choice.into_iter().for_each(|moves| choices.push(choice(&lesson.inputs, moves, design)));
            }
        }
        (positions, choices)
    }

    /// Leaves out the moves of a side that has seen its defeat, which are all alike to it.
    pub fn choices(&self, design: &Design, rng: &mut Rng) -> Examples {
        let mut examples = Examples::default();
        for ply in (0..self.scores.len()).filter(|&ply| self.scores[ply].is_some_and(|score| score > -selfplay::WON)) {
            let (inputs, moves) = self.play.lessons().choice(ply, rng);
            examples.push(choice(&inputs, moves, design));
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
