//! The SPRT's real error rates, over seeded matches between engines whose strength is exactly one of its bounds.

use quintile::internal::base::rng::Rng;
use quintile::internal::referee::stats::{Model, Pentanomial, Sprt, SprtVerdict, expected_score};

/// The pairs of two equal engines.
const BALANCED: [f64; 5] = [0.1, 0.2, 0.4, 0.2, 0.1];
const DRAWISH: [f64; 5] = [0.02, 0.15, 0.66, 0.15, 0.02];

/// Tilts a distribution of pairs until its lead, in the model's unit, is `elo`.
fn with_lead(level: [f64; 5], model: Model, elo: f64) -> [f64; 5] {
    let (mut low, mut high, mut chances) = (-5.0, 5.0, level);
    for _ in 0..60 {
        let tilt = f64::midpoint(low, high);
        let weights: [f64; 5] = std::array::from_fn(|kind| level[kind] * (tilt * kind as f64).exp());
        chances = weights.map(|weight| weight / weights.iter().sum::<f64>());
        let moment = |power| (0..5).map(|kind| chances[kind] * (kind as f64 / 4.0).powi(power)).sum::<f64>();
        let nelo = (moment(1) - 0.5) / (2.0 * (moment(2) - moment(1).powi(2))).sqrt() * 800.0 / 10f64.ln();
        let is_short = if model == Model::Logistic { moment(1) < expected_score(elo) } else { nelo < elo };
        *(if is_short { &mut low } else { &mut high }) = tilt;
    }
    chances
}

fn play(sprt: &Sprt, chances: &[f64; 5], rng: &mut Rng) -> (SprtVerdict, u64) {
    let mut pairs = Pentanomial::default();
    loop {
        let mut roll = rng.unit();
        let is_rolled = |chance: &f64| {
            roll -= chance;
            roll < 0.0
        };
        pairs.0[chances.iter().position(is_rolled).unwrap_or(4)] += 1;
        match sprt.verdict(sprt.llr(&pairs)) {
            SprtVerdict::Inconclusive => {}
            verdict => return (verdict, pairs.pairs()),
        }
    }
}

/// Asserts that each error is made about as often as the test allows: a little less, since the LLR overshoots.
fn assert_error_rates(sprt: Sprt, level: [f64; 5], matches: u64) {
    for (elo, mistake, allowed) in [(sprt.elo0, SprtVerdict::H1, sprt.alpha), (sprt.elo1, SprtVerdict::H0, sprt.beta)] {
        let (chances, mut rng) = (with_lead(level, sprt.model, elo), Rng::stream(1, elo.to_bits()));
        let played: Vec<_> = (0..matches).map(|_| play(&sprt, &chances, &mut rng)).collect();
        let rate = played.iter().filter(|(verdict, _)| *verdict == mistake).count() as f64 / matches as f64;
        let mean_pairs = played.iter().map(|(_, pairs)| pairs).sum::<u64>() / matches;
        let Sprt { model, elo0, elo1, .. } = sprt;
        println!(
            "{model} [{elo0}, {elo1}] {level:?}: wrong {mistake:?} {rate:.4} for {allowed}; {mean_pairs} pairs a match"
        );
        let noise = 3.0 * (allowed * (1.0 - allowed) / matches as f64).sqrt();
        assert!(0.8 * allowed - noise < rate && rate < allowed + noise, "{rate} for {allowed} in {sprt:?}");
    }
}

#[test]
fn normalized_error_rates_are_near_alpha_and_beta() {
    assert_error_rates(Sprt { alpha: 0.1, beta: 0.25, ..Sprt::new(0.0, 80.0) }, BALANCED, 400);
}

#[test]
fn logistic_error_rates_are_near_alpha_and_beta() {
    assert_error_rates(Sprt { alpha: 0.25, beta: 0.1, model: Model::Logistic, ..Sprt::new(0.0, 50.0) }, BALANCED, 400);
}

#[test]
#[ignore = "long: run it with --release -- --ignored --nocapture"]
fn error_rates_over_many_matches() {
    for level in [BALANCED, DRAWISH] {
        assert_error_rates(Sprt::new(0.0, 20.0), level, 4000);
        assert_error_rates(Sprt { model: Model::Logistic, ..Sprt::new(0.0, 10.0) }, level, 4000);
    }
}
