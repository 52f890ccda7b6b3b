//! All that the solver needs of a game's earlier positions.

use crate::rules::{Game, History, Verdict};

#[derive(Clone)]
pub struct Past {
    /// The keys of the positions that have stood twice, sorted.
    stood_twice: Vec<u64>,
}

impl Past {
    pub fn of<G: Game>(history: &History<G>) -> Self {
        Self { stood_twice: history.twice_seen().to_vec() }
    }

    /// Whether positions that differ only by a symmetry still have the same value.
    pub fn keeps_symmetry(&self) -> bool {
        self.stood_twice.is_empty()
    }

    /// How the game ends when a move leads to this position.
    #[inline(always)]
    pub fn verdict_on_entering<G: Game>(&self, position: &G) -> Option<Verdict> {
        let repeats =
            || !self.stood_twice.is_empty() && self.stood_twice.binary_search(&position.repetition_key()).is_ok();
        position.outcome().map(|outcome| outcome.verdict).or_else(|| repeats().then_some(Verdict::Draw))
    }
}
