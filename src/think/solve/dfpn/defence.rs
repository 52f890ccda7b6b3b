//! The defender's positions, in which every move must be answered.

use super::costs::HOPELESS;
use super::{Branch, Dfpn, Entry, Finding, Task, Win};
use crate::think::search::{Candidate, Judge, Stage};
use crate::think::solve::notes::{is_forced, legal_moves};
use crate::think::solve::plan::{Answers, Plan};
use std::cmp::Reverse;
use std::sync::Arc;

/// The defences that get a look before any is searched: those whose priors are so near the best.
const LIKELY_GAP: i16 = 5000;
/// The other defences multiply the cost of the likely ones by this, and by so much more for each promising one.
const QUIET_FACTOR: f32 = 2.5;
const FACTOR_OF_DEFENCE: f32 = 0.12;
const FORCED_FACTOR: f32 = 1.3;
/// The weight of the likely defences beside the hardest.
const RIVAL_WEIGHT: f32 = 1.5;
/// Work that has not led to a win adds to the cost, or a network that misjudges a whole region would keep the search there.
const WORK_WEIGHT: f32 = 0.3;
/// How many of the latest plans are tried on each new defence.
const TWINS: usize = 3;
/// Cheaper defences are settled sooner than the threads could agree on them.
const LEAST_SHARED_COST: f32 = 32.0;

/// The defences to one position that have yet to be answered.
struct Defences<M> {
    /// Where they begin among the untried moves, and among the branches.
    first_untried: usize,
    first: usize,
    /// The prior of a likely one, until those are all answered.
    least_likely: Option<i16>,
    /// Whether there are none but those that were listed first.
    are_listed: bool,
    factor: f32,
    /// The plans that won last, the latest first.
    twins: [Option<Plan<M>>; TWINS],
}

/// The defences to one position that have been answered.
pub(super) struct Tally<M> {
    first: usize,
    /// The longest win after one.
    plies: u16,
    /// The one with the largest plan, and its size.
    stubbornest: Option<(M, f32)>,
}

impl<G: Judge> Dfpn<'_, '_, G> {
    pub(super) fn defend(&mut self, position: &G, task: Task, twin: Option<&Arc<Answers<G::Move>>>) -> Finding<Win<G>> {
        let entry = self.look_up(position);
        match (entry.win_within(task.plies), twin) {
            (Some(win), _) => Ok(win),
            (None, Some(twin)) => self.mend(position, task, twin, &entry),
            (None, None) => self.answer(position, task, &entry),
        }
    }

    pub(super) fn answer(&mut self, position: &G, task: Task, entry: &Entry<G>) -> Finding<Win<G>> {
        let is_forced = is_forced(position);
        let cost = self.cost(position, entry, task, is_forced);
        if cost > task.threshold && entry.work > 0.0 {
            return Err(cost);
        }
        let (first_node, mut hardest) = (self.meter.nodes, entry.mv);
        let firsts = (self.untried.len(), self.branches.len(), self.won.len());
        let finding = if cost > task.threshold {
            Err(cost)
        } else {
            self.answer_all(position, task, is_forced, entry.work, &mut hardest)
        };
        self.untried.truncate(firsts.0);
        self.branches.truncate(firsts.1);
        self.won.truncate(firsts.2);
        self.store(position, first_node, |entry| match &finding {
            Ok(win) => entry.set_win(win),
            Err(cost) => entry.set_cost(*cost, hardest, task.plies),
        });
        finding
    }

    fn answer_all(
        &mut self,
        position: &G,
        task: Task,
        is_forced: bool,
        earlier_work: f32,
        hardest: &mut Option<G::Move>,
    ) -> Finding<Win<G>> {
        let first_node = self.meter.nodes;
        let only_replies = self.needs_only_replies(is_forced, task.plies);
        let mut tally = self.tally(only_replies);
        let mut defences = self.list_defences(position, is_forced, only_replies, *hardest);
        loop {
            let open = &self.branches[defences.first..];
            let costliest = open.iter().max_by(|one, other| one.cost.total_cmp(&other.cost)).copied();
            let (sum, most) = (open.iter().map(|it| it.cost).sum::<f32>(), costliest.map_or(0.0, |it| it.cost));
            let work = earlier_work + (self.meter.nodes - first_node) as f32;
            let cost = (defences.factor * (most + RIVAL_WEIGHT * (sum - most)) + WORK_WEIGHT * work).min(HOPELESS);
            let seen = open.len() + self.won.len() - tally.first;
            if let Some(Branch { candidate, .. }) = costliest
                && (cost > task.threshold || self.is_halted())
            {
                if !is_forced && seen > 1 {
                    self.reward(1, &candidate, defences.first);
                }
                *hardest = Some(candidate.mv);
                return Err(cost);
            }
            let Some(index) = self.next_defence(position, &mut defences) else {
                return Ok(self.win(position, &tally, None));
            };
            let Branch { candidate: Candidate { mv, .. }, cost: known, .. } = self.branches[index];
            let threshold = 1.001 * (known + (task.threshold - cost).max(0.0) / defences.factor);
            let finding = match self.enter(position, mv, task.plies) {
                (_, Some(plies)) => Some(plies.map(|plies| (None, plies))),
                (child, None) => self
                    .beat(&child, self.branches[index], task, threshold, &mut defences)
                    .map(|finding| finding.map(|win| (Some(win.plan), win.plies))),
            };
            match finding {
                None => self.branches[index].is_taken = true,
                Some(Err(cost)) => self.branches[index].cost = cost,
                Some(Ok((plan, plies))) => {
                    self.branches.swap_remove(index);
                    self.count(&mut tally, mv, plan, plies);
                }
            }
        }
    }

