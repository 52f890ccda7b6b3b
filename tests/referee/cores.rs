//! `--affinity`, and the cores that a game needs.
#![cfg(target_os = "linux")]

use crate::harness::*;
use std::collections::BTreeMap;

fn cores() -> usize {
    quintile::internal::base::os::usable_cores().unwrap().count()
}

#[test]
fn the_two_engines_of_each_game_share_a_core_that_no_other_game_has() {
    let (scratch, games) = (Scratch::new(), cores().min(2));
    scratch
        .script("engine", "grep Cpus_allowed_list /proc/$$/status | cut -f 2 >>pinned.log; exec ./mock fault=silent");
    let referee = scratch.spawn(&format!("--each cmd=./engine depth=1 --affinity --concurrency {games} --log wire"));
    scratch.await_lines("wire", "< go", games);
    signal(&referee, "TERM");
    finish(referee);
    let (log, mut engines) = (scratch.read("pinned.log"), BTreeMap::new());
    // Those that were only examined, before game 1, come first.
    log.lines().rev().take(2 * games).for_each(|list| *engines.entry(list.parse::<u32>().unwrap()).or_insert(0) += 1);
    assert_eq!(engines.into_values().collect::<Vec<_>>(), vec![2; games]);
}

#[test]
fn threads_and_pondering_count_towards_the_cores_that_are_needed() {
    let (scratch, cores) = (Scratch::new(), cores());
    for (keys, each) in [("option.Threads=3", 3), ("ponder=on", 2), ("ponder=on option.Threads=2", 4)] {
        let refusal = scratch.refusal(&format!("--each {keys} --affinity --concurrency {cores}"));
        assert_has(&refusal, &[&format!("need {} cores ({each} a game", each * cores)]);
    }
    let crowded = scratch.run(&format!("--each ponder=on --games 0 --concurrency {cores}"));
    assert_has(&crowded.stderr, &["(2 a game", "may lose on time"]);
}
