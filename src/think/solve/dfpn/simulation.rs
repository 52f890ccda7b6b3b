//! Most defences are beside the point, and lose just as another did. So the plan of such a *twin* position is played
//! again, and mended where it does not quite fit. (This is Kawano's simulation.)

use super::{Dfpn, Entry, Finding, Task, Win};
use crate::think::search::{Judge, Stage};
use crate::think::solve::notes::{is_forced, one_less};
use crate::think::solve::plan::{Answers, Plan};
use std::sync::Arc;

/// A plan of no more moves is played without the table, and is not worth mending.
const SMALL_PLAN: f32 = 18.0;
/// The cost that a repair may have, for each move of the plan that is mended.
const REPAIR_COST: f32 = 4.0;

impl<M> Answers<M> {
    pub(super) fn is_small(&self) -> bool {
        self.size <= SMALL_PLAN
    }
}

impl<G: Judge> Dfpn<'_, '_, G> {
    pub(super) fn replay_if_small(&mut self, position: &G, plan: &Plan<G::Move>, plies: u16) -> Option<Win<G>> {
        let plies = plan.answers.is_small().then(|| self.replay(position, plan, plies))??;
        Some(Win { plan: plan.clone(), plies })
    }

    pub(super) fn is_worth_mending(&mut self, position: &G, Plan { mv, answers }: &Plan<G::Move>) -> bool {
        !answers.is_small() && answers.size < f32::MAX && position.is_legal(*mv, &mut self.moves) && !self.is_halted()
    }

    /// The plies in which the plan wins, just as it is.
    fn replay(&mut self, position: &G, plan: &Plan<G::Move>, plies: u16) -> Option<u16> {
        if !position.is_legal(plan.mv, &mut self.moves) {
            return None;
        }
        let (position, plies) = match self.enter(position, plan.mv, plies) {
            (_, Some(finding)) => return finding.ok().map(|plies| plies + 1),
            (child, None) => (child, one_less(plies)),
        };
        let first = self.moves.len();
        let only_replies = self.add_defences(&position, plies);
        let longest = (first..self.moves.len()).try_fold(u16::from(only_replies), |longest, index| {
            let mv = self.moves[index];
            let needed = match self.enter(&position, mv, plies) {
                (_, Some(finding)) => finding.ok(),
                (child, None) => self.replay(&child, plan.answers.to(mv)?, one_less(plies)),
            };
            Some(longest.max(needed?))
        });
        self.moves.truncate(first);
        longest.map(|plies| plies + 2)
    }

    /// Returns whether they are only the replies to a threat.
    fn add_defences(&mut self, position: &G, plies: u16) -> bool {
        let only_replies = self.needs_only_replies(is_forced(position), plies);
        match only_replies {
            true => self.moves.extend(self.adviser.candidates(position, Stage::Replies).iter().map(|reply| reply.mv)),
            false => position.generate(&mut self.moves),
        }
        only_replies
    }

    /// Answers each defence as the twin did, or with a short search where that fails.
    pub(super) fn mend(
        &mut self,
        position: &G,
        task: Task,
        twin: &Arc<Answers<G::Move>>,
        entry: &Entry<G>,
    ) -> Finding<Win<G>> {
        let (first_node, first, first_won) = (self.meter.nodes, self.moves.len(), self.won.len());
        let only_replies = self.add_defences(position, task.plies);
        // What mattered in the twin is likeliest to fail.
        let mut front = first;
        for index in first..self.moves.len() {
            if twin.is_particular(self.moves[index]) {
                self.moves.swap(front, index);
                front += 1;
            }
        }
        let next = task.next((REPAIR_COST * twin.size).min(task.threshold.max(REPAIR_COST)));
        let (mut tally, mut fits) = (self.tally(only_replies), true);
        let held = (first..self.moves.len()).find_map(|index| {
            let mv = self.moves[index];
            let finding = match self.enter(position, mv, task.plies) {
                (_, Some(finding)) => finding.map(|plies| (None, plies)),
                (child, None) => {
                    let win = self.after(mv, |search| search.attack(&child, next, twin.to(mv)));
                    fits &= win.as_ref().is_ok_and(|win| Some(&win.plan) == twin.to(mv));
                    win.map(|win| (Some(win.plan), win.plies))
                }
            };
            finding.map(|(plan, plies)| self.count(&mut tally, mv, plan, plies)).is_err().then_some(mv)
        });
        let finding = match held {
            None => Ok(self.win(position, &tally, fits.then(|| twin.clone()))),
            Some(_) => Err(self.cost(position, entry, task, is_forced(position))),
        };
        self.moves.truncate(first);
        self.won.truncate(first_won);
        if let Err(cost) = finding {
            self.store(position, first_node, |entry| entry.set_cost(cost, held, task.plies));
        }
        finding
    }
}
