//! Long games of Hive come to an end.

use crate::{nodes, search};
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use quintile::internal::think::search::Searcher;

#[test]
fn games_of_hive_in_which_no_one_gets_on_end_by_repetition() {
    let (mut searcher, mut long_draws) = (Searcher::new(1).unwrap(), 0);
    for seed in 0..30 {
        let mut play = Variant::parse("hive").unwrap().start();
        let mut rng = Rng::new(seed);
        for _ in 0..4 {
            play.play(rng.choose(&play.legal_moves()).unwrap()).unwrap();
        }
        while let Some(report) = search(play.searchable(), &mut searcher, &nodes(400)) {
            play.play(&report.pv[0]).unwrap();
            assert!(play.plies() < 400, "game {seed} goes on and on");
        }
        long_draws += usize::from(play.plies() > 150 && play.outcome().unwrap().ending == "repetition");
    }
    assert!(long_draws >= 2, "only {long_draws} games stalled");
}
