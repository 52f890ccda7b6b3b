//! How a position is won. A plan names no position, so it serves wherever its moves work, and is shared by many.

use std::sync::Arc;

/// The attacker's move, and what follows it.
#[derive(Clone)]
pub struct Plan<M> {
    pub mv: M,
    pub answers: Arc<Answers<M>>,
}

impl<M: Eq> PartialEq for Plan<M> {
    fn eq(&self, other: &Self) -> bool {
        self.mv == other.mv && Arc::ptr_eq(&self.answers, &other.answers)
    }
}

/// The plan after each defence that does not lose at once.
pub struct Answers<M> {
    particular: Box<[(M, Plan<M>)]>,
    usual: Option<Plan<M>>,
    /// How many of the attacker's moves it took to check them all, if nothing had been remembered.
    pub size: f32,
}

impl<M: Copy + Eq> Answers<M> {
    pub fn of(won: &[(M, Plan<M>)]) -> Self {
        let usual = commonest(won.iter().map(|(_, plan)| plan));
        Self {
            particular: won.iter().filter(|(_, plan)| Some(plan) != usual).cloned().collect(),
            usual: usual.cloned(),
            size: won.iter().fold(1.0, |size, (_, plan)| size + plan.answers.size).min(f32::MAX),
        }
    }

    /// Stands for answers that were found once, and must be found again if they are needed.
    pub fn forgotten() -> Self {
        Self { particular: Box::default(), usual: None, size: f32::INFINITY }
    }

    pub fn is_forgotten(&self) -> bool {
        self.size == f32::INFINITY
    }

    #[inline]
    pub fn is_particular(&self, defence: M) -> bool {
        self.particular.iter().any(|&(mv, _)| mv == defence)
    }

    #[inline]
    pub fn to(&self, defence: M) -> Option<&Plan<M>> {
        self.particular.iter().find(|&&(mv, _)| mv == defence).map(|(_, plan)| plan).or(self.usual.as_ref())
    }

    /// What they take of the heap, without the answers that they lead to.
    pub fn bytes(&self) -> usize {
        const OVERHEAD: usize = 48;
        OVERHEAD + size_of::<Self>() + size_of_val(&*self.particular)
    }
}

/// The item that makes up more than half of them, or else one that is frequent near the end (Boyer and Moore's vote).
pub fn commonest<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    let vote = |(leader, votes): (Option<T>, usize), item: T| match leader {
        Some(leader) if leader == item => (Some(leader), votes + 1),
        Some(leader) if votes > 0 => (Some(leader), votes - 1),
        _ => (Some(item), 0),
    };
    items.fold((None, 0), vote).0
}
