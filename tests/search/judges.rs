//! What a game tells the search must agree with its rules.

use crate::mates::wins_within;
use crate::{for_each_game, unfinished_positions};
use quintile::internal::think::nnue::Inputs;
use quintile::internal::think::search::{Candidates, Judge, Stage};

fn moves_of<G: Judge>(position: &G, stages: &[Stage]) -> Vec<G::Move> {
    let mut candidates = Candidates::default();
    stages.iter().for_each(|&stage| position.candidates(stage, &mut candidates));
    candidates.moves().collect()
}

#[test]
fn the_stages_hold_every_move_that_matters_once() {
    fn check<G: Judge>(start: G) {
        for position in unfinished_positions(&start, 25) {
            let (legal, fen) = (position.legal_moves(), position.fen());
            if position.wins_at_once() {
                assert!(wins_within(&position, 1), "{fen}");
            } else if position.is_forced() {
                let replies = moves_of(&position, &[Stage::Replies]);
                assert!(replies.iter().all(|mv| legal.contains(mv)), "{fen}");
                assert!(legal.iter().all(|mv| replies.contains(mv) || wins_within(&position.play(*mv), 1)), "{fen}");
            } else {
                let staged = moves_of(&position, &[Stage::Promising, Stage::Rest]);
                assert!(staged.len() == legal.len() && legal.iter().all(|mv| staged.contains(mv)), "{fen}");
                assert!(moves_of(&position, &[Stage::Forcing]).iter().all(|mv| legal.contains(mv)), "{fen}");
            }
        }
    }
    for_each_game!(check);
}

#[test]
fn a_position_reached_by_moves_is_judged_as_one_read_from_its_fen() {
    fn check<G: Judge>(start: G) {
        let view = |position: &G| {
            let mut inputs = Inputs::NONE;
            position.fill_inputs(&mut inputs);
            inputs.slots.sort();
            (position.evaluate(), inputs)
        };
        for position in unfinished_positions(&start, 10) {
            let fen = position.fen();
            let seen = view(&position);
            assert_eq!(seen, view(&start.parse_fen(&fen.split(' ').collect::<Vec<_>>()).unwrap()), "{fen}");
            assert!(
                G::NETWORK.is_none_or(|design| seen.1.slots.iter().all(|&slot| usize::from(slot) < design.patterns))
            );
        }
    }
    for_each_game!(check);
}

#[test]
fn every_design_has_its_network_embedded() {
    fn check<G: Judge>(_: G) {
        if let Some(design) = G::NETWORK {
            assert!(design.shipped().unwrap().unwrap().to_bytes().len() < 2 << 20, "{}", design.name);
        }
    }
    for_each_game!(check);
}
