//! The figures, against known values and plain twins.

use quintile::internal::base::rng::Rng;
use quintile::internal::referee::stats::{Model, Pentanomial, Share, Sprt, elo_of_score};

#[test]
fn the_figures_equal_the_known_values() {
    let rows: Vec<&str> = include_str!("../data/stats.tsv").lines().skip(2).collect();
    assert_eq!(rows.len(), 24);
    for row in rows {
        let cells: Vec<&str> = row.split('\t').collect();
        let pairs = Pentanomial(std::array::from_fn(|kind| cells[kind].parse().unwrap()));
        let bounds = Sprt::new(cells[5].parse().unwrap(), cells[6].parse().unwrap());
        let (sprt, it) = (Sprt { model: cells[7].parse().unwrap(), ..bounds }, pairs.fishtest());
        let figures = [
            Some(sprt.llr(&pairs)),
            pairs.score().and_then(elo_of_score),
            it.elo_error,
            it.nelo,
            it.nelo_error,
            it.los,
        ];
        for (figure, cell) in figures.into_iter().zip(&cells[8..]) {
            match (figure, cell.parse::<f64>().ok()) {
                (Some(ours), Some(known)) => assert!((ours - known).abs() < 1e-5, "{ours} for {known} in {row}"),
                (ours, known) => assert_eq!(ours, known, "{row}"),
            }
        }
    }
}

#[test]
fn any_bounds_and_counts_give_a_finite_llr() {
    let mut rng = Rng::new(1);
    for _ in 0..400 {
        let pairs = Pentanomial(std::array::from_fn(|_| [0, 0, 1, 30, 5_000_000][rng.below(5)]));
        let mut bound = || [0.0, 5.0, 122.0, 124.0, 400.0, 5000.0, 1e300][rng.below(7)];
        let (elo0, elo1) = (-bound(), bound() + 1.0);
        for model in [Model::Normalized, Model::Logistic] {
            let sprt = Sprt { model, ..Sprt::new(elo0, elo1) };
            assert!(sprt.llr(&pairs).is_finite(), "{sprt:?} {pairs:?}");
        }
    }
}

#[test]
fn wide_bounds_still_favour_the_nearer_hypothesis() {
    for model in [Model::Normalized, Model::Logistic] {
        for elo1 in [100.0, 200.0, 400.0, 1000.0, 10_000.0] {
            let sprt = Sprt { model, ..Sprt::new(0.0, elo1) };
            assert!(sprt.llr(&Pentanomial([10, 20, 40, 20, 10])) < -2.95, "{sprt:?}");
            assert!(sprt.llr(&Pentanomial([0, 0, 0, 0, 100])) > 2.95, "{sprt:?}");
        }
    }
}

#[test]
fn the_llr_has_no_step_where_its_method_changes() {
    let pairs = Pentanomial([3, 10, 25, 40, 22]);
    let llrs: Vec<f64> = (100..150).map(|elo1| Sprt::new(0.0, f64::from(elo1)).llr(&pairs)).collect();
    assert!(llrs.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() < 0.005), "{llrs:?}");
}

#[test]
fn senseless_tests_are_refused() {
    let good = Sprt::new(0.0, 5.0);
    assert_eq!(good.validate(), Ok(()));
    let rates =
        [(0.0, 0.05), (0.05, -0.1), (0.5, 0.5), (f64::NAN, 0.05)].map(|(alpha, beta)| Sprt { alpha, beta, ..good });
    for bad in rates.into_iter().chain([Sprt::new(5.0, 5.0), Sprt::new(5.0, 0.0), Sprt::new(0.0, f64::INFINITY)]) {
        assert!(bad.validate().is_err(), "{bad:?}");
    }
}

#[test]
fn a_share_has_wilsons_interval_over_the_independent_games() {
    let ends = |share: Option<Share>| share.map(|it| [it.low, it.high].map(|end| (1e4 * end).round() as u32));
    // Wilson's interval for 50 of 100.
    let wilson = Some([4038, 5962]);
    assert_eq!(ends(Share::of_paired(50, 100, 12, 50, 100)), wilson);
    assert_eq!(ends(Share::of_paired(100, 200, 50, 100, 200)), wilson, "the opening decides both games");
    assert_eq!(ends(Share::of_paired(5000, 10_000, 1250, 5000, 100)), wilson, "only 100 games are distinct");
    assert_eq!(ends(Share::of_paired(20, 20, 10, 10, 20)), Some([7225, 10_000]));
    assert_eq!(Share::of_paired(0, 0, 0, 0, 0), None);
}