    /// `hardest` held last time, and comes first.
    fn list_defences(
        &mut self,
        position: &G,
        is_forced: bool,
        only_replies: bool,
        hardest: Option<G::Move>,
    ) -> Defences<G::Move> {
        let first_untried = self.untried.len();
        if only_replies || !is_forced {
            self.add_untried(position, if is_forced { Stage::Replies } else { Stage::Promising }, |_| 0);
        } else {
            self.untried.extend(legal_moves(position).into_iter().map(|mv| Candidate::quiet(mv, 0, [0; 2])));
        }
        let listed = &mut self.untried[first_untried..];
        let top = listed.iter().map(|candidate| candidate.prior).max().unwrap_or(0);
        listed.iter_mut().filter(|candidate| Some(candidate.mv) == hardest).for_each(|it| it.prior = i16::MAX);
        Defences {
            first_untried,
            first: self.branches.len(),
            least_likely: Some(top.saturating_sub(LIKELY_GAP)),
            are_listed: is_forced,
            factor: if is_forced { FORCED_FACTOR } else { QUIET_FACTOR + FACTOR_OF_DEFENCE * listed.len() as f32 },
            twins: [const { None }; TWINS],
        }
    }

    /// The likely defences get a look, and the costliest is searched first, since it may refute the attack. Then come
    /// the others, from the least likely on: the plan that beats such a move beats most. Last are those that were taken.
    fn next_defence(&mut self, position: &G, defences: &mut Defences<G::Move>) -> Option<usize> {
        let Defences { first_untried, first, .. } = *defences;
        let costliest = |branches: &[Branch<_>], is_taken: bool| {
            let open = (first..branches.len()).filter(|&index| branches[index].is_taken == is_taken);
            open.max_by(|&one, &other| branches[one].cost.total_cmp(&branches[other].cost))
        };
        if let Some(least) = defences.least_likely
            && let Some((untried, prior)) = self.best_untried(first_untried)
            && prior >= least
        {
            return Some(self.open(untried));
        }
        if let Some(index) = costliest(&self.branches, false) {
            return Some(index);
        }
        if defences.least_likely.take().is_some() {
            if !defences.are_listed {
                self.add_untried(position, Stage::Rest, |_| 0);
            }
            self.untried[first_untried..].sort_by_key(|candidate| Reverse(candidate.prior));
        }
        match self.untried.len() > first_untried {
            true => Some(self.open(self.untried.len() - 1)),
            false => costliest(&self.branches, true),
        }
    }

    /// Works on the position after a defence. `None` if another thread is doing so.
    fn beat(
        &mut self,
        position: &G,
        Branch { candidate, cost, is_taken }: Branch<G::Move>,
        task: Task,
        threshold: f32,
        Defences { twins, least_likely, .. }: &mut Defences<G::Move>,
    ) -> Option<Finding<Win<G>>> {
        let (is_new, look) = (cost == 0.0, task.next(0.0));
        let mut untested = twins.iter().flatten().filter(|_| is_new);
        let finding = match untested.find_map(|twin| self.replay_if_small(position, twin, look.plies)) {
            Some(win) => Ok(win),
            None => {
                let twin = twins[0].as_ref().filter(|it| !it.answers.is_small() && (!is_new || least_likely.is_none()));
                let is_shared = !is_taken && cost.max(twin.map_or(0.0, |it| it.answers.size)) > LEAST_SHARED_COST;
                let _stay = if is_shared { Some(self.quest.notes.busy.enter(position.key())?) } else { None };
                let task = if is_new && twin.is_none() { look } else { task.next(threshold) };
                self.after(candidate.mv, |search| search.attack(position, task, twin))
            }
        };
        if let Ok(Win { plan, .. }) = &finding {
            let last = twins.iter().position(|twin| twin.as_ref() == Some(plan));
            twins[..=last.unwrap_or(TWINS - 1)].rotate_right(1);
            if last.is_none() {
                twins[0] = Some(plan.clone());
            }
        }
        Some(finding)
    }

    /// With `only_replies`, the other defences lose to the next move.
    pub(super) fn tally(&self, only_replies: bool) -> Tally<G::Move> {
        Tally { first: self.won.len(), plies: only_replies.into(), stubbornest: None }
    }

    pub(super) fn count(&mut self, tally: &mut Tally<G::Move>, mv: G::Move, plan: Option<Plan<G::Move>>, plies: u16) {
        let size = plan.as_ref().map_or(0.0, |plan| plan.answers.size);
        tally.stubbornest = tally.stubbornest.filter(|&(_, largest)| largest >= size).or(Some((mv, size)));
        tally.plies = tally.plies.max(plies);
        self.won.extend(plan.map(|plan| (mv, plan)));
    }

    /// The win, once all defences are counted. `answers` are theirs, if those exist already.
    pub(super) fn win(&self, position: &G, tally: &Tally<G::Move>, answers: Option<Arc<Answers<G::Move>>>) -> Win<G> {
        let answers = answers.unwrap_or_else(|| self.quest.proofs.answers(&self.won[tally.first..]));
        let mv = tally.stubbornest.map_or_else(|| legal_moves(position)[0], |(mv, _)| mv);
        Win { plan: Plan { mv, answers }, plies: tally.plies + 1 }
    }
}
