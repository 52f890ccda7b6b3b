use super::*;
use crate::base::rng::Rng;

const fn patterns(size: usize) -> Tables {
    Tables::NONE.with(Tables::NONE.next([size - 1]))
}

const DESIGN: Design = Design {
    name: "test-1",
    planes: 3,
    slots: 70,
    patterns: patterns(20),
    move_features: 3,
    hidden: 128,
    ..Design::PLAIN
};

fn random_network(rng: &mut Rng, hidden: usize, spread: usize) -> Network {
    let mut values =
        |count| (0..count).map(|_| (rng.below(2 * spread) as i32 - spread as i32) as i16).collect::<Vec<_>>();
    Network::new(&DESIGN, &values(DESIGN.rows() * hidden), &values(hidden), &values(hidden), 777)
}

#[test]
fn every_kernel_updating_equals_the_portable_one_starting_afresh() {
    let mut rng = Rng::new(1);
    // The wide spread overflows every sum.
    for (hidden, spread) in [(64, 60), (64, 32_768), (128, 60), (128, 32_768), (192, 60), (256, 60)] {
        let network = Arc::new(random_network(&mut rng, hidden, spread));
        let mut running: Vec<Evaluator> =
            Kernel::available().into_iter().map(|kernel| Evaluator::new(network.clone(), kernel)).collect();
        let mut scores = std::collections::HashSet::new();
        for turn in 0..200 {
            let mut inputs = Inputs::NONE;
            inputs.planes[..DESIGN.planes].fill_with(|| rng.bits() & rng.bits());
            inputs.slots[..DESIGN.slots].fill_with(|| rng.below(DESIGN.patterns.size()) as u16);
            let fresh = Evaluator::new(network.clone(), Kernel::PORTABLE).evaluate(&DESIGN, 0, &inputs);
            for evaluator in &mut running {
                assert_eq!(evaluator.evaluate(&DESIGN, turn % 2, &inputs), fresh);
            }
            scores.insert(fresh);
        }
        assert!(scores.len() > 100);
    }
}

#[test]
fn a_network_of_an_earlier_design_gives_the_same_scores_whatever_the_added_patterns() {
    let earlier = Some(Earlier { name: DESIGN.name, patterns: DESIGN.patterns.size() });
    let later = Design { name: "test-2", slots: DESIGN.slots + 1, patterns: patterns(30), extends: earlier, ..DESIGN };
    let mut rng = Rng::new(3);
    let network = Arc::new(random_network(&mut rng, DESIGN.hidden, 60));
    let extended = Arc::new(Network::from_bytes(&network.to_bytes(), &later).unwrap());
    for added in DESIGN.patterns.size()..later.patterns.size() {
        let mut inputs = Inputs::NONE;
        inputs.planes[..DESIGN.planes].fill_with(|| rng.bits() & rng.bits());
        inputs.slots[..DESIGN.slots].fill_with(|| rng.below(DESIGN.patterns.size()) as u16);
        let score = Evaluator::new(network.clone(), Kernel::PORTABLE).evaluate(&DESIGN, 0, &inputs);
        inputs.slots[DESIGN.slots] = added as u16;
        assert_eq!(Evaluator::new(extended.clone(), Kernel::PORTABLE).evaluate(&later, 0, &inputs), score);
    }
}

#[test]
fn a_file_gives_back_its_network_and_any_damage_is_refused() {
    let mut rng = Rng::new(2);
    let network = random_network(&mut rng, DESIGN.hidden, 100);
    assert_eq!(Network::from_bytes(&network.to_bytes(), &DESIGN).as_ref(), Ok(&network));
    let network = network.with_move_weights(vec![1, -2, 3]);
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes, &DESIGN), Ok(network));
    for at in (0..60).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << rng.below(8);
        assert!(Network::from_bytes(&flipped, &DESIGN).is_err(), "a flip at {at}");
        assert!(Network::from_bytes(&bytes[..at], &DESIGN).is_err(), "a cut at {at}");
    }
    let other = Network::from_bytes(&bytes, &Design { name: "other-1", ..DESIGN });
    assert_eq!(other, Err(BadNetwork::OtherDesign { found: "test-1".into(), needed: "other-1" }));
    assert_eq!(Network::from_bytes(&bytes, &Design { patterns: patterns(21), ..DESIGN }), Err(BadNetwork::Sizes));
}
