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

fn random_values(rng: &mut Rng, count: usize, spread: usize) -> Vec<i16> {
    (0..count).map(|_| (rng.below(2 * spread) as i32 - spread as i32) as i16).collect()
}

fn random_network(rng: &mut Rng, hidden: usize, spread: usize) -> Network {
    let mut values = |count| random_values(rng, count, spread);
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
    let parameters = random_values(&mut rng, Policy::size(DESIGN.move_features, DESIGN.hidden), 100);
    let network = network.with_policy(Some(Policy::new(&parameters, DESIGN.move_features)));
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

#[test]
fn a_prior_is_what_the_format_says() {
    let mut rng = Rng::new(4);
    for hidden in [64, 192] {
        let parameters = random_values(&mut rng, Policy::size(3, hidden), 500);
        let (policy, layer) = (Policy::new(&parameters, 3), random_values(&mut rng, hidden, 400));
        let at = |index: usize| i32::from(parameters[index]);
        let context = |number: usize| {
            let term = |unit: usize| i32::from(layer[unit].clamp(0, 255)) * at(5 * MOVE_UNITS + number * hidden + unit);
            at(3 * MOVE_UNITS + number) + (0..hidden).map(term).sum::<i32>().div_euclid(256)
        };
        let term = |unit: usize| {
            (context(unit) + at(unit) + 2 * at(2 * MOVE_UNITS + unit)).max(0) * context(MOVE_UNITS + unit)
        };
        let found = policy.context(&Block::all_of(&layer));
        let prior = found.prior(policy.add(found.biases, &[2, 0, 2]));
        assert_eq!(i32::from(prior), (0..MOVE_UNITS).map(term).sum::<i32>().div_euclid(1024));
    }
}

#[test]
fn the_weights_of_moves_in_format_2_still_add_up_to_the_prior() {
    let mut bytes = random_network(&mut Rng::new(5), 64, 60).to_bytes();
    bytes.truncate(bytes.len() - 4);
    bytes[8] = 2;
    bytes.extend([6000i16, -6001, 7].into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let read = Network::from_bytes(&bytes, &DESIGN).unwrap();
    assert_eq!(Network::from_bytes(&read.to_bytes(), &DESIGN).as_ref(), Ok(&read));
    let (policy, context) = read.policy().map(|policy| (policy, policy.blank_context())).unwrap();
    let priors = [[0; 5], [1; 5], [0, 1, 2, 2, 2]].map(|features| context.prior(policy.add(context.biases, &features)));
    assert_eq!((priors, policy.sees_position()), ([30_000, -30_005, 20], false));
}
