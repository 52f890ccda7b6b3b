//! The attacker's positions, in which one move must win.

use super::costs::{HOPELESS, power_of_two};
use super::{DEEPEST, Dfpn, Finding, Task, Win};
use crate::think::search::{Candidate, Judge, Stage};
use crate::think::solve::notes::{is_forced, legal_moves};
use crate::think::solve::plan::{Answers, Plan};
use std::sync::Arc;

/// An untried move costs so many times what its position was guessed to, and twice that for each such gap between its
/// prior and the best.
const UNTRIED_FACTOR: f32 = 1.6;
const UNTRIED_DOUBLING: f32 = 750.0;
/// After a look, the prior counts for less.
const TRIED_DOUBLING: f32 = 3600.0;
/// The gap that stands for the moves that are not promising, until they are listed.
const GAP_OF_REST: f32 = 3000.0;
const KILLER_BONUS: i16 = 900;
/// A move is followed until it costs so many times the next best, so that the search seldom has to come back.
const PERSISTENCE: f32 = 2.6;
/// The nodes that each move of a plan takes to try.
const NODES_OF_MOVE: f32 = 10.0;

impl<G: Judge> Dfpn<'_, '_, G> {
    pub(super) fn attack(&mut self, position: &G, task: Task, twin: Option<&Plan<G::Move>>) -> Finding<Win<G>> {
        if let Some(win) = twin.and_then(|twin| self.replay_if_small(position, twin, task.plies)) {
            return Ok(win);
        }
        let entry = self.look_up(position);
        if let Some(win) = entry.win_within(task.plies) {
            return Ok(win);
        }
        let key = position.repetition_key();
        if self.line.len() >= DEEPEST || self.keys.contains(&key) {
            return Err(HOPELESS);
        }
        let is_forced = is_forced(position);
        let twin = twin.filter(|twin| !entry.has_tried_twin && self.is_worth_mending(position, twin));
        let remembered = self.remembered_win(position, task.plies);
        let cost = self.cost(position, &entry, task, is_forced);
        if cost > task.threshold && entry.work > 0.0 && twin.is_none() && remembered.is_none() {
            return Err(cost);
        }

        let (first_node, mut best) = (self.meter.nodes, entry.mv);
        self.keys.push(key);
        let mut finding = Err(cost);
        let mut choose = |search: &mut Self, finding: Finding<Win<G>>, threshold: f32| match finding {
            Err(cost) if cost <= threshold => search.choose(position, Task { threshold, ..task }, is_forced, &mut best),
            _ => finding,
        };
        if let Some(twin) = twin {
            // The position may have a much smaller proof than its twin.
            if !is_forced {
                finding = choose(self, finding, task.threshold.min(NODES_OF_MOVE * twin.answers.size));
            }
            finding = finding.or_else(|cost| self.try_move(position, twin.mv, task, Some(&twin.answers)).or(Err(cost)));
        }
        if let Some(mv) = remembered {
            let task = Task { threshold: HOPELESS / 2.0, ..task };
            finding = finding.or_else(|cost| self.try_move(position, mv, task, None).or(Err(cost)));
        }
        finding = choose(self, finding, task.threshold);
        self.keys.pop();

        let has_tried_twin = twin.is_some() && self.halt.is_none();
        self.store(position, first_node, |entry| {
            entry.has_tried_twin |= has_tried_twin;
            match &finding {
                Ok(win) => entry.set_win(win),
                Err(cost) => entry.set_cost(*cost, best, task.plies),
            }
        });
        finding
    }

    fn remembered_win(&self, position: &G, plies: u16) -> Option<G::Move> {
        let tag = self.quest.oracle?.remembered_win(position, plies.into())?;
        legal_moves(position).into_iter().find(|&mv| position.move_tag(mv) == tag)
    }

