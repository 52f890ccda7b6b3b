//! Threads that divide a search must lose no move between them. How they interleave is up to the system.

use quintile::Variant;
use quintile::internal::think::search::{Limits, Searcher};
use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

fn depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

#[test]
fn several_threads_give_every_first_move_once_with_a_legal_line() {
    for game in ["quad", "hexnut", "diydraughts"] {
        let mut play = Variant::parse(game).unwrap().start();
        for _ in 0..3 {
            play.play(&play.legal_moves()[0]).unwrap();
        }
        let (mut searcher, mut firsts) = (Searcher::new(1).unwrap(), Vec::new());
        (searcher.settings.threads, searcher.settings.multi_pv) = (3, 256);
        play.searchable().search(&mut searcher, &depth(5), &AtomicBool::new(false), &mut |report| {
            play.clone().play_all(&report.pv).unwrap();
            firsts.truncate(report.rank - 1);
            firsts.push((report.pv[0].clone(), report.depth));
        });
        let all: HashSet<_> = play.legal_moves().into_iter().map(|name| (name, 5)).collect();
        assert_eq!((firsts.len(), firsts.into_iter().collect()), (all.len(), all), "{game}");
    }
}
