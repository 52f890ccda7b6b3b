//! A network's scores and priors without the search, for the solver.

use super::evaluation::StaticEvaluator;
use super::{Candidate, Candidates, Evaluation, Judge, Stage};
use crate::base::cpu;

pub struct Adviser<G: Judge> {
    evaluator: StaticEvaluator,
    candidates: Candidates<G::Move>,
}

impl<G: Judge> Adviser<G> {
    pub fn new(evaluation: &Evaluation) -> Self {
        let evaluator = StaticEvaluator::new::<G>(evaluation);
        Self { candidates: Candidates::ordered_by(evaluator.network()), evaluator }
    }

    /// The static score of an unfinished position, for the side to move.
    #[inline(never)]
    pub fn score(&mut self, position: &G) -> i32 {
        cpu::accelerated(
            #[inline(always)]
            || self.evaluator.evaluate(position, position.key()),
        )
    }

    #[inline(never)]
    pub fn candidates(&mut self, position: &G, stage: Stage) -> &[Candidate<G::Move>] {
        self.candidates.list.clear();
        self.candidates.context = if stage == Stage::Replies { None } else { self.evaluator.context(position) };
        cpu::accelerated(
            #[inline(always)]
            || position.candidates(stage, &mut self.candidates),
        );
        &self.candidates.list
    }
}