    fn choose(&mut self, position: &G, task: Task, is_forced: bool, best: &mut Option<G::Move>) -> Finding<Win<G>> {
        let firsts = (self.untried.len(), self.branches.len());
        let finding = self.follow_cheapest(position, task, is_forced, best);
        self.untried.truncate(firsts.0);
        self.branches.truncate(firsts.1);
        finding
    }

    /// Moves get their first look one by one, as those with better priors turn out to be costly.
    fn follow_cheapest(
        &mut self,
        position: &G,
        task: Task,
        is_forced: bool,
        best: &mut Option<G::Move>,
    ) -> Finding<Win<G>> {
        let (first_untried, first, ply) = (self.untried.len(), self.branches.len(), self.line.len());
        let base = if is_forced { 0.0 } else { UNTRIED_FACTOR * self.guess(position) };
        let killer = self.killers[ply];
        let bonus = |candidate: &Candidate<_>| if candidate.traits[0] == killer { KILLER_BONUS } else { 0 };
        self.add_untried(position, if is_forced { Stage::Replies } else { Stage::Promising }, bonus);
        let mut next = self.best_untried(first_untried);
        let top = next.map_or(0, |(_, prior)| prior);
        let gap = |prior: i16| if is_forced { 0.0 } else { (f32::from(top) - f32::from(prior)).max(0.0) };
        let mut cost_of_rest = if is_forced { HOPELESS } else { base * power_of_two(GAP_OF_REST / UNTRIED_DOUBLING) };
        loop {
            let untried_cost = next.map_or(HOPELESS, |(_, prior)| base * power_of_two(gap(prior) / UNTRIED_DOUBLING));
            let (mut cheapest, mut least, mut second) = (None, untried_cost.min(cost_of_rest), HOPELESS);
            for (index, branch) in self.branches.iter().enumerate().skip(first) {
                second = second.min(least.max(branch.cost));
                if branch.cost < least {
                    (cheapest, least) = (Some(index), branch.cost);
                }
            }
            if least > task.threshold || (least > 0.0 && self.is_halted()) {
                let tried = self.branches[first..].iter().min_by(|one, other| one.cost.total_cmp(&other.cost));
                *best = tried.map(|branch| branch.candidate.mv);
                return Err(least);
            }
            let (index, threshold) = match (cheapest, next) {
                (Some(index), _) => (index, task.threshold.min(PERSISTENCE * second)),
                (None, Some((untried, _))) if untried_cost <= cost_of_rest => {
                    let index = self.open(untried);
                    next = self.best_untried(first_untried);
                    (index, 0.0)
                }
                (None, _) => {
                    self.add_untried(position, Stage::Rest, bonus);
                    (next, cost_of_rest) = (self.best_untried(first_untried), HOPELESS);
                    continue;
                }
            };
            let candidate = self.branches[index].candidate;
            let penalty = power_of_two(gap(candidate.prior) / TRIED_DOUBLING);
            // The margin keeps rounding from asking for what is known already.
            match self.try_move(position, candidate.mv, Task { threshold: 1.001 * threshold / penalty, ..task }, None) {
                Err(cost) => self.branches[index].cost = (penalty * cost).min(HOPELESS),
                Ok(win) => {
                    if !is_forced {
                        self.killers[ply] = candidate.traits[0];
                        self.reward(0, &candidate, first);
                    }
                    return Ok(win);
                }
            }
        }
    }

    fn try_move(
        &mut self,
        position: &G,
        mv: G::Move,
        task: Task,
        twin: Option<&Arc<Answers<G::Move>>>,
    ) -> Finding<Win<G>> {
        let (answers, plies) = match self.enter(position, mv, task.plies) {
            (_, Some(plies)) => (self.quest.proofs.none_needed.clone(), plies?),
            (child, None) => {
                let win = self.after(mv, |search| search.defend(&child, task.next(task.threshold), twin))?;
                (win.plan.answers, win.plies)
            }
        };
        Ok(Win { plan: Plan { mv, answers }, plies: plies + 1 })
    }
}
