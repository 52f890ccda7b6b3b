//! What an attempt at a proof has to teach a solver's network.

use super::answer::EVER;
use super::dfpn::{Guide, Proofs, Quest, Stored, score_of_cost};
use super::meter::Meter;
use super::notes::{Notes, is_forced};
use super::past::Past;
use crate::base::rng::Rng;
use crate::rules::{History, Side};
use crate::think::lessons::choice_of;
use crate::think::nnue::{Inputs, MoveFeatures, Network};
use crate::think::search::Judge;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const TABLE_BYTES: usize = 256 << 20;
/// A position that took so much work is always learnt from, and one that took less by chance.
const TELLING_WORK: f32 = 4000.0;
/// After less, the defence that has held so far says little.
const LEAST_WORK_OF_DEFENCE: f32 = 100.0;

pub struct ProofLesson {
    pub inputs: Inputs,
    /// What the network should score: the work that the position took, and what it still seemed to need.
    pub score: f32,
    /// The [`choice_of`] the winning move, or of the stubbornest defence.
    pub choice: Option<Vec<MoveFeatures>>,
}

pub fn of_attempt<G: Judge>(
    game: &History<G>,
    attacker: Side,
    nodes: u64,
    network: Option<Arc<Network>>,
    rng: &mut Rng,
) -> Vec<ProofLesson> {
    let (notes, proofs) = (&Notes::new(Past::of(game), 0, 1), &Proofs::new(TABLE_BYTES));
    let seen = Mutex::new(Vec::new());
    let watch = |Stored { position, entry, earlier_work, .. }: Stored<G>| {
        // The search looks past a forced position, and seldom asks the network.
        if earlier_work == 0.0 && !is_forced(position) {
            seen.lock().push((position.clone(), entry.cost_within(EVER).unwrap_or(0.0)));
        }
    };
    let guide = &Guide::new::<G>(network).at_face_value();
    let quest = Quest { notes, proofs, guide, attacker, oracle: None, watch: Some(&watch) };
    let attempt = |meter: &mut Meter| quest.prove(game.current(), &[], EVER, None, meter);
    _ = Meter::new(&AtomicBool::new(false), &|_| {}).turn(nodes, attempt);

    let lesson = |(position, first_guess): (G, f32)| {
        let entry = proofs.entry(&position, attacker);
        // By work alone, the positions that proved cheaper than their guess would be missed.
        let weight = if entry.work > 1.0 { entry.work + first_guess.min(TELLING_WORK / 4.0) } else { 4.0 * entry.work };
        (rng.below(TELLING_WORK as usize) < weight as usize).then(|| {
            let (rest, attacks) = (entry.cost_within(EVER), position.side_to_move() == attacker);
            let is_telling = rest.is_none() || (!attacks && entry.work > LEAST_WORK_OF_DEFENCE);
            let choice = entry.mv.filter(|_| is_telling);
            let mut inputs = Inputs::NONE;
            position.fill_inputs(&mut inputs);
            let score = score_of_cost(entry.work + rest.unwrap_or(0.0)) * if attacks { 1.0 } else { -1.0 };
            ProofLesson { inputs, score, choice: choice.map(|mv| choice_of(&position, mv, rng)) }
        })
    };
    seen.into_inner().into_iter().filter_map(lesson).collect()
}
