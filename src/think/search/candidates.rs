//! The moves that a game offers the search, and the order in which they are tried.

use crate::think::nnue::{Context, MoveFeatures, Network, Policy};
use std::sync::Arc;

/// Which moves the search asks for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stage {
    /// In a forced position: the moves, but for any that certainly lose to the next move.
    Replies,
    /// In the quiescence search: the moves that must be played out before a position is judged.
    Forcing,
    /// The moves worth trying first, the forcing ones among them.
    Promising,
    /// All the legal moves that `Promising` left out.
    Rest,
}

/// How many values a move's trait may have.
pub const TRAITS: usize = 1 << 12;

#[derive(Clone, Copy, Debug)]
pub struct Candidate<M> {
    pub mv: M,
    /// How good the move looks before any search. History adds up to about ±6,000.
    pub prior: i16,
    /// Two things that the move has in common with others, such as its cell and its pattern. The search learns
    /// their worth as it goes. The first should name the place, since it is also paired with the move before.
    pub traits: [u16; 2],
    /// A forcing move is never pruned, and is reduced less.
    pub is_forcing: bool,
}

impl<M> Candidate<M> {
    #[inline(always)]
    pub fn quiet(mv: M, prior: i32, traits: [usize; 2]) -> Self {
        Self { mv, prior: prior as i16, traits: traits.map(|value| (value % TRAITS) as u16), is_forcing: false }
    }

    #[inline(always)]
    pub fn forcing(mv: M, prior: i32, traits: [usize; 2]) -> Self {
        Self { is_forcing: true, ..Self::quiet(mv, prior, traits) }
    }
}

/// A move, and how it is to be searched.
#[derive(Clone, Copy)]
pub struct Pick<M> {
    pub candidate: Candidate<M>,
    /// The depth of the child, and by how much a first look at it falls short of that.
    pub depth: i32,
    pub reduction: i32,
    pub is_first: bool,
}

/// The candidates of all nodes on the current line, end to end, so that the search never allocates.
pub struct Candidates<M> {
    pub(super) list: Vec<Candidate<M>>,
    /// Beside each candidate: its score in the high bits and its index in the low ones, or `TRIED`.
    ranks: Vec<i64>,
    plain: Vec<M>,
    network: Option<Arc<Network>>,
    /// That of the position whose moves come next. With none, the policy does without.
    pub(super) context: Option<Context>,
}

const TRIED: i64 = i64::MIN;

/// Adds candidates with their features. Where the network has a policy, that replaces the prior.
pub struct Weighing<'a, M> {
    list: &'a mut Vec<Candidate<M>>,
    policy: Option<(&'a Policy, Context)>,
}

impl<'a, M> Weighing<'a, M> {
    #[inline(always)]
    fn new(list: &'a mut Vec<Candidate<M>>, network: Option<&'a Network>, context: Option<Context>) -> Self {
        let policy = network.and_then(Network::policy);
        Self { list, policy: policy.map(|policy| (policy, context.unwrap_or(policy.blank_context()))) }
    }

    #[inline(always)]
    pub fn prior(&self, (candidate, features): &(Candidate<M>, MoveFeatures)) -> i16 {
        match &self.policy {
            Some((policy, context)) => context.prior(policy.add(context.biases, features)),
            None => candidate.prior,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, described: (Candidate<M>, MoveFeatures)) {
        let prior = self.prior(&described);
        self.list.push(Candidate { prior, ..described.0 });
    }

    /// Pushes a candidate for each item. All have the `shared` features, and `describe` gives the others.
    #[inline(always)]
    pub fn push_each<T: Copy, const OTHERS: usize>(
        &mut self,
        items: &[T],
        shared: &[u16],
        describe: impl Fn(T) -> (Candidate<M>, [u16; OTHERS]),
    ) {
        if let Some((policy, context)) = self.policy {
            let shared = policy.add(context.biases, shared);
            append(
                self.list,
                items,
                #[inline(always)]
                |_, &item| {
                    let (candidate, features) = describe(item);
                    Candidate { prior: context.prior(policy.add(shared, &features)), ..candidate }
                },
            );
        } else {
            append(
                self.list,
                items,
                #[inline(always)]
                |_, &item| describe(item).0,
            );
        }
    }
}

/// Appends what `make` gives for each item and its index in `list`. `Vec::extend` would not be inlined, and so would
/// not get the faster instructions.
#[inline(always)]
fn append<T, U>(list: &mut Vec<U>, items: &[T], mut make: impl FnMut(usize, &T) -> U) {
    let first = list.len();
    list.reserve(items.len());
    for (offset, slot) in list.spare_capacity_mut()[..items.len()].iter_mut().enumerate() {
        slot.write(make(first + offset, &items[offset]));
    }
    // SAFETY: the loop has just written every one of the new elements.
    unsafe { list.set_len(first + items.len()) };
}

/// The last block overlaps the others, which saves the loops over a remainder and their unpredictable ends.
#[inline(always)]
fn greatest(ranks: &[i64]) -> i64 {
    let Some(mut lanes) = ranks.last_chunk::<8>().copied() else { return ranks.iter().copied().fold(TRIED, i64::max) };
    for block in ranks.as_chunks::<8>().0 {
        for lane in 0..8 {
            lanes[lane] = lanes[lane].max(block[lane]);
        }
    }
    lanes.into_iter().fold(TRIED, i64::max)
}

impl<M: Copy> Default for Candidates<M> {
    fn default() -> Self {
        Self::ordered_by(None)
    }
}

impl<M: Copy> Candidates<M> {
    pub(super) fn ordered_by(network: Option<Arc<Network>>) -> Self {
        Self {
            list: Vec::with_capacity(2048),
            ranks: Vec::with_capacity(2048),
            plain: Vec::with_capacity(256),
            network,
            context: None,
        }
    }

