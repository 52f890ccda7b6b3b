//! Writes the winner's strategy in a solved position, as steps that name no position, so that most serve for many.
//!
//! A position gets its step only after all that follow it have theirs, so no step can lead back.

use super::case::Solved;
use super::notes::{legal_moves, play, wins_at_once};
use super::plan::{Answers, Plan, commonest};
use super::rounds::Settled;
use crate::rules::{Side, Verdict};
use crate::think::proof::{FIRST_STEP, Step};
use crate::think::search::Judge;
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io;

/// A step's id, and the most plies that it takes. `None` in a position that needs no step.
type Covered = (Option<u32>, u16);

struct Writer<'w, 'a, 's, G: Judge> {
    case: &'w mut Solved<'a, 's, G>,
    winner: Side,
    /// Whether the win may grow longer for the sake of a smaller proof.
    may_stray: bool,
    /// The [`Writer::identity`] of the first position, and of each of the winner's.
    root: u64,
    covered: HashMap<u64, Covered>,
    /// The keys of the loser's positions, while a game's own solver serves.
    lost: HashSet<u64>,
    /// By the hash of a step.
    ids: HashMap<u64, u32>,
    hasher: RandomState,
    write: &'w mut dyn FnMut(&Step) -> io::Result<()>,
}

/// Returns how many positions have a step.
pub fn write<G: Judge>(case: &mut Solved<G>, write: &mut dyn FnMut(&Step) -> io::Result<()>) -> Result<usize> {
    let Verdict::Win(winner) = case.verdict else { bail!("the position is drawn, so there is no winner's strategy") };
    let (root, plies, answers) = (case.history.current(), case.plies, case.answers.clone());
    let Some(mv) = case.best_move else { return Ok(0) };
    let may_stray = !case.is_shortest && case.history.plies_left().is_none();
    let (covered, lost, ids, hasher) = Default::default();
    let mut writer = Writer { case, winner, may_stray, root: 0, covered, lost, ids, hasher, write };
    writer.root = writer.identity(root);
    if root.side_to_move() == winner {
        writer.cover(root, writer.root, plies, answers.map(|answers| Plan { mv, answers }).as_ref())?;
    } else {
        let (step, _) = writer.step_against(root, plies, answers.as_deref())?;
        (writer.write)(&Step { id: Some(FIRST_STEP), ..step })?;
    }
    Ok(writer.covered.values().filter(|(id, _)| id.is_some()).count())
}

impl<G: Judge> Writer<'_, '_, '_, G> {
    /// A layout that has drifted over the table has another key, but the verifier would see a repetition.
    fn identity(&self, position: &G) -> u64 {
        if G::REPEATS { self.hasher.hash_one(position.fen()) } else { position.key() }
    }

    fn known(&self, identity: u64, plies: u16) -> Option<Covered> {
        self.covered.get(&identity).copied().filter(|&(_, needed)| self.may_stray || needed <= plies)
    }

    /// Writes all that is needed from a position that the winner, who is to move, wins within `plies`.
    fn cover(&mut self, position: &G, identity: u64, plies: u16, plan: Option<&Plan<G::Move>>) -> Result<Covered> {
        if let Some(covered) = self.known(identity, plies) {
            return Ok(covered);
        }
        let mut into_lost = None;
        for mv in legal_moves(position) {
            let child = play(position, mv);
            if child.outcome().is_some_and(|end| end.verdict == Verdict::Win(self.winner)) {
                self.covered.insert(identity, (None, 1));
                return Ok((None, 1));
            }
            into_lost = into_lost.or_else(|| self.lost.contains(&child.key()).then_some(mv));
        }
        let (step, needed) = match (plan, into_lost) {
            (Some(plan), _) => self.step_with(position, plan.mv, plies, Some(&plan.answers))?,
            (None, Some(mv)) => (Step { name: Some(position.move_name(mv)), ..Step::default() }, plies),
            (None, None) => {
                let Settled { mv, plies, answers, .. } = self.case.win(position, plies)?;
                self.step_with(position, mv, plies, answers.as_deref())?
            }
        };
        // The plan may have led through this very position, and then it has a shorter win.
        if let Some(covered) = self.known(identity, plies) {
            return Ok(covered);
        }
        let new_id = if identity == self.root { FIRST_STEP } else { FIRST_STEP + 1 + self.ids.len() as u32 };
        let id =
            if new_id == FIRST_STEP { new_id } else { *self.ids.entry(self.hasher.hash_one(&step)).or_insert(new_id) };
        if id == new_id {
            (self.write)(&Step { id: Some(id), ..step })?;
        }
        self.covered.insert(identity, (Some(id), needed));
        Ok((Some(id), needed))
    }

    fn step_with(
        &mut self,
        position: &G,
        mv: G::Move,
        plies: u16,
        answers: Option<&Answers<G::Move>>,
    ) -> Result<(Step, u16)> {
        let (step, needed) = self.step_against(&play(position, mv), plies - 1, answers)?;
        Ok((Step { name: Some(position.move_name(mv)), ..step }, needed + 1))
    }

    /// A step with no move, for a position in which the loser is to move.
    fn step_against(&mut self, position: &G, plies: u16, answers: Option<&Answers<G::Move>>) -> Result<(Step, u16)> {
        let found = match answers {
            Some(answers) if !answers.is_forgotten() => None,
            _ => self.case.forgotten_answers(position, plies)?,
        };
        let answers = found.as_deref().or(answers);
        let (mut longest, mut defences) = (0, Vec::new());
        for mv in legal_moves(position) {
            let child = play(position, mv);
            if child.outcome().is_some() || wins_at_once(&child) {
                longest = longest.max(1 + u16::from(child.outcome().is_none()));
                continue;
            }
            let identity = self.identity(&child);
            match self.known(identity, plies - 1).filter(|_| G::HAS_SOLVER) {
                Some((_, needed)) => longest = longest.max(1 + needed),
                None => defences.push((position.move_name(mv), mv, identity)),
            }
        }
        // The verifier's order. A game that has no plans lists each position only where that comes to it first.
        defences.sort_by(|one, other| one.0.cmp(&other.0));
        let mut step = Step::default();
        for (name, mv, identity) in defences {
            let is_listed = !G::HAS_SOLVER || self.known(identity, plies - 1).is_none();
            let plan = answers.and_then(|answers| answers.to(mv));
            let (id, needed) = self.cover(&play(position, mv), identity, plies - 1, plan)?;
            step.replies.extend(id.filter(|_| is_listed).map(|id| (name, id)));
            longest = longest.max(1 + needed);
        }
        if self.case.has_own_solver() {
            self.lost.insert(position.key());
        } else if !G::HAS_SOLVER {
            step.otherwise = commonest(step.replies.values().copied());
            step.replies.retain(|_, id| Some(*id) != step.otherwise);
        }
        Ok((step, longest))
    }
}