    /// For adding moves that have features.
    #[inline(always)]
    pub fn weighing(&mut self) -> Weighing<'_, M> {
        Weighing::new(&mut self.list, self.network.as_deref(), self.context)
    }

    /// An empty list for the moves, which must be left empty, and the means to add them with their features.
    #[inline(always)]
    pub fn scratch_and_weighing(&mut self) -> (&mut Vec<M>, Weighing<'_, M>) {
        (&mut self.plain, Weighing::new(&mut self.list, self.network.as_deref(), self.context))
    }

    /// Like [`Candidates::push_generated`], but `describe` also gives the move's features.
    #[inline(always)]
    pub fn push_with_features(
        &mut self,
        generate: impl FnOnce(&mut Vec<M>),
        mut describe: impl FnMut(M) -> (Candidate<M>, MoveFeatures),
    ) {
        let (moves, mut weighing) = self.scratch_and_weighing();
        generate(moves);
        for &mv in &*moves {
            weighing.push(describe(mv));
        }
        moves.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate<M>) {
        self.list.push(candidate);
    }

    /// Adds the moves that `generate` appends to a plain list, each as `describe` sees it.
    #[inline(always)]
    pub fn push_generated(&mut self, generate: impl FnOnce(&mut Vec<M>), describe: impl Fn(M) -> Candidate<M>) {
        generate(&mut self.plain);
        self.list.extend(self.plain.drain(..).map(describe));
    }

    pub fn moves(&self) -> impl Iterator<Item = M> {
        self.list.iter().map(|candidate| candidate.mv)
    }

    /// Scores the candidates added since the last call. One with no score is left out.
    #[inline(always)]
    pub(super) fn rank_new(&mut self, mut score: impl FnMut(&Candidate<M>) -> Option<i32>) {
        let unranked = &self.list[self.ranks.len()..];
        append(
            &mut self.ranks,
            unranked,
            #[inline(always)]
            |index, candidate| {
                score(candidate).map_or(TRIED, |score| i64::from(score) << 32 | i64::from(!(index as u32)))
            },
        );
    }

    /// The best candidate from `first` on that was not yet taken. Most nodes need only a few, so none are sorted.
    #[inline(always)]
    pub(super) fn take_best(&mut self, first: usize) -> Option<Candidate<M>> {
        let best = greatest(&self.ranks[first..]);
        (best != TRIED).then(|| {
            let index = !(best as u32) as usize;
            self.ranks[index] = TRIED;
            self.list[index]
        })
    }

    /// Like [`Candidates::take_best`], once the quiet moves are pruned.
    #[inline(always)]
    pub(super) fn take_best_forcing(&mut self, first: usize) -> Option<Candidate<M>> {
        for (rank, candidate) in self.ranks[first..].iter_mut().zip(&self.list[first..]) {
            *rank = if candidate.is_forcing { *rank } else { TRIED };
        }
        self.take_best(first)
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, length: usize) {
        self.list.truncate(length);
        self.ranks.truncate(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greatest_rank_is_found_wherever_it_stands() {
        assert_eq!(greatest(&[]), TRIED);
        for length in 1..30 {
            for index in 0..length {
                let mut ranks: Vec<_> = (0..length).map(|rank| -100 - rank).collect();
                ranks[index as usize] = -7;
                assert_eq!(greatest(&ranks), -7);
            }
        }
    }

    #[test]
    fn candidates_pushed_together_equal_those_pushed_one_by_one() {
        let describe = |mv: u16| (Candidate::quiet(mv, 7 * i32::from(mv), [mv.into(), 1]), [mv, 0, 1, 1, 3]);
        let sums = Policy::of_sums(&[1, -20, 300, -4000]);
        for (policy, priors) in [(None, [14, 0, 21]), (Some((&sums, sums.blank_context())), [-3739, -4038, -8039])] {
            let mut list = Vec::new();
            let mut weighing = Weighing { list: &mut list, policy };
            [2, 0, 3].into_iter().for_each(|mv| weighing.push(describe(mv)));
            weighing.push_each(&[2, 0, 3], &[1, 3], |mv| (describe(mv).0, [mv, 0, 1]));
            let seen: Vec<_> = list.iter().map(|candidate| (candidate.mv, candidate.prior, candidate.traits)).collect();
            assert_eq!(seen[..3], seen[3..]);
            assert_eq!([seen[0].1, seen[1].1, seen[2].1], priors);
        }
    }
}
